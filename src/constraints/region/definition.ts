import {
  addDescription,
  defineObject,
  defineUnion,
  INPUT_PATH,
  type InferValue,
} from '../../core/value-type.ts';
import type { ConstraintDefinition, ResolveContext } from '../definition.ts';
import { EXTENT, NAMES, POINT, SIDE } from '../field-types.ts';
import { type BanDemand, checkAllowedValues, checkBannedValues, type OnlyDemand } from './check.ts';
import { ban, only } from './propagator.ts';
import type { Where } from './where.ts';

const REGION = addDescription(
  defineUnion(
    'a side, [x, y], { from, size } or { image }',
    SIDE,
    POINT,
    defineObject({ from: POINT, size: EXTENT }),
    defineObject({ image: INPUT_PATH }),
  ),
  'The region in which the constraint applies. Default: the whole output.',
);

const ONLY_ENTRY = defineObject(
  { only: addDescription(NAMES, 'The only values allowed in the region.') },
  { at: REGION },
);

const BAN_ENTRY = defineObject(
  { ban: addDescription(NAMES, 'The values excluded from the region.') },
  { at: REGION },
);

export function defineOnly<T>(): ConstraintDefinition<
  T,
  OnlyDemand<T>,
  InferValue<typeof ONLY_ENTRY>
> {
  return {
    name: 'only',
    recipe: {
      entryType: ONLY_ENTRY,
      resolveEntry: async (entry, context) => ({
        only: context.resolveValues(entry.only),
        at: await resolveRegion(entry.at, context),
      }),
    },
    createConstraint: (demand) => only(demand.only, demand.at ?? (() => true)),
    checkDemand: checkAllowedValues,
  };
}

export function defineBan<T>(): ConstraintDefinition<
  T,
  BanDemand<T>,
  InferValue<typeof BAN_ENTRY>
> {
  return {
    name: 'ban',
    recipe: {
      entryType: BAN_ENTRY,
      resolveEntry: async (entry, context) => ({
        ban: context.resolveValues(entry.ban),
        at: await resolveRegion(entry.at, context),
      }),
    },
    createConstraint: (demand) => ban(demand.ban, demand.at),
    checkDemand: checkBannedValues,
  };
}

async function resolveRegion<T>(
  region: InferValue<typeof REGION> | undefined,
  { readRegion }: ResolveContext<T>,
): Promise<Where | undefined> {
  return typeof region === 'object' && 'image' in region ? readRegion(region.image) : region;
}
