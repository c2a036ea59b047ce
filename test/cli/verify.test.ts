import { expect, test } from 'vitest';
import { FRAMED, ROOMS } from '../job/level-samples.ts';
import { readTextFile, runCli, useTemporaryDirectory, writeFiles } from './workspace.ts';

useTemporaryDirectory();

test('verify infers borders for the size of the file when no size is given', async () => {
  writeFiles({ 'rooms.txt': ROOMS });
  for (const seed of [1, 2, 3]) {
    await runCli(`generate rooms.txt -o small.txt --size 7 --seed ${seed}`);
    expect((await runCli('verify small.txt --against rooms.txt')).status).toBe(0);
  }
  await runCli('generate rooms.txt -o open.txt --size 40 --borders none');
  expect((await runCli('verify open.txt --against rooms.txt')).status).toBe(1);
});

test.each([
  ['a margin', ROOMS],
  ['a frame', FRAMED],
])('the world of a sample with %s is independent of the size of the region', async (_, sample) => {
  writeFiles({ 'a.txt': sample });
  const readCorner = async (flags) => {
    await runCli(`world a.txt --from=-9,30 -o world.txt ${flags}`);
    const rows = readTextFile('world.txt').split('\n');
    expect((await runCli('verify world.txt --against a.txt --from=-9,30')).status).toBe(0);
    return rows.slice(0, 10).map((row) => row.slice(0, 10));
  };
  const expectedRows = await readCorner('--workers 1');
  for (const flags of ['--size 10', '--size 40', '--size 520x10 --workers 2']) {
    expect(await readCorner(flags), flags).toEqual(expectedRows);
  }
});
