import { listSourceValues } from '../formats/source.ts';
import { formatVariantName } from '../formats/tile-set/variant-source.ts';
import { Grid } from '../grid/grid.ts';
import { getVolume } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { isVariant } from '../model/variant.ts';
import type { Art } from '../render/art.ts';
import { isColor, TRANSPARENT } from '../render/color.ts';
import { createFalseColorMap } from '../render/false-color.ts';

/** How to display values. Colors, characters, numbers, blocks and variants need neither member. */
export interface Looks<T> {
  /** The display name of a value. */
  nameOf?(value: T): string;
  /** An image or volume of colors, of the same size for all values. */
  draw?(value: T): Art;
}

/** A short name for each tile: the name of its value, the rows of a text pattern, or its id. */
export function listTileNames<T>(
  model: Model<T>,
  { nameOf: getName = getDefaultName }: Looks<T>,
): string[] {
  const isText = model.palette.values.every(
    (value) => typeof value === 'string' && value.length === 1,
  );
  return model.weights.map((_, tile) => {
    const value = model.valueAt(tile);
    if (model.data.windows) return `pattern ${tile} around ${getName(value)}`;
    if (getVolume(model.window) === 1) {
      return value instanceof Grid ? `tile ${tile}` : getName(value);
    }
    if (!isText || model.window[2] > 1) return `pattern ${tile}`;
    const rows = model.tile(tile).rows();
    return rows.map((row) => row.join('')).join('/');
  });
}

/** The art of each value of a model, in palette order. */
export function renderValues<T>({ palette: { values } }: Model<T>, { draw }: Looks<T>): Art[] {
  if (draw) return values.map((value) => draw(value));
  const artSize = values.flatMap((value) => (isVariant(value) && value.art) || [])[0]?.size;
  const sourceValues = listSourceValues(values);
  const getColor = sourceValues.every(isColor) ? String : createFalseColorMap(sourceValues);
  return values.map((value) => {
    if (artSize && isVariant(value)) {
      return (value.art as Art) ?? Grid.from(artSize, () => TRANSPARENT);
    }
    return (value instanceof Grid ? value : new Grid(1, [value])).map(getColor);
  });
}

function getDefaultName(value: unknown): string {
  if (isVariant(value)) return formatVariantName(value);
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
