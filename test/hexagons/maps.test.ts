import { expect, test } from 'vitest';
import { verifyOutput } from '../../src/job/verify-output.ts';
import { createLayer, createMap, LAND_FILES } from '../formats/tiled/fixtures.ts';
import { runRecipe } from './tile-images.ts';

const GEOMETRY = {
  orientation: 'hexagonal',
  hexsidelength: 4,
  staggeraxis: 'x',
  staggerindex: 'even',
};

const createFiles = (rows, attributes = {}) => ({
  ...LAND_FILES,
  'map.tmx': createMap(
    { ...GEOMETRY, ...attributes },
    createLayer(
      'Ground',
      rows.map((row) => [...row].map(Number)),
    ),
  ),
});

const readGids = (files) => JSON.parse(files['out.tmj']).layers[0].data;

test('an object in the corner of an empty map is scattered over the output', async () => {
  const contents = createFiles(['12300000', ...Array(7).fill('00000000')]);
  const { files, codes } = await runRecipe(
    { inputs: ['map.tmx'], output: { file: 'out.tmj', size: 32 } },
    contents,
  );
  expect(codes).toEqual(['inferred-trim', 'inferred-wrap']);
  expect(new Set(readGids(files).slice(16 * 32))).toEqual(new Set([0, 1, 2, 3]));
});

test.each([
  { cellSize: { tilewidth: 8, tileheight: 8 }, isUpright: false },
  { cellSize: { tilewidth: 6, tileheight: 6 }, isUpright: true },
])(
  'symmetry sets flags only on tiles that are centered in $cellSize',
  async ({ cellSize, isUpright }) => {
    const contents = createFiles(
      ['11111111', '11111111', '11231111', '11121111', '11111111', '11111111'],
      cellSize,
    );
    const recipe = {
      inputs: ['map.tmx'],
      learning: { symmetry: 'all', window: 2 },
      output: { file: 'out.tmj', size: 24 },
    };
    const { files, codes } = await runRecipe(recipe, contents);
    expect(codes.includes('upright-tiles')).toBe(isUpright);
    expect(new Set(readGids(files).map((gid) => gid >>> 28)).size).toBe(isUpright ? 1 : 12);
    const { inputs } = await runRecipe(recipe, { ...contents, ...files });
    expect((await verifyOutput(inputs, 'out.tmj', () => {})).violations).toEqual([]);
  },
);
