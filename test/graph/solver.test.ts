import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import {
  apart,
  authored,
  connected,
  count,
  createSphereTopology,
  defineConstraint,
  Grid,
  generate,
  longestRun,
  mirrored,
  only,
  overlapping,
  Solver,
  supported,
  verify,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  createRoadModel,
  IRREGULAR,
  isGrass,
  isRoad,
  ROAD_EXITS,
  ROADS,
  SPHERE,
  TRIANGLE_EXITS,
  TRIANGLES,
} from './fixtures.ts';
import { createOutlineModel, isSeamValid, listSeams } from './reference.ts';

describe.each([
  ['a sphere', SPHERE, ROAD_EXITS],
  ['an irregular grid', IRREGULAR, ROAD_EXITS],
  ['triangles', TRIANGLES, TRIANGLE_EXITS],
])('on %s', (_, topology, exits) => {
  const { sideCount } = topology.surface;
  const model = createRoadModel(exits, sideCount === 3 ? 'triangle' : 'square');
  const getPosition = (cell) => [cell % topology.size[0], Math.floor(cell / topology.size[0])];

  test.each(['rotate', 'all'])(
    'every seam of chiral tiles matches, with symmetry %s',
    (symmetry) => {
      const random = new Random(3);
      const outlines = Array.from({ length: 30 }, () =>
        Array.from({ length: 2 * sideCount }, () => random.nextInt(2)),
      );
      const { grid, stats } = generate(createOutlineModel(outlines, symmetry), { topology });
      const invalidSeams = listSeams(topology.surface).filter(
        ([face, edge, other, otherEdge]) =>
          !isSeamValid(outlines, grid.values[face], edge, grid.values[other], otherEdge),
      );
      expect(invalidSeams).toEqual([]);
      expect(stats.decisions).toBeGreaterThan(topology.cellCount / 4);
    },
  );

  test.each(['any', 'none'])('connected, count and apart hold together, with loops %s', (loops) => {
    const constraints = [
      connected(isRoad, { exits, loops }),
      count('fork', { atLeast: 5 }),
      apart('fork', 2),
    ];
    const { grid } = generate(model, { topology, constraints });
    expect(verify(grid, model, { topology, constraints })).toEqual([]);
    expect(grid.values.filter(isRoad).length).toBeGreaterThan(topology.cellCount / 5);
  });

  test('connected joins two distant points', () => {
    const points = [3, topology.cellCount - 9].map(getPosition);
    const constraints = [connected(isRoad, { exits, points })];
    const { grid } = generate(model, { topology, constraints });
    expect(verify(grid, model, { topology, constraints })).toEqual([]);
  });

  test('a pin in a solved output repairs only its surroundings', () => {
    const solver = new Solver(model, { topology });
    solver.run();
    const before = solver.result().values;
    const cell = before.findIndex(isGrass);
    expect(solver.pin({ at: getPosition(cell), value: 'fork' })).toEqual({ accepted: true });
    expect(solver.run()).toBe('solved');
    const { values } = solver.result();
    expect(values[cell].name).toBe('fork');
    expect(values.filter((value, index) => value !== before[index]).length).toBeLessThan(60);
    expect(verify(solver.result(), model, { topology })).toEqual([]);
  });

  test('erase resets only the listed cells', () => {
    const solver = new Solver(model, { topology });
    solver.run();
    const before = solver.result().values;
    solver.erase([0, 0], [12, 1]);
    expect(solver.decided).toBeLessThan(topology.cellCount);
    expect(solver.run()).toBe('solved');
    expect(solver.result().values.slice(12)).toEqual(before.slice(12));
  });

  test('weight steers each position', () => {
    const isWest = ([x]) => x < topology.size[0] / 2;
    const weight = ({ name }, position) => (name !== 'end' ? 1 : isWest(position) ? 20 : 0.05);
    const { values } = generate(model, { topology, weight }).grid;
    const ends = [...values.keys()].filter((cell) => values[cell].name === 'end').map(getPosition);
    expect(ends.filter(isWest).length).toBeGreaterThan(0.75 * ends.length);
  });

  test('conflicting pins are explained by their positions', () => {
    const [, , other] = listSeams(topology.surface)[7];
    const around = listSeams(topology.surface).filter(([a, , b]) => a === other || b === other);
    const pins = [
      ...around.map(([a, , b]) => ({ at: getPosition(a + b - other), value: 'grass' })),
      { at: getPosition(other), value: 'fork' },
    ];
    const { diagnostic } = generate(model, { topology, pins });
    expect(diagnostic.code).toBe('impossible');
    expect(diagnostic.message).toContain(`at ${getPosition(other)}`);
  });

  test('verify runs a custom constraint', () => {
    const constraints = [
      defineConstraint({
        name: 'first fork',
        start: (board) => board.limit(0, board.select('fork'), true),
      }),
    ];
    const [valid, invalid] = [constraints, [only('grass', [0, 0])]].map(
      (it) => generate(model, { topology, constraints: it }).grid,
    );
    expect(verify(valid, model, { topology, constraints })).toEqual([]);
    expect(verify(invalid, model, { topology, constraints })).toMatchObject([
      { kind: 'constraint' },
    ]);
  });

  test.each([
    ['mirrored', { constraints: [mirrored('x')] }],
    ['longestRun', { constraints: [longestRun('grass', 3)] }],
    ['supported', { constraints: [supported('grass')] }],
    ['wrap', { wrap: 'x' }],
  ])('generate and verify reject %s by name', (name, options) => {
    const error = matchError('inapplicable-option', name);
    expect(() => generate(model, { topology, ...options })).toThrow(error);
    expect(() =>
      verify(generate(model, { topology }).grid, model, { topology, ...options }),
    ).toThrow(error);
  });
});

test.each([
  ['inapplicable-option', 'size', ROADS, { topology: SPHERE, size: 6 }],
  ['inapplicable-option', 'coherence', ROADS, { topology: SPHERE, coherence: 0.5 }],
  ['inapplicable-option', 'refine', ROADS, { topology: SPHERE, refine: 2 }],
  [
    'inapplicable-option',
    'north',
    ROADS,
    { topology: SPHERE, constraints: [only('grass', 'north')] },
  ],
  [
    'inapplicable-option',
    'window',
    overlapping([Grid.fromRows(['ab', 'ba'])], { window: 2 }),
    { topology: SPHERE },
  ],
  [
    'inapplicable-option',
    'ground',
    authored({ tiles: ['a'], rules: [], ground: 'a' }),
    { topology: SPHERE },
  ],
  ['topology-mismatch', 'triangle', ROADS, { topology: TRIANGLES }],
  [
    'topology-mismatch',
    'neighbors',
    authored({ tiles: ['a'], rules: [], neighbors: 'moore' }),
    { topology: SPHERE },
  ],
  ['size-mismatch', '2', ROADS, { topology: createSphereTopology({ size: 1, layers: 2 }) }],
  ['missing-option', 'topology', createRoadModel(TRIANGLE_EXITS, 'triangle'), { size: 4 }],
  ['invalid-option', 'sphere', ROADS, { topology: 'sphere' }],
  ['out-of-bounds', '216', ROADS, { topology: SPHERE, pins: [{ at: [3, 3], value: 'grass' }] }],
])('generate throws %s, naming %s', (code, name, model, options) => {
  expect(() => generate(model, options)).toThrow(matchError(code, name));
});
