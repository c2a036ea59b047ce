/** The tiles that are joined to another part of their module on one side. */
export interface Joint {
  readonly tiles: readonly number[];
  /** The directions that leave a cell by that side. A grid has one. */
  readonly directions: readonly number[];
}

/** The tiles whose face in `direction` is inside a module. */
export function findJoinedTiles(
  joints: readonly Joint[] | undefined,
  direction: number,
): Set<number> {
  return new Set(joints?.flatMap((it) => (it.directions.includes(direction) ? it.tiles : [])));
}
