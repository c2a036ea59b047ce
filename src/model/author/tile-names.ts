import { findClosestMatch } from '../../core/closest-match.ts';
import { InputError } from '../../core/errors.ts';

/** One tile name, or a list of them. */
export type TileNames = string | readonly string[];

/** The error for a reference to a tile that is not declared. */
export function createUnknownTileError(name: string, declaredNames: Iterable<string>): InputError {
  const closestName = findClosestMatch(name, declaredNames);
  const remedy = closestName ? `Did you mean "${closestName}"?` : 'Add it to "tiles".';
  return new InputError(`There is no tile "${name}". ${remedy}`, { code: 'unknown-tile' });
}
