import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  createPng,
  listDirectory,
  ROOMS,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

const BENCHMARK_PATH = join(import.meta.dirname, '../../bench/fidelity.ts');

useTemporaryDirectory();

const runJson = async (commandLine) => JSON.parse((await runCli(`${commandLine} --json`)).out);

it('generate and verify report the same fidelity, from a sample or a saved model', async () => {
  writeFiles({ 'rooms.png': createPng(ROOMS) });
  const { fidelity, outputs } = await runJson(
    'generate rooms.png -o a.png --size 16 --count 2 --save-model m.json',
  );
  const [first, second] = outputs.map((output) => output.fidelity);
  expect(fidelity.distance3).toBeCloseTo((first.distance3 + second.distance3) / 2, 9);
  expect((await runJson('verify a-1.png --against rooms.png')).fidelity).toEqual(first);
  expect((await runJson('verify a-2.png --against m.json')).fidelity).toEqual(second);
  expect((await runCli('verify a-1.png --against rooms.png')).err).toContain(
    first.distance2.toFixed(2),
  );
});

it('generate and verify report no fidelity for a tile set', async () => {
  writeFiles({
    'set.yaml': 'version: 1\nsockets: { tiles: { a: { sides: x }, b: { sides: x } } }',
  });
  const generated = await runJson('generate set.yaml -o a.json --size 4');
  for (const result of [
    generated,
    generated.outputs[0],
    await runJson('verify a.json --against set.yaml'),
  ]) {
    expect(result).not.toHaveProperty('fidelity');
  }
});

it('the benchmark scores the outputs of generate, and writes a contact sheet', async () => {
  writeFiles({ 'samples/rooms-2.png': createPng(ROOMS), 'samples/README.md': 'Samples.' });
  const flags = '--size 3 --seeds 2 --tile-from-name --sheet sheet.png --json'.split(' ');
  const output = execFileSync(process.execPath, [BENCHMARK_PATH, 'samples', ...flags], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const { fidelity } = await runJson(
    'generate samples/rooms-2.png -o a.png --tile 2 --size 3 --count 2',
  );
  expect(
    output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { name: 'rooms-2.png', solved: 2, fidelity },
    { name: 'mean', fidelity },
  ]);
  expect(listDirectory()).toContain('sheet.png');
});
