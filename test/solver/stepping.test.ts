import { describe, expect, test } from 'vitest';
import { Grid, generate, Solver, verify } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  captureDomains,
  checkerboard,
  createFreeModel,
  createRange,
  rings,
  solveAndVerify,
} from '../search/models.ts';

const ORDERS = ['auto', 'fewest', 'entropy', 'scanline'];

describe('stepping', () => {
  test('one step solves one cell', () => {
    expect(new Solver(createFreeModel([1, 1]), { size: 1 }).step()).toBe('solved');
  });

  test.each(ORDERS)('interleaved solvers are independent (%s)', (order) => {
    const options = [1, 2].map((seed) => ({ size: 40, wrap: 'xy', seed, order }));
    const solvers = options.map((solverOptions) => new Solver(rings, solverOptions));
    while (solvers.map((solver) => solver.step()).includes('running'));
    expect(solvers.map((solver) => solver.result())).toEqual(
      options.map((solverOptions) => solveAndVerify(rings, solverOptions).grid),
    );
    expect(solvers[0].result()).not.toEqual(solvers[1].result());
  });

  test('run stops after maxSteps', () => {
    const solver = new Solver(createFreeModel([1, 1]), { size: 40 });
    expect(solver.run(700)).toBe('running');
    expect(solver.decided).toBe(700);
    expect(() => solver.result()).toThrow(matchError('invalid-state', 'running'));
    expect(solver.partial().values.filter((value) => value !== undefined)).toHaveLength(700);
  });

  test('one step does a bounded amount of work, however far a decision propagates', () => {
    const solver = new Solver(checkerboard, { size: 1000 });
    solver.step();
    expect(solver.decided).toBeLessThan(100_000);
    expect(solver.run()).toBe('solved');
    expect(solver.stats.decisions).toBe(1);
  });

  test.each(['auto', 'fewest', 'entropy'])('the first cell may be anywhere (%s)', (order) => {
    const firstPositions = createRange(400).map((seed) => {
      const solver = new Solver(createFreeModel([1, 1]), { size: 6, seed, order });
      solver.step();
      return solver.lastDecision.at.join();
    });
    expect(new Set(firstPositions).size).toBe(36);
  });

  test('candidates, count, entropy and tile describe a cell', () => {
    const solver = new Solver(createFreeModel([1, 1, 2]), { size: [2, 1], order: 'scanline' });
    solver.step();
    const { at, tile } = solver.lastDecision;
    expect(at).toEqual([0, 0, 0]);
    expect([solver.tile(at), solver.candidates(at), solver.entropy(at)]).toEqual([tile, [tile], 0]);
    expect([solver.tile([1, 0]), solver.count([1, 0])]).toEqual([undefined, 3]);
    expect(solver.entropy([1, 0])).toBeCloseTo(1.5, 10);
    expect(solver.tiles().values).toEqual([tile, -1]);
    expect(() => solver.count([2, 0])).toThrow(matchError('out-of-bounds', /2,0.*2x1|2x1.*2,0/));
  });

  test('blend averages the candidates by weight', () => {
    const solver = new Solver(createFreeModel([1, 1, 2]), { size: [3, 1] });
    solver.pin({ at: [0, 0], value: 1 });
    solver.pin({ at: [1, 0], anyOf: [0, 1] });
    expect([...solver.blend((value) => [value, 1])]).toEqual([1, 1, 0.5, 1, 1.25, 1]);
  });

  test('with full lookahead, the wave is arc consistent', () => {
    const solver = new Solver(rings, { size: 12, wrap: 'xy', lookahead: 'full' });
    for (const _ of createRange(4)) {
      solver.step();
      const domains = Grid.from(12, (x, y) => solver.candidates([x, y]));
      for (const [dx, dy] of rings.neighborhood.offsets) {
        const neighborDomains = domains.crop([dx, dy], 12).values;
        const isSupported = (tiles, index) =>
          tiles.every((tile) =>
            rings
              .neighborsOf(tile, [dx, dy])
              .some((other) => neighborDomains[index].includes(other)),
          );
        expect(domains.values.every(isSupported)).toBe(true);
      }
    }
  });

  test('progress is reported, and a signal stops the run without altering the result', () => {
    const controller = new AbortController();
    const reports = [];
    const onProgress = (decided, total) => {
      reports.push([decided, total]);
      controller.abort();
    };
    const model = createFreeModel([1, 1]);
    const solver = new Solver(model, { size: 50, signal: controller.signal, onProgress });
    expect(solver.run()).toBe('running');
    expect(reports).toEqual([[solver.decided, 2500]]);
    while (solver.step() === 'running');
    expect(solver.result()).toEqual(solveAndVerify(model, { size: 50 }).grid);
  });
});

