import { describe, expect, it } from 'vitest';
import {
  apart,
  connected,
  count,
  createIrregularTopology,
  createSphereTopology,
  Grid,
  generate,
  loadModel,
  longestRun,
  mirrored,
  saveModel,
  sockets,
  stitch,
  transformGrid,
  transformsOf,
  verify,
  world,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';

const GRASS = { sides: 'grass' };
const createVillage = (house, set = {}) =>
  sockets({ ...set, tiles: { grass: { ...GRASS, weight: 6 }, house: { ...GRASS, ...house } } });
const VILLAGE = createVillage({ size: [3, 2], symmetry: 'all' });

const isAnchor = (value) => value?.part?.every((offset) => offset === 0);
const countAnchors = (grid) => grid.values.filter(isAnchor).length;
const countParts = (grid) => grid.values.filter((value) => value?.part).length;

function generateValid(model, options) {
  const { grid, reason } = generate(model, options);
  expect(reason).toBeUndefined();
  expect(verify(grid, model, options)).toEqual([]);
  return grid;
}

/** Every grid of `size` that `verify` accepts. */
function listValidGrids(model, size, options = {}) {
  const grids = [];
  const extend = (tiles) => {
    const index = tiles.length;
    if (index === size[0] * size[1]) {
      const grid = new Grid(
        size,
        tiles.map((tile) => model.valueAt(tile)),
      );
      if (verify(grid, model, options).length === 0) grids.push(grid);
      return;
    }
    for (const tile of model.weights.keys()) {
      if (index % size[0] > 0 && !model.allows(tiles[index - 1], 'east', tile)) continue;
      if (index >= size[0] && !model.allows(tiles[index - size[0]], 'south', tile)) continue;
      extend([...tiles, tile]);
    }
  };
  extend([]);
  return grids;
}

describe('a multi-cell module', () => {
  it.each([
    ['an edge', {}],
    ['a mask', { mask: ([x, y]) => (x + 2 * y) % 11 > 0 }],
    ['a wrapped edge', { wrap: 'xy' }],
  ])('is never cut by %s', (_, options) => {
    const grid = generateValid(VILLAGE, { size: [13, 11], ...options });
    expect(countAnchors(grid)).toBeGreaterThan(3);
    expect(countParts(grid)).toBe(6 * countAnchors(grid));
  });

  it('tiles a board as dominoes do', () => {
    const model = sockets({ tiles: { domino: { ...GRASS, size: [2, 1], symmetry: 'I' } } });
    // Each of the 3 tilings has 3 dominoes, which can each lie in 2 rotations.
    expect(listValidGrids(model, [3, 2])).toHaveLength(3 * 2 ** 3);
    expect(generate(model, { size: 3 }).state).toBe('impossible');
    generateValid(model, { size: 3, mask: ([x, y]) => x + y > 0 });
    // Two opposite corners have the same color on a chessboard.
    expect(generate(model, { size: 4, mask: ([x, y]) => (x + y) % 6 > 0 }).state).toBe(
      'impossible',
    );
  });

  it('is drawn whole in every orientation', () => {
    const art = Grid.fromRows(['abcdef', 'ghijkl']);
    const model = sockets({ tiles: { bridge: { ...GRASS, size: [3, 1], symmetry: 'all', art } } });
    for (const transform of transformsOf('all')) {
      const anyOf = model.palette.values.filter(
        (it) => it.turns === transform.turns && it.mirrored === transform.mirrored,
      );
      const size = transform.turns % 2 ? [1, 3] : [3, 1];
      const grid = generateValid(model, { size, pins: [{ at: [0, 0], anyOf }] });
      expect(stitch(grid.map((it) => it.art))).toEqual(transformGrid(art, transform));
    }
  });

  it('has a label for each outer face, which rotates and mirrors with it', () => {
    const model = sockets({
      tiles: {
        grass: GRASS,
        path: { ...GRASS, north: 'door', symmetry: 'T' },
        house: { ...GRASS, size: 2, south: ['grass', 'door'], symmetry: 'all' },
      },
    });
    const grid = generateValid(model, { size: 24 });
    const orientations = new Set();
    grid.values.forEach((value, index) => {
      if (`${value.part}` !== '1,1,0') return;
      const [dx, dy] = [
        [0, 1],
        [1, 0],
        [0, -1],
        [-1, 0],
      ][value.turns];
      const neighbor = grid.values[index + (value.mirrored ? -dx : dx) + 24 * dy];
      const [x, y] = [(index % 24) + (value.mirrored ? -dx : dx), Math.floor(index / 24) + dy];
      if (Math.min(x, y) < 0 || Math.max(x, y) > 23) return;
      expect(neighbor.name === 'path' || `${neighbor.part}` === '1,1,0').toBe(true);
      orientations.add(`${value.turns} ${value.mirrored}`);
    });
    expect(orientations.size).toBe(8);
  });

  it('has mirrored variants only if they differ from its rotations', () => {
    const countTiles = (rows) =>
      sockets({
        tiles: { house: { ...GRASS, size: 2, symmetry: 'all', art: Grid.fromRows(rows) } },
      }).tileCount;
    expect(
      [
        ['aa', 'aa'],
        ['ab', 'ba'],
        ['aa', 'bb'],
        ['ab', 'cd'],
      ].map(countTiles),
    ).toEqual([16, 16, 16, 32]);
  });

  it('has the frequency of one tile with its weight', () => {
    const grid = generateValid(createVillage({ size: 2, weight: 0.5, symmetry: 'X' }), {
      size: 48,
    });
    const grassCount = grid.values.length - countParts(grid);
    expect(Math.abs(grassCount / countAnchors(grid) - 12)).toBeLessThan(1);
  });

  it('stands on the ground and below the top in 3D, in a world too', () => {
    const model = sockets({
      ...{ height: 4, ground: ['grass', 'tower'], empty: [] },
      tiles: {
        grass: { sides: 'grass', up: 'air' },
        air: { sides: 'air', up: 'air', down: 'air' },
        tower: {
          size: [2, 1, 2],
          symmetry: 'rotate',
          up: 'air',
          down: 'soil',
          ...GRASS,
          north: ['grass', 'grass', 'air', 'air'],
          south: ['grass', 'grass', 'air', 'air'],
          east: ['grass', 'air'],
          west: ['grass', 'air'],
        },
        balloon: { size: [1, 1, 2], sides: 'air', up: 'air', down: 'air' },
      },
    });
    const grid = generateValid(model, { size: [10, 10, 4] });
    const names = grid.values.filter(isAnchor).map(({ name }) => name);
    expect(new Set(names)).toEqual(new Set(['tower', 'balloon']));
    const region = world(model, { height: 4, blockSize: 16 }).read([-9, -9], [20, 20]);
    expect(countAnchors(region)).toBeGreaterThan(10);
    expect(verify(region, model, { endless: 'xy' })).toEqual([]);
    expect(verify(region, model)).toContainEqual(expect.objectContaining({ kind: 'module' }));
  });

  it.each([
    [
      'square',
      [
        [0, 0],
        [1, 0],
        [1, 1],
      ],
    ],
    [
      'hex',
      [
        [0, 0],
        [1, 0],
        [0, 1],
      ],
    ],
    [
      'hex-flat',
      [
        [1, 0],
        [2, 0],
        [0, 1],
      ],
    ],
  ])('may be any connected set of %s cells', (cell, cells) => {
    const grid = generateValid(createVillage({ cells, symmetry: 'all' }, { cell }), { size: 14 });
    expect(countAnchors(grid)).toBeGreaterThan(5);
    expect(countParts(grid)).toBe(3 * countAnchors(grid));
  });

  it.each([
    ['a sphere', 'X', () => createSphereTopology({ size: 6 })],
    ['an irregular grid', 'all', () => createIrregularTopology({ size: 12 })],
  ])('is placed whole and counted once on %s', (_, symmetry, createTopology) => {
    const constraints = [count('house', { exactly: 3 }), apart('house', 2)];
    const model = createVillage({ size: 2, symmetry });
    for (const seed of [1, 2, 3]) {
      const grid = generateValid(model, { topology: createTopology(), constraints, seed });
      expect([countAnchors(grid), countParts(grid)]).toEqual([3, 12]);
    }
  });

  it('gives each hexagon only its own part of the art', () => {
    const art = Grid.fromRows(
      ['..aa..bb..', 'aaaaabbbbb', '..aa..bb..'].flatMap((row) => [row, row, row]),
    );
    const cells = [
      [0, 0],
      [1, 0],
    ];
    const { values } = sockets({ cell: 'hex', tiles: { pair: { ...GRASS, cells, art } } }).palette;
    expect(values.map((it) => [...new Set(it.art.values)].sort().join(''))).toEqual(['.a', '.b']);
    const tall = Grid.from([12, 14], (x, y) => (x + y === 0 ? '.' : y < 7 ? 'a' : 'b'));
    const stacked = sockets({
      cell: 'hex',
      tiles: {
        pair: {
          ...GRASS,
          cells: [
            [0, 0],
            [0, 1],
          ],
          art: tall,
        },
      },
    });
    expect(stacked.valueAt(0).art.rows().at(-1).join('')).toBe('..bbbb..');
  });

  it('survives saving and widening', () => {
    const copy = loadModel(JSON.parse(JSON.stringify(saveModel(VILLAGE))));
    expect(generate(copy, { size: 9 }).grid).toEqual(generate(VILLAGE, { size: 9 }).grid);
    const widened = sockets({
      tiles: { post: { sides: 'a', east: 'b' }, house: { size: 2, sides: 'a' } },
    }).widen();
    const grid = generateValid(widened, { size: 12 });
    expect(countParts(grid)).toBe(4 * countAnchors(grid));
  });

  it('covers a position that is pinned to its name, and is rejected where it cannot fit', () => {
    const pins = [{ at: [0, 0], value: 'house' }];
    expect(generate(VILLAGE, { size: [3, 2], pins }).grid.values.every((it) => it.part)).toBe(true);
    expect(generate(VILLAGE, { size: 2, pins }).state).toBe('impossible');
  });
});

describe('constraints on modules', () => {
  const size = [4, 3];
  const model = sockets({
    tiles: { grass: GRASS, house: { ...GRASS, size: [2, 1] }, tower: { ...GRASS, size: [1, 2] } },
  });
  const names = ['house', 'tower'];
  const grids = listValidGrids(model, size);

  it.each([
    ['count', [], [1, 2, 3, 4, 5, 6]],
    ['apart', [apart(names, 2)], [1, 2, 3]],
    ['longestRun', [longestRun(names, 1)], [1, 2, 3]],
    ['connected', [connected(names, { exits: { house: ['east', 'west'] } })], [1, 2]],
    ['mirrored', [mirrored('x')], [1, 2, 3, 4, 5, 6]],
  ])('%s sees instances, and agrees with brute force', (_, constraints, expectedCounts) => {
    const validGrids = grids.filter((grid) => verify(grid, model, { constraints }).length === 0);
    const counts = new Set(validGrids.map(countAnchors).filter(Boolean));
    expect([...counts].sort()).toEqual(expectedCounts);
    for (let exactly = 1; exactly <= 7; exactly++) {
      const options = { size, constraints: [...constraints, count(names, { exactly })] };
      if (counts.has(exactly)) expect(countAnchors(generateValid(model, options))).toBe(exactly);
      else expect(generate(model, options).state).toBe('impossible');
    }
  });

  it.each([
    ['count and apart', [count('house', { exactly: 12 }), apart('house', 4)]],
    ['longestRun', [longestRun('house', 2)]],
    ['mirrored', [mirrored('y')]],
  ])('%s holds in a large output', (_, constraints) => {
    for (const wrap of ['none', 'xy']) {
      const grid = generateValid(VILLAGE, { size: 36, wrap, constraints });
      expect(countAnchors(grid)).toBeGreaterThanOrEqual(12);
    }
  });

  it('mirrors a module that has one variant onto itself', () => {
    const options = {
      size: [2, 1],
      pins: [{ at: [0, 0], value: 'house' }],
      constraints: [mirrored('x')],
    };
    const solve = (row) =>
      generate(
        sockets({ tiles: { house: { ...GRASS, size: [2, 1], art: Grid.fromRows([row]) } } }),
        options,
      ).state;
    expect(['abba', 'abab'].map(solve)).toEqual(['solved', 'impossible']);
  });
});

it('verify finds a cut module from its shape, whatever the rules say', () => {
  const model = createVillage({ size: [2, 1] });
  const [grass, left, right] = model.palette.values;
  const allTiles = [0, 1, 2];
  const free = loadModel({
    ...saveModel(model),
    joints: undefined,
    pairs: model.allowed.map((rows) => rows.map(() => allTiles)),
  });
  const listKinds = (row, options) =>
    verify(Grid.fromRows([row]), free, options).map((it) => it.kind);
  expect(listKinds([left, right, grass])).toEqual([]);
  expect(listKinds([left, grass, grass])).toEqual(['module']);
  expect(listKinds([right, grass, left])).toEqual(['module', 'module']);
  expect(listKinds([right, grass, left], { wrap: 'x' })).toEqual([]);
  expect(listKinds([left, right, grass], { mask: ([x]) => x > 0 })).toEqual(['module']);
});

it.each([
  [{ size: 2, cells: [[0, 0]] }, 'invalid-rule', 'both'],
  [
    {
      cells: [
        [0, 0],
        [1, 1],
      ],
    },
    'invalid-rule',
    '1,1',
  ],
  [
    {
      cells: [
        [0, 0],
        [0, 0],
      ],
    },
    'invalid-rule',
    'distinct',
  ],
  [{ size: [1, 1, 2] }, 'invalid-rule', '2D'],
  [{ size: 0 }, 'invalid-option', 'house'],
  [{ size: 200 }, 'limit-exceeded', 'house'],
  [{ size: [3, 1], north: ['a', 'b'] }, 'invalid-rule', /3 outer north.*2/],
  [{ size: [3, 1], symmetry: 'X' }, 'invalid-rule', 'footprint'],
  [{ size: 2, symmetry: 'T', south: ['a', 'b'] }, 'invalid-rule', 'south'],
  [{ size: 2, art: Grid.fromRows(['abc', 'def']) }, 'size-mismatch', '3x2'],
])('sockets rejects the module %j', (house, code, expectedValues) => {
  expect(() => createVillage(house)).toThrow(matchError(code, expectedValues));
});
