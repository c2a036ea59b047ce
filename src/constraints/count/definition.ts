import {
  addDescription,
  defineObject,
  defineUnion,
  type InferValue,
  type ValueType,
} from '../../core/value-type.ts';
import type { ConstraintDefinition } from '../definition.ts';
import { NAMES } from '../field-types.ts';
import { type CountDemand, checkCount } from './check.ts';
import { count } from './propagator.ts';

const POSITION_COUNT: ValueType<number> = { kind: 'number', isInteger: true, min: 0 };
const PERCENTAGE: ValueType<`${number}%`> = { kind: 'string', pattern: /^-?\d+(?:\.\d+)?%$/ };
const AMOUNT = defineUnion(
  'a non-negative integer, or a percentage such as 20%',
  POSITION_COUNT,
  PERCENTAGE,
);

const ENTRY = defineObject(
  { count: addDescription(NAMES, 'The values to count.') },
  { atLeast: AMOUNT, atMost: AMOUNT, exactly: AMOUNT },
);

export function defineCount<T>(): ConstraintDefinition<
  T,
  CountDemand<T>,
  InferValue<typeof ENTRY>
> {
  return {
    name: 'count',
    recipe: {
      entryType: ENTRY,
      resolveEntry: (entry, { resolveValues }) => ({ ...entry, count: resolveValues(entry.count) }),
    },
    createConstraint: (demand) => count(demand.count, demand),
    checkDemand: checkCount,
  };
}