describe('diagnostics', () => {
  test('generate reports an aborted signal', () => {
    const outcome = generate(checkerboard, { size: 4, signal: AbortSignal.abort() });
    expect(outcome).toMatchObject({ state: 'running', diagnostic: { code: 'aborted' } });
  });

  test('Solver.reason is the diagnostic with its suggestion, in library terms', () => {
    const solver = new Solver(checkerboard, { size: 5, wrap: 'xy' });
    expect([solver.diagnostic, solver.reason]).toEqual([undefined, undefined]);
    solver.run();
    expect(solver.reason).toBe(`${solver.diagnostic.message} Set \`wrap\` to "none".`);
  });

  test('a pin on an impossible solver is rejected with the same explanation', () => {
    const solver = new Solver(checkerboard, { size: 1, wrap: 'xy' });
    const { diagnostic } = solver.pin({ at: [0, 0], value: 0 });
    expect(diagnostic).toEqual({ ...solver.diagnostic, code: 'pin-rejected' });
  });
});

describe('reset', () => {
  test.each(ORDERS)('differs without a seed and replays with one, keeping pins (%s)', (order) => {
    const options = { size: 30, seed: 'fern', order, pins: [{ at: [9, 9], value: '+' }] };
    const solver = new Solver(rings, options);
    const resetAndRun = (seed) => {
      solver.reset(seed);
      solver.run();
      expect(verify(solver.result(), rings, options)).toEqual([]);
      return { grid: solver.result(), stats: solver.stats };
    };
    const { grid, stats } = solveAndVerify(rings, options);
    solver.run();
    expect(resetAndRun().grid).not.toEqual(grid);
    expect(resetAndRun('fern')).toEqual({ grid, stats });
  });
});

describe('pins', () => {
  test('a conflicting pin is rejected, and the search continues', () => {
    const solver = new Solver(createFreeModel([1, 1]), { size: 3 });
    expect(solver.pin({ at: [1, 1], value: 0 })).toEqual({ accepted: true });
    const before = captureDomains(solver);
    const { accepted, diagnostic, reason } = solver.pin({ at: [1, 1], value: 1 });
    expect([accepted, diagnostic.code]).toEqual([false, 'pin-rejected']);
    expect(reason).toMatch(/pin of 1 at 1,1.*pin of 0 at 1,1/);
    expect(captureDomains(solver)).toEqual(before);
    solver.run();
    expect(solver.result().get(1, 1)).toBe(0);
  });

  test('conflicting initial pins make the state impossible, and are named', () => {
    const pins = [
      [0, 0],
      [3, 0],
    ].map((at) => ({ at, value: 0 }));
    const { state, reason, diagnostic } = generate(checkerboard, { size: 5, pins });
    expect(diagnostic).toEqual({ code: 'impossible', message: reason });
    expect(state).toBe('impossible');
    expect(reason).toMatch(/pin of 0 at 3,0.*pin of 0 at 0,0/);
  });

  test('a value that the model lacks is rejected', () => {
    expect(() => generate(rings, { size: 5, pins: [{ at: [0, 0], value: '?' }] })).toThrow(
      matchError('unknown-value', '"?"'),
    );
  });

  test('the last row and column can be pinned, though they have no cells of their own', () => {
    solveAndVerify(rings, {
      size: [13, 7],
      pins: [
        { at: [12, 6], value: '+' },
        { at: [12, 0], value: '#' },
      ],
    });
  });

  test('a pin on a finished output changes only nearby cells', () => {
    const solver = new Solver(rings, { size: 120 });
    solver.run();
    const before = solver.result();
    const pin = { at: [60, 60], value: before.get(60, 60) === '#' ? '.' : '#' };
    solver.pin(pin);
    expect(solver.run()).toBe('solved');
    expect(verify(solver.result(), rings, { pins: [pin] })).toEqual([]);
    expect(solver.result().rows().slice(0, 15)).toEqual(before.rows().slice(0, 15));
  });
});
