import { createConstraint } from '../constraints/registry.ts';
import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { UNIT } from '../grid/vector.ts';
import { findOptionRequiring } from '../recipe/options.ts';
import { type World, type WorldOptions, world } from '../world/world.ts';
import { isHeightRequired } from '../world/world-geometry.ts';
import type { LoadedInputs } from './inputs.ts';
import { resolveRequirements } from './requirements.ts';
import { resolveSize } from './resolve-size.ts';

/**
 * The endless world of a job, with its seed, pins and support. A side view or a 3D world has the
 * height of the job's output. Its regions hold cells, which `flattenCells` converts.
 */
export async function createWorld(
  inputs: LoadedInputs,
  warn: Warn,
  options: WorldOptions<unknown> = {},
): Promise<World<unknown>> {
  const { model, output, is2D } = inputs;
  const option = inputs.topology ? 'topology' : findOptionRequiring(output, 'finite-area');
  if (option) {
    throw new InputError(
      `\`${option}\` requires a bounded output, so it does not apply to a world.`,
      {
        code: 'inapplicable-option',
        suggestion: { option, value: null },
      },
    );
  }
  const { pins, demands } = await resolveRequirements(inputs, UNIT, warn);
  const constraints = demands.map((demand) => createConstraint(demand));
  const height = isHeightRequired(model)
    ? (await resolveSize(inputs, warn))[is2D ? 1 : 2]
    : undefined;
  const { seed, order, coherence, refine } = output;
  return world(model, { seed, order, coherence, refine, height, pins, constraints, ...options });
}
