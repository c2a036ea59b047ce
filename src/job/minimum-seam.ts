import { createConstraint } from '../constraints/registry.ts';
import type { Vector } from '../grid/vector.ts';
import type { Constraint } from '../solver/constraint.ts';
import { Solver, type SolverOptions } from '../solver/solver.ts';
import { getFixedRegion, listSeamWidths } from './fixed-region.ts';
import type { LoadedInputs } from './inputs.ts';

export interface SeamSolution {
  readonly seam: number;
  /** `options.constraints`, with the fixed region reduced by `seam`. */
  readonly constraints: Constraint<unknown>[];
  /** The solver that found the solution. */
  readonly solver: Solver<unknown>;
}

/**
 * Finds the narrowest seam of at least `minSeam` with which `output.extend` can be extended. The
 * edge of a valid output can have no valid continuation, so 0 often fails. This runs one full solve
 * for each width that it tries, up to nine.
 *
 * @returns `undefined` if no width is solved, in which case the failure has another cause.
 */
export function findMinimumSeam(
  inputs: LoadedInputs,
  options: SolverOptions<unknown> & { size: Vector },
  minSeam: number,
): SeamSolution | undefined {
  const { partialOutput, model, output } = inputs;
  if (!partialOutput || !output.extend) return undefined;
  const otherConstraints = options.constraints?.filter(({ name }) => name !== 'keep') ?? [];
  for (const seam of listSeamWidths(partialOutput).filter((width) => width >= minSeam)) {
    const fixedRegion = getFixedRegion(inputs, partialOutput, options.size, seam);
    const constraints = [createConstraint(fixedRegion), ...otherConstraints];
    const solver = new Solver(model, { ...options, constraints });
    const state = solver.run();
    if (state === 'solved') return { seam, constraints, solver };
    // A solve that gives up has spent the whole budget, and a wider seam is likely to do the same.
    if (state !== 'impossible') break;
  }
  return undefined;
}
