import type { RepairContext } from '../search/hooks.ts';
import type { Board } from './board.ts';

/** A condition on an output beyond its adjacency rules, stated in terms of output values. */
export interface ConstraintDefinition<T> {
  /** Its kind, such as `connected`. */
  readonly name: string;
  /** The condition as a clause for messages, such as `"floor" forms one region`. */
  readonly description?: string;
  /** Called once per search. It may limit positions permanently, and may return a watcher. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a constraint that only limits returns nothing.
  start(board: Board<T>): Watcher | void;
}

/**
 * Enforces a constraint during a search. Its fields stay consistent through backtracking, repairs
 * and restarts, so a watcher with no state of its own need not handle those.
 */
export interface Watcher {
  /** Called at each fixed point of propagation. It may call `require`, `forbid` and `board.fail`. */
  check(): void;
  /** Called at the start of each attempt, with a seeded random number in [0, 1). */
  restart?(random: number, restartCount: number): void;
  /** A factor for the weight of the candidate `tile` in `cell`. */
  bias?(tile: number, cell: number): number;
  /** Whether `bias` aims at frequencies of its own. That disables frequency reweighting. */
  readonly controlsFrequencies?: boolean;
  /**
   * Called after `restart`, with the frequencies by tile toward which the search steers. It may
   * change them in place, and their sum must stay 1.
   */
  adjustFrequencies?(targetFrequencies: Float64Array): void;
  /** An unassigned cell that should be decided next. */
  suggestCell?(): number | undefined;
  /** A cell whose domain must be reset whenever that of `cell` is. */
  getLinkedCell?(cell: number): number;
  /** Called after a round of checks that every watcher passed. */
  commit?(): void;
  /** Whether a complete output that `check` accepts must still go through `repairSolution`. */
  readonly needsRepair?: boolean;
  /** Makes a few changes with a `SolutionEditor`. Returns false if the search must restart. */
  repairSolution?(context: RepairContext): boolean;
}
