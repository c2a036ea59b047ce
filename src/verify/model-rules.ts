import { Palette } from '../grid/palette.ts';
import { ORIGIN } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { ReferenceRules, WindowClipper } from './reference-rules.ts';

/** Derives the reference rules from a model's tiles, adjacency lists and borders. */
export function deriveModelRules(model: Model<unknown>, clipWindow: WindowClipper): ReferenceRules {
  const windowSize = clipWindow(model.window);
  const palette = new Palette<unknown>(model.palette.values);
  const { only = {}, confined = [] } = model.data.borders ?? {};
  // A pattern that is confined to no side contains an excluded pair.
  const excludedTiles = new Set(confined.flatMap((rule) => (rule.to.length > 0 ? [] : rule.tiles)));
  const tiles = model.weights.keys().filter((tile) => !excludedTiles.has(tile));
  // Several tiles share a key if they have equal values, or if the window is clipped.
  const tilesByKey = Map.groupBy(tiles, (tile) =>
    model
      .tile(tile)
      .crop(ORIGIN, windowSize)
      .values.map((value) => palette.add(value))
      .join(),
  );
  const hasTile = (key: string, predicate: (tile: number) => boolean) =>
    tilesByKey.get(key)?.some(predicate) ?? false;
  return {
    windowSize,
    palette,
    neighborhood: model.neighborhood,
    keys: [...tilesByKey.keys()],
    centeredWindows: model.data.windows,
    hasWindow: (key) => tilesByKey.has(key),
    isAllowedOnSides: (key, sides) =>
      hasTile(
        key,
        (tile) =>
          sides.every((side) => only[side]?.includes(tile) ?? true) &&
          confined.every(
            (rule) => rule.to.some((side) => sides.includes(side)) || !rule.tiles.includes(tile),
          ),
      ),
    isPairAllowed: (key, direction, neighborKey) =>
      model.isOverlapping ||
      hasTile(key, (tile) =>
        hasTile(neighborKey, (neighbor) => model.allowed[direction][tile].includes(neighbor)),
      ),
  };
}
