/** What a finished graph must satisfy. By default, it is one connected component. */
export interface ConnectivityGoal {
  /** `none` forbids cycles, and `everywhere` forbids bridges. */
  readonly loops: 'any' | 'none' | 'everywhere';
  /** If present, only these positions must be connected. */
  readonly terminals?: readonly number[] | undefined;
  /** If present, every node must be connected to the ground, which counts as one more node. */
  readonly ground?: {
    /** Whether a node at `index` has an edge to the ground. */
    isAdjacent(index: number): boolean;
    /** A cheap and incomplete test of whether the node at `index` is connected to the ground. */
    isReachable(index: number): boolean;
  };
}
