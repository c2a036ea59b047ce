import { InputError } from '../core/errors.ts';
import { formatPoint } from '../grid/vector.ts';
import type { Direction, Neighborhood } from '../topology/neighborhood.ts';

/** The index of `direction` in `neighborhood`. Throws if the neighborhood does not have it. */
export function getDirectionIndex(neighborhood: Neighborhood, direction: Direction): number {
  const index = neighborhood.indexOf(direction);
  if (index >= 0) return index;
  const name = typeof direction === 'string' ? direction : formatPoint(direction);
  throw new InputError(`The direction ${name} is not in the model's neighborhood.`, {
    code: 'invalid-rule',
  });
}

/**
 * Throws unless each of `tiles` is a valid tile id.
 *
 * @param source A noun phrase for the input that contains the ids.
 */
export function checkTileIds(tiles: readonly number[], tileCount: number, source?: string): void {
  const index = tiles.findIndex((tile) => !Number.isInteger(tile) || tile < 0 || tile >= tileCount);
  if (index < 0) return;
  throw new InputError(
    `A tile id${source ? ` in ${source}` : ''} must be an integer from 0 to ${tileCount - 1}; ` +
      `received ${tiles[index]}.`,
    { code: 'unknown-tile' },
  );
}

/** The error for a negative or non-finite `weight`. `owner` names the tile or pattern. */
export function createWeightError(owner: string, weight: number): InputError {
  return new InputError(
    `The weight of ${owner} must be a finite non-negative number; received ${weight}.`,
    { code: 'invalid-weight' },
  );
}
