import { describe, expect, it } from 'vitest';
import { Grid, generate, Neighborhood, overlapping } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { listPositions, parseGrid } from '../grid/grids.ts';

const HEXAGON_OFFSETS = [
  [1, 0],
  [0, 1],
  [-1, 1],
].flatMap(([x, y]) => [
  [x, y],
  [0 - x, 0 - y],
]);

describe.each([
  ['y', 'odd'],
  ['y', 'even'],
  ['x', 'odd'],
  ['x', 'even'],
])('a grid staggered along %s, %s lines shifted', (axis, shifted) => {
  const neighbors = new Neighborhood(HEXAGON_OFFSETS, { axis, shifted });
  // The Cartesian coordinates of cells and offsets.
  const getShift = (line) => (line % 2 === (shifted === 'odd' ? 1 : 0) ? 0.5 : 0);
  const getCenter = ([x, y]) => (axis === 'y' ? [x + getShift(y), y] : [x, y + getShift(x)]);
  const toCartesian = ([x, y]) => (axis === 'y' ? [x + y / 2, y] : [x, y + x / 2]);

  /** Learns a grid in which every cell is a distinct tile, and compares the rules with the geometry. */
  function expectGeometricPairs(size, options, matchesOffset) {
    const cells = listPositions(size);
    const model = overlapping([new Grid(size, cells)], { window: 1, neighbors, ...options });
    for (const offset of HEXAGON_OFFSETS) {
      cells.forEach((from, tile) => {
        const expected = [...cells.keys()].filter((other) => {
          const displacement = getCenter(cells[other]).map(
            (value, component) => value - getCenter(from)[component],
          );
          return matchesOffset(displacement, toCartesian(offset));
        });
        expect(model.neighborsOf(tile, offset)).toEqual(expected);
      });
    }
  }

  it('has the geometrically adjacent cells as neighbors', () => {
    expectGeometricPairs([5, 4], {}, ([x, y], [dx, dy]) => x === dx && y === dy);
  });

  it('has the same neighbors across a wrapped edge', () => {
    const matchesOffset = ([x, y], [dx, dy]) => (x - dx) % 6 === 0 && (y - dy) % 4 === 0;
    expectGeometricPairs([6, 4], { wrapSample: 'xy' }, matchesOffset);
  });

  it.each([4, 5])('mirrors geometrically, at width %i', (width) => {
    const matchesOffset = ([x, y], [dx, dy]) => Math.abs(x) === Math.abs(dx) && y === dy;
    expectGeometricPairs([width, 4], { symmetry: 'mirror' }, matchesOffset);
  });

  it('reproduces a sample of distinct tiles exactly', () => {
    const sample = parseGrid('ABCD/EFGH/IJKL');
    const model = overlapping([sample], { window: 1, neighbors });
    expect(generate(model, { size: [4, 3] }).grid).toEqual(sample);
  });

  it('rejects rotations, larger windows and a wrap at an odd size', () => {
    const deferLearning = (options) => () =>
      overlapping([parseGrid('ABC/DEF/GHI')], { window: 1, neighbors, ...options });
    expect(deferLearning({ symmetry: 'rotate' })).toThrow(
      matchError('conflicting-options', /rotat/),
    );
    expect(deferLearning({ window: 2 })).toThrow(matchError('conflicting-options', '2x2'));
    expect(deferLearning({ wrapSample: 'xy' })).toThrow(matchError('size-mismatch', 'received 3'));
  });
});
