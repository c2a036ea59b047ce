import { expect, test } from 'vitest';
import { fromTable, Grid, generate, overlapping, Solver, verify } from '../../src/index.ts';
import {
  createColoringModel,
  createRange,
  createWangModel,
  dominoes,
  rings,
  solveAndVerify,
} from './models.ts';

const sumNumbers = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

test('repairs finish a large wrapped output, and keep pins', () => {
  const pins = [
    { at: [3, 3], value: 0 },
    { at: [70, 41], value: 2 },
  ];
  expect(
    solveAndVerify(createColoringModel(3), { size: 300, wrap: 'xy', pins }).stats.repairs,
  ).toBeGreaterThan(0);
});

test.each(['fewest', 'entropy', 'scanline'])(
  'the order %s recovers from conflicts too',
  (order) => {
    const outcomes = createRange(4).map((seed) =>
      solveAndVerify(rings, { size: 80, wrap: 'xy', order, seed }),
    );
    expect(sumNumbers(outcomes.map(({ stats }) => stats.conflicts))).toBeGreaterThan(0);
  },
);

test('a tile set with a parity invariant is solved by repairs, without a restart', () => {
  const junctions = createWangModel(['.xxx', 'x.xx', 'xx.x', 'xxx.']);
  expect(solveAndVerify(junctions, { size: 300 }).stats.restarts).toBe(0);
});

test('the backtrack limit grows enough to prove that dominoes cannot tile an odd board', () => {
  const borders = { east: [1, 2, 3], west: [0, 2, 3], south: [0, 1, 3], north: [0, 1, 2] };
  const { state, stats } = generate(
    createWangModel(['x...', '.x..', '..x.', '...x'], { borders }),
    {
      size: 5,
    },
  );
  expect(state).toBe('impossible');
  expect(stats.restarts).toBeGreaterThan(0);
});

test('an unsatisfiable search gives up within its budget, with a position and a partial output', () => {
  const outcome = generate(dominoes, { size: 41, wrap: 'xy', budget: 3_000_000 });
  expect(outcome.state).toBe('gave-up');
  expect(outcome.stats.work).toBeLessThan(3_500_000);
  expect(outcome.diagnostic).toMatchObject({ code: 'gave-up', suggestion: { option: 'budget' } });
  expect(outcome.reason).toMatch(/ \d+,\d+, \D+ \d/);
  expect(outcome.partial.values.filter((value) => value !== undefined).length).toBeGreaterThan(100);
});

/** Some seeds succeed in an ordinary attempt. A complete wave that is still running has not. */
function stepToInitialFill(model, size, wrap = 'none') {
  for (const seed of createRange(20)) {
    const solver = new Solver(model, { size, wrap, seed });
    while (solver.state === 'running' && solver.decided < solver.cellCount) solver.step();
    if (solver.state === 'running') return solver;
  }
  return expect.fail('No seed reached large neighborhood search.');
}

test('large neighborhood search builds a uniform solution, then re-solves its blocks', () => {
  const model = createWangModel(
    '2201 1210 0222 0000 1211 1111 0220 1021 1012 0020 2121 0211'.split(' '),
  );
  const solver = stepToInitialFill(model, 64, 'x');
  const getFillFraction = () => {
    const { values } = solver.partial();
    const groups = [...Map.groupBy(values, (tile) => tile).values()];
    return Math.max(...groups.map(({ length }) => length)) / values.length;
  };
  const initialFraction = getFillFraction();
  expect(initialFraction).toBeGreaterThan(0.8);
  expect(solver.run()).toBe('solved');
  expect(getFillFraction()).toBeLessThan(initialFraction - 0.25);
  expect(new Set(solver.result().values).size).toBeGreaterThan(4);
  expect(verify(solver.result(), model)).toEqual([]);
});

test('large neighborhood search replaces a fill in which nothing can form', () => {
  const featureTiles = '2201 1210 0222 0000 1211 1111 0220 1021 1012 0020 2121 0211'.split(' ');
  // Tiles that fit only at the edges make `3333` the least constraining tile.
  const edgeTiles = createRange(8).flatMap(() => ['a3bc', '3def', 'ghi3', 'jk3l']);
  const tiles = ['3333', ...featureTiles, ...edgeTiles];
  const weights = tiles.map((tile) => (tile.includes('3') ? 1e-6 : 1));
  const model = createWangModel(tiles, { weights });
  const solver = stepToInitialFill(model, 100);
  expect([solver.state, solver.tile([32, 32])]).toEqual(['running', 0]);
  expect(solver.run()).toBe('solved');
  expect(solver.result().crop([8, 8], 48).values).not.toContain(0);
  expect(verify(solver.result(), model)).toEqual([]);
});

test('the trail keeps only recent decisions, so that it stays small', () => {
  const solver = new Solver(createColoringModel(5), { size: 300 });
  solver.run();
  let undoCount = 0;
  while (solver.undo()) undoCount++;
  expect(undoCount).toBeGreaterThan(100);
  expect(undoCount).toBeLessThan(20_000);
  expect(solver.run()).toBe('solved');
  expect(verify(solver.result(), solver.model)).toEqual([]);
});

test('pattern frequencies are close to those of the sample', () => {
  const sample = Grid.fromRows([
    '..#.....',
    '#####...',
    '#...#...',
    '#...####',
    '#####...',
    '..#.....',
    '..#.....',
    '..#.....',
  ]);
  const model = overlapping([sample], { symmetry: 'all' });
  const counts = model.weights.map(() => 0);
  for (const seed of createRange(10)) {
    const solver = new Solver(model, { size: 96, seed });
    solver.run();
    for (const tile of solver.tiles().values) counts[tile]++;
  }
  const differences = counts.map((count, tile) =>
    Math.abs(count / sumNumbers(counts) - model.weights[tile] / 64),
  );
  expect(sumNumbers(differences) / 2).toBeLessThan(0.12);
});

test('horizontal and vertical roads are equally frequent', () => {
  const roads = createWangModel(['xx..', '..xx', '....', 'x.x.', 'x..x', '.xx.', '.x.x', 'xxxx']);
  const counts = [0, 0];
  for (const seed of createRange(50)) {
    for (const tile of generate(roads, { size: 100, seed }).grid.values)
      if (tile < 2) counts[tile]++;
  }
  expect(Math.abs(counts[0] / counts[1] - 1)).toBeLessThan(0.05);
});

test('Solver.erase regenerates one box and preserves the other cells', () => {
  const model = fromTable({
    weights: [1, 1, 1, 1, 1],
    allowed: { east: createColoringModel(5).allowed[0], south: createColoringModel(5).allowed[0] },
  });
  const solver = new Solver(model, { size: 30, pins: [{ at: [12, 12], value: 4 }] });
  solver.run();
  const before = solver.result();
  solver.erase([10, 10], [4, 5]);
  solver.erase([14, 10], [4, 5]);
  expect(solver.decided).toBeLessThan(900 - 30);
  expect(solver.run()).toBe('solved');
  const after = solver.result();
  const changed = createRange(900).filter((index) => before.values[index] !== after.values[index]);
  expect(changed.length).toBeGreaterThan(5);
  expect(
    changed.every((index) => index % 30 >= 10 && index % 30 < 18 && index >= 300 && index < 450),
  ).toBe(true);
  expect(verify(after, model, { pins: [{ at: [12, 12], value: 4 }] })).toEqual([]);
});
