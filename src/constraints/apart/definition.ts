import {
  addDescription,
  defineObject,
  type InferValue,
  type ValueType,
} from '../../core/value-type.ts';
import type { ConstraintDefinition } from '../definition.ts';
import { NAMES } from '../field-types.ts';
import { type ApartDemand, checkSeparation } from './check.ts';
import { apart } from './propagator.ts';

const DISTANCE: ValueType<number> = { kind: 'number', exclusiveMin: 0 };

const ENTRY = defineObject(
  {
    apart: addDescription(NAMES, 'The values to separate.'),
    distance: addDescription(
      DISTANCE,
      'The minimum distance: Euclidean on a square grid, otherwise in steps.',
    ),
  },
  { from: addDescription(NAMES, 'The values to separate them from. Default: one another.') },
);

export function defineApart<T>(): ConstraintDefinition<
  T,
  ApartDemand<T>,
  InferValue<typeof ENTRY>
> {
  return {
    name: 'apart',
    recipe: {
      entryType: ENTRY,
      resolveEntry: (entry, { resolveValues }) => ({
        apart: resolveValues(entry.apart),
        distance: entry.distance,
        from: entry.from === undefined ? undefined : resolveValues(entry.from),
      }),
    },
    createConstraint: (demand) => apart(demand.apart, demand.distance, demand),
    checkDemand: checkSeparation,
  };
}
