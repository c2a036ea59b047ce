import { countOccurrences, findMostFrequent } from '../../core/occurrences.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { getVolume } from '../../grid/vector.ts';
import { PatternCounter } from '../../model/learn/pattern-counter.ts';
import type { Model } from '../../model/model.ts';

/** A volume with more voxels, or more layers, has objects too large for the search to rebuild. */
const [MAX_SEARCHED_VOLUME, MAX_SEARCHED_DEPTH] = [2 ** 16, 24];
/** A lower object is a feature of a terrain, and not a figure. */
const MIN_FIGURE_DEPTH = 8;
/** In a figure, the ratio of distinct 2×2×2 patterns to those that are not empty is at least this. */
const MIN_FIGURE_DISTINCT_RATIO = 0.1;
/** The fraction of the boundary's columns that flat ground must make up. */
const MIN_GROUND_FRACTION = 0.5;
/** A thicker column on the boundary is a wall, as a fraction of the volume's depth. */
const MAX_GROUND_DEPTH = 0.5;
/** The largest difference in height between adjacent columns that is a slope and not a cliff. */
const MAX_SLOPE_STEP = 2;
/** Terrain has at least this many slopes for each cliff. */
const MIN_SLOPE_RATIO = 3;

export type IsEmpty = (value: unknown) => boolean;

/** Whether `content`, a volume with no empty margin, has objects too large for the search. */
export function isLargeScene(content: Grid<unknown>, isEmpty: IsEmpty): boolean {
  if (getVolume(content.size) <= MAX_SEARCHED_VOLUME && content.depth <= MAX_SEARCHED_DEPTH) {
    return false;
  }
  return findGround(content, isEmpty).length > 0 || !isTerrain(content, isEmpty);
}

/**
 * Whether `content`, an isolated object, repeats itself as little as a character or a prop does.
 * The search could only copy it, and would cut the copies at the output's edges.
 */
export function isFigure(content: Grid<unknown>, isEmpty: IsEmpty): boolean {
  const volume = getVolume(content.size);
  if (content.depth < MIN_FIGURE_DEPTH || volume > MAX_SEARCHED_VOLUME) return false;
  const counter = new PatternCounter([2, 2, 2]);
  counter.count(content, 'xy', 1);
  const { patterns, palette, weights } = counter;
  const isOccupied = (tile: number) =>
    patterns.subarray(8 * tile, 8 * tile + 8).some((id) => !isEmpty(palette.values[id]));
  const occupiedCount = weights.reduce((sum, it, tile) => sum + (isOccupied(tile) ? it : 0), 0);
  return weights.length >= MIN_FIGURE_DISTINCT_RATIO * occupiedCount;
}

/**
 * Whether the top two layers of every sample are empty. Trimming leaves one unless it encloses the
 * sample for assembly, and reading that from the model makes a saved model infer the same.
 */
export function hasHeadroom(model: Model<unknown>, empty: unknown): boolean {
  const { samples, window, tileCount } = model;
  if (samples.length === 0 || window[2] < 2 || empty === undefined) return false;
  const offsets = [1, 2].map((count) => (window[2] - count) * window[0] * window[1]);
  const isOpen = Array.from({ length: tileCount }, (_, tile) =>
    offsets.every((offset) => model.valueAt(tile, offset) === empty),
  );
  return samples.every(({ values, width, height }) =>
    values.slice(-width * height).every((tile) => isOpen[tile]),
  );
}

/** The values of the flat ground or water around `content`, bottom first. Empty if there is none. */
export function findGround(content: Grid<unknown>, isEmpty: IsEmpty): unknown[] {
  const { width, height, depth } = content;
  const columns = new Palette<unknown[]>();
  const ids: number[] = [];
  for (let y = 0; y < height; y++) {
    const step = y === 0 || y === height - 1 ? 1 : Math.max(1, width - 1);
    for (let x = 0; x < width; x += step) {
      ids.push(columns.add(content.crop([x, y, 0], [1, 1, depth]).values));
    }
  }
  const [id, count] = findMostFrequent(countOccurrences(ids));
  const column = columns.values[id];
  const ground = column.slice(0, column.findLastIndex((value) => !isEmpty(value)) + 1);
  const isFlat = count >= MIN_GROUND_FRACTION * ids.length && !ground.some(isEmpty);
  return isFlat && ground.length <= MAX_GROUND_DEPTH * depth ? ground : [];
}

/** Whether `content` is a relief that the edges cut off: its bottom is solid, and it mostly slopes. */
function isTerrain(content: Grid<unknown>, isEmpty: IsEmpty): boolean {
  const { width, height, depth } = content;
  const heights = Array.from({ length: width * height }, (_, column) => {
    let z = 0;
    while (z < depth && !isEmpty(content.values[column + z * width * height])) z++;
    return z;
  });
  if (heights.includes(0)) return false;
  const steps = heights.flatMap((it, column) => [
    column % width > 0 ? Math.abs(it - heights[column - 1]) : 0,
    column >= width ? Math.abs(it - heights[column - width]) : 0,
  ]);
  const slopeCount = steps.filter((step) => step > 0 && step <= MAX_SLOPE_STEP).length;
  return slopeCount > MIN_SLOPE_RATIO * steps.filter((step) => step > MAX_SLOPE_STEP).length;
}
