import { clamp } from '../../core/clamp.ts';
import type { CellShape, PlanePoint } from '../../grid/cell-shape.ts';
import { getDepth, isOpaque, listHexagonCorners } from '../../grid/hexagon-outline.ts';
import type { Art } from '../../render/art.ts';
import { channelsOf } from '../../render/color.ts';
import type { Footprint } from '../../render/hexagon-layout.ts';

/*
 * The slanted sides of two hexagons share no row of pixels, and each is rasterized in its own way.
 * So a side is reduced to a profile of colors, which is compared with a tolerance for position.
 */

type Color = readonly number[];

/** The red, green and blue of each bin along a side, counterclockwise around its cell. */
export type Profile = readonly Color[];

const MAX_BIN_COUNT = 24;
/** In pixels. A boundary may move by one bin. */
const MIN_BIN_WIDTH = 1.25;
/** The depths at which sides are sampled: in pixels, and at least this fraction of the cell. */
const INSETS = [
  [0.6, 0.008],
  [1.6, 0.025],
  [2.6, 0.05],
  [3.6, 0.07],
] as const;
/** An outline differs from what it encloses by more than this many levels, on most sides. */
const [MIN_OUTLINE_CONTRAST, MIN_OUTLINE_FRACTION] = [6, 0.8];
/** A pixel at least this far outside the footprint overhangs it. */
const MIN_OVERHANG = 1.25;

/** `[tile][direction]` is the profile of that side, sampled just inside any outline. */
export function sampleProfiles(
  tiles: readonly Art[],
  shape: CellShape,
  footprint: Footprint,
): Profile[][] {
  const length = Math.max(...footprint.hexagon.size);
  const candidates = INSETS.map(([pixels, fraction]) => {
    const inset = Math.max(pixels, fraction * length);
    const sides = listSides(shape, footprint).map((side) => listBins(side, footprint, inset));
    return tiles.map((tile) => sides.map((bins) => bins.map((bin) => getMedianColor(tile, bin))));
  });
  const innermost = candidates[INSETS.length - 1];
  const enclosed = innermost.flat();
  const isOutline = (profiles: Profile[][]) => {
    // Signed differences, which texture leaves near 0.
    const outlinedSides = profiles.flat().filter((profile, side) =>
      [0, 1, 2].some((channel) => {
        const differences = profile.map(
          (color, bin) => color[channel] - enclosed[side][bin][channel],
        );
        return Math.abs(getMedian(differences)) > MIN_OUTLINE_CONTRAST;
      }),
    );
    return outlinedSides.length >= MIN_OUTLINE_FRACTION * enclosed.length;
  };
  return candidates.find((profiles) => !isOutline(profiles)) ?? innermost;
}

/** For each direction, whether `tile` extends beyond that side, as a tall tree does. */
export function findOverhangs(tile: Art, shape: CellShape, footprint: Footprint): boolean[] {
  const sides = listSides(shape, footprint);
  const overhangs = sides.map(() => false);
  tile.values.forEach((color, index) => {
    const [x, y] = [index % tile.width, Math.floor(index / tile.width)];
    if (footprint.mask.values[index] || !isOpaque(color)) return;
    if (getDepth(footprint.hexagon, x, y) > -MIN_OVERHANG) return;
    sides.forEach(({ start, tangent: [dx, dy] }, direction) => {
      overhangs[direction] ||= (x + 0.5 - start[0]) * dy < (y + 0.5 - start[1]) * dx;
    });
  });
  return overhangs;
}

/**
 * The largest distance of a bin of either profile from the colors within one bin of it in the other,
 * and from their blends. So a boundary may move by a bin, and may be antialiased. The two end bins
 * are only compared against. A distance above `maxDistance` is infinite.
 */
export function getProfileDistance(first: Profile, second: Profile, maxDistance: number): number {
  const getBinDistance = (color: Color, other: Profile, bin: number) =>
    Math.min(
      getColorDistance(color, other[bin - 1], other[bin]),
      getColorDistance(color, other[bin], other[bin + 1]),
    );
  let distance = 0;
  for (let bin = 1; bin < first.length - 1; bin++) {
    distance = Math.max(
      distance,
      getBinDistance(first[bin], second, bin),
      getBinDistance(second[bin], first, bin),
    );
    if (distance > maxDistance) return Infinity;
  }
  return distance;
}

/** A side of the footprint, counterclockwise. `tangent` is a unit vector. */
interface Segment {
  readonly start: PlanePoint;
  readonly tangent: PlanePoint;
  readonly length: number;
}

function listSides({ angles }: CellShape, { hexagon }: Footprint): Segment[] {
  const corners = listHexagonCorners(hexagon);
  return angles.map((angle) => {
    // Corner i ends the side with the i-th smallest angle.
    const endIndex = angles.filter((other) => other < angle).length;
    const [start, end] = [corners[(endIndex + 5) % 6], corners[endIndex]];
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const length = Math.sqrt(dx * dx + dy * dy);
    return { start, tangent: [dx / length, dy / length], length };
  });
}

/** For each bin of a side, the indices of its pixels at depth `inset`. All sides have as many. */
function listBins(
  { start, tangent: [dx, dy], length }: Segment,
  { hexagon, mask }: Footprint,
  inset: number,
): number[][] {
  const binCount = clamp(Math.floor(hexagon.sideLength / MIN_BIN_WIDTH), 3, MAX_BIN_COUNT);
  // Nearer to a corner than this, the next side is closer than `inset`.
  const margin = Math.min(length / 4, inset / Math.sqrt(3));
  const getPixel = (fraction: number) => {
    const along = margin + fraction * (length - 2 * margin);
    // The footprint's outline is within a pixel or two of the hexagon's.
    for (let depth = inset; ; depth += 0.5) {
      const x = clamp(Math.floor(start[0] + along * dx + depth * dy), 0, mask.width - 1);
      const y = clamp(Math.floor(start[1] + along * dy - depth * dx), 0, mask.height - 1);
      if (mask.get(x, y) || depth > length) return x + mask.width * y;
    }
  };
  return Array.from({ length: binCount }, (_, bin) =>
    [1 / 6, 1 / 2, 5 / 6].map((offset) => getPixel((bin + offset) / binCount)),
  );
}

function getMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function getMedianColor({ values }: Art, indices: readonly number[]): Color {
  const colors = indices.map((index) => channelsOf(values[index]));
  return [0, 1, 2].map((channel) => getMedian(colors.map((color) => color[channel])));
}

/** The largest distance, in any channel, of `color` from the range between `start` and `end`. */
function getColorDistance(color: Color, start: Color, end: Color): number {
  let distance = 0;
  for (let channel = 0; channel < 3; channel++) {
    const min = Math.min(start[channel], end[channel]);
    const max = Math.max(start[channel], end[channel]);
    distance = Math.max(distance, min - color[channel], color[channel] - max);
  }
  return distance;
}
