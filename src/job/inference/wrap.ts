import { countOccurrences } from '../../core/occurrences.ts';
import { listSideValues } from '../../grid/boundary-values.ts';
import { parseBlockSize } from '../../grid/slice.ts';
import { type Extent, getStrides, getVolume, type Vector, type Wrap } from '../../grid/vector.ts';
import type { InferenceContext } from './context.ts';
import { hasFewValues, type SampleStatistics } from './sample-statistics.ts';

/** A seam may add this many times the new patterns that as many interior windows would. */
const MAX_NOVELTY_FACTOR = 4;
/** And this many more, because the expected count is inexact in a small sample. */
const NOVELTY_ALLOWANCE = 8;
/** A seam of a volume may differ this many times as much as any two adjacent slices inside. */
const MAX_SEAM_DIFFERENCE_FACTOR = 2;
/** Larger patterns rarely repeat, so their counts show nothing. */
const MAX_COUNTED_VOLUME = 25;

/** Those of `axes` along which the samples continue. At window 1, wrapping them gains nothing. */
export function inferWrap(
  context: InferenceContext,
  extent: Extent,
  axes: readonly number[],
): Wrap {
  const { statistics, isArt } = context;
  const window = parseBlockSize(extent, 'window', statistics.is2D);
  if (getVolume(window) === 1) return 'none';
  // A window that does not fit has no patterns unless the sample wraps.
  const exceedsSample = (axis: number) => window[axis] > statistics.getMinLength(axis);
  const canCountPatterns =
    hasFewValues(statistics) &&
    getVolume(window) <= MAX_COUNTED_VOLUME &&
    ![0, 1].some(exceedsSample);
  const isContinuous = (axis: number) => {
    if (hasUnseenPair(statistics, axis, isArt && statistics.is2D)) return false;
    if (!statistics.is2D) return !hasCliffAtSeam(statistics, axis);
    const areEdgesEqual = listSeams(statistics, axis).every(([last, first]) =>
      last.every((id, index) => id === first[index]),
    );
    return areEdgesEqual || !canCountPatterns || !hasAnomalousSeam(statistics, window, axis);
  };
  return toWrap(axes.filter((axis) => exceedsSample(axis) || isContinuous(axis)));
}

export function toWrap(axes: readonly number[]): Wrap {
  return (axes.map((axis) => 'xy'[axis]).join('') || 'none') as Wrap;
}

/** The values that wrapping makes adjacent: those of the last and of the first slice. */
type Seam = readonly [last: readonly number[], first: readonly number[]];

function listSeams({ samples }: SampleStatistics, axis: number): Seam[] {
  const [last, first] = axis === 0 ? (['east', 'west'] as const) : (['south', 'north'] as const);
  return samples.map((sample) => [listSideValues(sample, last), listSideValues(sample, first)]);
}

/**
 * Whether wrapping along `axis` makes two values adjacent that are not adjacent inside a sample.
 *
 * @param isUnordered Whether a pair stands for its reverse too. Pixels have no orientation.
 */
export function hasUnseenPair(
  statistics: SampleStatistics,
  axis: number,
  isUnordered = false,
): boolean {
  const { samples, valueCounts } = statistics;
  const seams = listSeams(statistics, axis);
  const getKey = (a: number, b: number) =>
    isUnordered && a > b ? b * valueCounts.length + a : a * valueCounts.length + b;
  const unseenKeys = new Set(
    seams.flatMap(([last, first]) => last.map((id, index) => getKey(id, first[index]))),
  );
  for (const { size, values } of samples) {
    const stride = getStrides(size)[axis];
    for (let index = 0; index < values.length && unseenKeys.size > 0; index++) {
      if (Math.floor(index / stride) % size[axis] === size[axis] - 1) continue;
      unseenKeys.delete(getKey(values[index], values[index + stride]));
    }
  }
  return unseenKeys.size > 0;
}

/** Whether the edges of a volume differ far more than its adjacent slices do, as those of a slope do. */
function hasCliffAtSeam({ samples }: SampleStatistics, axis: number): boolean {
  return samples.some(({ size, values }) => {
    const [stride, length] = [getStrides(size)[axis], size[axis]];
    const differenceCounts = new Array<number>(length).fill(0);
    for (let index = 0; index < values.length; index++) {
      const slice = Math.floor(index / stride) % length;
      const previous = index + stride * (slice > 0 ? -1 : length - 1);
      if (values[index] !== values[previous]) differenceCounts[slice]++;
    }
    const [seamCount, ...interiorCounts] = differenceCounts;
    return seamCount > MAX_SEAM_DIFFERENCE_FACTOR * Math.max(0, ...interiorCounts);
  });
}

/**
 * Whether the windows across the seam hold far more new patterns than the Good-Turing estimate for
 * as many windows of the same texture. With few values every pair occurs, so only this shows a cut.
 */
function hasAnomalousSeam(statistics: SampleStatistics, window: Vector, axis: number): boolean {
  const interiorIds: number[] = [];
  const seamIds: number[] = [];
  for (const { values, width, height } of statistics.getPatterns(window).ids) {
    values.forEach((id, index) => {
      const crossesX = (index % width) + window[0] > width;
      const crossesY = Math.floor(index / width) + window[1] > height;
      if (!crossesX && !crossesY) interiorIds.push(id);
      else if (!(axis === 0 ? crossesY : crossesX)) seamIds.push(id);
    });
  }
  if (interiorIds.length === 0) return false;
  const counts = countOccurrences(interiorIds);
  const singletonCount = counts.values().reduce((sum, count) => sum + Number(count === 1), 0);
  const expectedCount = (seamIds.length * singletonCount) / interiorIds.length;
  const newCount = new Set(seamIds).difference(counts).size;
  return newCount > MAX_NOVELTY_FACTOR * expectedCount + NOVELTY_ALLOWANCE;
}
