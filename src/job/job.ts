import { formatDiagnostic, type Warn } from '../core/diagnostic.ts';
import type { Files } from '../formats/file-system.ts';
import type { Grid } from '../grid/grid.ts';
import type { Point } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { Violation } from '../verify/verify.ts';
import type { World, WorldOptions } from '../world/world.ts';
import { createWorld } from './create-world.ts';
import { deduplicateWarnings } from './deduplicate-warnings.ts';
import { flattenCells } from './encode-output.ts';
import type { LoadedInputs } from './inputs.ts';
import { loadInputs } from './load-inputs.ts';
import { type Plan, resolvePlan } from './resolve-plan.ts';
import { type Result, type RunOptions, runPlan } from './run-plan.ts';

/*
 * The public facade over the pipeline `loadInputs`, `resolvePlan`, `runPlan`. It holds no logic,
 * and no other module in this directory imports it.
 */

/**
 * A recipe with its inputs read and its model built.
 *
 * @example
 * const job = await Job.load({ version: 1, inputs: ['cave.png'] }, memoryFiles({ 'cave.png': bytes }));
 */
export class Job {
  /** The result of the pipeline's first stage. */
  readonly inputs: LoadedInputs;
  /** Passes a diagnostic to the `warn` of `Job.load`, unless it has been reported already. */
  readonly warn: Warn;

  private constructor(inputs: LoadedInputs, warn: Warn) {
    this.inputs = inputs;
    this.warn = warn;
  }

  /** @param warn Receives each inferred default and each warning, once, now or in a later stage. */
  static async load(recipe: Recipe, files: Files, warn?: (message: string) => void): Promise<Job> {
    const warnOnce = deduplicateWarnings((diagnostic) => warn?.(formatDiagnostic(diagnostic)));
    return new Job(await loadInputs(recipe, files, warnOnce), warnOnce);
  }

  get model(): Model<unknown> {
    return this.inputs.model;
  }

  /** Converts a grid of the model's values to the input's own. Cells outside a mask become blank. */
  flatten(cells: Grid<unknown>): Grid<unknown> {
    return flattenCells(this.inputs, cells);
  }

  /**
   * The violations in the output file at `path`. Its size is checked only if the recipe has one.
   *
   * @param from The file's minimum corner, if it is a region of a world.
   */
  async verify(path: string, from?: Point): Promise<Violation[]> {
    const { verifyOutput } = await import('./verify-output.ts');
    return (await verifyOutput(this.inputs, path, this.warn, from)).violations;
  }
}

/**
 * Generates and encodes each variation of a job.
 *
 * @example
 * for await (const { state, files } of run(job)) console.log(state, files[0]?.path);
 */
export async function* run({ inputs, warn }: Job, options?: RunOptions): AsyncGenerator<Result> {
  yield* runPlan(await resolvePlan(inputs, warn), warn, options);
}

/**
 * The options with which `new Solver(job.model, options)` solves a job.
 *
 * @param isRendered Applies the size limit to the rendered output, in pixels or voxels.
 */
export async function solverOptionsOf(
  { inputs, warn }: Job,
  isRendered = false,
): Promise<Plan['solverOptions']> {
  return (await resolvePlan(inputs, warn, { isRendered })).solverOptions;
}

/**
 * The endless world of a job, with its seed, pins and support. A side view or a 3D world has the
 * height of the job's output. `job.flatten` converts its regions to the input's own values.
 */
export function worldOf(
  { inputs, warn }: Job,
  options?: WorldOptions<unknown>,
): Promise<World<unknown>> {
  return createWorld(inputs, warn, options);
}
