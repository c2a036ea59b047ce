import { InputError } from '../../core/errors.ts';
import { listBoxIndices } from '../../grid/box-indices.ts';
import { Grid } from '../../grid/grid.ts';
import { PatternSet } from '../../grid/pattern-set.ts';
import { getCommonSize } from '../../grid/slice.ts';
import { createVector, getVolume, type Vector } from '../../grid/vector.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import { matchFaces } from '../face-matching.ts';
import { PatternCounter } from './pattern-counter.ts';

/** The adjacency in which two patterns are compatible if they are equal where they overlap. */
export function matchOverlaps(
  patterns: Int32Array,
  window: Vector,
  neighborhood: Neighborhood,
): Adjacency {
  return matchShiftedPatterns(patterns, window, neighborhood, neighborhood.offsets);
}

/** The adjacency in which two blocks are compatible if their touching edges, faces or corners are equal. */
export function matchEdges(blocks: readonly unknown[], neighborhood: Neighborhood): Adjacency {
  const grids = blocks.filter((block) => block instanceof Grid);
  if (grids.length < blocks.length) {
    throw new InputError('Matching edges requires a sample that is split into tiles.', {
      code: 'missing-option',
      suggestion: { option: 'tile' },
    });
  }
  checkTilesTouch(neighborhood);
  const size = getCommonSize(grids);
  const counter = new PatternCounter(size);
  for (const grid of grids) counter.count(grid, 'none', 1);
  // Comparing edges is equivalent to comparing an overlap that is one position deep.
  const shifts = neighborhood.offsets.map((offset) =>
    createVector((axis) => offset[axis] * (size[axis] - 1)),
  );
  return matchShiftedPatterns(counter.patterns, size, neighborhood, shifts);
}

/** Throws unless every offset of `neighborhood` is to a tile that shares a face, edge or corner. */
export function checkTilesTouch(neighborhood: Neighborhood): void {
  if (neighborhood.offsets.flat().some((step) => Math.abs(step) > 1)) {
    throw new InputError(
      'Matching edges requires tiles that touch, so `neighbors` must have a radius of 1.',
      { code: 'conflicting-options' },
    );
  }
}

/** Keys each face by the region of the pattern that overlaps a copy translated by `shifts[direction]`. */
function matchShiftedPatterns(
  patterns: Int32Array,
  size: Vector,
  neighborhood: Neighborhood,
  shifts: readonly Vector[],
): Adjacency {
  const overlapIndices = shifts.map((shift) =>
    listBoxIndices(size, {
      from: createVector((axis) => Math.max(0, shift[axis])),
      size: createVector((axis) => size[axis] - Math.abs(shift[axis])),
    }),
  );
  // Opposite directions use the same set, so that their keys are comparable.
  const keySets = overlapIndices.map((indices) => new PatternSet(indices.length));
  const length = getVolume(size);
  return matchFaces(neighborhood, patterns.length / length, (tile, direction) => {
    const setIndex = Math.min(direction, neighborhood.opposites[direction]);
    return keySets[setIndex].add(patterns, tile * length, overlapIndices[direction]);
  });
}
