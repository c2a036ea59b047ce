import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GridTopology } from '../../src/topology/grid-topology.ts';
import { Neighborhood } from '../../src/topology/neighborhood.ts';

const SQUARE = Neighborhood.of('von-neumann');
const AXIAL_OFFSETS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 2],
  [2, -1],
].flatMap(([x, y]) => [
  [x, y],
  [0 - x, 0 - y],
]);

const topologyArbitrary = fc
  .record({
    size: fc.tuple(...[9, 8, 3].map((max) => fc.integer({ min: 1, max }))),
    wrap: fc.constantFrom('none', 'x', 'y', 'xy', 'xyz'),
    neighborhood: fc.constantFrom(
      SQUARE,
      Neighborhood.of('moore', 3),
      Neighborhood.of('manhattan:2'),
      new Neighborhood(AXIAL_OFFSETS, { axis: 'y', shifted: 'odd' }),
      new Neighborhood(AXIAL_OFFSETS, { axis: 'x', shifted: 'even' }),
    ),
  })
  .filter(({ size, neighborhood }) =>
    size.every((side, axis) => side % neighborhood.period[axis] === 0),
  )
  .map(({ size, wrap, neighborhood }) => new GridTopology(size, wrap, neighborhood));

const assertProperty = (property) => fc.assert(property, { seed: 1, numRuns: 500 });
const sortCells = (cells) => cells.toSorted((a, b) => a - b);

test('hasSelfLoops agrees with the neighbor table', () => {
  assertProperty(
    fc.property(topologyArbitrary, ({ neighbors, directionCount, hasSelfLoops }) => {
      const isSelfLoop = (neighbor, edge) => neighbor === Math.floor(edge / directionCount);
      expect(hasSelfLoops).toBe(neighbors.some(isSelfLoop));
    }),
  );
});

test('getRegionAround lists each cell within the radius once, and partition preserves them', () => {
  const arbitraries = [
    topologyArbitrary,
    fc.nat(),
    fc.nat(),
    fc.nat(5),
    fc.integer({ min: 1, max: 5 }),
  ];
  assertProperty(
    fc.property(...arbitraries, (topology, cellSeed, originSeed, radius, blockSize) => {
      const { cellCount, size, wrap } = topology;
      const cell = cellSeed % cellCount;
      const strides = [1, size[0], size[0] * size[1]];
      const isWithinRadius = (other) =>
        size.every((length, axis) => {
          const [a, b] = [cell, other].map((index) => Math.floor(index / strides[axis]) % length);
          const distance = Math.abs(a - b);
          return distance <= radius || (wrap.includes('xyz'[axis]) && length - distance <= radius);
        });
      const expected = [...Array(cellCount).keys()].filter(isWithinRadius);
      const region = topology.getRegionAround(cell, radius, originSeed % cellCount);
      const blocks = region.partition(blockSize);
      expect(region.cellCount).toBe(expected.length);
      expect(sortCells(region.listCells(blockSize))).toEqual(expected);
      expect(sortCells(blocks.flatMap((block) => block.listCells()))).toEqual(expected);
      expect(Math.max(...blocks.map(({ diameter }) => diameter))).toBeLessThanOrEqual(blockSize);
    }),
  );
});

test('the last block of the whole region starts at the origin cell', () => {
  const blocks = new GridTopology([20, 20, 1], 'x', SQUARE).getWholeRegion(259).partition(4);
  expect(blocks.at(-1).listCells()[0]).toBe(259);
});

test('a masked cell has no edges, and a masked grid has no reductions', () => {
  const isMasked = (cell) => cell === 1;
  const { neighbors } = new GridTopology([4, 1, 1], 'none', SQUARE, isMasked);
  expect([...neighbors].filter((neighbor) => neighbor >= 0)).toEqual([3, 2]);
  expect([...new GridTopology([40, 40, 1], 'none', SQUARE, isMasked).listReductions(0)]).toEqual(
    [],
  );
});

test('getDistance crosses a wrapped edge, and describeCell gives coordinates', () => {
  const topology = new GridTopology([10, 10, 1], 'x', SQUARE);
  expect(topology.getDistance(0, 47)).toBe(5);
  expect(topology.getDistance(0, 90)).toBe(9);
  expect(topology.describeCell(47)).toBe('7,4');
});
