import type { Box } from './box.ts';
import { Grid } from './grid.ts';
import { toIndex, type Vector } from './vector.ts';

/** The flat indices of the positions of a box, in ascending order, within a grid of `gridSize`. */
export function listBoxIndices(gridSize: Vector, { from, size }: Box): Int32Array {
  if (size.some((length) => length < 1)) return new Int32Array();
  const indices = Grid.from(size, (x, y, z) =>
    toIndex(gridSize, from[0] + x, from[1] + y, from[2] + z),
  );
  return Int32Array.from(indices.values);
}
