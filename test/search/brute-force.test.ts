import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  fromTable,
  Grid,
  generate,
  mirrored,
  overlapping,
  Solver,
  verify,
} from '../../src/index.ts';
import { createIntegerArrays } from '../grid/grids.ts';
import { captureDomains, createRange } from './models.ts';

const AXES = ['east', 'south', 'up'];

/** A small problem. Unused tiles come first, so that the used ones lie in any word of a bitset. */
const problemArbitrary = fc
  .record({
    tileCount: fc.integer({ min: 1, max: 5 }),
    unusedCount: fc.constantFrom(0, 0, 29, 62, 126),
    size: fc
      .tuple(...[4, 3, 2].map((max) => fc.integer({ min: 1, max })))
      .filter(([x, y, z]) => x * y * z <= 16),
    wrap: fc.constantFrom('none', 'x', 'y', 'xy', 'xyz'),
    pairs: fc.array(fc.nat(9), { minLength: 75, maxLength: 75 }),
    density: fc.integer({ min: 3, max: 7 }),
    pins: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat()), { maxLength: 3 }),
    order: fc.constantFrom('auto', 'auto', 'fewest', 'entropy', 'scanline'),
    lookahead: fc.constantFrom('auto', 'full'),
    seed: fc.nat(),
  })
  .map(({ tileCount, unusedCount, size, pairs, density, pins, ...options }) => {
    const tiles = createRange(tileCount).map((tile) => unusedCount + tile);
    const listRows = (axis) => [
      ...createRange(unusedCount).map(() => []),
      ...createRange(tileCount).map((a) =>
        tiles.filter((_, b) => pairs[25 * axis + 5 * a + b] < density),
      ),
    ];
    const allowed = Object.fromEntries(AXES.map((side, axis) => [side, listRows(axis)]));
    return {
      tiles,
      allowed,
      model: fromTable({ weights: createRange(unusedCount + tileCount).map(() => 1), allowed }),
      options: { ...options, size },
      pins: pins.map((pin) => ({
        at: size.map((side, axis) => pin[axis] % side),
        value: tiles[pin[3] % tileCount],
      })),
    };
  });

function isSolvable({ tiles, allowed, options: { size, wrap } }, pins) {
  const strides = [1, size[0], size[0] * size[1]];
  const cells = createRange(strides[2] * size[2]);
  const getCoordinate = (cell, axis) => Math.floor(cell / strides[axis]) % size[axis];
  const edges = cells.flatMap((cell) =>
    AXES.flatMap((side, axis) => {
      if (getCoordinate(cell, axis) + 1 < size[axis]) return [[cell, side, cell + strides[axis]]];
      return wrap.includes('xyz'[axis])
        ? [[cell, side, cell - getCoordinate(cell, axis) * strides[axis]]]
        : [];
    }),
  );
  const grid = [];
  const isConsistent = (cell) =>
    edges.every(
      ([a, side, b]) => Math.max(a, b) !== cell || allowed[side][grid[a]].includes(grid[b]),
    ) &&
    pins.every(
      ({ at, value }) =>
        at.some((coordinate, axis) => coordinate !== getCoordinate(cell, axis)) ||
        grid[cell] === value,
    );
  const assignFrom = (cell) =>
    cell === cells.length ||
    tiles.some((tile) => {
      grid[cell] = tile;
      return isConsistent(cell) && assignFrom(cell + 1);
    });
  return assignFrom(0);
}

function expectAgreement(solver, problem, pins) {
  expect(solver.run()).toBe(isSolvable(problem, pins) ? 'solved' : 'impossible');
  if (solver.state !== 'solved') return;
  expect(verify(solver.result(), problem.model, { ...problem.options, pins })).toEqual([]);
}

test('Solver.run agrees with brute force on solved and impossible', () => {
  const property = fc.property(problemArbitrary, (problem) => {
    const { model, options, pins } = problem;
    expectAgreement(new Solver(model, { ...options, pins }), problem, pins);
  });
  fc.assert(property, { seed: 1, numRuns: 4000 });
});

