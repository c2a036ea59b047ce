import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import {
  apart,
  authored,
  connected,
  count,
  createCellNeighborhood,
  Grid,
  generate,
  mirrored,
  Solver,
  sockets,
  supported,
  verify,
} from '../../src/index.ts';
import { GridTopology } from '../../src/topology/grid-topology.ts';
import { LATTICES, listNearby, listPositions, nameSide } from './geometry.ts';

const VALUES = ['a', 'b', 'c'];
const SIZES = [
  [3, 2, 1],
  [2, 3, 1],
  [3, 3, 1],
  [4, 2, 1],
  [2, 4, 1],
  [1, 4, 1],
  [2, 2, 2],
  [3, 1, 2],
  [1, 2, 3],
];

/** The number of steps from `start` to each cell that `canStep` reaches. */
function countSteps(neighbors, start, canStep = (_cell, _neighbor) => true) {
  const stepCounts = new Map([[start, 0]]);
  for (const [cell, stepCount] of stepCounts) {
    for (const neighbor of neighbors[cell]) {
      if (canStep(cell, neighbor)) stepCounts.getOrInsert(neighbor.index, stepCount + 1);
    }
  }
  return stepCounts;
}

const getOpposite = ({ vector }) => nameSide(vector.map((component) => -component));

/** Random rules, mask, pin and constraint, with a direct test of an assignment. */
function createCase(lattice, seed) {
  const random = new Random(seed);
  const choose = (list) => list[random.nextInt(list.length)];
  const size = choose(SIZES);
  const [lineAxis, cellAxis] = lattice.cell === 'hex' ? 'yx' : 'xy';
  const canWrapLines = size['xy'.indexOf(lineAxis)] % 2 === 0;
  const wrap = choose(['none', 'none', cellAxis, ...(canWrapLines ? [lineAxis, 'xy'] : [])]);
  const dimensions = size[2] > 1 ? 3 : 2;
  const neighborhood = createCellNeighborhood(lattice.cell, { ...lattice, dimensions });
  const sides = neighborhood.labels.names;
  const rules = sides.flatMap((side) =>
    VALUES.flatMap((a) => VALUES.flatMap((b) => (random.next() < 0.55 ? [[a, side, b]] : []))),
  );
  const ruleKeys = new Set(rules.map(String));
  const positions = listPositions(size);
  const neighbors = listNearby(lattice, size, wrap, 1);
  const maskedCell = random.nextInt(2 * positions.length);
  const pinnedCell = random.nextInt(2 * positions.length);
  const pins =
    positions[pinnedCell] && pinnedCell !== maskedCell
      ? [{ at: positions[pinnedCell], value: 'b' }]
      : [];
  const findCells = (values, ...selected) =>
    [...values.keys()].filter((cell) => selected.includes(values[cell]));
  const exits = Object.fromEntries(
    VALUES.map((value) => [value, sides.filter(() => random.next() < 0.75)]),
  );
  const isConnected = (values, hasExit) => {
    const cells = findCells(values, 'a', 'b');
    const canStep = (cell, neighbor) =>
      cells.includes(neighbor.index) &&
      hasExit(values[cell], nameSide(neighbor.vector)) &&
      hasExit(values[neighbor.index], getOpposite(neighbor));
    return cells.length === 0 || countSteps(neighbors, cells[0], canStep).size === cells.length;
  };
  const [amount, distance] = [1 + random.nextInt(4), 2 + random.nextInt(2)];
  const contacts = listNearby(lattice, size, wrap, 1.42);
  const bottomCells = [...positions.keys()].filter((cell) =>
    dimensions === 3 ? positions[cell][2] === 0 : positions[cell][1] === size[1] - 1,
  );
  const [constraint, holds] = choose([
    [count('c', { exactly: amount }), (values) => findCells(values, 'c').length === amount],
    [
      apart(['a', 'c'], distance),
      (values) =>
        findCells(values, 'a', 'c').every((cell, _, cells) =>
          cells.every(
            (other) => other === cell || countSteps(neighbors, cell).get(other) >= distance,
          ),
        ),
    ],
    [connected(['a', 'b']), (values) => isConnected(values, () => true)],
    [
      connected(['a', 'b'], { exits }),
      (values) => isConnected(values, (value, side) => exits[value].includes(side)),
    ],
    [
      supported('b'),
      (values) =>
        findCells(values, 'b').every((cell) => {
          const reached = countSteps(contacts, cell, (_, { index }) => values[index] === 'b');
          return bottomCells.some((bottom) => reached.has(bottom));
        }),
    ],
  ]);
  const isValid = (values) =>
    (pins.length === 0 || values[pinnedCell] === 'b') &&
    values.every(
      (value, cell) =>
        !value ||
        neighbors[cell].every((neighbor) => {
          const other = values[neighbor.index];
          return (
            !other ||
            ruleKeys.has(`${value},${nameSide(neighbor.vector)},${other}`) ||
            ruleKeys.has(`${other},${getOpposite(neighbor)},${value}`)
          );
        }),
    ) &&
    holds(values);
  const assignments = positions.reduce(
    (prefixes, _, cell) =>
      prefixes.flatMap((prefix) =>
        (cell === maskedCell ? [undefined] : VALUES).map((value) => [...prefix, value]),
      ),
    [[]],
  );
  const mask = (position) => String(position) !== String(positions[maskedCell]);
  const options = {
    size,
    wrap,
    pins,
    constraints: [constraint],
    ...(positions[maskedCell] && { mask }),
  };
  return {
    model: authored({ tiles: VALUES, rules, neighbors: neighborhood }),
    options,
    assignments,
    isValid,
  };
}

