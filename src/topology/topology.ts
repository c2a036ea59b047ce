/** Whether a cell is excluded from the output. */
export type Mask = (cell: number) => boolean;

/**
 * A set of cells and their adjacency. Cells are numbered from 0, and each edge is labeled with a
 * direction. The search has no other knowledge of space.
 */
export interface Topology {
  readonly cellCount: number;
  readonly directionCount: number;
  /** 2 for a surface, 3 for a volume. */
  readonly dimensions: 2 | 3;
  /** For each direction, the direction of the reverse edge. */
  readonly opposites: readonly number[];
  /** `neighbors[cell * directionCount + direction]` is a cell or `OUTSIDE`. Never modified. */
  readonly neighbors: Int32Array;
  /** `false` guarantees that no cell is its own neighbor. */
  readonly hasSelfLoops: boolean;
  /** A masked cell has no edges, and border rules do not apply to it. */
  readonly isMasked?: Mask | undefined;
  /** Bit `i` is set if `cell` lies on the side `SIDES[i]` of the output. */
  getBoundaryFlags(cell: number): number;
  /** The straight-line distance between two cells, in cell widths. */
  getDistance(from: number, to: number): number;
  /** A cell as messages name it, such as `3,4`. */
  describeCell(cell: number): string;
  /** The region of all cells, ordered from `originCell`. */
  getWholeRegion(originCell: number): Region;
  /** The region of the cells within `radius` of `cell`, ordered from `originCell`. */
  getRegionAround(cell: number, radius: number, originCell: number): Region;
  /**
   * Optional: smaller topologies, in increasing size, on which the initial propagation can run.
   *
   * @param borderFlags The boundary flags of the sides that have border rules.
   */
  listReductions?(borderFlags: number): Iterable<Reduction>;
}

/**
 * A compact set of cells. Its cells and its blocks are ordered relative to an origin cell, which
 * the regions derived from it share.
 */
export interface Region {
  readonly cellCount: number;
  /** The number of cells across its widest part. */
  readonly diameter: number;
  /**
   * A new array that lists each cell once, as a front that moves away from the origin.
   *
   * @param blockSize A hint: consecutive cells should form blocks of this diameter.
   */
  listCells(blockSize?: number): number[];
  /** This region and the cells within `margin` of it. */
  expand(margin: number): Region;
  /**
   * Disjoint blocks with a diameter of at most `blockSize`, the farthest from the origin first.
   * The union of any suffix of the list has no holes.
   */
  partition(blockSize: number): Region[];
}

/**
 * A smaller topology in which one cell represents many of the original. Arc consistency prunes no
 * more from a representative than from the cells that it represents.
 */
export interface Reduction {
  readonly topology: Topology;
  /** Whether arc-consistent domains of `topology` remain so when copied to the original cells. */
  isExact(haveEqualDomains: (first: number, second: number) => boolean): boolean;
  /** Calls `visit` with each original cell and its representative. */
  forEachCell(visit: (cell: number, representative: number) => void): void;
}
