import { describe, expect, test } from 'vitest';
import { encodePng, readPicture } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';
import { memoryFiles } from '../../src/job/index.ts';
import { verifyOutput } from '../../src/job/verify-output.ts';
import { TRANSPARENT } from '../../src/render/color.ts';
import { catchDiagnostic } from '../formats/diagnostics.ts';
import { getCenter, listNearby, listPositions } from './geometry.ts';
import { createRoadFiles, drawHexagon, GRASS, ROAD, runRecipe } from './tile-images.ts';

const SIZE = [9, 8, 1];
const readImage = (files) => readPicture(memoryFiles(files).open('out.png'));

/** The colors at `distance` pixels on either side of the middle of every seam. */
function listSeamColors(image, lattice, distance) {
  const positions = listPositions(SIZE);
  const centers = positions.map((position) => getCenter(lattice, position));
  // The image is scaled to the regular lattice, because an odd spacing is rounded.
  const margins = lattice.cell === 'hex' ? [26, 30] : [30, 26];
  const toPixel = (point) =>
    margins.map((margin, axis) => {
      const extent = Math.max(...centers.map((center) => center[axis]));
      return Math.floor(margin + (point[axis] * (image.size[axis] - 2 * margin)) / extent);
    });
  return listNearby(lattice, SIZE, 'none', 1).flatMap((neighbors, cell) =>
    neighbors.map(({ vector }) =>
      [-1, 1].map((sign) => {
        const fraction = 0.5 + (sign * distance) / 52;
        return image.get(...toPixel(centers[cell].map((it, axis) => it + fraction * vector[axis])));
      }),
    ),
  );
}

function expectContinuousRoads(image, lattice) {
  const seams = listSeamColors(image, lattice, 5);
  expect(new Set(seams.map(String))).toEqual(new Set([`${GRASS},${GRASS}`, `${ROAD},${ROAD}`]));
  const interior = image.crop([60, 60], [image.width - 120, image.height - 120]);
  expect(interior.values).not.toContain(TRANSPARENT);
}

describe.each(['hex', 'hex-flat'])('tiles of %s cells', (cell) => {
  test.each([{}, { padding: 9 }, { outlineWidth: 2 }])(
    'a directory with %j needs no option',
    async (style) => {
      const recipe = { inputs: ['tiles'], output: { file: 'out.png', size: SIZE } };
      const { files, codes, inputs } = await runRecipe(recipe, createRoadFiles(cell, style));
      expect(codes).toEqual(['inferred-topology', 'inferred-symmetry']);
      expect(inputs.model.palette.values.filter(({ name }) => name === 'grass')).toHaveLength(1);
      expectContinuousRoads(await readImage(files), { cell, shifted: 'odd' });
    },
  );

  test.each(['odd', 'even'])(
    'socket art is rotated and mirrored with its labels, with %s lines shifted',
    async (shifted) => {
      const [first, third] = cell === 'hex' ? ['east', 'northwest'] : ['northeast', 'northwest'];
      const tiles = {
        grass: { art: GRASS, sides: 'grass' },
        bend: {
          art: 'tiles/bend.png',
          sides: 'grass',
          [first]: 'road',
          [third]: 'road',
          weight: 9,
        },
      };
      const recipe = {
        sockets: { cell, shifted, symmetry: 'all', tiles },
        output: { file: 'out.png', size: SIZE },
      };
      const { files } = await runRecipe(recipe, createRoadFiles(cell));
      expectContinuousRoads(await readImage(files), { cell, shifted });
    },
  );

  test.each(['out.tmx', 'out.tmj', 'out.csv', 'out.json'])(
    '%s reads back as a valid output',
    async (file) => {
      const recipe = { inputs: ['tiles'], output: { file, size: SIZE } };
      const { files } = await runRecipe(recipe, createRoadFiles(cell));
      const { inputs } = await runRecipe(recipe, { ...createRoadFiles(cell), ...files });
      expect((await verifyOutput(inputs, file, () => {})).violations).toEqual([]);
    },
  );
});

test('terrains that no tile joins meet directly, and form regions', async () => {
  const colors = ['#2060c0', '#40a040', '#e0d090'];
  // Each side has its own shade, as if the tiles were lit from one direction.
  const shade = (color, side) => `${color.slice(0, 5)}${side}0`;
  const contents = Object.fromEntries(
    colors.map((color, index) => [
      `tiles/${index}.png`,
      encodePng(drawHexagon('hex', (side) => shade(color, 1 + side))),
    ]),
  );
  const { files, codes } = await runRecipe(
    { inputs: ['tiles'], output: { file: 'out.txt', size: 32 } },
    contents,
  );
  expect(codes).toEqual(['inferred-topology', 'invented-pairs', 'inferred-region-size']);
  const cells = [...files['out.txt'].replaceAll('\n', '')];
  expect(new Set(cells).size).toBe(3);
  expect(cells.filter((name, index) => name === cells[index + 1]).length).toBeGreaterThan(
    0.7 * cells.length,
  );
});

