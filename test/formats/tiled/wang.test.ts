import { describe, expect, test } from 'vitest';
import { authored, generate } from '../../../src/index.ts';
import { verify } from '../../../src/verify/verify.ts';
import { catchDiagnostic } from '../diagnostics.ts';
import { createLayer, createMap, createTag, createTileset, openTiled } from './fixtures.ts';

const TILE_IDS = [...Array(16).keys()];
/** Bits 0 to 3 of a tile's id are its top-left, top-right, bottom-left and bottom-right corners. */
const getCorners = (id) => [0, 1, 2, 3].map((bit) => (id >> bit) & 1);
const getWangId = (id) => [1, 3, 2, 0].flatMap((corner) => [0, getCorners(id)[corner] + 1]);
const createColors = (name, probability = 1) => [
  createTag(name, { name: 'Sea' }),
  createTag(name, { name: 'Land', probability }),
];
const createWangTiles = (ids, formatWangId = getWangId) =>
  ids.map((tileid) => createTag('wangtile', { tileid, wangid: formatWangId(tileid) }));
const createWangSet = (name, ...children) =>
  createTag('wangset', { name, type: 'corner' }, ...children);
const createWangSets = (...list) => createTag('wangsets', {}, ...list);
/** By default with a `regionSize` of 1, at which the model is exactly the set. */
const openTileset = (children, options = {}) =>
  openTiled(
    { 'land.tsx': createTileset({}, ...children) },
    { inputs: ['land.tsx'], regionSize: 1, ...options },
  );
const COMPLETE_SET = createWangSet(
  'Coast',
  ...createColors('wangcolor'),
  ...createWangTiles(TILE_IDS),
);

const EXPECTED_MODEL = authored({
  tiles: TILE_IDS.map((id) => `Terrain=land:${id}`),
  rules: TILE_IDS.flatMap((id) => {
    const [, topRight, bottomLeft, bottomRight] = getCorners(id);
    const listTilesWithCorners = (corners, expected) =>
      TILE_IDS.filter((other) =>
        corners.every((corner, index) => getCorners(other)[corner] === expected[index]),
      ).map((other) => `Terrain=land:${other}`);
    return [
      [`Terrain=land:${id}`, 'east', listTilesWithCorners([0, 2], [topRight, bottomRight])],
      [`Terrain=land:${id}`, 'south', listTilesWithCorners([0, 1], [bottomLeft, bottomRight])],
    ];
  }),
});

test.each([
  ['a Wang set', [createWangSets(COMPLETE_SET)]],
  [
    'a hexadecimal Wang set',
    [
      createWangSets(
        createTag(
          'wangset',
          {},
          ...createColors('wangcornercolor'),
          ...createWangTiles(TILE_IDS, (id) => `0x${getWangId(id).reverse().join('')}`),
        ),
      ),
    ],
  ],
  [
    'a legacy terrain list',
    [
      createTag('terraintypes', {}, ...createColors('terrain')),
      ...TILE_IDS.map((id) => createTag('tile', { id, terrain: getCorners(id) })),
    ],
  ],
])('%s of 16 tiles yields the equivalent authored rules', (_, children) => {
  expect(openTileset(children).source.model.allowed).toEqual(EXPECTED_MODEL.allowed);
});

test('a JSON tile set yields the same rules', () => {
  const wangtiles = TILE_IDS.map((tileid) => ({ tileid, wangid: getWangId(tileid) }));
  const json = {
    name: 'land',
    tilewidth: 8,
    tileheight: 8,
    wangsets: [{ colors: [{}, {}], wangtiles }],
  };
  const { source } = openTiled({ 'land.tsj': JSON.stringify(json) }, { inputs: ['land.tsj'] });
  expect(source.model.allowed).toEqual(EXPECTED_MODEL.allowed);
});

test('the output is a map that references the tile set and satisfies its rules', () => {
  const { source, write, read } = openTileset([createWangSets(COMPLETE_SET)]);
  expect(write('out/a.tmx', generate(source.model, { size: 9 }).grid)).toContain('"../land.tsx"');
  expect(verify(read('out/a.tmx'), EXPECTED_MODEL, { size: 9 })).toEqual([]);
});

test('a map with any layer name can be verified against the Wang set', () => {
  const { source, files, read } = openTileset([createWangSets(COMPLETE_SET)]);
  files['a.tmx'] = createMap({}, createLayer('Ground', [[1, 1, 16]]));
  expect(verify(read('a.tmx'), source.model)).toMatchObject([{ kind: 'pair', at: [1, 0, 0] }]);
});

test("a tile's weight is the product of its probability and its colors' probabilities", () => {
  const set = createWangSet('Coast', ...createColors('wangcolor', 0.5), ...createWangTiles([0, 3]));
  expect(
    openTileset([createTag('tile', { id: 3, probability: 3 }), createWangSets(set)]).source.model
      .weights,
  ).toEqual([1, 0.75]);
});

