import type { PlanePoint } from './cell-shape.ts';
import { Grid } from './grid.ts';

/**
 * A hexagon in an image, in pixels. It has two sides parallel to `axis`, and a corner at each end of
 * that axis. It need not be regular.
 */
export interface Hexagon {
  readonly axis: 'x' | 'y';
  /** The bounding box. */
  readonly from: PlanePoint;
  readonly size: PlanePoint;
  /** The length of the two sides that are parallel to `axis`. */
  readonly sideLength: number;
}

/** The bounds on `sideLength`, as a fraction of the length along `axis`. A regular one has 0.5. */
const [MIN_SIDE_RATIO, MAX_SIDE_RATIO] = [0.2, 0.8];
/** A smaller silhouette has too few pixels to have a shape. */
const MIN_LENGTH = 6;
/** Rasterization moves an outline by up to this many pixels, plus this fraction of the size. */
const [OUTLINE_TOLERANCE, RELATIVE_TOLERANCE] = [0.6, 0.012];
/** The fraction of a silhouette's area that may lie farther than that from the hexagon. */
const MAX_MISMATCH_FRACTION = 0.004;

/** Whether `value` is anything but a color with an alpha below one half. */
export function isOpaque(value: unknown): boolean {
  // The common cases, an opaque and a transparent color, need no regular expression.
  if (value === '#00000000') return false;
  return (
    typeof value !== 'string' ||
    value.length === 7 ||
    !/^#(?:.{6}[0-7].|.{12}[0-7]...)$/.test(value)
  );
}

/** For each column of `art`, whether some layer is opaque. */
export function getSilhouette(art: Grid<unknown>): Grid<boolean> {
  return Grid.from([art.width, art.height], (x, y) => {
    for (let z = 0; z < art.depth; z++) if (isOpaque(art.get(x, y, z))) return true;
    return false;
  });
}

/** The bounding box of the true pixels of `silhouette`, and their number. */
export function measureSilhouette({ width, height, values }: Grid<boolean>) {
  let [left, top, right, bottom, area] = [width, height, 0, 0, 0];
  values.forEach((isInside, index) => {
    if (!isInside) return;
    const x = index % width;
    const y = Math.floor(index / width);
    left = Math.min(left, x);
    right = Math.max(right, x + 1);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y + 1);
    area++;
  });
  const from: PlanePoint = [left, top];
  const size: PlanePoint = [right - left, bottom - top];
  return { from, size, area };
}

/** The hexagon with the bounding box and area of `silhouette`, if that is its outline. */
export function findHexagon(silhouette: Grid<boolean>, axis: 'x' | 'y'): Hexagon | undefined {
  const { from, size, area } = measureSilhouette(silhouette);
  if (Math.min(...size) < MIN_LENGTH) return undefined;
  const [length, breadth] = axis === 'x' ? size : size.toReversed();
  const sideLength = (2 * area) / breadth - length;
  if (sideLength < MIN_SIDE_RATIO * length || sideLength > MAX_SIDE_RATIO * length) {
    return undefined;
  }
  const hexagon = { axis, from, size, sideLength };
  const tolerance = OUTLINE_TOLERANCE + RELATIVE_TOLERANCE * length;
  let [farCount, hexagonErrorCount, ellipseErrorCount] = [0, 0, 0];
  silhouette.values.forEach((isInside, index) => {
    const x = index % silhouette.width;
    const y = Math.floor(index / silhouette.width);
    const depth = getDepth(hexagon, x, y);
    const u = (2 * (x + 0.5 - from[0])) / size[0] - 1;
    const v = (2 * (y + 0.5 - from[1])) / size[1] - 1;
    if (isInside ? depth < -tolerance : depth > tolerance) farCount++;
    if (isInside !== depth >= 0) hexagonErrorCount++;
    if (isInside !== u * u + v * v <= 1) ellipseErrorCount++;
  });
  // A small disc is within the tolerance of a hexagon too.
  const isHexagon =
    farCount <= MAX_MISMATCH_FRACTION * area && hexagonErrorCount < ellipseErrorCount;
  return isHexagon ? hexagon : undefined;
}

/** The regular hexagon, stretched to fill an image of `size`. */
export function inscribeHexagon(size: PlanePoint, axis: 'x' | 'y'): Hexagon {
  return { axis, from: [0, 0], size, sideLength: size[axis === 'x' ? 0 : 1] / 2 };
}

/** How far the center of a pixel is inside `hexagon`. It is negative outside. */
export function getDepth({ axis, from, size, sideLength }: Hexagon, x: number, y: number): number {
  const offsetX = Math.abs(x + 0.5 - from[0] - size[0] / 2);
  const offsetY = Math.abs(y + 0.5 - from[1] - size[1] / 2);
  const index = axis === 'x' ? 0 : 1;
  const along = index === 0 ? offsetX : offsetY;
  const across = index === 0 ? offsetY : offsetX;
  const run = size[1 - index] / 2;
  const rise = (size[index] - sideLength) / 2;
  const slantedDepth =
    ((size[index] / 2 - along) * run - across * rise) / Math.sqrt(run * run + rise * rise);
  return Math.min(run - across, slantedDepth);
}

/** The corners of `hexagon`, in the order of `listCorners`. */
export function listHexagonCorners({ axis, from, size, sideLength }: Hexagon): PlanePoint[] {
  const [x, y, side] = [size[0] / 2, size[1] / 2, sideLength / 2];
  // Counterclockwise from the first corner above the east axis. The others are opposite these.
  const offsets = axis === 'y' ? [x, -side, 0, -y, -x, -side] : [side, -y, -side, -y, -x, 0];
  return [1, -1].flatMap((sign) =>
    [0, 2, 4].map(
      (index): PlanePoint => [
        from[0] + x + sign * offsets[index],
        from[1] + y + sign * offsets[index + 1],
      ],
    ),
  );
}
