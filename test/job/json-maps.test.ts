import { describe, expect, it } from 'vitest';
import { Job, memoryFiles, run } from '../../src/job/index.ts';
import { catchDiagnostic } from '../formats/diagnostics.ts';
import { createLayer, createMap, LAND_FILES, openTiled } from '../formats/tiled/fixtures.ts';

const ROWS = ['11211', '12221', '11211', '11111', '21122'].map((row) => [...row].map(Number));
const TMX = createMap({}, createLayer('Ground', ROWS));
const FILES = {
  ...LAND_FILES,
  'level.tmx': TMX,
  'level.xml': TMX,
  'level.json': openTiled({ 'level.tmx': TMX }).write('level.tmj'),
};

const loadJob = (input, output, files) =>
  Job.load({ version: 1, inputs: [input], output }, memoryFiles({ ...FILES, ...files }));

async function generateText(input, output, files) {
  const [result] = await Array.fromAsync(run(await loadJob(input, output, files)));
  expect(result.state).toBe('solved');
  return result.files[0].data;
}

describe('a Tiled map with a generic extension', () => {
  it.each([
    ['level.json', 'out.json', 'out.tmj'],
    ['level.xml', 'out.xml', 'out.tmx'],
  ])('%s is written to %s as to %s', async (input, file, nativeFile) => {
    expect(await generateText(input, { file, size: 8 })).toBe(
      await generateText(input, { file: nativeFile, size: 8 }),
    );
  });

  it.each([
    ['level.json', 'grid'],
    ['level.tmx', undefined],
  ])('%s with format %s is written to .json as a plain grid', async (input, format) => {
    const text = await generateText(input, { file: 'out.json', size: 8, format });
    expect(JSON.parse(text).format).toBe('tilewave-grid');
  });

  it('rejects format grid for a map extension', async () => {
    const output = { file: 'out.tmj', format: 'grid' };
    expect(await catchDiagnostic(() => generateText('level.json', output))).toMatchObject({
      code: 'inapplicable-option',
    });
  });

  it.each([
    ['level.json', undefined],
    ['level.json', 'grid'],
    ['level.tmx', undefined],
  ])('verify, fill and extend against %s read a .json of format %s', async (input, format) => {
    const files = {
      'a.json': await generateText('level.json', { file: 'a.json', size: 8, format }),
    };
    expect(await (await loadJob(input, {}, files)).verify('a.json')).toEqual([]);
    for (const option of ['fill', 'extend']) {
      const output = { file: 'b.json', [option]: 'a.json' };
      const text = await generateText(input, output, files);
      const job = await loadJob(input, output, { ...files, 'b.json': text });
      expect(await job.verify('b.json')).toEqual([]);
    }
  });
});

describe.each([
  ['hexagonal', 'y', 'odd'],
  ['hexagonal', 'x', 'even'],
  ['staggered', 'y', 'even'],
])('extend on a %s map with stagger axis %s', (orientation, staggeraxis, staggerindex) => {
  // Each tile is adjacent to few others, so a shift by one row or column breaks the rules.
  const getTile = (x, y) => {
    const [along, across] = staggeraxis === 'y' ? [x, y] : [y, x];
    const isShifted = (across % 2 === 1) === (staggerindex === 'odd');
    return 1 + ((along + 2 * Number(isShifted)) % 3);
  };
  const rows = Array.from({ length: 7 }, (_, y) =>
    Array.from({ length: 7 }, (_, x) => getTile(x, y)),
  );
  const attributes = { orientation, staggeraxis, staggerindex, hexsidelength: 4 };
  const files = { 'hex.tmx': createMap(attributes, createLayer('Ground', rows)) };

  it.each([undefined, 8, 9, 10, 11, 12, 13])('solves and verifies at size %s', async (size) => {
    const output = { file: 'out.tmx', extend: 'hex.tmx', size };
    const text = await generateText('hex.tmx', output, files);
    const job = await loadJob('hex.tmx', output, { ...files, 'out.tmx': text });
    expect(await job.verify('out.tmx')).toEqual([]);
  });

  it('rejects an odd `at` along that axis only', async () => {
    const extendAt = (at) =>
      generateText('hex.tmx', { file: 'a.tmx', extend: 'hex.tmx', at }, files);
    const [validAt, invalidAt] =
      staggeraxis === 'y'
        ? [
            [1, 2],
            [2, 1],
          ]
        : [
            [2, 1],
            [1, 2],
          ];
    await extendAt(validAt);
    expect(await catchDiagnostic(() => extendAt(invalidAt))).toMatchObject({
      code: 'invalid-option',
      message: expect.stringContaining('`at`'),
    });
  });
});
