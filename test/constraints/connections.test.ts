import { describe, expect, test } from 'vitest';
import {
  connected,
  Grid,
  generate,
  only,
  overlapping,
  Solver,
  sockets,
  supported,
} from '../../src/index.ts';
import { load } from '../../src/node/index.ts';
import { createRange, solveAndVerify } from '../search/models.ts';
import { createUnconstrainedModel, isFloor, rooms } from './models.ts';
import * as reference from './reference-checks.ts';

describe('connected and supported', () => {
  const points = [
    [0, 0],
    [39, 39],
  ];

  test('connected links opposite corners, and is impossible if a wall separates them', () => {
    const model = createUnconstrainedModel({ floor: 1, wall: 4 });
    const { grid } = solveAndVerify(model, {
      size: 40,
      constraints: [connected('floor', { points })],
    });
    expect(reference.isConnected(grid, 'none', isFloor, { points })).toBe(true);
    const wall = only('wall', { from: [20, 0], size: [1, 40] });
    const terminals = points.map((point) => only('floor', point));
    for (const constraints of [
      [connected('floor', { points })],
      [...terminals, connected('floor')],
    ]) {
      expect(generate(model, { size: 40, constraints: [...constraints, wall] })).toMatchObject({
        state: 'impossible',
        stats: { decisions: 0 },
      });
    }
  });

  test.each(createRange(4))(
    'connected makes rooms one large component, across repairs (seed %i)',
    (seed) => {
      const { grid } = solveAndVerify(rooms, { size: 96, seed, constraints: [connected('.')] });
      expect(reference.isConnected(grid, 'none', (value) => value === '.')).toBe(true);
      expect(
        reference.findIndices(grid, (value) => value === '.').length / 96 ** 2,
      ).toBeGreaterThan(0.25);
    },
  );

  describe('connected, on islands that rarely connect by chance,', async () => {
    const coast = overlapping([await load('examples/coast.png')]);
    const isLand = (color) => color.slice(3, 5) > color.slice(5, 7);
    const options = { size: 96, constraints: [connected(isLand)] };

    test.each(createRange(4))(
      'keeps the land between 30 and 65 percent of the output (seed %i)',
      (seed) => {
        const { grid } = solveAndVerify(coast, { ...options, seed });
        expect(reference.isConnected(grid, 'none', isLand)).toBe(true);
        const landFraction = reference.findIndices(grid, isLand).length / 96 ** 2;
        expect(landFraction).toBeGreaterThan(0.3);
        expect(landFraction).toBeLessThan(0.65);
      },
    );

    test('gives the same output when a seed is replayed', () => {
      const solver = new Solver(coast, { ...options, seed: 1 });
      solver.run();
      const first = solver.tiles();
      solver.reset(1);
      expect(solver.run()).toBe('solved');
      expect(solver.tiles()).toEqual(first);
    });
  });

  test.each(['any', 'none', 'everywhere'])(
    'connected rotates the exits of each tile with its variants (loops %s)',
    (loops) => {
      const model = sockets({
        tiles: {
          blank: { sides: 'no' },
          line: { symmetry: 'I', north: 'pipe', south: 'pipe', sides: 'no' },
          bend: { symmetry: 'L', north: 'pipe', east: 'pipe', sides: 'no' },
          tee: { symmetry: 'T', north: 'no', sides: 'pipe' },
        },
      });
      const exits = {
        line: ['north', 'south'],
        bend: ['north', 'east'],
        tee: ['east', 'south', 'west'],
      };
      const { grid } = solveAndVerify(model, {
        size: 12,
        constraints: [connected(Object.keys(exits), { exits, loops })],
      });
      const counterclockwise = ['north', 'west', 'south', 'east'];
      const getExits = ({ name, turns }) =>
        exits[name].map((side) => counterclockwise[(counterclockwise.indexOf(side) + turns) % 4]);
      const isPipe = ({ name }) => name !== 'blank';
      expect(reference.findIndices(grid, isPipe).length).toBeGreaterThan(30);
      expect(reference.isConnected(grid, 'none', isPipe, { exits: getExits, loops })).toBe(true);
    },
  );

  test('supported grounds the leaves that float without it', () => {
    const tree = Grid.from([8, 8, 8], (x, y, z) => {
      const trunkDistance = Math.abs(x - 4) + Math.abs(y - 4);
      if (z === 0 || (trunkDistance === 0 && z <= 3)) return z === 0 ? 'soil' : 'wood';
      return trunkDistance + Math.abs(z - 4) <= 2 && z > 2 ? 'leaf' : 'air';
    });
    const model = overlapping([tree], { window: 2, ground: true });
    const isSolid = (value) => value !== 'air';
    const generateWith = (constraints) =>
      solveAndVerify(model, { size: [16, 16, 9], constraints }).grid;
    expect(reference.isSupported(generateWith([]), 'none', isSolid)).toBe(false);
    const grid = generateWith([supported(isSolid)]);
    expect(reference.isSupported(grid, 'none', isSolid)).toBe(true);
    expect(grid.values).toContain('leaf');
  });
});
