import type { PlanePoint } from '../grid/cell-shape.ts';
import { Grid } from '../grid/grid.ts';
import {
  findHexagon,
  getDepth,
  getSilhouette,
  type Hexagon,
  inscribeHexagon,
  isOpaque,
  measureSilhouette,
} from '../grid/hexagon-outline.ts';
import { resampleNearest } from '../grid/resample.ts';
import { getVolume, modulo, parseSize, type Vector } from '../grid/vector.ts';
import type { Stagger } from '../topology/neighborhood.ts';
import type { Art } from './art.ts';
import { channelsOf, colorOf, TRANSPARENT } from './color.ts';

/** The hexagon that is drawn for a single color, with a corner at the top, and a prism's height. */
const SWATCH_SIZE: Vector = [14, 16, 8];
/** A silhouette with less than this fraction of the largest area is a decal, and not a whole cell. */
const MIN_CELL_AREA_FRACTION = 0.5;
/** How many pixels closer than their size suggests cells may be, to close the gaps between them. */
const MAX_EXTRA_OVERLAP = 3;

/** The part of a set of tile images that covers a cell. The rest is padding, or overhangs the cell. */
export interface Footprint {
  readonly hexagon: Hexagon;
  readonly mask: Grid<boolean>;
}

/** The footprint that `tiles`, which have one size, share. `undefined` if it is not a hexagon. */
export function findFootprint(tiles: readonly Art[], axis: 'x' | 'y'): Footprint | undefined {
  const silhouettes = tiles
    .filter((tile) => !isRectangular(tile))
    .map((tile) => getSilhouette(tile))
    .map((mask) => ({ mask, area: measureSilhouette(mask).area }))
    .sort((a, b) => a.area - b.area);
  const minArea = MIN_CELL_AREA_FRACTION * (silhouettes.at(-1)?.area ?? 0);
  const masks = silhouettes.filter(({ area }) => area >= minArea).map(({ mask }) => mask);
  if (masks.length === 0) return undefined;
  const intersection = masks[0].map((_, index) => masks.every(({ values }) => values[index]));
  for (const mask of [intersection, ...masks]) {
    const hexagon = findHexagon(mask, axis);
    if (hexagon) return { hexagon, mask };
  }
  return undefined;
}

/** `findFootprint`, or else the hexagon inscribed in the tiles. */
export function getFootprint(tiles: readonly Art[], axis: 'x' | 'y'): Footprint {
  const [{ width, height }] = tiles;
  const hexagon = inscribeHexagon([width, height], axis);
  // The slack keeps a pixel whose center is on the outline in both cells, and not in neither.
  const getMask = () => Grid.from([width, height], (x, y) => getDepth(hexagon, x, y) > -1e-9);
  return findFootprint(tiles, axis) ?? { hexagon, mask: getMask() };
}

/** Whether `tile` is opaque in the four corners of a layer, so that it has no outline of its own. */
function isRectangular(tile: Art): boolean {
  const { width, height, depth } = tile;
  return Array.from({ length: depth }).some((_, z) =>
    [0, width - 1].every((x) => [0, height - 1].every((y) => isOpaque(tile.get(x, y, z)))),
  );
}

/** Arranges the art of hexagonal cells, or of prisms, in an image or a volume. */
export class HexagonLayout {
  readonly stagger: Stagger;
  readonly footprint: Footprint;
  /** The size of each sprite. */
  readonly spriteSize: Vector;
  /** Along x and y, the distance between consecutive columns and rows, in pixels. */
  readonly spacing: PlanePoint;

  /** @param tiles Of one size. If each is a single color, it is drawn as a small hexagon. */
  constructor(tiles: readonly Art[], stagger: Stagger, is2D: boolean) {
    const [width, height, depth] = SWATCH_SIZE;
    const isSwatch = getVolume(tiles[0].size) === 1;
    const [swatchWidth, swatchHeight] = stagger.axis === 'y' ? [width, height] : [height, width];
    this.stagger = stagger;
    this.spriteSize = isSwatch ? [swatchWidth, swatchHeight, is2D ? 1 : depth] : tiles[0].size;
    const sprites = isSwatch ? [resampleNearest(tiles[0], this.spriteSize)] : tiles;
    this.footprint = getFootprint(sprites, stagger.axis);
    this.spacing = findSpacing(this.footprint);
  }

  /** `tile` as it is drawn. One that has no outline of its own is clipped to the footprint. */
  createSprite(tile: Art): Art {
    const sprite = resampleNearest(tile, this.spriteSize);
    if (!isRectangular(sprite)) return sprite;
    const { values: mask } = this.footprint.mask;
    return sprite.map((color, index) => (mask[index % mask.length] ? color : TRANSPARENT));
  }

  /** The size of the image or volume of `size` cells. */
  getRenderedSize(size: Vector): Vector {
    const [width, height] = [0, 1].map((axis) => {
      const isShifted = this.stagger.axis === 'yx'[axis] && size[1 - axis] > 1;
      return this.spriteSize[axis] + (size[axis] - (isShifted ? 0.5 : 1)) * this.spacing[axis];
    });
    return [width, height, size[2] * this.spriteSize[2]];
  }

