import { InputError } from '../../core/errors.ts';
import { findHexagonGrid } from '../../topology/cell-neighborhood.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';

/** Throws on hexagons, where reversing the coordinates of a line does not reflect its cells. */
export function checkMirrorAxis(neighborhood: Neighborhood): void {
  if (!findHexagonGrid(neighborhood)) return;
  throw new InputError(
    'The constraint "mirrored" does not apply to hexagons, whose lines are shifted. Remove it.',
    { code: 'inapplicable-option' },
  );
}
