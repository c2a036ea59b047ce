import { addDescription, defineObject, type InferValue } from '../../core/value-type.ts';
import type { ConstraintDefinition } from '../definition.ts';
import { NAMES } from '../field-types.ts';
import { checkGrounding, type SupportedDemand } from './check.ts';
import { supported } from './propagator.ts';

const ENTRY = defineObject({
  supported: addDescription(NAMES, 'The values that must be connected to the ground.'),
});

export function defineSupported<T>(): ConstraintDefinition<
  T,
  SupportedDemand<T>,
  InferValue<typeof ENTRY>
> {
  return {
    name: 'supported',
    recipe: {
      entryType: ENTRY,
      resolveEntry: (entry, { resolveValues }) => ({ supported: resolveValues(entry.supported) }),
    },
    createConstraint: (demand) => supported(demand.supported),
    checkDemand: checkGrounding,
  };
}
