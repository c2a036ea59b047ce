import type { ConstraintDefinition } from '../definition.ts';
import { checkKeptValues, type KeepDemand } from './check.ts';
import { keep } from './propagator.ts';

/** It has no recipe entry: a job derives its demand from the options `fill` and `extend`. */
export function defineKeep<T>(): ConstraintDefinition<T, KeepDemand<T>> {
  return {
    name: 'keep',
    createConstraint: (demand) => keep(demand.keep, demand),
    checkDemand: checkKeptValues,
  };
}