test('allowed transformations add flipped tiles with transformed Wang IDs', () => {
  const set = createWangSets(
    createWangSet('Coast', ...createColors('wangcolor'), ...createWangTiles([0, 1])),
  );
  const buildModel = (allowed) =>
    openTileset([createTag('transformations', allowed), set]).source.model;
  const flipped = buildModel({ hflip: 1, preferuntransformed: 1 });
  expect(flipped.palette.values).toEqual(['Terrain=land:0', 'Terrain=land:1', 'Terrain=land:1/h']);
  expect(flipped.neighborsOf(1, 'west')).toEqual([2]);
  expect(buildModel({ rotate: 1, preferuntransformed: 1 }).tileCount).toBe(5);
  expect(buildModel({ rotate: 1, vflip: 1 }).tileCount).toBe(16);
});

test('the first of several sets is used and announced, unless subset selects one', async () => {
  const twoSets = [
    createWangSets(
      COMPLETE_SET,
      createWangSet('Sea', ...createColors('wangcolor'), ...createWangTiles([0])),
    ),
  ];
  expect(openTileset(twoSets).warnings).toEqual([
    { code: 'inferred-subset', message: expect.stringMatching(/"Coast".*`subset`.*"Sea"/) },
  ]);
  expect(openTileset(twoSets, { subset: 'Sea' }).source.model.tileCount).toBe(1);
  expect(await catchDiagnostic(() => openTileset(twoSets, { subset: 'Lava' }))).toMatchObject({
    code: 'invalid-option',
    message: expect.stringMatching(/Coast.*Sea.*"Lava"/),
  });
});

test('a tile set with no terrains, or a Wang ID with an undefined color, is rejected', async () => {
  expect(await catchDiagnostic(() => openTileset([]))).toMatchObject({
    code: 'invalid-sample',
    path: 'land.tsx',
  });
  const setWithoutColors = createWangSets(createWangSet('Coast', ...createWangTiles([0])));
  expect(await catchDiagnostic(() => openTileset([setWithoutColors]))).toMatchObject({
    code: 'malformed-file',
    message: expect.stringMatching(/wangid.*"Coast"/),
  });
});

describe('a road set with every transformation and preferuntransformed', () => {
  /** Grass, a vertical road and a bend. */
  const WANG_IDS = ['1,0,1,0,1,0,1,0', '2,0,1,0,2,0,1,0', '2,0,2,0,1,0,1,0'];
  const openRoads = (roadProbability, ...tiles) =>
    openTileset(
      [
        createTag('transformations', { hflip: 1, vflip: 1, rotate: 1, preferuntransformed: 1 }),
        ...tiles,
        createWangSets(
          createTag(
            'wangset',
            { name: 'Road', type: 'edge' },
            ...createColors('wangcolor', roadProbability),
            ...createWangTiles([0, 1, 2], (id) => WANG_IDS[id]),
          ),
        ),
      ],
      { regionSize: 12 },
    );
  const createDisabledTile = (id) => createTag('tile', { id, probability: 0 });

  test('has one variant per Wang ID, and equally many horizontal and vertical roads', () => {
    const { model } = openRoads(1).source;
    expect(model.tileCount).toBe(7);
    const { values } = generate(model, { size: 96, seed: 1 }).grid;
    const verticalCount = values.filter((cell) => cell === 'Terrain=land:1').length;
    const horizontalCount = values.filter((cell) => cell.startsWith('Terrain=land:1/')).length;
    expect(horizontalCount / (horizontalCount + verticalCount)).toBeCloseTo(0.5, 1);
  });

  test('never places a tile of probability 0, and warns that it is unused', () => {
    const { source, warnings } = openRoads(1, createDisabledTile(2));
    expect(warnings).toMatchObject([{ code: 'content-omitted', path: 'land.tsx' }]);
    for (let seed = 0; seed < 10; seed++) {
      const { values } = generate(source.model, { size: 16, seed }).grid;
      expect(values.filter((cell) => cell.startsWith('Terrain=land:2'))).toEqual([]);
    }
  });

  test('excludes every tile that has a terrain of probability 0', () => {
    expect(openRoads(0).source.model.palette.values).toEqual(['Terrain=land:0']);
  });

  test('is rejected if every tile is disabled', async () => {
    expect(await catchDiagnostic(() => openRoads(0, createDisabledTile(0)))).toMatchObject({
      code: 'invalid-weight',
      path: 'land.tsx',
    });
  });
});

test('preferuntransformed selects a single flip over two, and an enabled tile over a disabled one', () => {
  const transformations = createTag('transformations', {
    hflip: 1,
    vflip: 1,
    preferuntransformed: 1,
  });
  // Tiles 3 and 4 have the same Wang ID: land at both top corners.
  const wangSet = createWangSet(
    'Coast',
    ...createColors('wangcolor'),
    ...createWangTiles([3, 4], () => getWangId(3)),
  );
  const { model } = openTileset([
    transformations,
    createTag('tile', { id: 3, probability: 0 }),
    createWangSets(wangSet),
  ]).source;
  expect(model.palette.values).toEqual(['Terrain=land:4', 'Terrain=land:4/v']);
});
