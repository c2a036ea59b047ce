import { expect, test } from 'vitest';
import { encodePng } from '../../../src/formats/png/codec.ts';
import { createElement } from '../../../src/formats/tiled/element.ts';
import { createProjection } from '../../../src/formats/tiled/projection.ts';
import { Grid, overlapping, transformGrid, transformsOf } from '../../../src/index.ts';
import { buildNeighborTable } from '../../../src/topology/neighbor-table.ts';
import { catchDiagnostic } from '../diagnostics.ts';
import {
  createLayer,
  createMap,
  createTag,
  createTileset,
  D,
  H,
  openTiled,
  V,
} from './fixtures.ts';

const GEOMETRIES = ['staggered', 'hexagonal'].flatMap((orientation) =>
  ['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => ({ orientation, staggeraxis, staggerindex })),
  ),
);

test.each(GEOMETRIES)('the neighborhood consists of the nearest rendered cells: %o', (geometry) => {
  const attributes = { ...geometry, tilewidth: '8', tileheight: '8', hexsidelength: '4' };
  const { neighbors } = openTiled({
    'a.tmx': createMap(attributes, createLayer('G', [[1]])),
  }).source;
  const { getAnchor } = createProjection(createElement('map', attributes), [6, 6, 1]);
  const table = buildNeighborTable([6, 6, 1], 'none', neighbors);
  const directionCount = geometry.orientation === 'hexagonal' ? 6 : 4;
  const getCellAnchor = (cell) => getAnchor(cell % 6, Math.floor(cell / 6));
  for (const cell of [14, 15, 20, 21]) {
    const getDistance = (other) =>
      Math.hypot(
        ...getCellAnchor(other).map((coordinate, axis) => coordinate - getCellAnchor(cell)[axis]),
      );
    const nearest = [...Array(36).keys()].sort((a, b) => getDistance(a) - getDistance(b));
    expect(new Set(table.slice(cell * directionCount, (cell + 1) * directionCount))).toEqual(
      new Set(nearest.slice(1, directionCount + 1)),
    );
  }
});

test.each(transformsOf('all'))('transformValue commutes with rendering: %#', async (transform) => {
  const gids = [
    [1, H + 2, V + 3, D + 4],
    [H + V + 5, H + D + 6, V + D + 7, H + V + D + 8],
  ];
  const { source } = openTiled({ 'a.tmx': createMap({}, createLayer('G', gids)) });
  const [sample] = source.samples;
  const transformed = transformGrid(sample, transform).map((cell) =>
    source.transformValue(cell, transform),
  );
  expect(await source.renderGrid(transformed)).toEqual(
    transformGrid(await source.renderGrid(sample), transform),
  );
});

test('transformValue preserves the background, so transformed copies share a value', () => {
  const gids = [
    [1, 1, 2],
    [1, 1, 1],
  ];
  const { samples, transformValue } = openTiled({
    'a.tmx': createMap({}, createLayer('G', gids)),
  }).source;
  const model = overlapping(samples, { window: 1, symmetry: 'mirror', transformValue });
  expect(model.palette.values).toEqual(['G=land:0', 'G=land:1', 'G=land:1/h']);
});

test('transformValue rejects a symmetry that would misalign tiles', async () => {
  const buildModel = (symmetry, ...mapArguments) => {
    const { samples, transformValue } = openTiled({
      'a.tmx': createMap(...mapArguments, createLayer('G', [[1]])),
    }).source;
    return overlapping(samples, { window: 1, symmetry, transformValue });
  };
  const tallTileset = createTileset({ firstgid: 1, tileheight: 16 });
  expect(await catchDiagnostic(() => buildModel('mirror', { orientation: 'isometric' }))).toEqual({
    code: 'inapplicable-option',
    path: 'a.tmx',
    message: expect.stringContaining('isometric'),
    suggestion: { option: 'symmetry', value: null },
  });
  expect(await catchDiagnostic(() => buildModel('rotate', {}, tallTileset))).toEqual({
    code: 'inapplicable-option',
    path: 'a.tmx',
    message: expect.stringContaining('8x16'),
    suggestion: { option: 'symmetry', value: 'mirror' },
  });
  expect(buildModel('mirror', {}, tallTileset).tileCount).toBe(2);
});

test('a repeated image layer covers the rendered map', async () => {
  const sky = createTag(
    'imagelayer',
    { offsetx: 1, repeatx: 1, repeaty: 1 },
    createTag('image', { source: 'sky.png' }),
  );
  const image = Grid.fromRows([['#ff0000', '#00ff00', '#0000ff']]);
  const { source } = openTiled({
    'a.tmx': createMap({}, sky, createLayer('G', [[1]])),
    'sky.png': encodePng(image),
  });
  expect(await source.renderGrid(new Grid(1, ['empty']))).toEqual(image.crop([-1, 0], [9, 8]));
});

// The expected values follow HexagonalRenderer in Tiled 1.10.1 and later.
test.each([
  ['hexagonal', 'y', [8, 13], 7, [84, 103], [12, 23]],
  ['hexagonal', 'x', [13, 8], 7, [103, 84], [10, 20]],
  ['hexagonal', 'y', [9, 13], 6, [84, 93], [12, 21]],
  ['hexagonal', 'y', [8, 12], 7, [84, 92], [12, 20]],
  ['staggered', 'y', [9, 13], 7, [84, 66], [12, 18]],
])(
  'a %s map staggered in %s with cells of %j and side %i renders at %j',
  async (orientation, staggeraxis, [tilewidth, tileheight], hexsidelength, imageSize, anchor) => {
    const attributes = { orientation, staggeraxis, tilewidth, tileheight, hexsidelength };
    const { source } = openTiled({ 'a.tmx': createMap(attributes, createLayer('G', [[1]])) });
    const image = await source.renderGrid(Grid.from(10, () => 'G=land:0'));
    expect([image.width, image.height]).toEqual(imageSize);
    expect(createProjection(createElement('map', attributes), [10, 10, 1]).getAnchor(1, 1)).toEqual(
      anchor,
    );
  },
);
