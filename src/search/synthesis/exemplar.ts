import type { PackedLists } from '../../core/packed-lists.ts';
import type { Random } from '../../core/random.ts';
import { NONE } from '../propagation/trail.ts';

/**
 * A set of cells around a root cell, as a tree of steps, so that it applies to any topology. Node
 * 0 is the root, and every other node is the neighbor of an earlier node.
 */
export interface Stencil {
  readonly parents: Int32Array;
  readonly directions: Int32Array;
  /** The displacement of each node in `Exemplar.tiles`. */
  readonly offsets: Int32Array;
}

/**
 * The samples of a model as integers, for tile selection and refinement. A *source* is an index
 * into `tiles`. Adjacent sources always hold an allowed pair.
 */
export interface Exemplar {
  /** The samples, padded with `NONE` so that no stencil or stride leaves the array. */
  readonly tiles: Int16Array;
  /** For each direction, the displacement to the adjacent source. */
  readonly strides: Int32Array;
  /** Every source that holds a tile, in order of height if there are `heights`. */
  readonly sources: Int32Array;
  readonly sourcesByTile: PackedLists;
  /**
   * For each tile, a group of tiles with a similar role and frequency. A rare tile's count is too
   * small to control, but the count of its group is not.
   */
  readonly groups: Int32Array;
  /** For each group, its fraction of the sources. */
  readonly groupFrequencies: Float64Array;
  /** For each group, whether its tiles are rare and not of the most frequent category. */
  readonly isDetailGroup: readonly boolean[];
  readonly sourcesByGroup: PackedLists;
  /** The cells that are compared with the surroundings of a source. */
  readonly context: Stencil;
  /** For each node of `context`, the cost of a mismatch there. */
  readonly mismatchCosts: Int32Array;
  /** The largest window. Each smaller one is a prefix of its nodes. */
  readonly window: Stencil;
  /** The node counts of the two windows whose frequencies refinement matches. */
  readonly windowNodeCounts: readonly [number, number];
  /** The number of cells across the largest sample. */
  readonly diameter: number;
  /**
   * For samples that stand on ground: each source's layer, as a fraction of its sample's layers.
   * Cells are numbered layer by layer, so a cell's height is its index over the cell count.
   */
  readonly heights: Float32Array | undefined;
  /** For each tile, 1 if it is avoided because it starts a feature that can never end. */
  readonly isUnbounded: Uint8Array | undefined;
}

/** Sets `cells[node]` for each of its nodes, or `OUTSIDE` where the path from `root` is cut. */
export function listStencilCells(
  { parents, directions }: Stencil,
  neighbors: Int32Array,
  directionCount: number,
  root: number,
  cells: Int32Array,
): void {
  cells[0] = root;
  for (let node = 1; node < cells.length; node++) {
    const parent = cells[parents[node]];
    cells[node] = parent < 0 ? parent : neighbors[parent * directionCount + directions[node]];
  }
}

/** A random source of the list at `index`, or `NONE` if that list is empty. */
export function sampleSource(
  { starts, items }: PackedLists,
  index: number,
  random: Random,
): number {
  const count = starts[index + 1] - starts[index];
  return count === 0 ? NONE : items[starts[index] + random.nextInt(count)];
}
