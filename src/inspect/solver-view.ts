import { Grid } from '../grid/grid.ts';
import type { Vector } from '../grid/vector.ts';
import type { State } from '../search/search.ts';
import type { Statistics } from '../search/statistics.ts';
import type { Solver } from '../solver/solver.ts';

/** A snapshot of a solver, as plain data. Each list has one entry per cell, in the order of a `Grid`. */
export interface SolverView {
  readonly state: State;
  readonly reason?: string;
  readonly stats: Statistics;
  /** In cells. On a non-wrapping axis the output is `window - 1` positions longer. */
  readonly size: Vector;
  /** The domain size of each cell. */
  readonly candidates: readonly number[];
  /** In bits, rounded to two decimals. */
  readonly entropy: readonly number[];
  /** -1 where the cell is unassigned or masked. */
  readonly tiles: readonly number[];
  readonly conflict?: Vector;
}

/** Takes a snapshot of the domains, entropy and tiles of `solver`. */
export function solverView<T>(solver: Solver<T>): SolverView {
  const { state, reason, conflict, model } = solver;
  const [assignments, partialOutput] = [solver.tiles(), solver.partial()];
  const { size } = assignments;
  const tiles = Grid.from(size, (x, y, z) =>
    partialOutput.get(x, y, z) === undefined ? -1 : assignments.get(x, y, z),
  );
  const domainSizes = Grid.from(size, (x, y, z) =>
    assignments.get(x, y, z) < 0 ? solver.count([x, y, z]) : 1,
  );
  // Full domains have equal entropy and are the most expensive to measure, so it is cached.
  let fullDomainEntropy: number | undefined;
  const entropy = Grid.from(size, (x, y, z) => {
    const count = domainSizes.get(x, y, z);
    if (count < model.tileCount) return count > 1 ? solver.entropy([x, y, z]) : 0;
    fullDomainEntropy ??= solver.entropy([x, y, z]);
    return fullDomainEntropy;
  });
  return {
    state,
    reason,
    stats: { ...solver.stats },
    size,
    candidates: domainSizes.values,
    entropy: entropy.values.map((bits) => Math.round(100 * bits) / 100),
    tiles: tiles.values,
    conflict,
  };
}
