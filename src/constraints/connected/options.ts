import type { Point } from '../../grid/vector.ts';

export const LOOP_MODES = ['any', 'none', 'everywhere'] as const;

export interface ConnectedOptions<T> {
  /** Only these positions must be connected. They hold the values, and other components may exist. */
  points?: readonly Point[];
  /**
   * For pipes and roads: the sides on which a value is open. Neighbors are then connected only
   * where their exits face each other. Exits listed by tile name are transformed with each variant.
   * The sides are those of the model's cells, or the labels of a graph's edges.
   */
  exits?: Readonly<Record<string, readonly string[]>> | ((value: T) => readonly string[]);
  /** `none` forbids cycles. `everywhere` forbids bridges, so every edge lies on a cycle. */
  loops?: (typeof LOOP_MODES)[number];
}
