import type { Adjacency } from '../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';
import { findJoinedTiles, type Joint } from './joints.ts';

/** For each direction, the tiles that allow every neighbor there. */
type WidenedTiles = readonly (readonly number[])[];

/** The tiles with no `observed` neighbor in each direction, and those already in `previous`. */
export function findWidenedTiles(observed: Adjacency, previous?: WidenedTiles): WidenedTiles {
  return observed.map((rows, direction) =>
    rows.flatMap((row, tile) =>
      row.length === 0 || previous?.[direction].includes(tile) ? [tile] : [],
    ),
  );
}

/** `observed` with a pair between each widened tile and every outer face, in both directions. */
export function addInventedPairs(
  observed: Adjacency,
  widened: WidenedTiles,
  { opposites }: Neighborhood,
  joints: readonly Joint[] | undefined,
): Adjacency {
  return observed.map((rows, direction) => {
    const opposite = opposites[direction];
    const [joined, joinedBack] = [direction, opposite].map((it) => findJoinedTiles(joints, it));
    const outerTiles = [...rows.keys()].filter((tile) => !joinedBack.has(tile));
    const widenedTiles = new Set(widened[direction]);
    return rows.map((row, tile) => {
      if (joined.has(tile)) return row;
      return widenedTiles.has(tile)
        ? outerTiles
        : [...new Set([...row, ...widened[opposite]])].sort((a, b) => a - b);
    });
  });
}
