import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import {
  apart,
  authored,
  connected,
  count,
  createEdgeLabels,
  createGraphTopology,
  createMeshTopology,
  createSphereTopology,
  createTriangleTopology,
  Grid,
  generate,
  verify,
} from '../../src/index.ts';
import {
  createFanMesh,
  createOutlineModel,
  findStepCounts,
  isSeamValid,
  listAssignments,
  listSeams,
  orientItems,
} from './reference.ts';

/*
 * A problem has a `model` and a `topology`, and describes them again without the library:
 * `edges` of `{ from, to, isValid(a, b), isOpen(a, b) }`, and the `exits` that `isOpen` tests.
 */

function createList(length, createItem) {
  return Array.from({ length }, (_, index) => createItem(index));
}

/** Irregular degrees, self-loops, parallel edges and several edges with one label. */
function createGraphProblem(random) {
  const cellCount = 1 + random.nextInt(6);
  const names = ['0', '1', '2'];
  const reverses = { parent: 'child', child: 'parent', peer: 'peer' };
  const pickLabel = () => Object.keys(reverses)[random.nextInt(3)];
  const rules = createList(5 + random.nextInt(14), () => [
    names[random.nextInt(3)],
    pickLabel(),
    names[random.nextInt(3)],
  ]);
  const list = createList(random.nextInt(9), () => [
    random.nextInt(cellCount),
    random.nextInt(cellCount),
    pickLabel(),
  ]);
  const isSame = ([a, label, b], other) =>
    [String([a, label, b]), String([b, reverses[label], a])].includes(String(other));
  const exits = { 0: ['parent', 'peer'], 1: ['child', 'peer'], 2: ['parent', 'child'] };
  const triples = list.map(([from, to, label]) => [from, label, to]);
  return {
    model: authored({ tiles: names, rules, neighbors: createEdgeLabels(reverses) }),
    topology: createGraphTopology({ cellCount, edges: list }),
    exits,
    edges: triples
      .filter((triple, index) => triples.findIndex((other) => isSame(triple, other)) === index)
      .map(([from, label, to]) => ({
        from,
        to,
        isValid: (a, b) => rules.some((rule) => isSame([a, label, b], rule)),
        isOpen: (a, b) => exits[a].includes(label) && exits[b].includes(reverses[label]),
      })),
  };
}

/** Tiles with asymmetric sockets, with or without their mirror images. */
function createSurfaceProblem(random, topology) {
  const { surface, faceCount, cellCount } = topology;
  const { sideCount } = surface;
  const outlines = createList(2, () =>
    createList(
      sideCount,
      () =>
        [
          [0, 0],
          [0, 0],
          [1, 1],
          [0, 1],
          [1, 0],
        ][random.nextInt(5)],
    ).flat(),
  );
  const isStacked = cellCount > faceCount;
  const model = createOutlineModel(
    outlines,
    random.nextInt(3) === 0 ? 'all' : 'rotate',
    isStacked ? { height: 2, ground: [], empty: [] } : {},
    isStacked ? { up: 'x', down: 'x' } : {},
  );
  const sides =
    sideCount === 3 ? ['south', 'northeast', 'northwest'] : ['south', 'east', 'north', 'west'];
  const exits = {
    0: [sides[0], sides[1], 'up'],
    1: [sides[0], sides[2], sides[3] ?? 'up', 'down'],
  };
  const hasExit = (variant, edge) =>
    exits[variant.name].includes(orientItems(sides, sideCount, variant)[edge]);
  const edges = createList(cellCount / faceCount, (layer) =>
    listSeams(surface).map(([face, edge, otherFace, otherEdge]) => ({
      from: face + layer * faceCount,
      to: otherFace + layer * faceCount,
      isValid: (a, b) => isSeamValid(outlines, a, edge, b, otherEdge),
      isOpen: (a, b) => hasExit(a, edge) && hasExit(b, otherEdge),
    })),
  ).flat();
  for (let from = 0; from + faceCount < cellCount; from++) {
    const isOpen = (a, b) => exits[a.name].includes('up') && exits[b.name].includes('down');
    edges.push({ from, to: from + faceCount, isValid: () => true, isOpen });
  }
  return { model, topology, exits, edges };
}

