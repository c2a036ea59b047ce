import { hash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import * as api from '../../src/index.ts';
import { runCli, useTemporaryDirectory, writeFiles } from '../cli/workspace.ts';
import { FIXTURE_FILES } from '../docs/fixture-files.ts';

// The snapshots are hashes of seeded outputs. `npm run hashes` regenerates them after a change
// that is meant to alter outputs.

const EXAMPLES_DIRECTORY = resolve('examples');
const ROOMS = api.Grid.fromRows(
  readFileSync('examples/rooms.txt', 'utf8').split('\n').slice(0, -1),
);
const CAVE_TILES = ['floor', 'wall', 'chest'];
const CHECKERBOARD_PAIRS = [[1], [0]];

const computeHash = (data) => hash('sha256', data).slice(0, 16);
const createRooms = (options) => api.overlapping([ROOMS], { window: 3, ...options });
const createCave = () =>
  api.authored({
    tiles: { floor: 5, wall: 4, chest: 1 },
    rules: [[CAVE_TILES, 'any', CAVE_TILES]],
  });
const createRoads = () =>
  api.sockets({
    tiles: {
      grass: { sides: 'grass' },
      road: { symmetry: 'I', north: 'road', south: 'road', sides: 'grass' },
      bend: { symmetry: 'L', north: 'road', east: 'road', sides: 'grass' },
      fork: { symmetry: 'T', north: 'grass', sides: 'road' },
    },
  });
const createHexagons = () =>
  api.overlapping([ROOMS], {
    window: 1,
    neighbors: new api.Neighborhood(
      [1, -1].flatMap((sign) => [
        [sign, 0],
        [0, sign],
        [-sign, sign],
      ]),
      { axis: 'y', shifted: 'odd' },
    ),
  });
const ROAD_EXITS = {
  road: ['north', 'south'],
  bend: ['north', 'east'],
  fork: ['east', 'south', 'west'],
};
const constrainCave = (...constraints) => [createCave, { constraints }];

const LIBRARY_CASES = {
  overlapping: [createRooms, {}],
  'overlapping with all symmetries, wrapped': [
    () => createRooms({ symmetry: 'all' }),
    { wrap: 'xy' },
  ],
  'overlapping with borders': [() => createRooms({ window: 2, borders: 'all' }), {}],
  'Moore neighborhood': [() => createRooms({ window: 1, neighbors: 'moore' }), {}],
  hexagons: [createHexagons, { wrap: 'xy' }],
  tiled: [() => api.tiled([ROOMS], { tile: 2, stride: 1 }), {}],
  fromPatterns: [
    () =>
      api.fromPatterns([api.Grid.fromRows(['..', '..']), api.Grid.fromRows(['#.', '..'])], {
        symmetry: 'rotate',
      }),
    {},
  ],
  authored: [createCave, {}],
  sockets: [createRoads, {}],
  'fromTable, impossible': [
    () =>
      api.fromTable({
        weights: [1, 1],
        allowed: { east: CHECKERBOARD_PAIRS, south: CHECKERBOARD_PAIRS },
      }),
    { size: 5, wrap: 'xy' },
  ],
  'order fewest': [createRooms, { order: 'fewest' }],
  'order entropy': [createRooms, { order: 'entropy', lookahead: 'full' }],
  'order scanline': [createRooms, { order: 'scanline' }],
  pins: [createCave, { pins: [{ at: [3, 4], value: 'chest' }] }],
  mask: [createCave, { mask: ([x, y]) => x + y > 10, outside: ' ' }],
  weight: [createCave, { weight: (value, [x]) => (value === 'wall' ? x / 8 : 1) }],
  only: constrainCave(api.only('wall', 'north')),
  ban: constrainCave(api.ban('chest', { from: [2, 2], size: 20 })),
  keep: constrainCave(api.keep(api.Grid.fromRows([CAVE_TILES]))),
  count: constrainCave(api.count('chest', { exactly: 5 })),
  apart: constrainCave(api.apart('chest', 6)),
  longestRun: constrainCave(api.longestRun('floor', 3)),
  mirrored: constrainCave(api.mirrored('x')),
  supported: constrainCave(api.supported('wall')),
  connected: constrainCave(api.connected(['floor', 'chest'])),
  'connected points': constrainCave(
    api.connected('floor', {
      points: [
        [0, 0],
        [31, 23],
      ],
    }),
  ),
  'connected without loops': constrainCave(api.connected('floor', { loops: 'none' })),
  'connected with loops': constrainCave(api.connected('floor', { loops: 'everywhere' })),
  'connected exits': [
    createRoads,
    { constraints: [api.connected(Object.keys(ROAD_EXITS), { exits: ROAD_EXITS })] },
  ],
  'connected hexagons': [createHexagons, { constraints: [api.connected('.')] }],
};

describe('the library', () => {
  test.each(Object.keys(LIBRARY_CASES))('generate: %s', (name) => {
    const [createModel, options] = LIBRARY_CASES[name];
    const model = createModel();
    const outcomes = [1, 2].map((seed) => {
      const { state, grid, stats } = api.generate(model, { size: [32, 24], seed, ...options });
      return `${state} ${computeHash(JSON.stringify([grid?.values, stats]))}`;
    });
    expect(outcomes.join(', ')).toMatchSnapshot();
  });

  test('Solver: undo, pin and erase', () => {
    const solver = new api.Solver(createRooms(), { size: 40, seed: 'steps' });
    solver.run(50);
    solver.undo();
    solver.pin({ at: [20, 20], value: '#' });
    solver.run();
    solver.erase([5, 5], 12);
    solver.run();
    expect(computeHash(solver.result().values.join(''))).toMatchSnapshot();
  });

  test('world: pins and weights', () => {
    const world = api.world(createRooms(), {
      pins: [{ at: [-3, 5], value: '#' }],
      weight: (value, [x]) => (value === '#' && x > 0 ? 2 : 1),
    });
    expect(computeHash(world.read([-70, -10], [140, 40]).values.join(''))).toMatchSnapshot();
  });
});

describe('the command line', () => {
  useTemporaryDirectory();
  beforeEach(() => {
    cpSync(EXAMPLES_DIRECTORY, 'examples', { recursive: true });
    writeFiles(FIXTURE_FILES);
    const hexagonal =
      'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"';
    writeFiles({
      'hexagons.tmx': FIXTURE_FILES['level.tmx'].replace('orientation="orthogonal"', hexagonal),
      'heights.csv': '1,2,3,2\n2,3,4,3\n1,2,3,2\n0,1,2,1\n',
    });
  });

  test.each([
    'generate examples/dungeon.png -o out/a.png',
    'generate examples/coast.png -o out/a.gif --size 40 --symmetry all --scale 2',
    'generate examples/flowers.png -o out/a.png --size 40 --animate out/a.gif',
    'generate examples/heights.png -o out/a.png --size 32',
    'generate examples/town.png -o out/a.png --size 30 --colors 4 --count 2',
    'generate examples/bricks.png -o out/a.png --tile 4 --size 8 --wrap-sample xy',
    'generate examples/rooms.txt -o out/a.txt --mask island.png --window 2',
    'generate examples/rooms.txt -o out/a.json --extend examples/rooms.txt --seam auto',
    'generate heights.csv -o out/a.csv --window 1 --size 12 --pin 3,3=4',
    'generate level.tmx -o out/a.tmx --size 40 --connected 5,10:35,30=Road',
    'generate level.tmx -o out/a.tmj --fill sketch.tmx',
    'generate level.tmx -o out/a.png --size 12',
    'generate hexagons.tmx -o out/a.tmx --size 20 --wrap xy',
    'generate hexagons.tmx -o out/a.png --size 10',
    'generate tiles.tsx -o out/a.tmx --size 16',
    'generate game.ldtk -o out/a.ldtk --size 16',
    'generate game.ldtk -o out/a.png --size 8',
    'generate Knots.xml -o out/a.png --size 4',
    'generate examples/pipes --match edges -o out/a.png --size 10',
    'generate examples/islands.vox -o out/a.vox --size 24',
    'generate examples/islands.vox -o out/a.glb --size 16 --floating',
    'generate examples/islands.vox -o out/a.png --size 16',
    'generate layers -o out/layers --size 8 --window 2',
    'generate examples/buildings/recipe.yaml -o out/a.vox --size 6',
    'world examples/coast.png -o out/a.png --from=-40,100 --size 100x60',
    'world examples/flowers.png -o out/a.png --from=-40,0 --size 100x30',
    'world examples/islands.vox -o out/a.vox --size 40',
    'world hexagons.tmx -o out/a.tmx --size 80',
  ])('%s', async (commandLine) => {
    const { status, err } = await runCli(commandLine);
    expect(status, err).toBe(0);
    const hashes = readdirSync('out', { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(
        ({ parentPath, name }) => `${name} ${computeHash(readFileSync(`${parentPath}/${name}`))}`,
      );
    expect(hashes.sort().join(', ')).toMatchSnapshot();
  });
});
