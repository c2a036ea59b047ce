import { listSideValues } from '../../grid/boundary-values.ts';
import type { Grid } from '../../grid/grid.ts';
import { findMode } from './sample-statistics.ts';

/**
 * Whether the top and bottom of a level are two terrains seen from above. They never touch, and the
 * one value between them also lies beside the bottom one or, around an island, below it. Gravity
 * shows as a flat surface, as cliffs, or as objects that stand on the surface.
 */
export function isCoast(sample: Grid<number>): boolean {
  const { values, width } = sample;
  const upper = findMode(listSideValues(sample, 'north')).id;
  const lower = findMode(listSideValues(sample, 'south')).id;
  if (upper === lower) return false;
  const listNeighbors = (id: number, strides: readonly number[]) => {
    const neighbors = new Set<number>();
    for (let index = 0; index < values.length; index++) {
      if (values[index] !== id) continue;
      for (const stride of strides) {
        const x = (index % width) + (Math.abs(stride) === 1 ? stride : 0);
        const neighbor = x >= 0 && x < width ? values[index + stride] : undefined;
        if (neighbor !== undefined && neighbor !== id) neighbors.add(neighbor);
      }
    }
    return neighbors;
  };
  const allStrides = [1, -1, width, -width];
  const lowerNeighbors = listNeighbors(lower, allStrides);
  if (lowerNeighbors.has(upper)) return false;
  const [shore, ...others] = lowerNeighbors.intersection(listNeighbors(upper, allStrides));
  if (shore === undefined || others.length > 0) return false;
  return (
    listNeighbors(shore, allStrides).size === 2 && listNeighbors(lower, [1, -1, width]).has(shore)
  );
}
