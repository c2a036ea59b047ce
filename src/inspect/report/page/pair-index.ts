import type { PageData } from './page-data.ts';

export type PairIndex = ReturnType<typeof createPairIndex>;

/** Looks up the observed and invented neighbors of a tile in the compressed lists of the page. */
export function createPairIndex({ names, lists, directions }: PageData) {
  const allTiles = [...names.keys()];
  const widenedTiles = directions.map(({ widened }) => new Set(widened));

  const getObserved = (tile: number, direction: number) =>
    lists[directions[direction].observed[tile]];

  const getInvented = (tile: number, direction: number) => {
    const observed = new Set(getObserved(tile, direction));
    const candidates = widenedTiles[direction].has(tile)
      ? allTiles
      : directions[directions[direction].opposite].widened;
    return candidates.filter((neighbor) => !observed.has(neighbor));
  };

  return { getObserved, getInvented };
}
