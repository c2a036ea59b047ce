import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  apart,
  ban,
  connected,
  count,
  fromTable,
  Grid,
  generate,
  longestRun,
  mirrored,
  only,
  overlapping,
  supported,
  verify,
} from '../../src/index.ts';
import { createIntegerArrays } from '../grid/grids.ts';
import { createRange } from '../search/models.ts';
import * as reference from './reference-checks.ts';

const EXITS = [
  ['east', 'south'],
  ['west', 'north', 'south', 'up'],
  ['east', 'west', 'north', 'down'],
];

/** A constraint and its reference check, selected by four arbitrary non-negative integers. */
function createConstraintCase([kind, valueChoice, optionBits, parameter], { size, wrap, is2D }) {
  const values = [[0], [1], [0, 1], [1, 2]][valueChoice % 4];
  const isSelected = (value) => values.includes(value);
  const getPosition = (index) =>
    reference.toPosition({ size }, index % (size[0] * size[1] * size[2]));
  const countSelected = (grid) => reference.findIndices(grid, isSelected).length;
  const connectedOptions = {
    points:
      optionBits % 3 === 0
        ? [getPosition(parameter), getPosition(parameter >> 4), getPosition(parameter >> 8)].slice(
            optionBits % 2,
          )
        : undefined,
    exits: (optionBits >> 2) % 3 === 0 ? (value) => EXITS[value] : undefined,
    loops: ['any', 'none', 'everywhere', 'any'][(optionBits >> 4) % 4],
  };
  const cases = [
    [
      only(isSelected, getPosition(parameter)),
      (grid) => isSelected(grid.get(...getPosition(parameter))),
    ],
    [
      ban(isSelected, 'west'),
      (grid) => reference.findIndices(grid, isSelected).every((index) => index % size[0] > 0),
    ],
    [
      count(isSelected, { exactly: parameter % 6 }),
      (grid) => countSelected(grid) === parameter % 6,
    ],
    [
      count(isSelected, { atLeast: parameter % 7, atMost: '60%' }),
      (grid) =>
        countSelected(grid) >= parameter % 7 && 10 * countSelected(grid) <= 6 * grid.values.length,
    ],
    [
      longestRun(isSelected, 1 + (parameter % 2)),
      (grid) => reference.hasShortRuns(grid, wrap, isSelected, 1 + (parameter % 2)),
    ],
    [
      apart(isSelected, 1.2 + (parameter % 2)),
      (grid) => reference.isApart(grid, wrap, isSelected, 1.2 + (parameter % 2)),
    ],
    [
      apart(isSelected, 2, { from: (value) => value === 2 }),
      (grid) => reference.isApart(grid, wrap, isSelected, 2, (value) => value === 2),
    ],
    [mirrored('xy'[parameter % 2]), (grid) => reference.isMirrored(grid, 'xy'[parameter % 2])],
    [supported(isSelected), (grid) => reference.isSupported(grid, wrap, isSelected, is2D)],
    ...createRange(4).map(() => [
      connected(isSelected, connectedOptions),
      (grid) => reference.isConnected(grid, wrap, isSelected, connectedOptions),
    ]),
  ];
  return cases[kind % cases.length];
}

const tableModels = fc.tuple(createIntegerArrays(27, 9), fc.boolean()).map(([pairs, is2D]) => {
  const listAllowed = (axis) =>
    createRange(3).map((a) => createRange(3).filter((b) => pairs[9 * axis + 3 * a + b] < 6));
  const allowed = {
    east: listAllowed(0),
    south: listAllowed(1),
    ...(is2D ? {} : { up: listAllowed(2) }),
  };
  return { model: fromTable({ weights: [1, 1, 1], allowed }), is2D };
});

const learnedModels = createIntegerArrays(25, 3).map((values) => ({
  model: overlapping(
    [
      new Grid(
        5,
        values.map((value) => value % 3),
      ),
    ],
    { window: 2, symmetry: 'mirror' },
  ),
  is2D: true,
}));

/** Enumerates every output that the rules allow, by trying each value at each position. */
function* enumerateOutputs(model, size, wrap, values = []) {
  if (values.length === size[0] * size[1] * size[2]) {
    const grid = new Grid(size, values);
    if (wrap === 'none' || verify(grid, model, { wrap }).length === 0) yield grid;
    return;
  }
  const position = reference.toPosition({ size }, values.length);
  const getPrevious = (axis) => values[values.length - [1, size[0], size[0] * size[1]][axis]];
  for (const value of createRange(3)) {
    const window = [
      values[values.length - size[0] - 1],
      getPrevious(1),
      getPrevious(0),
      value,
    ].join();
    const isAllowed =
      model.window[0] === 1
        ? ['east', 'south', 'up'].every(
            (side, axis) => position[axis] === 0 || model.allows(getPrevious(axis), side, value),
          )
        : position[0] === 0 ||
          position[1] === 0 ||
          model.weights.some((_, tile) => model.tile(tile).values.join() === window);
    if (isAllowed) yield* enumerateOutputs(model, size, wrap, [...values, value]);
  }
}

test.each([
  ['tiles', tableModels, 1500],
  ['overlapping patterns', learnedModels, 150],
])(
  'generate agrees with brute force for %s under any combination of constraints',
  (_, models, numRuns) => {
    const stateCounts = { solved: 0, impossible: 0 };
    const combinations = fc.array(createIntegerArrays(4, 9999), { minLength: 1, maxLength: 3 });
    const property = fc.property(
      models,
      combinations,
      createIntegerArrays(2, 999),
      ({ model, is2D }, combination, [shape, seed]) => {
        const size = is2D
          ? [
              [3, 3, 1],
              [4, 2, 1],
            ][shape % 2]
          : [2, 2, 2];
        const wrap = shape % 5 === 0 ? 'x' : 'none';
        const cases = combination.map((choice) =>
          createConstraintCase(choice, { size, wrap, is2D }),
        );
        const isSatisfied = (grid) => cases.every(([, check]) => check(grid));
        const { state, grid } = generate(model, {
          size,
          wrap,
          seed,
          constraints: cases.map(([constraint]) => constraint),
        });
        stateCounts[state]++;
        if (state === 'solved') {
          expect(verify(grid, model, { wrap })).toEqual([]);
          expect(isSatisfied(grid)).toBe(true);
        } else {
          expect(state).toBe('impossible');
          for (const other of enumerateOutputs(model, size, wrap))
            if (isSatisfied(other)) expect.fail(`missed ${other.values}`);
        }
      },
    );
    fc.assert(property, { seed: 5, numRuns });
    expect(Math.min(stateCounts.solved, stateCounts.impossible)).toBeGreaterThan(numRuns / 15);
  },
);
