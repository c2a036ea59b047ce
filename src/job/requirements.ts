import type { Demand } from '../constraints/registry.ts';
import type { Warn } from '../core/diagnostic.ts';
import type { Vector } from '../grid/vector.ts';
import { getFixedRegion, listSeamWidths } from './fixed-region.ts';
import { inferSupport } from './inference/support.ts';
import type { LoadedInputs } from './inputs.ts';
import { createPositionSampler } from './mask.ts';
import { type ResolvedPin, resolvePins } from './resolve-values.ts';
import { resolveWeightImages, type WeightFunction } from './weight-images.ts';

/** What a job requires of an output beyond the model's rules. Solving and verifying share it. */
export interface Requirements {
  readonly pins: readonly ResolvedPin[];
  /** In order: the fixed region, the recipe's constraints, and the inferred support. */
  readonly demands: readonly Demand<unknown>[];
  readonly mask: ((position: Vector) => boolean) | undefined;
  readonly weight: WeightFunction | undefined;
}

/** Resolves the names and files in a job's requirements for an output of `size`. Never solves. */
export async function resolveRequirements(
  inputs: LoadedInputs,
  size: Vector,
  warn: Warn,
): Promise<Requirements> {
  return {
    demands: [
      ...resolveFixedRegion(inputs, size),
      ...(await resolveRecipeConstraints(inputs, size, warn)),
      ...inferSupport(inputs, warn),
    ],
    mask: inputs.mask && createPositionSampler(inputs.mask, size, inputs.topology),
    weight: await resolveWeightImages(inputs, size, warn),
    pins: resolvePins(inputs),
  };
}

function resolveFixedRegion(inputs: LoadedInputs, size: Vector): Demand<unknown>[] {
  const { partialOutput, output } = inputs;
  if (!partialOutput) return [];
  // The widest seam gives the region that stays fixed whichever width `findMinimumSeam` selects.
  const seam = output.seam === 'auto' ? listSeamWidths(partialOutput).at(-1) : output.seam;
  return [getFixedRegion(inputs, partialOutput, size, seam)];
}

/** Imports the constraint registry only if the recipe has a constraint, to keep start-up short. */
async function resolveRecipeConstraints(inputs: LoadedInputs, size: Vector, warn: Warn) {
  if (!inputs.output.constraints?.length) return [];
  const { resolveDemands } = await import('./resolve-demands.ts');
  return resolveDemands(inputs, size, warn);
}
