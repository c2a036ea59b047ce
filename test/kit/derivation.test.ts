import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { channelsOf, colorOf, encodePng } from '../../src/formats/index.ts';
import { Grid, generate, verify } from '../../src/index.ts';
import { memoryFiles } from '../../src/job/index.ts';
import { loadKit } from '../../src/job/kit.ts';
import { matchError } from '../core/match-error.ts';
import {
  ATLAS_COLORS,
  BLUE,
  createBox,
  createPyramid,
  createRoadKit,
  createStackedKit,
  encodeKit,
  GRAY,
  GREEN,
  generateFile,
  RED,
  readExampleKit,
  TAN,
} from './fixtures.ts';

const deriveSockets = async (modules, options, kitOptions) =>
  (await loadKit('kit', memoryFiles(await encodeKit(modules, options)), kitOptions)).sockets;
const listLabels = (tile) =>
  ['north', 'east', 'south', 'west'].map((side) => tile[side] ?? tile.sides);
const createSlab = (color) => createBox(color, [0, -0.1, 0], [1, 0.1, 1]);

it.each([
  ['material factors', {}],
  ['vertex colors', { coloring: 'vertex' }],
  ['an embedded atlas', { coloring: 'atlas' }],
  ['.gltf files with external resources', { coloring: 'atlas', extension: 'gltf' }],
  ['cells 400 wide', { scale: 400 }],
  ['cells 0.02 wide', { scale: 0.02 }],
  ['origins at a corner', { origin: [0.5, 0.1, 0.5] }],
  ['quantized positions', { isQuantized: true, scale: 3 }],
  ['one file of named nodes', { isSingleFile: true }],
  ['nested directories', { getDirectory: (name) => `kit/models/${name.slice(0, 4)}` }],
])('loadKit derives the same sockets from %s', async (_, options) => {
  const { cell, cellSize, networks, tiles } = await deriveSockets(createRoadKit(), options);
  expect({ cell, cellSize, networks }).toEqual({
    cell: 'square',
    cellSize: options.scale ?? 1,
    networks: ['road'],
  });
  expect(
    Object.fromEntries(Object.entries(tiles).map(([name, tile]) => [name, listLabels(tile)])),
  ).toEqual({
    grass: ['grass', 'grass', 'grass', 'grass'],
    house: ['grass', 'grass', 'grass', 'grass'],
    'road-straight': ['grass', 'road', 'grass', 'road'],
    'road-bend': ['road', 'road', 'grass', 'grass'],
    'road-fork': ['grass', 'road', 'road', 'road'],
    'road-end': ['grass', 'road', 'grass', 'grass'],
  });
});

it.each([
  ['hex', 6, 0, 'east'],
  ['hex-flat', 6, 30, 'northeast'],
  ['triangle', 3, 30, 'northeast'],
  ['triangle', 3, 210, 'northeast'],
  ['triangle', 3, 120, 'northeast'],
])('loadKit detects the cell %s', async (cell, sideCount, degrees, side) => {
  const sockets = await deriveSockets(createRoadKit(sideCount, degrees));
  expect(sockets).toMatchObject({
    cell,
    cellSize: 1,
    tiles: { 'road-end': { sides: 'grass', [side]: 'road' } },
  });
});

it('loadKit makes one variant for each distinct rotation, and mirrors only to gain an arrangement', async () => {
  const countVariants = async (modules) => {
    const { model } = await loadKit('kit', memoryFiles(await encodeKit(modules)));
    const groups = Map.groupBy(model.palette.values, ({ name }) => name);
    return Object.fromEntries([...groups].map(([name, { length }]) => [name, length]));
  };
  expect(await countVariants(createRoadKit())).toMatchObject({
    grass: 1,
    house: 4,
    'road-straight': 2,
    'road-fork': 4,
  });
  expect(await countVariants(createRoadKit(6))).toMatchObject({
    grass: 1,
    house: 6,
    'road-fork': 12,
  });
});

it('loadKit ignores what overhangs or stands on a side, and markings on a road', async () => {
  const kit = createRoadKit();
  const { tiles } = await deriveSockets({
    ...kit,
    awning: [...kit.house, createBox(BLUE, [0.4, 0.3, 0], [0.5, 0.02, 0.6])],
    lamps: [...kit['road-straight'], createBox(TAN, [0, 0, 0.45], [0.14, 0.5, 0.1])],
    'stop-line': [...kit['road-straight'], createBox(TAN, [0.48, 0, 0.05], [0.04, 0.004, 0.08])],
  });
  expect(listLabels(tiles.awning)).toEqual(listLabels(tiles.grass));
  expect(listLabels(tiles.lamps)).toEqual(listLabels(tiles['road-straight']));
  expect(listLabels(tiles['stop-line'])).toEqual(listLabels(tiles['road-straight']));
});

