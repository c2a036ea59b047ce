import { type CellShape, type PlanePoint, SQUARE } from '../grid/cell-shape.ts';
import { type Footprint, listFootprints } from './footprint.ts';
import { getBounds, type MeshModule } from './mesh-module.ts';
import { createRotationWarp, evaluateWarp, warpPrimitive } from './warp.ts';

/** The cell of a kit, in the units of its files. */
export interface KitCell {
  readonly shape: CellShape;
  /** The distance between the centers of adjacent cells. */
  readonly width: number;
}

/** Footprints whose widths differ by less than this fraction are the same. */
const WIDTH_TOLERANCE = 0.02;
/** A bevel, a gap or a lip changes the width of a footprint by at most this fraction. */
const MAX_BEVEL = 0.12;
/** The error of single precision and of quantization, as a fraction of a length. */
const NOISE = 2e-4;
/** The largest side of a module that covers several squares. */
const MAX_SPAN = 8;

const footprintCache = new WeakMap<MeshModule, Footprint[]>();

function getFootprints(module: MeshModule): Footprint[] {
  return footprintCache.getOrInsertComputed(module, listFootprints);
}

function isNear(value: number, reference: number, tolerance = WIDTH_TOLERANCE): boolean {
  return Math.abs(value - reference) <= tolerance * Math.abs(reference);
}

/** Removes the noise of single precision and of quantization from a measured length. */
export function roundLength(length: number): number {
  const short = Number(length.toPrecision(3));
  return isNear(short, length, NOISE) ? short : Number(length.toPrecision(6));
}

/** The median of the largest cluster of `values`. A cluster spans at most `2 * tolerance`. */
export function findMode(values: readonly number[], tolerance: number): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  let largest: number[] = [];
  for (const value of new Set(sorted)) {
    const cluster = sorted.filter((other) => Math.abs(other - value) <= tolerance);
    if (cluster.length > largest.length) largest = cluster;
  }
  return largest[largest.length >> 1];
}

/**
 * The cell that the most modules fill, or `undefined` if none has a regular footprint.
 *
 * @param shape Restricts the search to one shape.
 */
export function detectCell(modules: readonly MeshModule[], shape?: CellShape): KitCell | undefined {
  const votes = modules.flatMap((module) => {
    const cells = getFootprints(module)
      .filter(({ widths }) => isNear(widths[0], widths[1]))
      .map((footprint) => ({ shape: footprint.shape, width: Math.max(...footprint.widths) }))
      .filter((cell) => cell.shape === (shape ?? cell.shape));
    // Footprints grow with height. One that a slightly larger one follows is a bevel.
    return cells.filter(
      ({ width }, index) => !cells[index + 1] || !isNear(width, cells[index + 1].width, MAX_BEVEL),
    );
  });
  let [best, bestScore]: [KitCell | undefined, number] = [undefined, 0];
  for (const vote of votes) {
    const widths = votes
      .filter((other) => other.shape === vote.shape && isNear(other.width, vote.width))
      .map(({ width }) => width);
    // The width favors tiles over many small props, and the squared count over one large backdrop.
    const score = widths.length * widths.length * vote.width;
    if (score <= bestScore) continue;
    const width = findMode(widths, vote.width / 1000) ?? vote.width;
    [best, bestScore] = [{ shape: vote.shape, width: roundLength(width) }, score];
  }
  return best;
}

/**
 * The center of a footprint of `module` that fills whole cells, their count along x and z, and how
 * far its size is from theirs, in cell widths.
 */
export function findFilledCells(
  module: MeshModule,
  { shape, width }: KitCell,
): { center: PlanePoint; span: PlanePoint; error: number; angle: number } | undefined {
  const maxSpan = shape === SQUARE ? MAX_SPAN : 1;
  const fits = getFootprints(module)
    .filter((footprint) => footprint.shape === shape)
    .map(({ center, widths, angle }) => {
      const [countX, countZ] = widths.map((length) => Math.round(length / width));
      const error = Math.max(
        Math.abs(widths[0] / width - countX),
        Math.abs(widths[1] / width - countZ),
      );
      return { center, span: [countX, countZ] as const, error, angle };
    })
    .filter(
      ({ span, error }) => error <= MAX_BEVEL / 2 && span.every((n) => n > 0 && n <= maxSpan),
    );
  // A roof can be as wide as more cells, so the lowest footprint decides the span.
  return fits
    .filter(({ span }) => String(span) === String(fits[0].span))
    .sort((a, b) => a.error - b.error)[0];
}

/**
 * `module` in the orientation of the cell, and the rotation that this takes, in steps of 30°. Only
 * a triangle that does not point north is rotated.
 */
export function alignModule(
  module: MeshModule,
  cell: KitCell,
): { module: MeshModule; angle: number } {
  const angle = findFilledCells(module, cell)?.angle ?? 0;
  if (angle === 0) return { module, angle };
  const warp = createRotationWarp(angle);
  const primitives = module.primitives.map((primitive) => warpPrimitive(primitive, warp));
  return { module: { ...module, primitives, pivot: evaluateWarp(warp, module.pivot)[3] }, angle };
}

/**
 * A function for the center of a module's cells, in its coordinates. A module that does not fill
 * them, such as a wall, is assumed to have its origin where the other modules have theirs.
 */
export function createCenterFinder(
  modules: readonly MeshModule[],
  cell: KitCell,
): (module: MeshModule, span?: PlanePoint) => PlanePoint {
  const tolerance = WIDTH_TOLERANCE * cell.width;
  const [offsetX, offsetZ] = [0, 2].map((axis) => {
    const offsets = modules.flatMap((module) => {
      const filled = findFilledCells(module, cell);
      return String(filled?.span) === '1,1' && filled
        ? filled.center[axis / 2] - module.pivot[axis]
        : [];
    });
    const offset = findMode(offsets, tolerance) ?? guessOffset(modules, axis, cell.width);
    return Math.abs(offset) < NOISE * cell.width ? 0 : roundLength(offset);
  });
  return (module, span = [1, 1]) => {
    const { pivot, primitives } = module;
    const filled = findFilledCells(module, cell);
    const { min, max } = getBounds(primitives);
    const common: PlanePoint = [pivot[0] + offsetX, pivot[2] + offsetZ];
    const [x, z] = [0, 1].map((index) => {
      const axis = 2 * index;
      if (filled && String(filled.span) === String(span)) {
        // The common center is more exact where a small detail distorts the footprint.
        const center = filled.center[index];
        const maxShift = (filled.error + NOISE) * cell.width;
        return Math.abs(center - common[index]) <= maxShift ? common[index] : center;
      }
      const middle = (min[axis] + max[axis]) / 2;
      const isInCell = span[index] === 1 && Math.abs(middle - common[index]) <= 0.6 * cell.width;
      return isInCell || !Number.isFinite(middle) ? common[index] : middle;
    });
    return [x, z];
  };
}

/** Whether the origins are at the center of the cell or at one of its sides, along `axis`. */
function guessOffset(modules: readonly MeshModule[], axis: number, width: number): number {
  const middles = modules.map(({ primitives, pivot }) => {
    const { min, max } = getBounds(primitives);
    return (min[axis] + max[axis]) / 2 - pivot[axis] || 0;
  });
  const mean = middles.reduce((sum, middle) => sum + middle, 0) / middles.length;
  return Math.abs(mean) < width / 4 ? 0 : (Math.sign(mean) * width) / 2;
}
