import type { Grid } from '../grid/grid.ts';
import type { Model } from '../model/model.ts';
import { clipWindowSize, getDistance } from './fidelity.ts';
import { getValueIds } from './value-ids.ts';
import { countIds, growWindows } from './window-ids.ts';

/*
 * The constants separate the default outputs of third-party maps and images, at sizes from 16 to
 * 128, from their flooded outputs and from those selected by tile frequency alone.
 */

/** No `distance2` up to this is poor. */
const MIN_POOR_DISTANCE = 0.3;
/** The distance allowed in addition for a sample in which every window is unique. */
const UNIQUE_WINDOW_ALLOWANCE = 0.35;
/** A sample with a higher fraction of unique windows has no frequencies to compare with. */
const MAX_UNIQUE_FRACTION = 0.95;
/** The distance allowed above that which sampling noise alone gives. */
const NOISE_MARGIN = 0.15;
/** Overlapping windows are correlated, so this many count as one independent draw. */
const WINDOWS_PER_DRAW = 4;
/** An output with fewer windows can lie within one feature, such as a room, so none is poor. */
const MIN_WINDOW_COUNT = 200;

/** An output's `distance2`, and the highest value that a good output of its size would have. */
export function measureExcessDistance<T>(
  output: Grid<T>,
  model: Model<T>,
): { distance: number; maxDistance: number } {
  const values = getValueIds(output, model, {});
  const windows = growWindows(values, clipWindowSize(values, 2));
  const { counts, total } = countIds(windows.samples, windows.idCount);
  const windowCount = countIds([windows.output], windows.idCount).total;
  const drawCount = windowCount / WINDOWS_PER_DRAW;
  /** The Good-Turing estimate of the frequency of good windows that the sample happens to lack. */
  let uniqueFraction = 0;
  /** The expected distance of independent draws: half the mean absolute deviation of each count. */
  let noise = 0;
  for (const count of counts) {
    const variance = (count / total) * (1 - count / total);
    if (count === 1) uniqueFraction += 1 / total;
    noise += Math.min(variance, Math.sqrt(variance / (2 * Math.PI * drawCount)) || 0);
  }
  const maxDistance = Math.max(
    MIN_POOR_DISTANCE + UNIQUE_WINDOW_ALLOWANCE * uniqueFraction,
    NOISE_MARGIN + noise,
  );
  return {
    distance: getDistance(windows),
    maxDistance:
      uniqueFraction > MAX_UNIQUE_FRACTION || windowCount < MIN_WINDOW_COUNT ? 1 : maxDistance,
  };
}
