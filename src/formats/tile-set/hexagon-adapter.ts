import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import type { Grid } from '../../grid/grid.ts';
import type { Model } from '../../model/model.ts';
import type { Art } from '../../render/art.ts';
import { TRANSPARENT } from '../../render/color.ts';
import { HexagonLayout } from '../../render/hexagon-layout.ts';
import type { Stagger } from '../../topology/neighborhood.ts';
import { type Codec, getTextLabel, renderValue, type ValueAdapter } from '../source.ts';
import type { SheetMapFormat } from './sheet-map.ts';

/**
 * `source`, which draws each value of `model` as a block, with its cells drawn as hexagons. Flat
 * art also gets the codecs of a hexagonal Tiled map.
 */
export async function addHexagonRendering<S extends ValueAdapter<unknown>>(
  source: S,
  model: Model<unknown>,
  stagger: Stagger,
  warn: Warn,
): Promise<S> {
  const { palette, neighborhood } = model;
  const tiles: Art[] = [];
  try {
    for (const value of palette.values) tiles.push(await renderValue(source, value, warn));
  } catch (error) {
    // Tiles without art still have table outputs, and `renderGrid` reports the rest.
    if (error instanceof InputError && error.code === 'missing-art') return source;
    throw error;
  }
  const layout = new HexagonLayout(tiles, stagger, neighborhood.dimensions === 2);
  const sprites = tiles.map((tile) => layout.createSprite(tile));
  // The cells outside a mask have a value that is not in the model.
  const blankSprite = sprites[0].map(() => TRANSPARENT);
  const getIds = (grid: Grid<unknown>) => {
    const idsByValue = new Map<unknown, number>();
    return grid.map((value) => idsByValue.getOrInsertComputed(value, (it) => palette.indexOf(it)));
  };
  const labels = palette.values.map((value) => getTextLabel(source, value));
  const createCodec = (format: SheetMapFormat): Codec<unknown> => ({
    async write(grid, target) {
      const { writeHexagonMap } = await import('./hexagon-map.ts');
      return writeHexagonMap(getIds(grid), { layout, sprites, labels }, format, target);
    },
    async read(file) {
      const { readHexagonMap } = await import('./hexagon-map.ts');
      const valuesByLabel = new Map(labels.map((label, id) => [label, palette.values[id]]));
      return readHexagonMap(file, stagger).map((label) =>
        label === undefined ? source.blank : (valuesByLabel.get(label) ?? label),
      );
    },
  });
  const isFlat = neighborhood.dimensions === 2 && layout.spriteSize[2] === 1;
  return {
    ...source,
    renderGrid: (grid) => layout.draw(getIds(grid).map((id) => sprites[id] ?? blankSprite)),
    getRenderedSize: (size) => layout.getRenderedSize(size),
    ...(isFlat && { codecs: { tmx: createCodec('tmx'), tmj: createCodec('tmj') } }),
  };
}
