import { Palette } from '../grid/palette.ts';
import type { Solver } from '../solver/solver.ts';
import type { LoadedInputs } from './inputs.ts';

/**
 * If a solved output is entirely empty and the recipe has no pins, pins its center to any non-empty
 * value.
 *
 * @param cells The solver's result.
 * @returns Whether a pin was accepted, in which case the solver must run again.
 */
export function pinNonEmptyCenter(
  { source, output, model }: Pick<LoadedInputs, 'source' | 'output' | 'model'>,
  solver: Solver<unknown>,
  cells = solver.result(),
): boolean {
  if (source.empty === undefined || output.pins?.length) return false;
  const emptyPalette = new Palette<unknown>([source.empty]);
  const isNonEmpty = (value: unknown) => emptyPalette.indexOf(value) < 0;
  if (cells.values.some((value) => value !== undefined && isNonEmpty(value))) return false;
  const anyOf = model.palette.values.filter(isNonEmpty);
  return solver.pin({ at: [solver.size[0] >> 1, solver.size[1] >> 1], anyOf }).accepted;
}
