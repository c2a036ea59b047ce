import type { Palette } from '../grid/palette.ts';
import { getBoundaryFlags, SIDES, type Side } from '../grid/side.ts';
import { createVector, isWrapped, toPosition, type Vector, type Wrap } from '../grid/vector.ts';
import type { TiledOptions } from '../model/learn/tiled.ts';
import type { CenteredWindows } from '../model/model.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';
import type { Topology } from '../topology/topology.ts';

/**
 * What an output may contain, derived in the simplest possible way. It duplicates the semantics of
 * learning on purpose, so that a bug in a model builder or in the solver cannot mask itself.
 *
 * A window is identified by its key: the `palette` ids of its values, joined with commas.
 */
export interface ReferenceRules {
  /** The size of the windows, clipped to the output where that is smaller. */
  readonly windowSize: Vector;
  readonly neighborhood: Neighborhood;
  readonly palette: Palette<unknown>;
  /** The key of every known window. */
  readonly keys: readonly string[];
  /** On hexagons, the known windows around single values, which are then the keys. */
  readonly centeredWindows?: CenteredWindows | undefined;
  hasWindow(key: string): boolean;
  /** Whether a known window may touch exactly these sides of the output. */
  isAllowedOnSides(key: string, sides: readonly Side[]): boolean;
  /** Whether the known window `neighborKey` may be the neighbor of `key` in `direction`. */
  isPairAllowed(key: string, direction: number, neighborKey: string): boolean;
}

/** The learning options with which samples are interpreted. */
export type SampleOptions<T> = Partial<TiledOptions<T>>;

/** Clips a window's size to the output. */
export type WindowClipper = (windowSize: Vector) => Vector;

/** Along each axis, the number of positions at which a window fits in a grid of `size`. */
export function countWindowPositions(size: Vector, wrap: Wrap, windowSize: Vector): Vector {
  return createVector((axis) => size[axis] - (isWrapped(wrap, axis) ? 0 : windowSize[axis] - 1));
}

/** The sides of a grid of `size`, or else of `graph`, that the position at `index` touches. */
export function listTouchedSides(size: Vector, index: number, graph?: Topology): Side[] {
  const flags =
    graph?.getBoundaryFlags(index) ?? getBoundaryFlags(size, ...toPosition(size, index));
  return SIDES.filter((_, bit) => flags & (1 << bit));
}
