import type { LabeledGraph } from '../graph/cell-graph.ts';
import { Palette } from '../grid/palette.ts';
import { formatPoint, toPosition, type Vector, type Wrap } from '../grid/vector.ts';
import type { ModuleParts } from '../model/module-parts.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';

/*
 * The input and output of a constraint's check. A check is the simplest possible test of a finished
 * output. It shares no code with the propagator, so a bug in one cannot mask a bug in the other.
 */

/** A finished output and its geometry. Arrays are indexed by flat position index. */
export interface CheckedOutput {
  readonly size: Vector;
  readonly values: readonly unknown[];
  readonly wrap: Wrap;
  /** The axes along which it is a region of an endless world. */
  readonly endless: Wrap;
  /** The offsets of the positions that share a side with a position. */
  readonly neighborhood: Neighborhood;
  /** The cells, if they are not a grid. `neighborhood` then has the graph's directions. */
  readonly graph?: LabeledGraph<unknown> | undefined;
  /** False at positions that the mask excludes. */
  readonly isIncluded: readonly boolean[];
  /** If there are multi-cell modules: their shapes, and for each position the id of its instance. */
  readonly modules?: { readonly parts: ModuleParts; readonly instances: Int32Array };
}

export interface ConstraintViolation {
  readonly at?: Vector;
  readonly message: string;
}

export type Violations = Iterable<ConstraintViolation>;

/** For each position, whether it is included and holds one of `selectedValues`. */
export function markMembers(output: CheckedOutput, selectedValues: readonly unknown[]): boolean[] {
  const palette = new Palette(selectedValues);
  return output.values.map(
    (value, index) => output.isIncluded[index] && palette.indexOf(value) >= 0,
  );
}

/** An id that the positions of one module share, and that no other position has. */
export function getInstance({ modules }: CheckedOutput, index: number): number {
  return modules?.instances[index] ?? index;
}

/** @param predicate Completes the sentence "The value at X,Y …". */
export function createViolation(
  { size }: CheckedOutput,
  index: number,
  predicate: string,
): ConstraintViolation {
  const position = toPosition(size, index);
  return { at: position, message: `The value at ${formatPoint(position)} ${predicate}.` };
}
