import type { ConstraintDefinition, Watcher } from './constraint-definition.ts';
import { ConstraintRuntime } from './constraint-runtime.ts';

export type { Watcher };

/** A constraint that a solver accepts. Create one with `defineConstraint`. */
export interface Constraint<T> extends ConstraintDefinition<T> {
  /** Each constraint carries the runtime, so that a program with no constraint does not bundle it. */
  readonly Runtime: typeof ConstraintRuntime;
}

/**
 * Creates a custom constraint.
 *
 * @example
 * defineConstraint<string>({
 *   name: 'no trees in the first corner',
 *   start: (board) => board.limit(0, board.select('tree'), false),
 * });
 */
export function defineConstraint<T, C extends Constraint<T> = Constraint<T>>(
  definition: Omit<C, 'Runtime'>,
): C {
  return { ...definition, Runtime: ConstraintRuntime } as C;
}
