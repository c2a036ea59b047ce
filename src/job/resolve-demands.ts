import type { ResolveContext } from '../constraints/definition.ts';
import { type Demand, resolveEntry } from '../constraints/registry.ts';
import type { Warn } from '../core/diagnostic.ts';
import { getTextLabel } from '../formats/source.ts';
import type { Vector } from '../grid/vector.ts';
import type { LoadedInputs } from './inputs.ts';
import { createPositionSampler, readMask } from './mask.ts';
import { resolvePins, resolveValues } from './resolve-values.ts';

/** Resolves the names and files in the recipe's `output.constraints`, for an output of `size`. */
export async function resolveDemands(
  inputs: LoadedInputs,
  size: Vector,
  warn: Warn,
): Promise<Demand<unknown>[]> {
  const { source, model, output, files } = inputs;
  const context: ResolveContext<unknown> = {
    model,
    warn,
    pins: resolvePins(inputs),
    transformValue: source.transformValue,
    resolveValues: (names) => resolveValues(inputs, names),
    getLabel: (value) => getTextLabel(source, value),
    readRegion: async (path) =>
      createPositionSampler(await readMask(files.open(path), warn), size, inputs.topology),
  };
  return Promise.all((output.constraints ?? []).map((entry) => resolveEntry(entry, context)));
}
