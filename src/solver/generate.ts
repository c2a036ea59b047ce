import { type Diagnostic, formatDiagnostic } from '../core/diagnostic.ts';
import type { Grid } from '../grid/grid.ts';
import type { Model } from '../model/model.ts';
import type { State } from '../search/search.ts';
import type { Statistics } from '../search/statistics.ts';
import { Solver, type SolverOptions } from './solver.ts';

/** The result of `generate`. The state is `running` only if `signal` was aborted. */
export type Outcome<T> =
  | { state: 'solved'; grid: Grid<T>; stats: Statistics; diagnostic?: undefined }
  | {
      state: Exclude<State, 'solved'>;
      grid?: undefined;
      stats: Statistics;
      /** `diagnostic` as text, in the library's terms. */
      reason: string;
      /** Why there is no output. Its code is `impossible`, `gave-up` or `aborted`. */
      diagnostic: Diagnostic;
      /** The positions that were assigned when the search ended. */
      partial: Grid<T | undefined>;
    };

/**
 * Generates an output of `options.size`, or on `options.topology`.
 *
 * @example
 * const outcome = generate(model, { size: [96, 64], seed: 7 });
 * console.log(outcome.state === 'solved' ? outcome.grid.rows() : outcome.reason);
 */
export function generate<T>(model: Model<T>, options: SolverOptions<T>): Outcome<T> {
  const solver = new Solver(model, options);
  const state = solver.run();
  const { stats } = solver;
  if (state === 'solved') return { state, grid: solver.result(), stats };
  const { diagnostic = { code: 'aborted', message: 'The search was aborted by `signal`.' } } =
    solver;
  const reason = formatDiagnostic(diagnostic);
  return { state, stats, reason, diagnostic, partial: solver.partial() };
}
