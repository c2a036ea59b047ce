import type { Values } from '../model/selection.ts';
import { type Constraint, defineConstraint } from '../solver/constraint.ts';

/** Restates a constraint as its demand. `resolveValues` lists the values that an argument selects. */
export type DemandFactory<T> = (resolveValues: (values: Values<T>) => readonly T[]) => object;

/** Keyed by `start`, so that a copy of a constraint with another `start` counts as a custom one. */
const demandFactories = new WeakMap<object, unknown>();

/**
 * Creates a constraint that `verify` tests with the independent check of its demand. It refers to
 * that check only through data, so a program that only generates does not bundle the check.
 */
export function defineBuiltInConstraint<T, C extends Constraint<T> = Constraint<T>>(
  definition: Omit<C, 'Runtime'> & { readonly createDemand: DemandFactory<T> },
): C {
  const constraint = defineConstraint<T, C>(definition);
  demandFactories.set(constraint.start, definition.createDemand);
  return constraint;
}

/** Undefined for a custom constraint. */
export function getDemandFactory<T>(constraint: Constraint<T>): DemandFactory<T> | undefined {
  return demandFactories.get(constraint.start) as DemandFactory<T> | undefined;
}
