import { parseEnum } from '../../core/errors.ts';
import { SIDES } from '../../grid/side.ts';
import type { Borders } from '../../search/borders.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import type { ModelData } from '../model.ts';

/**
 * The border rules of an authored model, or `undefined` if it declares none.
 *
 * @param tilesBySide The only tiles allowed on each given side.
 * @param groundTiles The only tiles allowed on the bottom side, which are allowed only there.
 * @param joints The model's. The upper parts of a ground module follow its bottom parts.
 */
export function createDeclaredBorders(
  neighborhood: Neighborhood,
  tilesBySide: Borders['only'],
  groundTiles: readonly number[] | undefined,
  joints: ModelData<unknown>['joints'] = [],
): Borders | undefined {
  const declaredSides = Object.keys(tilesBySide);
  const validSides = SIDES.slice(0, 2 * neighborhood.dimensions);
  for (const side of declaredSides) parseEnum('Each side in "borders"', side, validSides);
  if (!groundTiles) {
    return declaredSides.length > 0 ? { only: tilesBySide, confined: [] } : undefined;
  }
  const bottom = neighborhood.dimensions === 3 ? 'down' : 'south';
  const downward = joints.filter(({ directions }) =>
    neighborhood.describeDirection(directions[0]).startsWith(bottom),
  );
  const lowestTiles = groundTiles.filter((tile) => !downward.some((it) => it.tiles.includes(tile)));
  const bottomTiles = lowestTiles.filter((tile) => tilesBySide[bottom]?.includes(tile) ?? true);
  return {
    only: { ...tilesBySide, [bottom]: bottomTiles },
    confined: [{ tiles: lowestTiles, to: [bottom] }],
  };
}
