import {
  addDescription,
  defineEnum,
  defineObject,
  type InferValue,
  POSITIVE_INTEGER,
} from '../../core/value-type.ts';
import { WRAPS } from '../../grid/vector.ts';
import type { ConstraintDefinition } from '../definition.ts';
import { NAMES } from '../field-types.ts';
import { checkRunLength, type LongestRunDemand } from './check.ts';
import { longestRun } from './propagator.ts';

const ENTRY = defineObject(
  {
    longestRun: addDescription(NAMES, 'The values whose runs are limited.'),
    atMost: addDescription(POSITIVE_INTEGER, 'The maximum length of a run.'),
  },
  { axes: defineEnum(WRAPS.filter((axes) => axes !== 'none')) },
);

export function defineLongestRun<T>(): ConstraintDefinition<
  T,
  LongestRunDemand<T>,
  InferValue<typeof ENTRY>
> {
  return {
    name: 'longestRun',
    recipe: {
      entryType: ENTRY,
      resolveEntry: (entry, { resolveValues }) => ({
        ...entry,
        longestRun: resolveValues(entry.longestRun),
      }),
    },
    createConstraint: (demand) => longestRun(demand.longestRun, demand.atMost, demand),
    checkDemand: checkRunLength,
  };
}
