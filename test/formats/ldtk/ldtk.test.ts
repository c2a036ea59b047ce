import { describe, expect, test } from 'vitest';
import { Grid, overlapping } from '../../../src/index.ts';
import { catchDiagnostic } from '../diagnostics.ts';
import { createLevel, createProject, createRule, openLdtk } from './fixtures.ts';

const CAVE = createLevel(
  'Cave',
  ['10', '02'],
  [
    [1, 6, 0],
    [1, 5, 1],
  ],
);
const HALL = createLevel('Hall', ['111']);
const GAME = { 'game.ldtk': createProject([CAVE, HALL]) };

test('readLdtk reads the IntGrid and stacked tiles of each level as a sample', () => {
  const { source, warnings } = openLdtk(GAME);
  expect(source.samples.map(({ values }) => values)).toEqual([
    ['Walls=1', 'Props=Land:6 + Props=Land:5/h', 'empty', 'Walls=2'],
    ['Walls=1', 'Walls=1', 'Walls=1'],
  ]);
  expect(warnings).toEqual([
    { code: 'content-omitted', path: 'game.ldtk', message: expect.stringContaining('"Things"') },
  ]);
});

test('readLdtk selects layers and a level, and derives the window from the layer types', async () => {
  expect(openLdtk(GAME, { subset: 'Hall' }).source).toMatchObject({
    samples: [{ size: [3, 1, 1] }],
    window: 3,
  });
  expect(openLdtk(GAME, { layers: ['props'] }).source).toMatchObject({
    samples: [{ size: [2, 2, 1] }],
    window: 1,
  });
  expect(openLdtk(GAME).source.window).toBe(2);
  expect(await catchDiagnostic(() => openLdtk(GAME, { subset: 'Attic' }))).toMatchObject({
    code: 'invalid-option',
    message: expect.stringMatching(/Cave.*Hall.*"Attic"/),
  });
});

test('matches accepts an IntGrid number or name, a tile or an enum tag', () => {
  const { samples, matchesText } = openLdtk(GAME).source;
  const findMatchingCell = (text) => samples[0].values.findIndex((cell) => matchesText(text, cell));
  expect(['rock', '2', 'Walls:2', 'Land:5', 'Door', 'empty', '6'].map(findMatchingCell)).toEqual([
    0, 3, 3, 1, 1, 2, -1,
  ]);
});

test('the output is the project with an additional level that overlaps no other', () => {
  const { source, write, read } = openLdtk(GAME);
  const grid = source.samples[0].crop([0, 0], [5, 3]);
  const { levels, nextUid, defs } = write('out/new.ldtk', grid);
  expect(levels.map(({ identifier }) => identifier)).toEqual(['Cave', 'Hall', 'Generated']);
  expect(levels[0].layerInstances).toEqual(CAVE.layerInstances);
  expect(levels[2]).toMatchObject({ uid: 50, pxWid: 40, pxHei: 24, worldX: 128 });
  expect(levels[2].layerInstances[0].entityInstances).toEqual([]);
  expect(levels[2].layerInstances[1].gridTiles[1]).toMatchObject({ px: [8, 0], src: [8, 8], f: 1 });
  expect([nextUid, defs.tilesets[0].relPath, levels[0].fieldInstances[0].__value]).toEqual([
    51,
    '../land.png',
    '../song.ogg',
  ]);
  expect(read('out/new.ldtk')).toEqual(grid);
});

test('a second generated level has a unique name, uid and iid', () => {
  const { levels } = openLdtk({ 'new.ldtk': openLdtk(GAME).write('new.ldtk') }).write('newer.ldtk');
  expect(levels[3]).toMatchObject({ identifier: 'Generated_2', uid: 51 });
  expect(levels[3].iid).not.toBe(levels[2].iid);
});

test('readLdtk reads the levels of every world', () => {
  const worlds = [{ levels: [CAVE] }, { levels: [HALL] }];
  const { source, write } = openLdtk({ 'game.ldtk': createProject([], [], { worlds }) });
  expect(source.samples).toHaveLength(2);
  expect(write('new.ldtk').worlds.map(({ levels }) => levels.length)).toEqual([1, 2]);
});

test('external levels remain external, and a level file is a valid input', () => {
  const stubs = [CAVE, HALL].map((level) => ({
    ...level,
    layerInstances: null,
    externalRelPath: `game/${level.identifier}.ldtkl`,
  }));
  const game = createProject(stubs, [], { externalLevels: true });
  const { source, write, read } = openLdtk({
    'game/Hall.ldtkl': HALL,
    'game/Cave.ldtkl': CAVE,
    'game.ldtk': game,
  });
  expect(source.samples).toHaveLength(1);
  expect(write('out/new.ldtk').levels[2]).toMatchObject({
    layerInstances: null,
    externalRelPath: 'new/Generated.ldtkl',
  });
  expect(read('out/new.ldtk')).toEqual(source.samples[0]);
});

test('transformValue mirrors tiles, and rotates only IntGrid values', async () => {
  const listModelValues = (symmetry, layers) => {
    const { samples, transformValue } = openLdtk(GAME, { layers }).source;
    return overlapping(samples, { window: 1, symmetry, transformValue }).palette.values;
  };
  expect(listModelValues('mirror')).toContain('Props=Land:6/h + Props=Land:5');
  expect(await catchDiagnostic(() => listModelValues('rotate'))).toMatchObject({
    code: 'inapplicable-option',
    message: expect.stringContaining('"Props"'),
    suggestion: { option: 'symmetry', value: 'mirror' },
  });
  expect(listModelValues('all', ['Walls'])).toHaveLength(3);
});

