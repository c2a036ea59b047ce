import type { Side } from '../../grid/side.ts';
import type { Symmetry, Transform } from '../../grid/symmetry.ts';
import type { Extent, Wrap } from '../../grid/vector.ts';
import type { Neighbors } from '../../topology/neighborhood.ts';

/** The options of `overlapping`, which `tiled` also takes. */
export interface LearningOptions<T> {
  /** The size of the patterns. 1 learns which values are adjacent. Default 3. */
  window?: Extent;
  /** With window 1: allows the observed pairs (`seen`, the default), or tiles with equal edges. */
  match?: 'seen' | 'edges';
  /** With window 1: which offsets are learned and enforced. Default `von-neumann`. */
  neighbors?: Neighbors;
  /** Adds mirrored and rotated copies of the samples. Default `none`. */
  symmetry?: Symmetry;
  /** For values that have an orientation: maps a value to its counterpart in a transformed copy. */
  transformValue?: (value: T, transform: Transform) => T;
  /**
   * The axes along which the samples are periodic. Default `none` with window 1, and otherwise
   * `xy`. An axis with a side in `borders` never wraps.
   */
  wrapSample?: Wrap;
  /**
   * These sides of the output allow only tiles observed on the same side of a sample. `margin`
   * restricts only the outermost values, to those on the samples' edges, and allows wrapping.
   */
  borders?: readonly Side[] | 'all' | 'margin';
  /** Adds the bottom side (south in 2D, down in 3D) to `borders`, and the top if it is uniform. */
  ground?: boolean;
  /** With window 1: a tile with no observed neighbor in some direction allows every tile there. */
  widen?: boolean;
}
