import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { Grid, stitch } from '../../src/index.ts';
import { load } from '../../src/node/index.ts';
import {
  createPng,
  HILL,
  listDirectory,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

vi.setConfig({ testTimeout: 30_000 });

const getProjectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const COMMAND = getProjectPath('dist/bin/tilewave.cjs');
const hasParallel = /GNU/.test(spawnSync('parallel', ['--version']).stdout);

useTemporaryDirectory();
beforeEach(() => writeFiles({ 'rooms.png': createPng(ROOMS), 'hill.png': createPng(HILL) }));

async function stitchPieces(directory, columns, rows) {
  const paths = rows.flatMap((y) => columns.map((x) => `${directory}/x${x}_y${y}.png`));
  return stitch(new Grid([columns.length, rows.length], await Promise.all(paths.map(load))));
}

describe('tilewave world', () => {
  test.each(['png', 'json', 'csv'])('writes a valid region as %s', async (format) => {
    const flags = '--size 70x50';
    const generated = await runCli(
      `world rooms.png -o out.${format} --from=-1000000000,-7 ${flags}`,
    );
    expect(generated.err).toContain('70x50 from -1000000000,-7');
    expect((await runCli(`verify out.${format} --against rooms.png ${flags}`)).status).toBe(0);
  });

  test('writes a region whose cut sides verify --from does not check as borders', async () => {
    const town = getProjectPath('examples/buildings/recipe.yaml');
    const flags = '--size 20 --pin=-5,3=fountain --pin 99,99=water';
    await runCli(`world ${town} -o out.json --from=-9,0 ${flags}`);
    const runVerify = (verifyFlags) => runCli(`verify out.json --against ${town} ${verifyFlags}`);
    expect((await runVerify(`--from=-9,0 ${flags}`)).status).toBe(0);
    const shifted = await runVerify(`--from=-8,0 ${flags} --json`);
    expect(JSON.parse(shifted.out).violations).toMatchObject([{ kind: 'pin', at: [3, 3, 0] }]);
    const bounded = await runVerify('--size 20 --json');
    expect(JSON.parse(bounded.out).violations[0].kind).toBe('border');
    expect(bounded.err).toContain('--from=0,0');
  });

  test('writes a side view and a 3D world on their ground', async () => {
    for (const [input, output] of [
      ['hill.png', 'out.png'],
      [getProjectPath('examples/islands.vox'), 'out.json'],
    ]) {
      expect((await runCli(`world ${input} -o ${output} --from=-9,0 --size 20x14`)).status).toBe(0);
      const { status, err } = await runCli(`verify ${output} --against ${input} --size 20x14`);
      expect(status, err).toBe(0);
    }
  });

  test('accepts pins at negative coordinates', async () => {
    await runCli(
      'world rooms.png -o out.png --from=-8,-8 --size 9 --pin=-5,-6=#553311 --pin=-4,-5=#aaddff',
    );
    const out = await load('out.png');
    expect([out.get(3, 2), out.get(4, 3)]).toEqual(['#553311', '#aaddff']);
  });

  test('writes the same file on any number of workers', async () => {
    for (const count of [1, 2])
      await runCli(`world rooms.png -o ${count}.png --size 600x40 --workers ${count}`);
    expect(readFileSync('2.png')).toEqual(readFileSync('1.png'));
  });

  // biome-ignore format: a table
  test.each([
    ['rooms.png -o out.png --wrap xy', { code: 'inapplicable-option', suggestion: { option: 'wrap' } }],
    ['rooms.png -o out.png --mask rooms.png', { code: 'inapplicable-option', suggestion: { option: 'mask' } }],
    ['rooms.png -o out.png --from 3', { code: 'invalid-option' }],
    ['rooms.png -o rooms.png', { code: 'protected-file' }],
    ['hill.png -o out.png --from=0,5', { code: 'out-of-bounds' }],
    ['hill.png -o out.png --pin 0,0=#553311 --pieces 64 --size 128x9 --workers 2', { code: 'pin-rejected' }],
  ])('rejects %s, and writes nothing', async (args, diagnostic) => {
    const { status, diagnostics } = await runCli(`world ${args}`);
    expect([status, listDirectory()]).toEqual([2, ['hill.png', 'rooms.png']]);
    expect(diagnostics.at(-1)).toMatchObject(diagnostic);
  });
});

describe('pieces', () => {
  const COMMAND_LINE = 'world rooms.png -o pieces.png --from=-40,0 --size 80x80';

  test('stitch into the single-file output', async () => {
    await runCli(COMMAND_LINE);
    await runCli(`${COMMAND_LINE} --pieces 40 --workers 2`);
    expect(await stitchPieces('pieces', [-40, 0], [0, 40])).toEqual(await load('pieces.png'));
  });

  test('that exist are kept, and missing ones are generated', async () => {
    await runCli(`${COMMAND_LINE} --pieces 40`);
    const [removed, { ino }] = [readFileSync('pieces/x0_y0.png'), statSync('pieces/x-40_y0.png')];
    rmSync('pieces/x0_y0.png');
    expect((await runCli(`${COMMAND_LINE} --pieces 40`)).codes).toEqual(['resumed']);
    expect([readFileSync('pieces/x0_y0.png'), statSync('pieces/x-40_y0.png').ino]).toEqual([
      removed,
      ino,
    ]);
  });

  test('of a run that was killed are finished by the next', async () => {
    const commandLine = 'world rooms.png -o pieces.png --size 640x160';
    const child = spawn('node', [COMMAND, ...`${commandLine} --pieces 20`.split(' ')]);
    const exited = once(child, 'exit');
    while (!existsSync('pieces/x40_y0.png') && child.exitCode === null) await setTimeout(2);
    child.kill('SIGKILL');
    await exited;
    expect(
      JSON.parse((await runCli(`${commandLine} --pieces 20 --json`)).out).kept,
    ).toBeGreaterThan(1);
    await runCli(commandLine);
    const listOffsets = (count) => Array.from({ length: count }, (_, index) => 20 * index);
    expect((await stitchPieces('pieces', listOffsets(32), listOffsets(8))).values.join()).toBe(
      (await load('pieces.png')).values.join(),
    );
  });

  test('are never mixed with those of another world, or with other files', async () => {
    await runCli(`${COMMAND_LINE} --pieces 40`);
    expect((await runCli(`${COMMAND_LINE} --pieces 40 --seed 2`)).diagnostics).toMatchObject([
      { code: 'protected-file', path: 'pieces' },
    ]);
    writeFiles({ 'mine/x0_y0.png': 'user data' });
    expect((await runCli('world rooms.png -o mine.png --pieces 40')).diagnostics).toMatchObject([
      { code: 'protected-file', path: 'mine' },
    ]);
    expect(readTextFile('mine/x0_y0.png')).toBe('user data');
  });
});

test.skipIf(!hasParallel)(
  "the manual's GNU parallel recipe gives the world of one process",
  async () => {
    const [recipe] = /^parallel [^`]+/m.exec(readTextFile(getProjectPath('docs/worlds.md')));
    writeFiles({ 'cave.png': createPng(ROOMS) });
    const scaledDown = recipe.replaceAll('256', '48').replace('tilewave', `node '"${COMMAND}"'`);
    execFileSync('sh', ['-c', scaledDown], { stdio: 'pipe' });
    await runCli('world cave.png -o whole.png --seed 7 --from=-48,0 --size 144x96');
    expect(await stitchPieces('land', [-48, 0, 48], [0, 48])).toEqual(await load('whole.png'));
  },
  30_000,
);

test('generate --count writes the same files and outcome on any number of workers', async () => {
  const runs = [];
  for (const count of [1, 2]) {
    const { out } = await runCli(
      `generate rooms.png -o out/v.png --count 5 --json --workers ${count}`,
    );
    runs.push([out, listDirectory('out').map((name) => readFileSync(`out/${name}`))]);
    rmSync('out', { recursive: true });
  }
  expect(runs[0][1]).toHaveLength(5);
  expect(runs[1]).toEqual(runs[0]);
});
