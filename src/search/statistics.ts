/** Counts of the events of a search. */
export interface Statistics {
  decisions: number;
  conflicts: number;
  repairs: number;
  restarts: number;
  /** The work done, in the units of `budget`. */
  work: number;
}

export function createStatistics(): Statistics {
  return { decisions: 0, conflicts: 0, repairs: 0, restarts: 0, work: 0 };
}
