import { InputError, LimitError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { PatternSet } from '../../grid/pattern-set.ts';
import { createVector, formatSize, type Vector } from '../../grid/vector.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import { matchFaces } from '../face-matching.ts';
import type { CenteredWindows } from '../model.ts';

/** In a window, a position beyond a side of the sample that has a border rule. */
export const BEYOND_BORDER = -1;

const MAX_WINDOW_SIDE = 9;

/**
 * The axial offsets of the cells of a window from its center, which is first. It is a rhombus of
 * `window` cells a side without its acute corners: 4 cells for 2, 7 for 3, 14 for 4 and 19 for 5.
 */
export function listWindowOffsets(window: Vector): Vector[] {
  const [side, height, depth] = window;
  if (side !== height) {
    throw new InputError(
      `On hexagons, \`window\` must be as wide as it is high; received ${formatSize(window)}.`,
      { code: 'invalid-option', suggestion: { option: 'window', value: side } },
    );
  }
  if (Math.max(side, depth) > MAX_WINDOW_SIDE) {
    throw new LimitError(
      `On hexagons, \`window\` must be at most ${MAX_WINDOW_SIDE}; received ${formatSize(window)}.`,
    );
  }
  const center = [side >> 1, (side - 1) >> 1, (depth - 1) >> 1];
  return Grid.from(window, (...position) => createVector((axis) => position[axis] - center[axis]))
    .values.filter(([x, y]) => Math.abs(x + y) <= side >> 1)
    .sort((a, b) => Number(a.some(Boolean)) - Number(b.some(Boolean)));
}

/** The adjacency in which two windows are compatible if they are equal where they overlap. */
export function matchCenteredWindows(
  { offsets, patterns }: CenteredWindows,
  neighborhood: Neighborhood,
): Adjacency {
  const indices = new Map(offsets.map((offset, index) => [String(offset), index]));
  // A window's part that its neighbor in each direction also covers, in an order that both share.
  const overlaps: Int32Array[] = [];
  const keySets: PatternSet[] = [];
  neighborhood.opposites.forEach((opposite, direction) => {
    if (opposite < direction) return;
    const step = neighborhood.offsets[direction];
    const pairs = offsets.flatMap((offset, index) => {
      const otherIndex = indices.get(String(createVector((axis) => offset[axis] - step[axis])));
      return otherIndex === undefined ? [] : [[index, otherIndex]];
    });
    overlaps[direction] = Int32Array.from(pairs, ([index]) => index);
    overlaps[opposite] = Int32Array.from(pairs, ([, otherIndex]) => otherIndex);
    keySets[direction] = keySets[opposite] = new PatternSet(pairs.length);
  });
  return matchFaces(neighborhood, patterns.length / offsets.length, (tile, direction) =>
    keySets[direction].add(patterns, tile * offsets.length, overlaps[direction]),
  );
}