it('loadKit gives a socket to a wall that continues from module to module', async () => {
  const wall = createBox(TAN, [0, 0, 0], [1, 0.4, 0.2]);
  const { tiles } = await deriveSockets({
    grass: [createSlab(GREEN)],
    'wall-straight': [createSlab(GREEN), wall],
    'wall-end': [createSlab(GREEN), createBox(TAN, [0.25, 0, 0], [0.5, 0.4, 0.2])],
  });
  expect(listLabels(tiles['wall-end'])).toEqual(['grass', 'wall', 'grass', 'grass']);
});

it('loadKit tolerates small differences in color and height, up to edgeTolerance', async () => {
  const kit = createRoadKit();
  const modules = { ...kit, meadow: [createBox('#5cb04a', [0, -0.1, 0], [1, 0.108, 1])] };
  expect((await deriveSockets(modules)).tiles.meadow.terrain).toBeUndefined();
  expect((await deriveSockets(modules, {}, { edgeTolerance: 2 })).tiles.meadow.terrain).toBe(
    'meadow',
  );
});

it('loadKit lets two surfaces meet only if the kit has no transition between them', async () => {
  const [grass, water] = [[createSlab(GREEN)], [createSlab(BLUE)]];
  const joined = await deriveSockets({ grass, water });
  expect(joined.tiles.water).toMatchObject({ sides: joined.tiles.grass.sides, terrain: 'water' });
  const shore = [createSlab(GREEN), createBox(BLUE, [0.25, 0, 0], [0.5, 0.002, 1])];
  const { tiles } = await deriveSockets({ grass, water, shore });
  expect(listLabels(tiles.shore)).toEqual(['shore-a/shore-b', 'water', 'shore-a/shore-b', 'grass']);
});

it('a job puts a long piece of road where a road is planned, and nowhere else', async () => {
  const bridge = [
    createBox(GREEN, [0, -0.1, 0], [3, 0.1, 1]),
    createBox(GRAY, [0, 0, 0], [3, 0.002, 0.2]),
  ];
  const contents = await encodeKit({ ...createRoadKit(), 'road-bridge': bridge });
  const { grid, inputs } = await generateFile(contents, { size: 32 });
  expect(inputs.sockets.tiles['road-bridge']).toMatchObject({ size: [3, 1], east: 'road' });
  const countCells = (prefix) => grid.values.filter(({ name }) => name.startsWith(prefix)).length;
  const getWeight = (name) => inputs.sockets.tiles[name].weight;
  const expectedCount =
    (countCells('road-straight') * getWeight('road-bridge')) / getWeight('road-straight');
  expect(countCells('road-bridge') / 3).toBeGreaterThan(expectedCount / 2);
  expect(countCells('road')).toBeLessThan(32 * 32 * 0.5);
});

it('loadKit widens the tolerance for grainy textures', async () => {
  const random = new Random(1);
  const addGrain = (channel) => Math.round(channel + 40 * (random.next() - 0.5));
  const grain = Grid.from([320, 64], (x) =>
    colorOf(
      ...channelsOf(ATLAS_COLORS[x >> 6])
        .slice(0, 3)
        .map(addGrain),
    ),
  );
  const { networks, tiles } = await deriveSockets(createRoadKit(), {
    coloring: 'atlas',
    image: encodePng(grain),
  });
  expect(networks).toEqual(['road']);
  expect(listLabels(tiles['road-bend'])).toEqual(['road', 'road', 'grass', 'grass']);
});

it('a job names the props that it omits', async () => {
  const crate = [createBox(TAN, [0, 0, 0], [0.2, 0.2, 0.2])];
  const contents = await encodeKit({
    ...createRoadKit(),
    crate,
    hill: [createPyramid(GREEN, 1, 0.5)],
  });
  const { inputs, notes } = await generateFile(contents);
  expect(Object.keys(inputs.sockets.tiles).sort()).toEqual(Object.keys(createRoadKit()).sort());
  expect(notes[0]).toContain('"crate", "hill"');
});

it('loadKit derives the same sockets if every face has both windings', async () => {
  const kit = { ...createRoadKit(), meadow: [createBox(GREEN, [0, -0.3, 0], [1, 0.3, 1])] };
  const doubled = Object.entries(kit).map(([name, solids]) => [
    name,
    solids.map(({ color, geometry }) => {
      const { array } = geometry.index;
      return { color, geometry: geometry.clone().setIndex([...array, ...array.toReversed()]) };
    }),
  ]);
  const listAllLabels = ({ tiles }) => Object.values(tiles).map(listLabels);
  expect(listAllLabels(await deriveSockets(Object.fromEntries(doubled)))).toEqual(
    listAllLabels(await deriveSockets(kit)),
  );
});

it('a job omits a module that matches only itself, and does not stack props on it', async () => {
  const { 'tower-middle': storey, 'tower-top': roof } = createStackedKit();
  const scaffold = [
    createSlab(TAN),
    createBox(BLUE, [0, 0, 0], [1, 0.03, 0.7]),
    createBox(BLUE, [0, 0, 0], [0.7, 0.03, 1]),
    ...storey,
  ];
  const lower = (solids) =>
    solids.map(({ color, geometry }) => ({
      color,
      geometry: geometry.clone().translate(0, -0.1, 0),
    }));
  const roads = Object.entries(createRoadKit()).filter(([name]) => name !== 'house');
  const { inputs, notes } = await generateFile(
    await encodeKit({
      ...Object.fromEntries(roads),
      scaffold,
      storey: lower(storey),
      roof: lower(roof),
    }),
  );
  expect(Object.keys(inputs.sockets.tiles).sort()).toEqual(roads.map(([name]) => name).sort());
  expect(notes).toContainEqual(expect.stringMatching(/match none.*"scaffold"/));
});

