import { describe, expect, test } from 'vitest';
import {
  apart,
  ban,
  connected,
  count,
  defineConstraint,
  Grid,
  generate,
  InputError,
  keep,
  longestRun,
  mirrored,
  only,
  overlapping,
  Solver,
  sockets,
  stitch,
  tiled,
  verify,
  YES,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { createRange, rings, solveAndVerify } from '../search/models.ts';
import { cave, coast, createUnconstrainedModel, isFloor, rooms } from './models.ts';
import * as reference from './reference-checks.ts';

describe('regions, masks and weights', () => {
  test('only restricts every side and a single position, including the last corner', () => {
    const island = Grid.fromRows([
      '~~~~~~~',
      '~~~~~~~',
      '~~###~~',
      '~~###~~',
      '~~###~~',
      '~~~~~~~',
      '~~~~~~~',
    ]);
    const constraints = [
      ...['north', 'east', 'south', 'west'].map((side) => only('~', side)),
      only('#', [6, 5]),
    ];
    const { grid } = solveAndVerify(overlapping([island]), { size: [14, 11], constraints });
    expect(grid.get(6, 5)).toBe('#');
    expect(
      [grid.rows()[0], grid.rows()[10], grid.rows().flatMap((row) => [row[0], row[13]])].flat(),
    ).not.toContain('#');
  });

  test('ban excludes values from a box or by a predicate', () => {
    const constraints = [ban('wall', { from: [2, 2], size: [4, 3] }), ban('floor', ([x]) => x > 8)];
    const { grid } = solveAndVerify(cave, { size: 12, constraints });
    expect(grid.crop([2, 2], [4, 3]).values).not.toContain('wall');
    expect(grid.crop([9, 0], [3, 12]).values).not.toContain('floor');
    expect(() => generate(cave, { size: 4, constraints })).toThrow(
      matchError('out-of-bounds', '2,2'),
    );
  });

  test('keep completes a partial grid, extends a finished one and rejects an unknown value', () => {
    // A crop of a larger output can be extended. A pattern at an output's own edge may not be.
    const first = solveAndVerify(rooms, { size: 40, seed: 3 }).grid.crop([12, 12], 16);
    const partial = first.map((value, index) => (index % 16 > 4 && index % 16 < 12 ? '?' : value));
    const filled = solveAndVerify(rooms, {
      size: 16,
      seed: 2,
      constraints: [keep(partial, { gap: '?' })],
    }).grid;
    expect(filled.map((value, index) => (partial.values[index] === '?' ? '?' : value))).toEqual(
      partial,
    );
    expect(
      solveAndVerify(rooms, { size: 40, constraints: [keep(first)] }).grid.crop([12, 12], 16),
    ).toEqual(first);
    expect(() => generate(rooms, { size: 16, constraints: [keep(partial)] })).toThrow(
      matchError('unknown-value', '"?" at 5,0'),
    );
  });

  test('generate applies no rule or constraint across the boundary of a mask', () => {
    const mask = ([x]) => x !== 1;
    const pins = [
      { at: [0, 0], value: 'sea' },
      { at: [2, 0], value: 'forest' },
    ];
    const options = { size: [3, 1], pins, constraints: [count('sand', { exactly: 0 })] };
    expect(generate(coast, options).state).toBe('impossible');
    expect(generate(coast, { ...options, mask, outside: ' ' }).grid.values).toEqual([
      'sea',
      ' ',
      'forest',
    ]);
  });

  test('generate scales weights by position', () => {
    const weight = (value, [x]) => (value === 'wall' ? (x < 30 ? 9 : 0) : 1);
    const { grid } = solveAndVerify(cave, { size: 60, weight });
    expect(reference.findIndices(grid.crop([0, 0], [30, 60]), isFloor).length / 1800).toBeCloseTo(
      0.1,
      1,
    );
    expect(grid.crop([30, 0], [30, 60]).values).not.toContain('wall');
    expect(() => generate(cave, { size: 2, weight: () => -1 })).toThrow(InputError);
  });
});

describe('count', () => {
  const perimeterWalls = ['north', 'east', 'south', 'west'].map((side) => only('wall', side));

  test('proves 65 of 64 positions impossible without a decision, and meets 64 and 7 exactly', () => {
    const generateWithCount = (exactly) =>
      generate(cave, { size: 10, constraints: [...perimeterWalls, count('floor', { exactly })] });
    expect(generateWithCount(65)).toMatchObject({ state: 'impossible', stats: { decisions: 0 } });
    for (const exactly of [64, 7])
      expect(reference.findIndices(generateWithCount(exactly).grid, isFloor)).toHaveLength(exactly);
  });

  test.each(['5%', '90%'])('distributes %s uniformly', (exactly) => {
    const { grid } = solveAndVerify(cave, { size: 80, constraints: [count('floor', { exactly })] });
    const fraction = Number.parseInt(exactly, 10) / 100;
    expect(reference.findIndices(grid, isFloor)).toHaveLength(6400 * fraction);
    for (const index of createRange(16)) {
      const block = grid.crop([20 * (index % 4), 20 * (index >> 2)], 20);
      expect(Math.abs(reference.findIndices(block, isFloor).length / 400 - fraction)).toBeLessThan(
        0.05,
      );
    }
  });

  test('positions a single value uniformly, regardless of the cell order', () => {
    const quarters = createRange(120).map((seed) => {
      const constraints = [count('floor', { exactly: 1 })];
      return Math.floor(
        solveAndVerify(cave, {
          size: 20,
          seed,
          order: 'scanline',
          constraints,
        }).grid.values.indexOf('floor') / 100,
      );
    });
    for (const quarter of createRange(4))
      expect(quarters.filter((actual) => actual === quarter).length).toBeGreaterThan(12);
  });

  test.each([{}, { exactly: 1, atMost: 2 }, { atLeast: 0.5 }, { atMost: '120%' }])(
    'rejects %j',
    (options) => {
      expect(() => generate(cave, { size: 4, constraints: [count('floor', options)] })).toThrow(
        matchError('invalid-constraint'),
      );
    },
  );
});

test.each([
  ['none', [1, 3, 2]],
  ['x', [4, 1, 0]],
])(
  'longestRun of 2 forbids the value between two pins of it (wrap %s)',
  (wrap, [first, last, middle]) => {
    const pins = [first, last].map((x) => ({ at: [x, 0], value: 'floor' }));
    const solver = new Solver(createUnconstrainedModel({ floor: 99, wall: 1 }), {
      size: [5, 1],
      wrap,
      pins,
      constraints: [longestRun('floor', 2)],
    });
    solver.run();
    expect(solver.result().get(middle, 0)).toBe('wall');
  },
);

describe('mirrored', () => {
  test.each([
    [41, 'none'],
    [40, 'none'],
    [40, 'xy'],
  ])('holds along both axes at once (%i, wrap %s)', (size, wrap) => {
    const { grid } = solveAndVerify(rings, {
      size,
      wrap,
      constraints: [mirrored('x'), mirrored('y')],
    });
    expect([reference.isMirrored(grid, 'x'), reference.isMirrored(grid, 'y')]).toEqual([
      true,
      true,
    ]);
    expect(grid.values).toContain('#');
  });

  test('reflects cut tiles and the art of socket tiles', () => {
    const art = Grid.fromRows(['#.', '..']);
    const cutModel = tiled([art], { tile: 2, symmetry: 'all', widen: true });
    const socketModel = sockets({ tiles: { corner: { art, symmetry: 'all', sides: 'any' } } });
    const generateMirrored = (model) =>
      solveAndVerify(model, { size: 6, constraints: [mirrored('x')] }).grid;
    expect(reference.isMirrored(stitch(generateMirrored(cutModel)), 'x')).toBe(true);
    expect(
      reference.isMirrored(
        stitch(generateMirrored(socketModel).map((variant) => variant.art)),
        'x',
      ),
    ).toBe(true);
  });
});

test('Solver satisfies combined constraints after a reset, a pin and an erasure', () => {
  const model = createUnconstrainedModel({ floor: 5, wall: 4, chest: 1 });
  const isOpen = (value) => value !== 'wall';
  const constraints = [
    connected(isOpen),
    count('chest', { exactly: 9 }),
    apart('chest', 6),
    longestRun('wall', 4),
  ];
  const solver = new Solver(model, { size: 40, seed: 3, constraints });
  const expectAllHold = () => {
    expect(solver.run()).toBe('solved');
    const grid = solver.result();
    expect(verify(grid, model)).toEqual([]);
    expect(reference.isConnected(grid, 'none', isOpen)).toBe(true);
    expect(reference.findIndices(grid, (value) => value === 'chest')).toHaveLength(9);
    expect(reference.isApart(grid, 'none', (value) => value === 'chest', 6)).toBe(true);
    expect(reference.hasShortRuns(grid, 'none', (value) => value === 'wall', 4)).toBe(true);
    return grid;
  };
  const first = expectAllHold();
  solver.reset(3);
  expect(expectAllHold()).toEqual(first);
  solver.pin({
    at: reference.toPosition(first, first.values.indexOf('wall', 800)),
    value: 'chest',
  });
  expectAllHold();
  solver.erase([0, 0], 20);
  expectAllHold();
});

test('defineConstraint creates a constraint that the solver enforces', () => {
  const onePerRow = defineConstraint({
    name: 'one wall in each row at most',
    start(board) {
      const walls = board.watch('wall');
      const [width] = board.size;
      return {
        check() {
          for (const index of walls.changes.list) {
            if (walls.states[index] !== YES) continue;
            for (const x of createRange(width))
              if (x !== index % width) walls.forbid(index - (index % width) + x);
          }
        },
      };
    },
  });
  const { grid } = solveAndVerify(cave, { size: 20, constraints: [onePerRow] });
  expect(grid.rows().map((row) => row.filter((value) => value === 'wall').length)).toEqual(
    createRange(20).fill(1),
  );
});

test('generate rejects a constraint that defineConstraint did not create', () => {
  const constraints = [{ name: 'bare', start() {} }];
  expect(() => generate(cave, { size: 8, constraints })).toThrow(/defineConstraint/);
});
