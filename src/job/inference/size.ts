import { createVector, getVolume, MAX_VOLUME, type Vector } from '../../grid/vector.ts';
import { getExemplar } from '../../model/build-exemplar.ts';
import type { Model } from '../../model/model.ts';
import { isHeightRequired } from '../../world/world-geometry.ts';

/** The minimum width and height of a default output, by number of dimensions. */
export const MIN_DEFAULT_SIDE = { 2: 64, 3: 32 };
/** Bounds cells times tiles in a default output, so that a first run is short. */
const MAX_CANDIDATE_COUNT = 2 ** 26;
/** A volume at window 2 has few conflicts, and solves this many cells in a few seconds. */
const WINDOW_2_CELL_COUNT = 640_000;

/**
 * The default output size in cells: twice the sample in x and y, and at least `MIN_DEFAULT_SIDE`.
 * It is less if the search would be long, but a volume is then at least as large as its sample. It
 * is smaller still only if the rendered output would exceed half of `MAX_VOLUME`. A
 * side view keeps the height of its sample, because more rows would only hold more sky or soil.
 *
 * @param sampleSize The sample's size in cells, with the depth that the output must have.
 * @param cellVolume The number of pixels or voxels in one rendered cell.
 * @param isSearched Whether the method is the search, whose cost grows with the number of tiles.
 */
export function inferSize(
  model: Model<unknown>,
  sampleSize: Vector,
  cellVolume: number,
  isSearched: boolean,
): Vector {
  const { dimensions } = model.neighborhood;
  const minSide = MIN_DEFAULT_SIDE[dimensions];
  const doubled = createVector((axis) =>
    axis < 2 ? Math.max(minSide, 2 * sampleSize[axis]) : sampleSize[2],
  );
  const maxSolvableVolume = isSearched ? getMaxSolvableVolume(model) : Infinity;
  const maxRenderedVolume = MAX_VOLUME / 2 / cellVolume;
  const height = getSideViewHeight(model, sampleSize);
  if (height === undefined) {
    const solvable = shrinkToVolume(doubled, maxSolvableVolume, minSide);
    const minSize = dimensions === 3 ? sampleSize : solvable;
    const size = createVector((axis) => Math.max(solvable[axis], minSize[axis]));
    return shrinkToVolume(size, maxRenderedVolume, 2);
  }
  const solvableWidth = Math.min(doubled[0], Math.max(minSide, maxSolvableVolume / height));
  return [Math.max(1, Math.floor(Math.min(solvableWidth, maxRenderedVolume / height))), height, 1];
}

function getMaxSolvableVolume({ tileCount, window }: Model<unknown>): number {
  const isSmallCube = window.every((side) => side === 2);
  return Math.max(MAX_CANDIDATE_COUNT / tileCount, isSmallCube ? WINDOW_2_CELL_COUNT : 0);
}

/** The height of the tallest sample, if `model` is learned from a side view. */
function getSideViewHeight(model: Model<unknown>, sampleSize: Vector): number | undefined {
  const { samples, neighborhood, window } = model;
  if (samples.length === 0 || neighborhood.dimensions === 3) return undefined;
  if (!isHeightRequired(model) && !isFramedSideView(model)) return undefined;
  // The `sampleSize` of a saved model counts patterns, and samples cut with a stride count pixels.
  const patternRowCount = Math.max(...samples.map(({ height }) => height));
  return Math.min(patternRowCount, sampleSize[1]) + window[1] - 1;
}

/** Whether a frame, whose top corners occur nowhere else, surrounds strata such as sky and soil. */
function isFramedSideView(model: Model<unknown>): boolean {
  const { confined = [] } = model.data.borders ?? {};
  const [{ values, width }] = model.samples;
  const isConfined = (tile: number) => confined.some(({ tiles }) => tiles.includes(tile));
  return [values[0], values[width - 1]].every(isConfined) && Boolean(getExemplar(model)?.heights);
}

/** Scales x and y by 0.8 until `maxVolume` or `minSide` is reached. */
function shrinkToVolume(size: Vector, maxVolume: number, minSide: number): Vector {
  if (getVolume(size) <= maxVolume || Math.max(size[0], size[1]) <= minSide) return size;
  // A staggered map can wrap only if its sides are even.
  const [width, height] = size.map((side) => Math.max(minSide, 2 * Math.floor(0.4 * side)));
  return shrinkToVolume([width, height, size[2]], maxVolume, minSide);
}
