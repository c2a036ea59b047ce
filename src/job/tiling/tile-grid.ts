import type { Grid } from '../../grid/grid.ts';
import { modulo } from '../../grid/vector.ts';
import { BlockHasher } from './block-hasher.ts';
import { measureRepeatDistances } from './repeat-distances.ts';
import { canBeScreenshot } from './screenshot-size.ts';
import { isAlignedToTiles, listTileCandidates, type Pair } from './tile-candidates.ts';
import { findPixelPhase, listUpscalingFactors } from './upscaling.ts';

/** How screenshots divide into tiles. */
export interface TileGrid {
  readonly tile: Pair;
  /** For each image, the position of its first whole tile. */
  readonly offsets: readonly Pair[];
}

/** The best offsets for a tile size. */
interface GridFit extends Pick<TileGrid, 'offsets'> {
  /** The number of distinct tiles divided by the number of cells. */
  readonly distinctFraction: number;
}

/** A shorter period is a texture, which a window can learn. */
const MIN_TILE_SIDE = 6;
/** The same limit, in pixels before upscaling. */
const MIN_NATIVE_TILE_SIDE = 4;
const MIN_TILES_PER_SIDE = 5;
/** An image that is a whole number of tiles starts at 0, unless that multiplies its tiles by more. */
const MAX_UNCROPPED_TILE_RATIO = 1.1;

/** The tile size and offsets of `images`, if they are screenshots of tile maps. Takes linear time. */
export function detectTileGrid(images: readonly Grid<unknown>[]): TileGrid | undefined {
  for (const factor of listUpscalingFactors(images)) {
    const grid = detectAtScale(images, factor);
    if (grid) return grid;
  }
  return undefined;
}

/** The offsets of tiles of a known size, if `images` consist of such tiles. */
export function detectTileOffsets(
  images: readonly Grid<unknown>[],
  tile: Pair,
): readonly Pair[] | undefined {
  const hashers = images.map((image) => new BlockHasher(image));
  if (!fitsEveryImage(hashers, tile)) return undefined;
  const isAligned = isAlignedToTiles(measureRepeatDistances(hashers), tile);
  return isAligned ? fitGrid(hashers, tile).offsets : undefined;
}

function detectAtScale(images: readonly Grid<unknown>[], factor: number): TileGrid | undefined {
  if (!images.every((image) => canBeScreenshot(image, factor))) return undefined;
  const minSide = Math.max(MIN_NATIVE_TILE_SIDE, MIN_TILE_SIDE / factor);
  const hashers = images.map((image) => new BlockHasher(image, factor));
  for (const { tile, maxDistinctFraction } of listTileCandidates(measureRepeatDistances(hashers))) {
    if (Math.min(...tile) < minSide || !fitsEveryImage(hashers, tile)) continue;
    const { offsets, distinctFraction } = fitGrid(hashers, tile);
    if (distinctFraction > maxDistinctFraction) continue;
    return {
      tile: [tile[0] * factor, tile[1] * factor],
      offsets: offsets.map((offset, index) => upscaleOffset(images[index], offset, tile, factor)),
    };
  }
  return undefined;
}

function fitsEveryImage(images: readonly BlockHasher[], tile: Pair): boolean {
  return images.every(
    ({ width, height }) => Math.min(width / tile[0], height / tile[1]) >= MIN_TILES_PER_SIDE,
  );
}

function fitGrid(images: readonly BlockHasher[], tile: Pair): GridFit {
  const fits = images.map((image) => findBestOffset(image, tile));
  return {
    offsets: fits.map(({ offset }) => offset),
    distinctFraction: Math.min(...fits.map(({ distinctFraction }) => distinctFraction)),
  };
}

/** The offset that gives the fewest distinct tiles, by coordinate descent. */
function findBestOffset(image: BlockHasher, [tileWidth, tileHeight]: Pair) {
  const { width, height } = image;
  const hashTile = image.createHash(tileWidth, tileHeight);
  const measureOffset = (offset: Pair) => {
    const hashes = new Set<number>();
    let cellCount = 0;
    for (let y = offset[1]; y + tileHeight <= height; y += tileHeight) {
      for (let x = offset[0]; x + tileWidth <= width; x += tileWidth, cellCount++) {
        hashes.add(hashTile(x, y) >> 1);
      }
    }
    return { offset, distinctFraction: hashes.size / cellCount };
  };
  const origin = measureOffset([0, 0]);
  let best = origin;
  const tryOffset = (offset: Pair) => {
    const fit = measureOffset(offset);
    if (fit.distinctFraction < best.distinctFraction) best = fit;
  };
  for (let previous: typeof best | undefined; previous !== best;) {
    previous = best;
    for (let x = 0; x < tileWidth; x++) tryOffset([x, best.offset[1]]);
    for (let y = 0; y < tileHeight; y++) tryOffset([best.offset[0], y]);
  }
  const isWhole = width % tileWidth === 0 && height % tileHeight === 0;
  const isOriginAdequate =
    origin.distinctFraction <= MAX_UNCROPPED_TILE_RATIO * best.distinctFraction;
  return isWhole && isOriginAdequate ? origin : best;
}

/** Converts an offset among every `factor`th pixel of `image` to an offset among all its pixels. */
function upscaleOffset(image: Grid<unknown>, offset: Pair, tile: Pair, factor: number): Pair {
  const [x, y] = findPixelPhase(image, factor).map((phase, axis) =>
    // The sampled pixel lies in an upscaled pixel that starts at or before it.
    modulo(offset[axis] * factor - modulo(-phase, factor), tile[axis] * factor),
  );
  return [x, y];
}
