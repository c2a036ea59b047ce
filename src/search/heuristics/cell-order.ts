/** The variable ordering heuristic: selects the cell of each decision. */
export interface CellOrder {
  /** An unassigned cell, of which there must be one. */
  selectCell(): number;
  /** The cells of the trail entries from `start` up to `end` were narrowed or reset. */
  onDomainsChanged(start: number, end: number): void;
  /** The trail entries from `start` up to `end` were undone. */
  onDomainsRestored(start: number, end: number): void;
  /** `cells` have become unassigned, and should be decided soon, in that order. */
  onCellsReset(cells: readonly number[]): void;
}
