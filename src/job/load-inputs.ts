import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Files } from '../formats/file-system.ts';
import { requiresTopology } from '../graph/requires-topology.ts';
import type { OutputRecipe, Recipe } from '../recipe/recipe.ts';
import type { LoadedInputs, LoadedModel } from './inputs.ts';
import { loadModel } from './load-model.ts';
import { readMask } from './mask.ts';
import { readPartialOutput } from './partial-output.ts';

/**
 * The first stage of a job: reads a recipe's files and builds its model. Its only solves are the
 * small probes of `inference/probe.ts`.
 *
 * @param warn Receives warnings and inferred defaults. Stages can repeat a warning, so pass every
 * stage the same result of `deduplicateWarnings`.
 * @example
 * const inputs = await loadInputs(recipe, files, warn);
 * const plan = await resolvePlan(inputs, warn);
 * for await (const result of runPlan(plan, warn)) console.log(result.state);
 */
export async function loadInputs(
  givenRecipe: Recipe,
  files: Files,
  warn: Warn,
): Promise<LoadedInputs> {
  const fill = givenRecipe.output?.fill;
  const recipe = fill
    ? await (await import('./stored-topology.ts')).adoptStoredTopology(
        givenRecipe,
        files.open(fill),
      )
    : givenRecipe;
  const { output = {} } = recipe;
  checkPartialOutputOptions(output);
  let loadedModel = await loadModel(recipe, files, warn);
  checkSampleOptions(output, loadedModel);
  const mask = output.mask ? await readMask(files.open(output.mask), warn) : undefined;
  if (output.topology || requiresTopology(loadedModel.model.neighborhood)) {
    const { applyTopology } = await import('./resolve-topology.ts');
    loadedModel = await applyTopology(
      loadedModel,
      output,
      files,
      warn,
      mask && [mask.width, mask.height],
    );
  }
  const partialPath = output.fill || output.extend;
  const partialOutput = partialPath
    ? await readPartialOutput(files.open(partialPath), loadedModel, recipe, warn)
    : undefined;
  return { ...loadedModel, output, files, partialOutput, mask };
}

/**
 * `loadInputs` for a region of a world. Inference does not see `output.size`, so that regions of
 * every size are read from the same world.
 */
export async function loadWorldInputs(
  recipe: Recipe,
  files: Files,
  warn: Warn,
): Promise<LoadedInputs> {
  const { output = {} } = recipe;
  const { size: _, ...unsizedOutput } = output;
  return { ...(await loadInputs({ ...recipe, output: unsizedOutput }, files, warn)), output };
}

/** Rejects the options that copy from samples if the model has none. */
function checkSampleOptions(output: OutputRecipe, { model }: LoadedModel): void {
  const option = (['coherence', 'refine'] as const).find((key) => output[key]);
  if (!option || model.samples.length > 0) return;
  throw new InputError(`\`${option}\` requires a model that is learned from samples.`, {
    code: 'inapplicable-option',
    suggestion: { option, value: null },
  });
}

function checkPartialOutputOptions(output: OutputRecipe): void {
  const { fill, extend, seam } = output;
  if (fill && extend) {
    throw new InputError('`fill` and `extend` are mutually exclusive; received both.', {
      code: 'conflicting-options',
    });
  }
  const dependentOption = (['gap', 'at', 'seam'] as const).find((key) => output[key] !== undefined);
  if (dependentOption && !fill && !extend) {
    throw new InputError(`\`${dependentOption}\` requires a file in \`fill\` or \`extend\`.`, {
      code: 'missing-option',
    });
  }
  if (seam === 'auto' && !extend) {
    throw new InputError('`seam` auto requires `extend`; received `fill`.', {
      code: 'missing-option',
    });
  }
}
