import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  apart,
  ban,
  count,
  Grid,
  generate,
  keep,
  longestRun,
  mirrored,
  only,
  overlapping,
  verify,
} from '../../src/index.ts';
import { coast, createUnconstrainedModel, rooms } from './models.ts';

const cave = createUnconstrainedModel({ floor: 5, wall: 4, chest: 1 });
const dungeonSample = Grid.fromRows(
  readFileSync('examples/rooms.txt', 'utf8').split('\n').filter(Boolean),
);
const dungeon = overlapping([dungeonSample]);

const getPercentage = (grid, value) =>
  (100 * grid.values.filter((actual) => actual === value).length) / grid.values.length;

function generateValid(model, options) {
  const { state, grid, stats } = generate(model, options);
  expect(state).toBe('solved');
  expect(verify(grid, model, options)).toEqual([]);
  return { grid, work: stats.work };
}

/** Expects each value's percentage in `grid` to be within 5 points of that in `expectedGrid`. */
function expectSimilarFrequencies(grid, expectedGrid) {
  for (const value of new Set(expectedGrid.values)) {
    expect(Math.abs(getPercentage(grid, value) - getPercentage(expectedGrid, value))).toBeLessThan(
      5,
    );
  }
}

describe('count', () => {
  test.each([
    [{ atLeast: '25%' }, 32],
    [{ atLeast: '25%' }, 128],
    [{ exactly: '25%' }, 128],
    [{ atMost: '5%' }, 128],
  ])('reaches %j of a value that other tiles commit, at size %i', (bounds, size) => {
    let [work, unconstrainedWork] = [0, 0];
    for (const seed of [1, 2, 3]) {
      work += generateValid(dungeon, { size, seed, constraints: [count('.', bounds)] }).work;
      unconstrainedWork += generate(dungeon, { size, seed }).stats.work;
    }
    expect(work).toBeLessThan(5 * unconstrainedWork);
  });

  test.each([
    ['a count that already holds', count('.', { atLeast: '5%' })],
    ['a count of a rare value', count('$', { exactly: 5 })],
  ])('keeps the frequencies under %s', (_, constraint) => {
    const { grid } = generateValid(dungeon, { size: 96, constraints: [constraint] });
    expectSimilarFrequencies(grid, generate(dungeon, { size: 96 }).grid);
  });

  test('keeps the ratios of the values that it does not count', () => {
    const { grid } = generateValid(coast, {
      size: 96,
      constraints: [count('forest', { exactly: 5 })],
    });
    for (const value of ['sea', 'sand', 'grass']) {
      expect(Math.abs(getPercentage(grid, value) - 100 / 3)).toBeLessThan(5);
    }
  });

  test('satisfies several counts at once, and after refinement', () => {
    const model = overlapping([dungeonSample], { window: 1 });
    const constraints = [
      count('.', { exactly: '20%' }),
      count('#', { atMost: '8%' }),
      count('$', { exactly: 7 }),
    ];
    generateValid(model, { size: 48, constraints });
  });

  test('proves that an output too large to prune from the start is impossible', () => {
    const constraints = [
      count('sea', { atLeast: 2 }),
      count('forest', { atLeast: 2 }),
      ban(['sand']),
    ];
    expect(generate(coast, { size: 12, constraints, budget: 1e8 }).state).toBe('impossible');
  });
});

describe.each([
  ['a tile set', cave, 'floor', 'wall'],
  ['patterns', rooms, '#', '.'],
  ['refined tiles', overlapping([dungeonSample], { window: 1 }), ' ', '.'],
])('on %s', (_, model, background, feature) => {
  const west = { from: [0, 0], size: [48, 96] };
  test.each([
    only(background, west),
    ban(feature, west),
    keep(
      Grid.from(west.size, () => background),
      { at: west.from },
    ),
  ])('$name in one half leaves the frequencies of the other half unchanged', (constraint) => {
    const { grid } = generateValid(model, { size: 96, constraints: [constraint] });
    expectSimilarFrequencies(grid.crop([52, 0], [44, 96]), generate(model, { size: 96 }).grid);
  });
});

test.each([apart('chest', 3), longestRun('wall', 4), mirrored('x')])(
  '$name keeps the frequencies, within 5 times the work',
  (constraint) => {
    const { grid, work } = generateValid(cave, { size: 96, constraints: [constraint] });
    const unconstrained = generate(cave, { size: 96 });
    expectSimilarFrequencies(grid, unconstrained.grid);
    expect(work).toBeLessThan(5 * unconstrained.stats.work);
  },
);