test('a tile that overhangs its cell stays upright, and covers the row behind it', async () => {
  const grass = drawHexagon('hex', () => GRASS, 12);
  const tower = grass.map((color, index) =>
    Math.abs((index % 64) - 38) < 8 && index < 64 * 40 ? '#ff0000' : color,
  );
  const contents = {
    'tiles/grass.png': encodePng(grass.crop([0, 12], [64, 60])),
    'tiles/tower.png': encodePng(tower),
  };
  const pins = [
    { at: [0, 0], value: 'grass' },
    { at: [1, 0], value: 'grass' },
    { at: [0, 1], value: 'tower' },
  ];
  const recipe = {
    inputs: ['tiles'],
    learning: { symmetry: 'rotate' },
    output: { file: 'out.png', size: 2, pins },
  };
  const { files, inputs } = await runRecipe(recipe, contents);
  expect(inputs.model.palette.values.filter(({ name }) => name === 'tower')).toHaveLength(1);
  const image = await readImage(files);
  expect(image.size).toEqual([130, 72 + 45, 1]);
  expect(image.get(52, 47)).toBe('#ff0000');
});

test('a sheet of hexagons is cut into tiles', async () => {
  const images = await Promise.all(
    Object.values(createRoadFiles('hex')).map((data) => readImage({ 'out.png': data })),
  );
  const sheet = Grid.from([4 * 52, 60], (x, y) => images[Math.floor(x / 52)].get(x % 52, y));
  const recipe = {
    inputs: ['sheet.png'],
    learning: { tile: [52, 60] },
    output: { file: 'out.png', size: SIZE, topology: 'hex' },
  };
  const { files } = await runRecipe(recipe, { 'sheet.png': encodePng(sheet) });
  expectContinuousRoads(await readImage(files), { cell: 'hex', shifted: 'odd' });
});

test.each([7, 12, 24, 41])(
  'a directory of discs of %i pixels is not taken for hexagons',
  async (side) => {
    const center = (side - 1) / 2;
    const disc = Grid.from(side, (x, y) =>
      Math.hypot(x - center, y - center) < side / 2 ? GRASS : TRANSPARENT,
    );
    const contents = { 'layers/0.png': encodePng(disc), 'layers/1.png': encodePng(disc) };
    const { inputs } = await runRecipe(
      { inputs: ['layers'], output: { file: 'out.json', size: 6 } },
      contents,
    );
    expect(inputs.model.neighborhood.stagger).toBeUndefined();
  },
);

test('rules name the sides of hexagons, and colors are drawn as hexagons', async () => {
  const rules = {
    tiles: { a: { art: GRASS }, b: { art: ROAD } },
    rules: [
      ['a', 'east', 'a'],
      ['b', 'east', 'b'],
      ...['northeast', 'northwest'].flatMap((side) => [
        ['a', side, 'b'],
        ['b', side, 'a'],
      ]),
    ],
  };
  const { files } = await runRecipe({
    rules,
    output: { file: 'out.png', size: [3, 2], topology: 'hex' },
  });
  const image = await readImage(files);
  expect(image.size).toEqual([49, 28, 1]);
  expect([image.get(7, 8), image.get(14, 20)].sort()).toEqual([GRASS, ROAD]);
});

test('a text sample is read as hexagons', async () => {
  const sample = [
    '........',
    '..##....',
    '.###....',
    '..##....',
    '........',
    '.....#..',
    '........',
    '........',
  ].join('\n');
  const recipe = {
    inputs: ['map.txt'],
    learning: { symmetry: 'all' },
    output: { file: 'out.txt', size: 20, topology: 'hex' },
  };
  const { files } = await runRecipe(recipe, { 'map.txt': sample });
  const { inputs } = await runRecipe(recipe, { 'map.txt': sample, ...files });
  expect(files['out.txt']).toContain('##');
  expect(inputs.model.neighborhood.directionCount).toBe(6);
  expect((await verifyOutput(inputs, 'out.txt', () => {})).violations).toEqual([]);
});

test.each([
  [{ output: { topology: 'hex-flat' } }, 'conflicting-options'],
  [{ learning: { neighbors: 'moore' } }, 'inapplicable-option'],
  [{ learning: { window: 3 } }, 'inapplicable-option'],
  [{ learning: { regionSize: 65 } }, 'invalid-option'],
])('a directory of hexagons rejects %j', async (options, code) => {
  const load = () => runRecipe({ inputs: ['tiles'], ...options }, createRoadFiles('hex'));
  expect(await catchDiagnostic(load)).toMatchObject({ code });
});

test('fill generates the empty cells of a map, and keeps the others', async () => {
  const inputs = ['tiles'];
  const { files } = await runRecipe(
    { inputs, output: { file: 'a.tmj', size: 6 } },
    createRoadFiles('hex'),
  );
  const map = JSON.parse(files['a.tmj']);
  map.layers[0].data.fill(0, 12, 24);
  const contents = { ...createRoadFiles('hex'), 'a.tmj': JSON.stringify(map) };
  const filled = await runRecipe(
    { inputs, output: { file: 'b.tmj', fill: 'a.tmj', seed: 2 } },
    contents,
  );
  const gids = JSON.parse(filled.files['b.tmj']).layers[0].data;
  expect(gids).not.toContain(0);
  expect(gids.fill(0, 12, 24)).toEqual(map.layers[0].data);
});
