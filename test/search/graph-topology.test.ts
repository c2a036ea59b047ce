import { expect, test } from 'vitest';
import { CompiledRules } from '../../src/search/propagation/compiled-rules.ts';
import { RootState } from '../../src/search/root-state.ts';
import { Search } from '../../src/search/search.ts';

const opposites = [1, 0];

/** A topology that is not a grid: disjoint cycles, in which `successors[cell]` follows `cell`. */
function createCycleTopology(successors) {
  const createRegion = (cells) => ({
    cellCount: cells.length,
    diameter: cells.length,
    listCells: () => [...cells],
    expand: () => wholeRegion,
    partition: (blockSize) =>
      Object.values(Object.groupBy(cells, (_, index) => Math.floor(index / blockSize))).map(
        createRegion,
      ),
  });
  const wholeRegion = createRegion([...successors.keys()]);
  return {
    cellCount: successors.length,
    directionCount: 2,
    dimensions: 2,
    opposites,
    neighbors: Int32Array.from(
      successors.flatMap((next, cell) => [next, successors.indexOf(cell)]),
    ),
    hasSelfLoops: successors.some((next, cell) => next === cell),
    getWholeRegion: () => wholeRegion,
    getRegionAround: () => wholeRegion,
  };
}

function searchCycles(successors, rows) {
  const weights = rows.map(() => 1);
  const rules = new CompiledRules({ weights, neighborhood: { opposites }, allowed: [rows, rows] });
  return new Search(new RootState(rules, createCycleTopology(successors)), {});
}

test.each([
  [40, 'solved'],
  [41, 'impossible'],
])('two-coloring a cycle of %i cells is %s', (length, state) => {
  const successors = Array.from({ length }, (_, cell) => (cell + 1) % length);
  expect(searchCycles(successors, [[1], [0]]).run()).toBe(state);
});

test('a self-loop on any cell admits only self-compatible tiles', () => {
  const { wave } = searchCycles([1, 0, 2], [[1], [0], [2]]);
  expect([0, 1, 2].map((cell) => wave.listCandidates(cell))).toEqual([[0, 1, 2], [0, 1, 2], [2]]);
});
