import { describe, expect, test } from 'vitest';
import { Grid } from '../../src/index.ts';
import { load, save } from '../../src/node/index.ts';
import {
  createPng,
  generateAndVerify,
  ROOMS,
  readTextFile,
  runCli,
  runGenerateAndVerify,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

useTemporaryDirectory();

const TRANSPARENT = '#00000000';
const readLines = (path) => readTextFile(path).split('\n').slice(0, -1);

/** A recipe of three tiles with every adjacency allowed. */
const createRecipe = (output) =>
  JSON.stringify({
    version: 1,
    rules: { tiles: [...'abc'], rules: [[[...'abc'], 'any', [...'abc']]] },
    output: { size: 12, ...output },
  });

describe('--fill', () => {
  test('keeps the values of a text file with a BOM and CRLF, and sets the size', async () => {
    writeFiles({ 'in.txt': 'AB\nBA', 'sketch.txt': '\ufeff???B \r\n????\r\n????\r\n\r\n' });
    await generateAndVerify('in.txt', 'out.txt', '--fill sketch.txt');
    expect(readLines('out.txt')).toEqual(['ABAB', 'BABA', 'ABAB']);
  });

  test('treats transparency as a gap, or the color of --gap', async () => {
    const sketch = '      /   ## /   #. /      ';
    writeFiles({ 'in.png': createPng(ROOMS), 'transparent.png': createPng(sketch) });
    writeFiles({ 'black.png': createPng(sketch.replaceAll(' ', 'K')) });
    await generateAndVerify('in.png', 'one.png', '--fill transparent.png');
    await generateAndVerify('in.png', 'two.png', '--fill black.png --gap #000');
    const { values } = await load('one.png');
    expect(values).not.toContain(TRANSPARENT);
    expect((await load('two.png')).values).toEqual(values);
  });

  test('rejects a value that the input lacks, and never overwrites its file', async () => {
    writeFiles({ 'in.txt': 'AB\nBA', 'unknown.txt': '??\n?C', 'sketch.txt': 'A?\n??' });
    const rejected = await runCli('generate in.txt -o out.txt --fill unknown.txt');
    expect(rejected.diagnostics).toMatchObject([
      { code: 'unknown-value', path: 'unknown.txt', message: expect.stringMatching(/"C".*1,1/) },
    ]);
    expect((await runCli('generate in.txt -o sketch.txt --fill sketch.txt')).status).toBe(2);
    expect(readTextFile('sketch.txt')).toBe('A?\n??');
  });
});

describe('--extend', () => {
  test('keeps the whole file, centered or at the position of --at', async () => {
    writeFiles({ 'job.json': createRecipe(), 'old.txt': 'abca\nccba' });
    await generateAndVerify('job.json', 'out.txt', '--extend old.txt');
    expect(readLines('out.txt')[5].slice(4, 8)).toBe('abca');
    await generateAndVerify('job.json', 'out.txt', '--extend old.txt --at 8,0');
    expect(readLines('out.txt')[1].slice(8)).toBe('ccba');
    const rejected = await runCli('generate job.json -o out.txt --extend old.txt --at 9,0');
    expect(rejected.diagnostics).toMatchObject([
      { code: 'out-of-bounds', path: 'old.txt', message: expect.stringContaining('12x12') },
    ]);
  });

  test('suggests the minimum seam when the edge cannot be continued', async () => {
    const rules = [
      [[...'ab'], 'any', [...'ab']],
      ['a', 'east', 'c'],
      ['c', 'south', [...'ab']],
      ['c', 'north', [...'ab']],
    ];
    writeFiles({ 'job.json': JSON.stringify({ version: 1, rules: { tiles: [...'abc'], rules } }) });
    writeFiles({ 'old.txt': 'bbbbb\nbbbbb\nbbbac\nbbbbb\nbbbbb' });
    expect(await runCli('generate job.json -o out.txt --extend old.txt')).toMatchObject({
      status: 1,
      diagnostics: [{ code: 'impossible', suggestion: { option: 'seam', value: 1 } }],
    });
    await generateAndVerify('job.json', 'out.txt', '--extend old.txt --seam 1');
    expect(
      await runGenerateAndVerify('job.json', 'auto.txt', '--extend old.txt --seam auto'),
    ).toMatchObject({ codes: ['inferred-seam'], err: expect.stringContaining('--seam 1') });
    expect(readTextFile('auto.txt')).toBe(readTextFile('out.txt'));
  });

  test('regenerates nothing with --seam auto when the edge can be continued', async () => {
    writeFiles({ 'job.json': createRecipe(), 'old.txt': 'abcab\nccbaa\nbbcca\nacbac\ncabba' });
    await generateAndVerify('job.json', 'out.txt', '--extend old.txt --seam auto');
    expect((await runCli('verify out.txt --against job.json --extend old.txt')).status).toBe(0);
  });

  test('places a side view on the ground', async () => {
    const hill = '....../....../....../..T.../######/######';
    writeFiles({ 'hill.txt': hill.replaceAll('/', '\n') });
    await generateAndVerify('hill.txt', 'out.txt', '--extend hill.txt');
    expect(readLines('out.txt')[9].slice(3, 9)).toBe('..T...');
  });
});

describe('--connected', () => {
  test('connects only the listed points', async () => {
    writeFiles({ 'job.json': createRecipe() });
    await generateAndVerify('job.json', 'out.txt', '--connected 0,0:11,11:0,11=a');
    await runCli('generate job.json --connected 0,0:11,11=a,b --save-recipe saved.json');
    const points = [
      [0, 0],
      [11, 11],
    ];
    expect(JSON.parse(readTextFile('saved.json')).output.constraints).toEqual([
      { connected: ['a', 'b'], points },
    ]);
  });

  test('suggests connecting only the pinned positions', async () => {
    writeFiles({ 'job.json': createRecipe() });
    const flags = '--pin 0,0=a --pin 5,5=c --connected a,b';
    expect((await runGenerateAndVerify('job.json', 'out.txt', flags)).codes).toEqual([]);
    expect(await runGenerateAndVerify('job.json', 'out.txt', `${flags} --pin 9,9=b`)).toMatchObject(
      {
        codes: ['connected-without-points'],
        err: expect.stringContaining('--connected 0,0:9,9=a,b'),
      },
    );
  });
});

describe('a recipe', () => {
  // biome-ignore format: a table
  test.each([
    { only: 'a', at: 'north' },
    { only: ['a', 'b'], at: { image: 'left.png' } },
    { ban: 'a', at: { from: [2, 2], size: '6x4' } },
    { connected: ['a', 'b'] },
    { connected: 'a', points: [[0, 0], [11, 11]] },
    { connected: ['a', 'b'], loops: 'none' },
    { connected: ['a', 'b'], loops: 'everywhere' },
    { connected: ['a', 'b'], exits: { a: ['east', 'west'], b: ['north', 'east', 'south', 'west'] } },
    { supported: 'a' },
    { count: 'a', exactly: 3 },
    { count: 'a', atLeast: '75%' },
    { longestRun: 'a', atMost: 1 },
    { apart: 'a', distance: 4 },
    { apart: 'a', distance: 2, from: 'b' },
    { mirrored: 'x' },
  ])('with %j passes verify, and an unconstrained output fails it', async (constraint) => {
    writeFiles({ 'left.png': createPng('T '), 'unconstrained.json': createRecipe() });
    writeFiles({ 'job.json': createRecipe({ constraints: [constraint] }) });
    await generateAndVerify('job.json', 'out.txt');
    await generateAndVerify('unconstrained.json', 'unconstrained.txt');
    expect((await runCli('verify unconstrained.txt --against job.json')).status).toBe(1);
  });

  test('leaves cells outside its mask blank, and resolves paths from its own directory', async () => {
    writeFiles({
      'jobs/left.png': createPng('T '),
      'jobs/job.json': createRecipe({ mask: 'left.png' }),
    });
    await generateAndVerify('jobs/job.json', 'out.txt');
    await generateAndVerify('jobs/job.json', 'out.png');
    expect(readTextFile('out.txt')).toMatch(/^([abc]{6} {6}\n){12}$/);
  });

  test('scales weights by the brightness of an image', async () => {
    await save('gradient.png', Grid.fromRows([['#ffffff', '#000000']]));
    writeFiles({
      'job.json': createRecipe({ weights: [{ values: 'a', image: 'gradient.png', white: 1e9 }] }),
    });
    await generateAndVerify('job.json', 'out.txt');
    expect(readTextFile('out.txt')).toMatch(/^(a{6}[bc]{6}\n){12}$/);
  });

  test('with a misspelled constraint key is rejected, naming the key', async () => {
    writeFiles({ 'job.json': createRecipe({ constraints: [{ count: 'a', atleast: 3 }] }) });
    expect(await runCli('generate job.json -o out.txt')).toMatchObject({
      codes: ['invalid-recipe'],
      err: expect.stringContaining('output.constraints.0.atleast'),
    });
  });
});

describe('voxels', () => {
  const [SOIL, LEAF, CLOUD] = ['#553311', '#22aa44', '#ffffff'];
  const getGroveVoxel = (x, y, z) => {
    if (z === 0) return SOIL;
    if (z === 6 && x === 6 && y === 6) return CLOUD;
    return (x === 2 && y === 2 && z < 4) || (z === 3 && x < 5 && y === 2) ? LEAF : TRANSPARENT;
  };

  test('are connected to the ground by default, except colors that float in the sample', async () => {
    await save('grove.vox', Grid.from([8, 8, 8], getGroveVoxel));
    const flags = `--window 1 --size 12 --pin 6,6,5=${CLOUD} --pin 2,2,4=${LEAF}`;
    const { diagnostics } = await runGenerateAndVerify('grove.vox', 'supported.vox', flags);
    expect(diagnostics.at(-1)).toMatchObject({
      code: 'inferred-support',
      suggestion: { option: 'floating', value: true },
    });
    await generateAndVerify('grove.vox', 'floating.vox', `${flags} --floating`);
    const { status, out } = await runCli(`verify floating.vox --against grove.vox ${flags} --json`);
    expect([status, JSON.parse(out).violations[0]]).toMatchObject([
      1,
      { kind: 'constraint', message: expect.stringContaining('ground') },
    ]);
  });
});
