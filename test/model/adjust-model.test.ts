import { describe, expect, it } from 'vitest';
import {
  adjustModel,
  authored,
  createCellNeighborhood,
  fromTable,
  Grid,
  generate,
  learnHexagons,
  loadModel,
  overlapping,
  saveModel,
  sockets,
  tiled,
  verify,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';

const formatVariant = ({ name, turns, mirrored, part }) =>
  `${name}@${turns}${mirrored ? 'm' : ''}${part ? `:${part.slice(0, 2)}` : ''}`;

/** The pairs of `after` on `sides` that `before` lacks. */
function listAddedPairs(before, after, sides, format = formatVariant) {
  return sides
    .flatMap((side) =>
      after.weights.flatMap((_, tile) =>
        after
          .neighborsOf(tile, side)
          .filter((other) => !before.allows(tile, side, other))
          .map((other) => `${format(after.valueAt(tile))} ${side} ${format(after.valueAt(other))}`),
      ),
    )
    .sort();
}

const ROADS = sockets({
  tiles: {
    grass: { sides: 'grass' },
    end: { symmetry: 'T', north: 'road', sides: 'grass' },
    gate: { symmetry: 'T', south: 'gate', sides: 'grass' },
  },
});

const ISLANDS = Grid.fromRows([
  '~~~~~~~~~~~~~~',
  '~....~~~~~...~',
  '~.##.~~~~~.#.~',
  '~.##..~~~~...~',
  '~.###.~~~~~~~~',
  '~.....~~....~~',
  '~~~~~~~~.T#.~~',
  '~~...~~~.##.~~',
  '~~.T.~~~....~~',
  '~~...~~~~~~~~~',
  '~~~~~~~~~~~~~~',
]);

function countValue(model, value, options = {}) {
  return [1, 2, 3, 4, 5, 6, 7, 8]
    .flatMap((seed) => generate(model, { size: 40, seed, ...options }).grid.values)
    .filter((other) => (other.name ?? other) === value).length;
}

describe('adjustModel with allow', () => {
  it('adds a pair as it is drawn, and its rotations', () => {
    const model = adjustModel(ROADS, { allow: [['end', 'north', 'gate']] });
    expect(listAddedPairs(ROADS, model, ['north', 'east'])).toEqual([
      'end@0 north gate@0',
      'end@3 east gate@3',
      'gate@1 east end@1',
      'gate@2 north end@2',
    ]);
  });

  it('takes one orientation of a neighbor, or all of them', () => {
    const listNeighbors = (neighbor) =>
      listAddedPairs(ROADS, adjustModel(ROADS, { allow: [['end', 'north', neighbor]] }), ['north'])
        .filter((pair) => pair.startsWith('end@0'))
        .map((pair) => pair.split(' ')[2]);
    expect(listNeighbors('gate@2m')).toEqual(['gate@2']);
    // The end is its own mirror image, so the mirrored pair follows.
    expect(listNeighbors('gate@1')).toEqual(['gate@1', 'gate@3']);
    expect(listNeighbors('gate@*')).toEqual(['gate@0', 'gate@1', 'gate@2', 'gate@3']);
  });

  it('joins each rotation to a neighbor that has one variant, whose own sides do not rotate', () => {
    const sides = ['north', 'east', 'south', 'west'];
    const countPairs = (rule) =>
      listAddedPairs(ROADS, adjustModel(ROADS, { allow: [rule] }), sides).length;
    expect(countPairs(['end', 'north', 'grass'])).toBe(8);
    expect(countPairs(['grass', 'north', 'gate'])).toBe(2);
  });

  it('keeps stacked tiles aligned, and puts every rotation on the ground', () => {
    const stack = sockets({
      ...{ height: 3, ground: 'ground', empty: [] },
      tiles: {
        ground: { sides: 'ground', up: 'soil' },
        wall: { symmetry: 'T', north: 'a', sides: 'b', down: 'base', up: 'top' },
        roof: { symmetry: 'T', north: 'c', sides: 'd', down: 'eaves', up: 'air' },
      },
    });
    const allow = [
      ['ground', 'up', 'wall'],
      ['wall', 'up', 'roof'],
    ];
    expect(listAddedPairs(stack, adjustModel(stack, { allow }), ['up'])).toEqual([
      ...[0, 1, 2, 3].map((turns) => `ground@0 up wall@${turns}`),
      ...[0, 1, 2, 3].map((turns) => `wall@${turns} up roof@${turns}`),
    ]);
  });

  it('rotates through the six sides of a hexagon', () => {
    const hexagons = sockets({
      cell: 'hex',
      tiles: { sea: { sides: 'sea' }, pier: { symmetry: 'E', east: 'pier', sides: 'land' } },
    });
    const model = adjustModel(hexagons, { allow: [['pier', 'east', 'sea']] });
    expect(listAddedPairs(hexagons, model, ['east', 'northeast'])).toEqual([
      'pier@0 east sea@0',
      'pier@1 northeast sea@0',
      'sea@0 east pier@3',
      'sea@0 northeast pier@4',
    ]);
  });

  it('changes only the outer faces of a module', () => {
    const village = sockets({
      tiles: { grass: { sides: 'grass' }, barn: { size: [2, 1], sides: 'wall' } },
    });
    const allowed = adjustModel(village, { allow: [['barn', 'any', 'grass']] });
    expect(listAddedPairs(village, allowed, ['east'])).toEqual([
      'barn@0:1,0 east grass@0',
      'grass@0 east barn@0:0,0',
    ]);
    const excluded = adjustModel(village, { exclude: [['barn', 'any', 'barn']] });
    expect(listAddedPairs(excluded, village, ['east'])).toEqual(['barn@0:1,0 east barn@0:0,0']);
  });

  it('applies to learned values, and follows the symmetry that they were learned with', () => {
    const sample = Grid.fromRows(['AAB', 'CCB']);
    const listPairs = (symmetry) => {
      const model = overlapping([sample], { window: 1, symmetry });
      const copy = loadModel(JSON.parse(JSON.stringify(saveModel(model))));
      const adjusted = adjustModel(copy, { allow: [['A', 'east', 'C']] });
      return listAddedPairs(model, adjusted, ['east'], String);
    };
    expect(listPairs('none')).toEqual(['A east C']);
    expect(listPairs('mirror')).toEqual(['A east C', 'C east A']);
  });

  it('transforms the tiles that were cut from a sample', () => {
    const model = tiled([Grid.fromRows(['AB..CD'])], { tile: [2, 1], symmetry: 'mirror' });
    const [first, second] = ['AB', 'CD'].map((row) => Grid.fromRows([row]));
    const adjusted = adjustModel(model, { allow: [[first, 'east', second]] });
    const format = (tile) => tile.values.join('');
    expect(listAddedPairs(model, adjusted, ['east'], format)).toEqual(['AB east CD', 'DC east BA']);
  });

  it('is not a violation for verify', () => {
    const model = authored({ tiles: ['a', 'b'], rules: [['a', 'any', 'a']] });
    const grid = Grid.fromRows(['ab']);
    expect(verify(grid, model)).toMatchObject([{ kind: 'pair' }]);
    expect(verify(grid, adjustModel(model, { allow: [['b', 'west', 'a']] }))).toEqual([]);
  });
});

describe('adjustModel with exclude', () => {
  it('removes every variant of the neighbor, and overrides allow and widen', () => {
    const model = adjustModel(ROADS.widen(), {
      allow: [['end', 'north', 'gate']],
      exclude: [['end', 'sides', 'gate']],
    });
    const hasPair = (tile) =>
      model.allowed.some((rows) => rows[tile].some((it) => model.valueAt(it).name === 'gate'));
    const ends = [...model.weights.keys()].filter((tile) => model.valueAt(tile).name === 'end');
    expect(ends.map(hasPair)).toEqual([false, false, false, false]);
  });

  it.each([1, 2, 3])('removes a pair of a sample at window %i, also once saved', (window) => {
    const learned = overlapping([ISLANDS], { window });
    const model = adjustModel(learned, { exclude: [['T', 'east', '#']] });
    const options = { size: 40, seed: 2 };
    const { grid } = generate(model, options);
    const hasPair = ({ values }) => values.join('').includes('T#');
    expect(hasPair(generate(learned, options).grid)).toBe(true);
    expect(hasPair(grid)).toBe(false);
    expect(grid.values).toContain('T');
    expect(verify(grid, model)).toEqual([]);
    expect(verify(ISLANDS, model)).not.toEqual([]);
    const copy = loadModel(JSON.parse(JSON.stringify(saveModel(model))));
    expect(generate(copy, options).grid).toEqual(grid);
  });
});

it('adjustModel excludes and weights the windows of hexagons, also once saved', () => {
  const neighbors = createCellNeighborhood('hex');
  const learned = learnHexagons([ISLANDS], { neighbors, window: 2, symmetry: 'all' });
  const model = adjustModel(learned, { exclude: [['T', 'east', '#']], weight: { T: 4 } });
  const { grid } = generate(loadModel(JSON.parse(JSON.stringify(saveModel(model)))), { size: 40 });
  expect(verify(grid, model)).toEqual([]);
  expect(
    grid
      .rows()
      .map((row) => row.join(''))
      .join(),
  ).not.toMatch(/T#|#T/);
  expect(countValue(model, 'T')).toBeGreaterThan(countValue(learned, 'T'));
});

describe('adjustModel with weight', () => {
  it('multiplies the weights of unconstrained tiles, which may be numbers', () => {
    const row = [0, 1, 2];
    const model = fromTable({ weights: [1, 1, 2], allowed: { east: [row, row, row] } });
    const { weights } = adjustModel(model, { weight: { 0: 3, 1: 0 } });
    expect(weights[0] / weights[2]).toBeCloseTo(1.5);
    expect(weights[1]).toBe(0);
  });

  it.each([
    ['window 1', { window: 1 }, {}],
    ['window 2', { window: 2 }, {}],
    ['window 3', { window: 3 }, {}],
    ['window 3 with refinement', { window: 3 }, { refine: 4 }],
  ])('moves the frequency of a value at %s', (_, learning, options) => {
    const model = overlapping([ISLANDS], { ...learning, symmetry: 'all' });
    const [rare, usual, frequent] = [0.25, 1, 3].map((factor) =>
      countValue(adjustModel(model, { weight: { '#': factor } }), '#', options),
    );
    // At window 3 nearly every island has to contain the value, which bounds the decrease.
    expect(rare).toBeLessThan((learning.window < 3 ? 0.5 : 0.7) * usual);
    expect(frequent).toBeGreaterThan(1.4 * usual);
  });

  it('removes a value with a factor of 0, and takes predicates', () => {
    const model = overlapping([ISLANDS], { window: 2 });
    const adjusted = adjustModel(model, { weight: [[(value) => value === 'T', 0]] });
    expect(countValue(adjusted, 'T')).toBe(0);
    expect(countValue(adjusted, '#')).toBeGreaterThan(0);
  });
});

it.each([
  [{ allow: [['gras', 'east', 'end']] }, 'unknown-value', '"grass"?'],
  [{ exclude: [['end', 'east', 'gat@1']] }, 'unknown-value', '"gate"?'],
  [{ weight: { ennd: 2 } }, 'unknown-value', '"end"?'],
  [{ allow: [['end', 'east', 'grass@1']] }, 'unknown-value', 'grass@1'],
  [{ allow: [['end', 'up', 'gate']] }, 'invalid-option', '"up"'],
  [{ weight: { end: -1 } }, 'invalid-weight', '-1'],
  [{ weight: { end: 0, gate: 0, grass: 0 } }, 'invalid-weight', ''],
])('adjustModel rejects %j', (adjustments, code, expectedValues) => {
  expect(() => adjustModel(ROADS, adjustments)).toThrow(matchError(code, expectedValues));
});

it.each([
  [3, { allow: [['T', 'east', '~']] }, 'conflicting-options'],
  [[3, 1], { exclude: [['T', 'south', '#']] }, 'conflicting-options'],
  [2, { exclude: [[() => true, 'any', () => true]] }, 'invalid-rule'],
])('adjustModel at window %j rejects what its patterns cannot express', (window, options, code) => {
  expect(() => adjustModel(overlapping([ISLANDS], { window }), options)).toThrow(matchError(code));
});