  /** Draws the results of `createSprite` from north to south, so that a tall one covers those behind. */
  draw(sprites: Grid<Art>): Art {
    const { stagger, spacing } = this;
    const image = Grid.from(parseSize(this.getRenderedSize(sprites.size)), () => TRANSPARENT);
    const lineAxis = stagger.axis === 'x' ? 0 : 1;
    const phase = stagger.shifted === 'odd' ? 0 : 1;
    // A single line has nothing to be shifted against.
    const getShift = (line: number) => (sprites.size[lineAxis] > 1 ? ((line + phase) & 1) / 2 : 0);
    const columns = Array.from({ length: sprites.width }, (_, x) => x);
    if (lineAxis === 0) columns.sort((a, b) => getShift(a) - getShift(b));
    const painter = new SpritePainter(image);
    for (let z = 0; z < sprites.depth; z++) {
      for (let y = 0; y < sprites.height; y++) {
        for (const x of columns) {
          const left = (x + (lineAxis === 1 ? getShift(y) : 0)) * spacing[0];
          const top = (y + (lineAxis === 0 ? getShift(x) : 0)) * spacing[1];
          const start = left + image.width * (top + image.height * z * this.spriteSize[2]);
          painter.paint(sprites.get(x, y, z), start);
        }
      }
    }
    return image;
  }
}

/**
 * The widest spacing at which copies of the footprint leave no gap. Within a line it is even, so
 * that a shifted line falls on whole pixels.
 */
function findSpacing({ hexagon: { axis, size, sideLength }, mask }: Footprint): PlanePoint {
  const orientAxes = (a: number, b: number): PlanePoint => (axis === 'y' ? [a, b] : [b, a]);
  const [breadth, length] = orientAxes(...size);
  const candidates: PlanePoint[] = [];
  for (let cellOverlap = breadth % 2; cellOverlap <= MAX_EXTRA_OVERLAP; cellOverlap += 2) {
    for (let lineOverlap = 0; lineOverlap <= MAX_EXTRA_OVERLAP; lineOverlap++) {
      const lineStep = Math.ceil((length + sideLength) / 2) - lineOverlap;
      candidates.push([Math.max(2, breadth - cellOverlap), Math.max(1, lineStep)]);
    }
  }
  candidates.sort((a, b) => b[0] * b[1] - a[0] * a[1]);
  const isCovering = ([cellStep, lineStep]: PlanePoint) => {
    const isCovered = new Uint8Array(cellStep * lineStep);
    mask.values.forEach((isInside, index) => {
      if (!isInside) return;
      const [across, along] = orientAxes(index % mask.width, Math.floor(index / mask.width));
      const shift = (Math.floor(along / lineStep) * cellStep) / 2;
      isCovered[modulo(across - shift, cellStep) + cellStep * (along % lineStep)] = 1;
    });
    return !isCovered.includes(0);
  };
  // Rounded corners leave gaps at any spacing.
  return orientAxes(...(candidates.find(isCovering) ?? candidates[0]));
}

/** Composites sprites onto an image, keeping opaque colors exact. */
class SpritePainter {
  readonly #image: Art;
  /** Of each sprite, the visible pixels: their offsets in the image, and their colors. */
  readonly #pixelsBySprite = new Map<Art, { offsets: number[]; colors: string[] }>();
  readonly #blendedColors = new Map<string, string>();

  constructor(image: Art) {
    this.#image = image;
  }

  /** @param start The index in the image of the sprite's first pixel. */
  paint(sprite: Art, start: number): void {
    const { values, width, height } = this.#image;
    const { offsets, colors } = this.#pixelsBySprite.getOrInsertComputed(sprite, () => {
      const all = Grid.from(sprite.size, (x, y, z) => x + width * (y + height * z)).values;
      return {
        offsets: all.filter((_, index) => sprite.values[index] !== TRANSPARENT),
        colors: sprite.values.filter((color) => color !== TRANSPARENT),
      };
    });
    for (let index = 0; index < offsets.length; index++) {
      const color = colors[index];
      const backdrop = values[start + offsets[index]];
      // Only a translucent color has 8 or 16 digits.
      const isTranslucent = color.length % 8 === 1 && backdrop !== TRANSPARENT;
      values[start + offsets[index]] = isTranslucent
        ? this.#blendedColors.getOrInsertComputed(color + backdrop, () => blend(color, backdrop))
        : color;
    }
  }
}

/**
 * The disjoint-over operator. The antialiased outlines of adjacent cells cover different parts of a
 * pixel, so their alphas add, where source-over would leave a translucent seam.
 */
function blend(color: string, backdrop: string): string {
  const [source, target] = [channelsOf(color), channelsOf(backdrop)];
  const targetAlpha = Math.min(target[3], 255 - source[3]);
  const alpha = source[3] + targetAlpha;
  const [red, green, blue] = [0, 1, 2].map((channel) =>
    Math.round((source[channel] * source[3] + target[channel] * targetAlpha) / alpha),
  );
  return colorOf(red, green, blue, alpha);
}
