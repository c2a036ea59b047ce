import type { Adjacency } from '../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';

/**
 * The adjacency in which two tiles are compatible if their touching faces have equal keys. Tiles
 * are grouped by key, so no pairs are compared, and tiles with equal keys share one row object.
 *
 * @param getMatchingKey The key that a face requires of the face that it touches, if not its own.
 */
export function matchFaces(
  neighborhood: Neighborhood,
  tileCount: number,
  getFaceKey: (tile: number, direction: number) => string | number,
  getMatchingKey?: (key: string | number, direction: number) => string | number,
): Adjacency {
  const tiles = Array.from({ length: tileCount }, (_, tile) => tile);
  const keys = neighborhood.offsets.map((_, direction) =>
    tiles.map((tile) => getFaceKey(tile, direction)),
  );
  return neighborhood.opposites.map((opposite, direction) => {
    const tilesByKey = Map.groupBy(tiles, (tile) => keys[opposite][tile]);
    return keys[direction].map(
      (key) => tilesByKey.get(getMatchingKey?.(key, direction) ?? key) ?? [],
    );
  });
}