describe.each(LATTICES)('on $cell cells with $shifted lines shifted', (lattice) => {
  test('generate and verify agree with enumeration', () => {
    const states = new Set();
    for (let seed = 0; seed < 60; seed++) {
      const { model, options, assignments, isValid } = createCase(
        lattice,
        `${lattice.cell} ${lattice.shifted} ${seed}`,
      );
      const solution = assignments.find(isValid);
      const outcome = generate(model, options);
      states.add(outcome.state);
      expect(outcome.state, `seed ${seed}`).toBe(solution ? 'solved' : 'impossible');
      if (outcome.grid) expect(isValid(outcome.grid.values), `seed ${seed}`).toBe(true);
      const stride = Math.ceil(assignments.length / 20);
      for (const values of [
        solution ?? [],
        ...assignments.filter((_, index) => index % stride === 0),
      ]) {
        if (values.length === 0) continue;
        const violations = verify(new Grid(options.size, values), model, options);
        expect(violations.length === 0, `seed ${seed}`).toBe(isValid(values));
      }
    }
    expect(states).toEqual(new Set(['solved', 'impossible']));
  });

  test.each(['none', 'x', 'y', 'xy'])('getDistance counts steps with wrap %s', (wrap) => {
    const size = lattice.cell === 'hex' ? [5, 6, 2] : [6, 5, 2];
    const neighborhood = createCellNeighborhood(lattice.cell, { ...lattice, dimensions: 3 });
    const topology = new GridTopology(size, wrap, neighborhood);
    const neighbors = listNearby(lattice, size, wrap, 1);
    for (const cell of neighbors.keys()) {
      const distances = new Map(
        neighbors.map((_, other) => [other, topology.getDistance(cell, other)]),
      );
      expect(distances).toEqual(countSteps(neighbors, cell));
    }
  });
});

const ROADS = sockets({
  cell: 'hex',
  symmetry: 'rotate',
  tiles: {
    grass: { sides: 'grass', symmetry: 'X' },
    bend: { sides: 'grass', east: 'road', northwest: 'road' },
    road: { sides: 'grass', east: 'road', west: 'road', symmetry: 'I' },
  },
});

test('connected rotates the exits of hexagonal variants', () => {
  const points = [
    [0, 1],
    [11, 8],
  ];
  const exits = { bend: ['east', 'northwest'], road: ['east', 'west'] };
  const options = { size: [12, 10], constraints: [connected(['bend', 'road'], { points, exits })] };
  const { grid } = generate(ROADS, options);
  const neighbors = listNearby({ cell: 'hex', shifted: 'odd' }, grid.size, 'none', 1);
  const grass = ROADS.palette.values.findIndex(({ name }) => name === 'grass');
  const hasRoad = (cell, { vector }) =>
    !ROADS.allows(ROADS.palette.indexOf(grid.values[cell]), nameSide(vector), grass);
  expect(countSteps(neighbors, 12, hasRoad).has(8 * 12 + 11)).toBe(true);
  expect(verify(grid, ROADS, options)).toEqual([]);
});

test('Solver repairs a solved grid of hexagons around a pin, and explains a rejected one', () => {
  const solver = new Solver(ROADS, { size: [15, 11], seed: 3 });
  solver.run();
  const [grass, road] = ['grass', 'road'].map((name) =>
    ROADS.palette.values.find((it) => it.name === name),
  );
  const pins = [
    { at: [7, 5], value: road },
    { at: [7, 4], value: grass },
  ];
  for (const pin of pins) expect(solver.pin(pin).accepted).toBe(true);
  expect(solver.pin({ at: [8, 5], value: grass }).accepted).toBe(false);
  expect(solver.run()).toBe('solved');
  expect(verify(solver.result(), ROADS, { pins })).toEqual([]);
});

test.each([
  [{ size: 6, constraints: [mirrored('x')] }, 'inapplicable-option'],
  [{ size: [6, 5], wrap: 'y' }, 'size-mismatch'],
])('generate rejects what has no meaning on hexagons (%#)', (options, code) => {
  expect(() => generate(ROADS, options)).toThrow(expect.objectContaining({ code }));
});
