import type { Grid } from '../grid/grid.ts';
import type { Plan } from './resolve-plan.ts';

/** A solved variation. */
export interface SolvedOutput {
  readonly plan: Plan;
  /** The solver's tile ids. */
  readonly tiles: Grid<number>;
  /** The solver's result, which is `undefined` outside the mask. */
  readonly cells: Grid<unknown>;
  readonly path: string | undefined;
}

/** The frequency of each value, or of each tile, in an output and in the model. */
export interface Frequencies {
  readonly obtained: Float64Array;
  readonly expected: Float64Array;
}

/** Why an output is poor. */
export type Defect =
  { readonly code: 'nearly-empty' } | { readonly code: 'low-fidelity'; readonly distance: number };