test('renderLevel renders tiles, and IntGrid colors for a layer without rules', async () => {
  const { source } = openLdtk(GAME);
  const art = await source.renderGrid(source.samples[0]);
  expect([art.get(0, 0), art.get(0, 8), art.get(15, 0)]).toEqual(['#ff0000', '#102030', '#383800']);
});

test('readLdtk reports the path and cause of an invalid project', async () => {
  const getDiagnostic = (json) => catchDiagnostic(() => openLdtk({ 'a.ldtk': json }));
  expect(await getDiagnostic({ layers: [] })).toMatchObject({
    code: 'malformed-file',
    path: 'a.ldtk',
  });
  expect(await getDiagnostic(createProject([createLevel('Cave', ['11', '1'])]))).toMatchObject({
    code: 'malformed-file',
    path: 'a.ldtk',
    message: expect.stringContaining('"Walls"'),
  });
  expect(await getDiagnostic(createProject([createLevel('Cave', ['0'])]))).toMatchObject({
    code: 'invalid-sample',
    suggestion: { option: 'layers' },
  });
});

describe('computeAutoTiles applies rules to the generated level', () => {
  const computeTiles = (rows, ...rules) =>
    openLdtk({ 'a.ldtk': createProject([createLevel('A', rows)], rules) }).write('b.ldtk').levels[1]
      .layerInstances[2].autoLayerTiles;
  const summarizeTiles = (tiles) => tiles.map(({ d, t, f }) => [d[1], t, f]);
  const WEST_END = [0, 0, 0, -1, 1, 0, 0, 0, 0];

  test('with flips, and with the first match on top and ending evaluation of its cell', () => {
    const tiles = computeTiles(
      ['01110'],
      createRule(1, WEST_END, [[4]], { flipX: true }),
      createRule(2, [1], [[7]]),
    );
    expect(summarizeTiles(tiles)).toEqual([
      [2, 7, 0],
      [1, 4, 0],
      [3, 4, 1],
    ]);
  });

  test('out of bounds only if the rule has outOfBoundsValue', () => {
    expect(computeTiles(['11'], createRule(1, WEST_END, [[4]]))).toEqual([]);
    expect(
      computeTiles(['11'], createRule(1, WEST_END, [[4]], { outOfBoundsValue: 0 })),
    ).toHaveLength(1);
  });

  test('to any value, and to a group of values', () => {
    const tiles = computeTiles(
      ['012'],
      createRule(1, [5000], [[4]]),
      createRule(2, [1_000_001], [[7]]),
    );
    expect(summarizeTiles(tiles)).toEqual([
      [1, 7, 0],
      [2, 4, 0],
    ]);
  });

  test('as stamps, with a modulo of 2', () => {
    const tiles = computeTiles(
      ['111'],
      createRule(1, [1], [[0, 4]], { tileMode: 'Stamp', xModulo: 2 }),
    );
    expect(tiles.map(({ px }) => px)).toEqual([
      [0, 0],
      [0, 8],
      [16, 0],
      [16, 8],
    ]);
  });

  test.each([
    [{ chance: 0.3 }, 0.3],
    [{ perlinActive: true }, 0.5],
  ])('to a fraction of the cells: %o', (overrides, frequency) => {
    const rows = Array(60).fill('1'.repeat(60));
    expect(computeTiles(rows, createRule(1, [1], [[4]], overrides)).length / 3600).toBeCloseTo(
      frequency,
      0.7,
    );
  });
});

test.each([
  ['Point', { cx: 1, cy: 1 }, null],
  ['Array<EntityRef>', [{ entityIid: 'door' }], []],
  ['Array<FilePath>', ['song.ogg'], ['../song.ogg']],
  ['LocalEnum.CardinalPoint', 'North', 'North'],
  ['Array<ExternEnum.EntityRefKind>', ['Door'], ['Door']],
  ['LocalEnum.FilePathKind', 'Music', 'Music'],
])('a field of type %s and value %j is %j in the generated level', (__type, __value, expected) => {
  const level = { ...HALL, fieldInstances: [{ defUid: 8, __type, __value }] };
  const { levels } = openLdtk({ 'a.ldtk': createProject([level]) }).write('out/b.ldtk');
  expect(levels[1].fieldInstances[0].__value).toEqual(expected);
});

test('iids depend on the cells and the file name of the output, and are reproducible', () => {
  const listIids = (path, cells) => {
    const level = openLdtk(GAME)
      .write(path, Grid.fromRows([cells]))
      .levels.at(-1);
    return [level, ...level.layerInstances].map(({ iid }) => iid);
  };
  const cells = ['Walls=1', 'empty', 'empty'];
  const iids = [
    ...listIids('a-1.ldtk', cells),
    ...listIids('a-2.ldtk', cells),
    ...listIids('a-1.ldtk', ['Walls=1', 'empty', 'Walls=1']),
    ...listIids('a-1.ldtk', ['Walls=2', 'empty', 'empty']),
  ];
  expect(new Set(iids).size).toBe(16);
  expect(listIids('out/a-1.ldtk', cells)).toEqual(iids.slice(0, 4));
});