it('loadKit omits a piece of road whose other sides only its copies continue', async () => {
  const kit = createRoadKit();
  const hump = [
    ...kit['road-straight'],
    createBox(TAN, [0, 0, 0], [0.6, 0.03, 1]),
    createBox(GRAY, [0, 0, 0], [0.9, 0.035, 0.2]),
  ];
  expect(Object.keys((await deriveSockets({ ...kit, hump })).tiles)).not.toContain('hump');
});

it('loadKit joins a slope to the ground at its foot', async () => {
  const rim = [createBox(TAN, [0, -0.1, 0], [1, 0.2, 1])];
  const step = [
    createBox(TAN, [-0.25, -0.1, 0], [0.5, 0.1, 1]),
    createBox(TAN, [0.25, -0.1, 0], [0.5, 0.2, 1]),
  ];
  const { tiles } = await deriveSockets({ ...createRoadKit(), rim, step });
  expect(listLabels(tiles.step)[3]).toBe(tiles.grass.sides);
  expect(listLabels(tiles.step)[1]).toBe(tiles.rim.sides);
});

it('loadKit rejects a kit in which no module has a regular base', async () => {
  const pole = [createBox(GRAY, [0, 0, 0], [0.1, 1, 0.7])];
  await expect(deriveSockets({ pole })).rejects.toThrow(matchError('invalid-sample', 'kit'));
});

/** The names in each column of a stacked output, from the bottom up and without the air. */
const listColumns = (grid) =>
  grid.rows(0).flatMap((row, y) =>
    row.map((_, x) =>
      [...Array(grid.depth).keys()]
        .map((z) => grid.get(x, y, z).name)
        .filter((name) => name !== 'air')
        .join(' '),
    ),
  );

it('loadKit stacks storeys and roofs on the ground floors that they fit', async () => {
  const { model, sockets } = await loadKit('kit', memoryFiles(await encodeKit(createStackedKit())));
  expect(sockets.cellSize).toEqual([1, 0.6]);
  const { grid } = generate(model, { size: [10, 10, sockets.height] });
  expect(verify(grid, model)).toEqual([]);
  const columns = listColumns(grid);
  expect(columns.filter((names) => !/^(lawn|(\w+)-base( \2-middle)* \2-top)$/.test(names))).toEqual(
    [],
  );
  expect(columns).toEqual(
    expect.arrayContaining(['lawn', 'tower-base tower-top', 'wing-base wing-middle wing-top']),
  );
});

it('loadKit does not stack thick tiles because of a name', async () => {
  const block = createBox(GREEN, [0, 0, 0], [1, 0.5, 1]);
  const house = createBox(RED, [0, 0.5, 0], [0.4, 0.4, 0.4]);
  const { height, tiles } = await deriveSockets({
    a: [block],
    b: [block],
    'red-roof': [block, house],
  });
  expect([height, Object.keys(tiles)]).toEqual([undefined, ['a', 'b', 'red-roof']]);
});

it.each([0.7, 1])('a job stands walls %d wide on blocks of terrain', async (width) => {
  const contents = await encodeKit({
    ground: [createBox(GREEN, [0, 0, 0], [1, 1, 1])],
    wall: [createBox(TAN, [0, 0, 0], [width, 1, width])],
    roof: [createPyramid(RED, width, 0.5)],
  });
  const columns = listColumns((await generateFile(contents, { size: 10 })).grid);
  expect(columns.filter((names) => !/^ground(( wall)+ roof)?$/.test(names))).toEqual([]);
  expect(columns).toEqual(expect.arrayContaining(['ground', 'ground wall roof']));
});

it.each([
  ['town', 1],
  ['town', 2],
  ['country', 1],
  ['country', 2],
])(
  'a job on the %s kit with seed %i has roads, few junctions, and water in regions',
  async (name, seed) => {
    const { grid } = await generateFile(readExampleKit(name), { size: 24, seed, file: 'out.json' });
    const getFraction = (pattern) =>
      grid.values.filter((it) => pattern.test(it.name)).length / grid.values.length;
    expect(getFraction(/^road/)).toBeGreaterThan(0.08);
    expect(getFraction(/^road/)).toBeLessThan(0.45);
    expect(getFraction(/^road-(fork|branch|crossing)/)).toBeLessThan(getFraction(/^road/) / 3);
    expect(getFraction(/^water/)).toBeGreaterThan(0.07);
    expect(getFraction(/^water/)).toBeGreaterThan(getFraction(/^shore/) / 2);
    expect(new Set(grid.values.map((it) => it.name)).size).toBeGreaterThan(12);
  },
);
