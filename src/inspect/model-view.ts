import { Grid } from '../grid/grid.ts';
import { resampleNearest } from '../grid/resample.ts';
import { stitch } from '../grid/slice.ts';
import { createVector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { Art } from '../render/art.ts';
import { TRANSPARENT } from '../render/color.ts';
import { isometric } from '../render/isometric.ts';
import { type Looks, listTileNames, renderValues } from './tile-display.ts';

/** The data needed to display a model. */
export interface ModelView {
  readonly names: readonly string[];
  readonly weights: readonly number[];
  /** A sprite sheet: a square sprite for each tile and then for each value, in rows of `columns`. */
  readonly sheet: Art;
  readonly columns: number;
  /** For each tile, the sprite index of the value at offset 0 of its pattern. */
  readonly cellPictures: readonly number[];
  /** The neighbor lists. Tiles that share a list in the model share one entry. */
  readonly lists: readonly (readonly number[])[];
  readonly directions: readonly {
    readonly name: string;
    /** The index of the opposite direction. */
    readonly opposite: number;
    /** For each tile, the index in `lists` of its learned or authored neighbors. */
    readonly observed: readonly number[];
    /** The tiles that were widened to allow every neighbor. */
    readonly widened: readonly number[];
  }[];
}

/** The maximum width and height of a sprite, in pixels. */
const MAX_SPRITE_SIZE = 64;
/** The maximum total area of the sprites, in pixels. */
const MAX_SHEET_AREA = 2 ** 22;

/** Collects the names, weights, sprites and neighbor lists of `model`. */
export function modelView<T>(model: Model<T>, looks: Looks<T> = {}): ModelView {
  const { neighborhood, weights, data } = model;
  const listIndices = new Map<readonly number[], number>();
  const directions = data.observed.map((rows, direction) => ({
    name: neighborhood.describeDirection(direction),
    opposite: neighborhood.opposites[direction],
    observed: rows.map((row) => listIndices.getOrInsert(row, listIndices.size)),
    widened: data.widened?.[direction] ?? [],
  }));
  return {
    names: listTileNames(model, looks),
    weights,
    ...renderSpriteSheet(model, looks),
    lists: [...listIndices.keys()],
    directions,
  };
}

function renderSpriteSheet<T>(model: Model<T>, looks: Looks<T>) {
  const { tileCount, palette, weights } = model;
  const valueArts = renderValues(model, looks);
  const getSpriteArt = (sprite: number): Art | undefined =>
    sprite < tileCount
      ? stitch(model.tile(sprite).map((value) => valueArts[palette.indexOf(value)]))
      : valueArts[sprite - tileCount];
  const spriteCount = tileCount + valueArts.length;
  const [width, height, depth] = createVector(
    (axis) => model.window[axis] * valueArts[0].size[axis],
  );
  const maxSize = Math.min(MAX_SPRITE_SIZE, Math.floor(Math.sqrt(MAX_SHEET_AREA / spriteCount)));
  const spriteSize = depth > 1 ? maxSize : Math.min(maxSize, Math.max(width, height));
  const columns = Math.ceil(Math.sqrt(spriteCount));
  const sprites = Grid.from([columns, Math.ceil(spriteCount / columns)], (x, y) => {
    const art = getSpriteArt(x + y * columns) ?? new Grid(1, [TRANSPARENT]);
    return fitToSquare(art.depth > 1 ? isometric(art, spriteSize) : art, spriteSize);
  });
  const cellPictures = weights.map((_, tile) => tileCount + palette.indexOf(model.valueAt(tile)));
  return { sheet: stitch(sprites), columns, cellPictures };
}

/** Scales `image` uniformly to fit a square of `length` pixels, aligned to the top left. */
function fitToSquare(image: Art, length: number): Art {
  const { width, height } = image;
  // Resampling one row of coordinates serves both axes, and avoids padding `image` to a square.
  const coordinates = Grid.from([Math.max(width, height), 1], (x) => x);
  const sourceCoordinates = resampleNearest(coordinates, [length, 1, 1]).values;
  return Grid.from(length, (x, y) => {
    const [sourceX, sourceY] = [sourceCoordinates[x], sourceCoordinates[y]];
    return sourceX < width && sourceY < height ? image.get(sourceX, sourceY) : TRANSPARENT;
  });
}
