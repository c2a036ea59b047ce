import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import { findJoinedTiles } from '../joints.ts';
import type { Model } from '../model.ts';
import type { ValuePairs } from './value-pairs.ts';

/**
 * `adjacency` of a model with a window of 1, with `pairs` added or removed. The inner faces of
 * modules never change, and rows that do not change stay shared between tiles.
 */
export function editPairs(
  model: Model<unknown>,
  adjacency: Adjacency,
  pairs: ValuePairs,
  operation: 'add' | 'remove',
): Adjacency {
  const { patterns, neighborhood, weights, data } = model;
  const tilesById = Map.groupBy(weights.keys(), (tile) => patterns[tile]);
  const joinedTiles = adjacency.map((_, direction) => findJoinedTiles(data.joints, direction));
  return adjacency.map((rows, direction) =>
    rows.map((row, tile) => {
      const neighborIds = pairs.getNeighbors(patterns[tile], direction);
      if (!neighborIds || joinedTiles[direction].has(tile)) return row;
      if (operation === 'remove') return row.filter((other) => !neighborIds.has(patterns[other]));
      const added = [...neighborIds]
        .flatMap((id) => tilesById.get(id) ?? [])
        .filter((other) => !joinedTiles[neighborhood.opposites[direction]].has(other));
      return [...new Set([...row, ...added])].sort((a, b) => a - b);
    }),
  );
}
