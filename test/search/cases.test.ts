import { describe, expect, test } from 'vitest';
import {
  fromTable,
  Grid,
  generate,
  InputError,
  LimitError,
  overlapping,
  Solver,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  checkerboard,
  createColoringModel,
  createFreeModel,
  createRange,
  solveAndVerify,
} from './models.ts';

const getFrequency = (grid, value) =>
  grid.values.filter((other) => other === value).length / grid.values.length;

describe('rules', () => {
  test('a tile with no rules fills one cell and no more', () => {
    const model = fromTable({ weights: [1], allowed: { east: [[]], south: [[]] } });
    expect(generate(model, { size: [2, 1] }).state).toBe('impossible');
    solveAndVerify(model, { size: 1 });
  });

  test('a tile with no compatible tile is pruned before it can cause a conflict', () => {
    const model = fromTable({ weights: [1, 1], allowed: { east: [[0], []] } });
    for (const seed of createRange(20))
      expect(solveAndVerify(model, { size: [2, 1], seed }).stats.conflicts).toBe(0);
  });

  test('a tile with no east neighbor occurs only in the last column of an unwrapped output', () => {
    const model = fromTable({ weights: [1, 1], allowed: { east: [[0, 1], []] } });
    const { grid } = solveAndVerify(model, { size: [6, 20] });
    expect(grid.rows().some((row) => row[5] === 1)).toBe(true);
    expect(grid.rows().flatMap((row) => row.slice(0, 5))).not.toContain(1);
    expect(solveAndVerify(model, { size: [6, 20], wrap: 'x' }).grid.values).not.toContain(1);
  });

  test.each([31, 32, 33, 64, 65, 128, 129, 1100])('all of %i tiles are used', (tileCount) => {
    const rows = createRange(tileCount).map((tile) => [
      (tile + 1) % tileCount,
      (tile + 7) % tileCount,
    ]);
    const model = fromTable({ weights: rows.map(() => 1), allowed: { east: rows } });
    const { grid } = solveAndVerify(model, { size: [400, 40] });
    expect(grid.values).toContain(tileCount - 1);
    expect(grid.values).toContain(0);
  });
});

describe('a checkerboard', () => {
  test.each([2, 48])('wraps at %i', (size) => {
    solveAndVerify(checkerboard, { size, wrap: 'xy' });
  });

  test.each([1, 47])('is refuted by one decision when wrapped at %i', (size) => {
    const { state, stats, diagnostic } = generate(checkerboard, { size, wrap: 'xy' });
    expect(state).toBe('impossible');
    expect(stats.decisions).toBeLessThanOrEqual(1);
    expect(diagnostic).toMatchObject({
      code: 'impossible',
      suggestion: { option: 'wrap', value: 'none' },
    });
  });

  test('is decided by one pin and propagation alone', () => {
    const { grid, stats } = generate(checkerboard, {
      size: 1000,
      pins: [{ at: [3, 4], value: 1 }],
    });
    expect(stats.decisions).toBe(0);
    expect(
      grid.values.every((value, index) => value === (index + Math.floor(index / 1000)) % 2),
    ).toBe(true);
  });
});

describe('weights', () => {
  test('a tile of weight 0 appears only where pinned or forced', () => {
    const { grid } = solveAndVerify(createFreeModel([1, 0]), {
      size: 20,
      pins: [{ at: [2, 0], value: 1 }],
    });
    expect(grid.values.flatMap((value, index) => (value ? [index] : []))).toEqual([2]);
    const forced = fromTable({ weights: [1, 0], allowed: { east: [[1], [0]] } });
    expect(getFrequency(solveAndVerify(forced, { size: 4 }).grid, 1)).toBe(0.5);
  });

  test.each([[[0, 0]], [[1, -1]], [[1, Number.NaN]], [[1, Infinity]]])(
    '%j is rejected',
    (weights) => {
      expect(() => createFreeModel(weights)).toThrow(matchError('invalid-weight', /tile [01]/));
    },
  );

  test.each([[[1, 3]], [[1000, 3000]], [[1e-300, 3e-300]]])(
    '%j gives a frequency of 0.25',
    (weights) => {
      expect(
        Math.abs(
          getFrequency(solveAndVerify(createFreeModel(weights), { size: 100 }).grid, 0) - 0.25,
        ),
      ).toBeLessThan(0.02);
    },
  );
});

describe('sizes', () => {
  test.each([[[-1, 1]], [[2.5, 3]], [0], [undefined], [[4, 4, 2]]])('%j is rejected', (size) => {
    expect(() => new Solver(checkerboard, { size })).toThrow(InputError);
  });

  test('too many cells, or too much memory, is rejected with the estimate', () => {
    expect(() => new Solver(checkerboard, { size: 65536 })).toThrow(LimitError);
    const refinedModel = overlapping([Grid.fromRows(['ab', 'ba'])], { window: 2 });
    expect(() => new Solver(refinedModel, { size: 5700 })).toThrow(
      matchError('limit-exceeded', '2.3 GB'),
    );
  });

  test.each([[[5, 10, 5]], [[10, 5, 5]], [[5, 5, 10]]])('%j is filled', (size) => {
    const rows = createColoringModel(4).allowed[0];
    const model = fromTable({
      weights: [1, 1, 1, 1],
      allowed: { east: rows, south: rows, up: rows },
    });
    expect(solveAndVerify(model, { size }).grid.size).toEqual(size);
  });
});

test.each([{ order: 'spiral' }, { lookahead: 3 }, { wrap: 'both' }, { budget: 0 }])(
  'the option %j is rejected',
  (option) => {
    expect(() => new Solver(checkerboard, { size: 4, ...option })).toThrow(
      matchError('invalid-option', Object.keys(option)[0]),
    );
  },
);