/** A constraint, and its test of the values of the cells. Masked cells are undefined. */
function createConstraintCase(random, { topology, edges, exits }, getPosition) {
  const names = [['0'], ['1'], ['0', '1']][random.nextInt(3)];
  const listMembers = (values) =>
    [...values.keys()].filter((cell) => names.includes(values[cell]?.name ?? values[cell]));
  const kind = random.nextInt(5);
  if (kind === 0) {
    const exactly = random.nextInt(4);
    return [count(names, { exactly }), (values) => listMembers(values).length === exactly];
  }
  if (kind === 1) {
    const distance = 1.5 + random.nextInt(4) / 2;
    const pairs = edges.map(({ from, to }) => [from, to]);
    const stepCounts = createList(topology.cellCount, (cell) => findStepCounts(pairs, cell));
    const isApart = (a, b) => a === b || !(stepCounts[a].get(b) < distance);
    return [
      apart(names, distance),
      (values) => listMembers(values).every((a, _, members) => members.every((b) => isApart(a, b))),
    ];
  }
  const hasExits = random.nextInt(2) === 0;
  const loops = ['any', 'any', 'none', 'everywhere'][random.nextInt(4)];
  const terminals =
    kind === 2 ? createList(2, () => random.nextInt(topology.cellCount)) : undefined;
  const isSatisfied = (values) => {
    const members = listMembers(values);
    const pairs = edges
      .filter(({ from, to }) => from !== to && members.includes(from) && members.includes(to))
      .filter(({ from, to, isOpen }) => !hasExits || isOpen(values[from], values[to]))
      .map(({ from, to }) => [from, to]);
    const isOnCycle = ([from, to], index) =>
      findStepCounts(pairs.toSpliced(index, 1), from).has(to);
    const required = terminals ?? members;
    const reached = findStepCounts(pairs, required[0]);
    return (
      required.every((cell) => members.includes(cell) && reached.has(cell)) &&
      (loops === 'any' || (loops === 'none' ? !pairs.some(isOnCycle) : pairs.every(isOnCycle)))
    );
  };
  const options = {
    loops,
    exits: hasExits ? exits : undefined,
    points: terminals?.map(getPosition),
  };
  return [connected(names, options), isSatisfied];
}

const PROBLEM_FACTORIES = {
  'a graph': createGraphProblem,
  triangles: (random) =>
    createSurfaceProblem(
      random,
      createTriangleTopology({
        size: [
          [3, 2],
          [2, 1, 2],
          [4, 1],
        ][random.nextInt(3)],
      }),
    ),
  'a sphere': (random) => createSurfaceProblem(random, createSphereTopology({ size: 1 })),
  'a mesh': (random) => {
    const [valence, layers] = [
      [3, 1],
      [4, 1],
      [5, 1],
      [3, 2],
    ][random.nextInt(4)];
    return createSurfaceProblem(random, createMeshTopology({ ...createFanMesh(valence), layers }));
  },
};

/** Larger enumerations are skipped. */
const MAX_ASSIGNMENT_COUNT = 4000;

test.each(Object.keys(PROBLEM_FACTORIES))(
  'generate and verify agree with brute force on %s',
  async (name) => {
    const stateCounts = { solved: 0, impossible: 0 };
    const property = fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const problem = PROBLEM_FACTORIES[name](random);
      const { model, topology, edges } = problem;
      const { size, cellCount } = topology;
      const { values: tiles } = model.palette;
      const positions = Grid.from(size, (...position) => position).values;
      const getPosition = (cell) => positions[cell];
      const maskedCell = random.nextInt(3 * cellCount);
      const pinnedCell = random.nextInt(3 * cellCount);
      const pinnedValue = tiles[random.nextInt(tiles.length)];
      const cases = createList(random.nextInt(3), () =>
        createConstraintCase(random, problem, getPosition),
      );
      const options = {
        topology,
        mask: (position) => String(position) !== String(positions[maskedCell]),
        pins: pinnedCell < cellCount ? [{ at: positions[pinnedCell], value: pinnedValue }] : [],
        constraints: cases.map(([constraint]) => constraint),
      };
      const isIncluded = (cell, values) => cell !== maskedCell && cell < values.length;
      const isConsistent = (values) =>
        (!isIncluded(pinnedCell, values) || values[pinnedCell] === pinnedValue) &&
        edges.every(
          ({ from, to, isValid }) =>
            !isIncluded(from, values) ||
            !isIncluded(to, values) ||
            isValid(values[from], values[to]),
        );
      const maskValues = (values) =>
        values.map((value, cell) => (cell === maskedCell ? undefined : value));
      const isSolution = (values) =>
        isConsistent(values) && cases.every(([, isSatisfied]) => isSatisfied(maskValues(values)));
      const assignments = listAssignments(tiles, cellCount, isConsistent)
        .take(MAX_ASSIGNMENT_COUNT)
        .toArray();
      const isSolvable = assignments.some(isSolution);
      fc.pre(isSolvable || assignments.length < MAX_ASSIGNMENT_COUNT);

      const weight = random.nextInt(3) === 0 ? (_, [x]) => 1 + x : undefined;
      const outcome = generate(model, { ...options, seed, weight });
      expect(outcome.state).toBe(isSolvable ? 'solved' : 'impossible');
      stateCounts[outcome.state]++;
      if (outcome.grid) expect(isSolution(outcome.grid.values)).toBe(true);
      else expect(outcome.reason).not.toMatch(/undefined|NaN/);

      const arbitrary = createList(cellCount, () => tiles[random.nextInt(tiles.length)]);
      const consistent = assignments[random.nextInt(assignments.length)];
      for (const values of [outcome.grid?.values, consistent, arbitrary].filter(Boolean)) {
        const violations = verify(new Grid(size, maskValues(values)), model, options);
        expect(violations.length === 0).toBe(isSolution(values));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true });
    expect(Math.min(...Object.values(stateCounts))).toBeGreaterThan(15);
  },
  60_000,
);
