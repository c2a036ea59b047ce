/** The value ordering heuristic: selects the tile of each decision. One serves one attempt. */
export interface TileSelector {
  /** A tile in the domain of the unassigned `cell`. */
  selectTile(cell: number): number;
  /** A bitset of tiles. The default cell order decides a cell that admits one of them sooner. */
  readonly priorityTiles?: Int32Array | undefined;
}
