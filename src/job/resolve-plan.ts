import type { Demand } from '../constraints/registry.ts';
import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Seed } from '../core/random.ts';
import { getExtension } from '../formats/file.ts';
import { listAnimationExtensions } from '../formats/registry.ts';
import type { Vector } from '../grid/vector.ts';
import { checkReportName, isPlanned } from '../recipe/recipe.ts';
import type { Constraint } from '../solver/constraint.ts';
import type { Solver, SolverOptions } from '../solver/solver.ts';
import { getOutputCodec } from './encode-output.ts';
import { inferMethod, type Method } from './inference/method.ts';
import type { LoadedInputs } from './inputs.ts';
import { resolveRequirements } from './requirements.ts';
import { checkOutputSize, checkRenderedMapSize, resolveSize } from './resolve-size.ts';

/** The result of `resolvePlan`: everything that a solver needs. It can be run repeatedly. */
export interface Plan {
  readonly inputs: LoadedInputs;
  readonly method: Method;
  /** For `new Solver(inputs.model, solverOptions)`. `seed` is that of the first variation. */
  readonly solverOptions: SolverOptions<unknown> & { size: Vector; seed: Seed };
  /** Returns, once, the solver of the first variation, if resolving the plan has already solved it. */
  readonly takeSolvedSolver?: () => Solver<unknown> | undefined;
}

export interface PlanOptions {
  /**
   * Whether the output is rendered to pixels or voxels, which limits its size. By default, the
   * recipe's output files are validated and decide it.
   */
  readonly isRendered?: boolean;
}

/**
 * The second stage of a job: resolves the size, pins, constraints, mask, weights and seam. It
 * solves only for `seam: 'auto'`, in `findMinimumSeam`.
 */
export async function resolvePlan(
  inputs: LoadedInputs,
  warn: Warn,
  options: PlanOptions = {},
): Promise<Plan> {
  const { seed = 1, wrap, order, lookahead, budget, coherence, refine } = inputs.output;
  const { file, seam, extend } = inputs.output;
  const isRendered = options.isRendered ?? (await resolveOutputFiles(inputs)).isRendered;
  const size = await resolveSize(inputs, warn, isRendered);
  if (isRendered) checkRenderedMapSize(inputs, size);
  if (file && options.isRendered === undefined) await checkOutputSize(inputs, file, size, warn);
  const method = await inferMethod(inputs, size, warn);
  const { demands, ...requirements } = await resolveRequirements(inputs, size, warn);
  const constraints = await createConstraints(demands);
  if (inputs.sockets && isPlanned(inputs.sockets) && inputs.regionSize !== 1) {
    const { followPlan } = await import('../kit/planning/follow-plan.ts');
    constraints.push(followPlan(inputs.sockets, inputs));
  }
  const solverOptions = {
    size,
    topology: inputs.topology,
    seed,
    wrap,
    order,
    lookahead,
    budget,
    coherence,
    refine,
    constraints,
    ...requirements,
  };
  if (seam !== 'auto') return { inputs, method, solverOptions };

  const { findMinimumSeam } = await import('./minimum-seam.ts');
  const solution = findMinimumSeam(inputs, solverOptions, 0);
  if (!solution) return { inputs, method, solverOptions };
  warn({
    code: 'inferred-seam',
    message: `Its edge is ${solution.seam > 0 ? 'regenerated' : 'kept'}, with \`seam\` ${solution.seam}.`,
    path: extend,
  });
  const solvers = [solution.solver];
  return {
    inputs,
    method,
    solverOptions: { ...solverOptions, constraints: solution.constraints },
    takeSolvedSolver: () => solvers.pop(),
  };
}

/** Validates the names of the recipe's output files, and reports whether any is a rendering. */
async function resolveOutputFiles(inputs: LoadedInputs): Promise<{ isRendered: boolean }> {
  const { file, animate, report } = inputs.output;
  const extensions = listAnimationExtensions();
  if (animate && (!extensions.includes(getExtension(animate)) || animate === file)) {
    throw new InputError(
      `\`animate\` must end in ${extensions.join(' or ')} and differ from the name of the output.`,
      { code: 'invalid-option', path: animate },
    );
  }
  checkReportName(report);
  const codec = file === undefined ? undefined : await getOutputCodec(inputs, file);
  return { isRendered: codec?.isArt || animate !== undefined };
}

/** Loads the propagators only if the job has a constraint, to keep start-up short. */
async function createConstraints(
  demands: readonly Demand<unknown>[],
): Promise<Constraint<unknown>[]> {
  if (demands.length === 0) return [];
  const { createConstraint } = await import('../constraints/registry.ts');
  return demands.map((demand) => createConstraint(demand));
}
