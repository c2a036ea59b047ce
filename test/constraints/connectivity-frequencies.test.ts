import { describe, expect, test } from 'vitest';
import {
  connected,
  Grid,
  generate,
  mirrored,
  overlapping,
  Solver,
  supported,
  verify,
} from '../../src/index.ts';
import { createRange } from '../search/models.ts';
import { createUnconstrainedModel, isFloor, rooms } from './models.ts';
import * as reference from './reference-checks.ts';

const getFraction = (grid, isSelected) =>
  reference.findIndices(grid, isSelected).length / grid.values.length;

const CORNERS = [
  [0, 0],
  [47, 47],
];

describe('connected and supported keep the frequencies of an unconstrained output', () => {
  test.each([
    [0.6, {}],
    [0.1, {}],
    [0.6, { loops: 'everywhere' }],
    [0.3, { loops: 'everywhere' }],
    [0.55, { loops: 'none' }],
    [0.3, { points: CORNERS }],
    [0.5, { points: CORNERS, loops: 'everywhere' }],
    [0.5, { points: CORNERS, loops: 'none' }],
  ])('connected, with a floor weight of %f and %j', (weight, options) => {
    const model = createUnconstrainedModel({ floor: weight, wall: 1 - weight });
    for (const seed of createRange(5)) {
      const constraints = [connected('floor', options)];
      const { grid } = generate(model, { size: 48, seed, constraints });
      expect(reference.isConnected(grid, 'none', isFloor, options)).toBe(true);
      expect(Math.abs(getFraction(grid, isFloor) - weight)).toBeLessThan(0.05);
    }
  });

  test('connected, in each 64×64 part of a large output', () => {
    const model = createUnconstrainedModel({ floor: 6, wall: 4 });
    const { grid } = generate(model, { size: 256, constraints: [connected('floor')] });
    expect(reference.isConnected(grid, 'none', isFloor)).toBe(true);
    for (const part of createRange(16)) {
      const block = Grid.from([64, 64, 1], (x, y) =>
        grid.get(64 * (part % 4) + x, 64 * (part >> 2) + y),
      );
      expect(Math.abs(getFraction(block, isFloor) - 0.6)).toBeLessThan(0.05);
    }
  });

  test('supported', () => {
    const model = createUnconstrainedModel({ floor: 3, wall: 7 });
    const { grid } = generate(model, { size: 64, constraints: [supported('floor')] });
    expect(reference.isSupported(grid, 'none', isFloor, true)).toBe(true);
    expect(Math.abs(getFraction(grid, isFloor) - 0.3)).toBeLessThan(0.05);
  });
});

describe('changes to a connected output', () => {
  const model = overlapping(
    [Grid.fromRows(['..##..#.', '..##....', '#.....##', '##.##.##', '...##...'])],
    { window: 2, symmetry: 'all' },
  );

  test.each([{}, { loops: 'none' }, { loops: 'everywhere' }, { points: CORNERS }])(
    'refinement preserves %j',
    (options) => {
      const constraints = [connected('.', options)];
      const { grid } = generate(model, { size: 48, refine: 4, constraints });
      expect(verify(grid, model, { constraints })).toEqual([]);
    },
  );

  test('refinement costs the same work for each cell at any size', () => {
    const [small, large] = [48, 192].map((size) => {
      const getWork = (refine) =>
        generate(model, { size, refine, constraints: [connected('.')] }).stats.work;
      return (getWork(2) - getWork(0)) / size ** 2;
    });
    expect(large).toBeLessThan(1.5 * small);
  });

  test.each(['any', 'none', 'everywhere'])(
    'edits respect wrapping, mirroring and a second connected constraint (loops %s)',
    (loops) => {
      const cave = createUnconstrainedModel({ floor: 5, wall: 3, water: 2 });
      for (const seed of createRange(5)) {
        const first = connected('floor', { loops });
        for (const other of [connected(['wall', 'floor']), mirrored('x')]) {
          const options = { wrap: seed % 2 ? 'xy' : 'none', constraints: [first, other] };
          const { grid } = generate(cave, { size: 21, seed, ...options });
          expect(verify(grid, cave, options)).toEqual([]);
        }
      }
    },
  );

  test('an erased region is connected again', () => {
    const constraints = [connected('.')];
    const solver = new Solver(rooms, { size: 40, constraints });
    solver.run();
    solver.erase([10, 0], [12, 40]);
    expect(solver.run()).toBe('solved');
    expect(verify(solver.result(), rooms, { constraints })).toEqual([]);
  });
});