test('Solver.pin during a run agrees with brute force', () => {
  const property = fc.property(problemArbitrary, fc.nat(6), (problem, stepCount) => {
    const solver = new Solver(problem.model, problem.options);
    const acceptedPins = [];
    for (const pin of problem.pins) {
      solver.run(stepCount);
      const before = captureDomains(solver);
      if (solver.pin(pin).accepted) acceptedPins.push(pin);
      else {
        expect(isSolvable(problem, [...acceptedPins, pin])).toBe(false);
        expect(captureDomains(solver)).toEqual(before);
      }
    }
    expectAgreement(solver, problem, acceptedPins);
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test('Solver.undo restores the wave exactly', () => {
  const property = fc.property(problemArbitrary, ({ model, options, pins }) => {
    const solver = new Solver(model, { ...options, pins });
    const history = [];
    while (solver.state === 'running' && !solver.conflict && solver.decided < solver.cellCount) {
      history.push([captureDomains(solver), solver.decided]);
      solver.step();
    }
    for (const before of history.reverse()) {
      expect(solver.undo()).toBe(true);
      expect([captureDomains(solver), solver.decided]).toEqual(before);
    }
    expect(solver.undo()).toBe(false);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

const MAX_FREE_COUNT = 6;

/** An overlapping model of two values, and a mask of at most `MAX_FREE_COUNT` unpinned positions. */
const maskedProblemArbitrary = fc
  .record({
    sampleBits: createIntegerArrays(16, 1),
    window: fc.constantFrom(2, 3, [3, 2], [1, 2]),
    wrapSample: fc.constantFrom('none', 'none', 'xy'),
    borders: fc.constantFrom([], [], ['south'], ['north', 'west']),
    size: fc.constantFrom([4, 4], [5, 3], [3, 3], [4, 2], [2, 5], [5, 4]),
    wrap: fc.constantFrom('none', 'none', 'x', 'xy'),
    maskDigits: createIntegerArrays(20, 9),
    density: fc.integer({ min: 3, max: 9 }),
    isMirrored: fc.constantFrom(false, false, false, true),
    seed: fc.nat(),
  })
  .filter(({ sampleBits }) => new Set(sampleBits).size === 2)
  .map(({ sampleBits, window, wrapSample, borders, maskDigits, density, isMirrored, ...rest }) => {
    const { size, seed } = rest;
    const sample = new Grid(4, sampleBits);
    const mask = ([x, y]) => maskDigits[x + size[0] * y] < density;
    const included = Grid.from(size, (x, y) => [x, y]).values.filter(mask);
    // Pins from the sample keep the enumeration small, and the problem often solvable.
    const pins = included
      .slice(MAX_FREE_COUNT)
      .map(([x, y]) => ({ at: [x, y], value: sample.get((x + (seed & 1)) % 4, y % 4) }));
    const constraints = isMirrored && size[0] >= 3 ? [mirrored('x')] : [];
    return {
      model: overlapping([sample], { window, wrapSample, borders }),
      freePositions: included.slice(0, MAX_FREE_COUNT),
      options: { ...rest, mask, pins, constraints },
    };
  });

test('generate and verify accept the same masked outputs of an overlapping model', () => {
  const stateCounts = { solved: 0, impossible: 0 };
  const property = fc.property(maskedProblemArbitrary, ({ model, freePositions, options }) => {
    const { size, pins } = options;
    const isValid = (grid) => verify(grid, model, { ...options, limit: 1 }).length === 0;
    let validCount = 0;
    for (const bits of createRange(2 ** freePositions.length)) {
      const allPins = [
        ...pins,
        ...freePositions.map((at, bit) => ({ at, value: (bits >> bit) & 1 })),
      ];
      const candidate = Grid.from(size, () => undefined);
      for (const { at, value } of allPins) candidate.values[at[0] + size[0] * at[1]] = value;
      const isAccepted = isValid(candidate);
      validCount += Number(isAccepted);
      // Every valid output, and some of the invalid ones, is also given to the solver whole.
      if (!isAccepted && bits % 8 !== 0) continue;
      const { state } = generate(model, { ...options, pins: allPins });
      expect(state).toBe(isAccepted ? 'solved' : 'impossible');
    }
    const { state, grid } = generate(model, options);
    expect(state).toBe(validCount > 0 ? 'solved' : 'impossible');
    if (grid) expect(isValid(grid)).toBe(true);
    stateCounts[state]++;
  });
  fc.assert(property, { seed: 4, numRuns: 400 });
  expect(Math.min(stateCounts.solved, stateCounts.impossible)).toBeGreaterThan(80);
});
