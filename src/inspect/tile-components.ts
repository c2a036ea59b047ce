import type { Model } from '../model/model.ts';

/** A connected component of the adjacency graph, and the sum of its tiles' target frequencies. */
export interface TileComponent {
  readonly tiles: readonly number[];
  readonly frequency: number;
}

/**
 * The connected components of the adjacency graph restricted to `directions` and their opposites,
 * in descending order of frequency.
 */
export function findTileComponents(
  { allowed, neighborhood, rules }: Model<unknown>,
  directions: readonly number[],
): TileComponent[] {
  const edgeDirections = directions.flatMap((direction) => [
    direction,
    neighborhood.opposites[direction],
  ]);
  const unvisitedTiles = new Set(rules.targetFrequencies.keys());
  // Tiles with equal face keys share one row object, which needs only one traversal.
  const visitedRows = new Set<readonly number[]>();
  const components: TileComponent[] = [];
  for (const root of unvisitedTiles) {
    const tiles = [root];
    unvisitedTiles.delete(root);
    for (const tile of tiles) {
      for (const direction of edgeDirections) {
        const row = allowed[direction][tile];
        if (visitedRows.has(row)) continue;
        visitedRows.add(row);
        tiles.push(...row.filter((neighbor) => unvisitedTiles.delete(neighbor)));
      }
    }
    const frequency = tiles.reduce((sum, tile) => sum + rules.targetFrequencies[tile], 0);
    components.push({ tiles, frequency });
  }
  return components.sort((a, b) => b.frequency - a.frequency);
}
