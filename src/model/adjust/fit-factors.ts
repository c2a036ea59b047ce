import { clamp } from '../../core/clamp.ts';
import { raiseToPower } from '../../core/power.ts';
import { sumValues, sumValuesAt } from '../../core/sum.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';

/** Weighted items, such as tiles or windows, each of which holds some values. */
export interface Items {
  readonly weights: readonly number[];
  /** `[class][item]` is the number of values of that class in the item. */
  readonly counts: readonly (readonly number[])[];
  /** If the items are tiles, their rules. */
  readonly adjacency?: Adjacency;
}

/** Each of `tiles` needs one of `neighbors`, so their total weights have a bounded ratio. */
interface Dependency {
  readonly tiles: readonly number[];
  readonly neighbors: readonly number[];
  readonly maxRatio: number;
}

const MAX_ITERATION_COUNT = 300;
const MIN_ITERATION_COUNT = 20;
/** Bounds the weights that are visited in all iterations. */
const MAX_WORK = 3e7;
/** The largest change to the logarithm of a tilt in one iteration. */
const MAX_STEP = 0.25;
/** The rules can make a frequency unreachable. No item's factor exceeds the request by more. */
const MAX_OVERSHOOT = 64;

/**
 * For each item, a factor of its weight, such that the frequency of each class of values is
 * multiplied by its entry of `classFactors`, up to normalization. The total weight is unchanged.
 *
 * This is iterative proportional fitting. One step tilts the weights by the counts of a class. The
 * other restores the balance between tiles and the neighbors that they need, so that less floor
 * also means fewer corners of rooms, which hold no floor but commit the search to it.
 */
export function fitFactors(items: Items, classFactors: readonly number[]): number[] {
  const { weights: original, counts } = items;
  const isRemoved = (item: number) => counts.some((row, it) => !classFactors[it] && row[item] > 0);
  const weights = Float64Array.from(original, (weight, item) => (isRemoved(item) ? 0 : weight));
  const means = counts.map((row) => measureCounts(original, row).mean);
  const normalizer =
    sumValues(means) / sumValues(means.map((mean, index) => mean * classFactors[index]));
  const dependencies = listDependencies(items);
  const work =
    sumValues(dependencies.map((it) => it.neighbors.length)) + weights.length * counts.length;
  const iterationCount = clamp(MAX_WORK / work, MIN_ITERATION_COUNT, MAX_ITERATION_COUNT);
  const limit = MAX_OVERSHOOT * Math.max(...classFactors.map((it) => Math.max(it, 1 / (it || 1))));
  const total = sumValues(original);

  for (let iteration = 0; iteration < iterationCount; iteration++) {
    for (const dependency of dependencies) restoreBalance(weights, dependency);
    classFactors.forEach((factor, index) => {
      if (factor === 0 || factor === 1) return;
      tiltWeights(weights, counts[index], means[index] * factor * normalizer);
    });
    const scale = total / sumValues(weights);
    weights.forEach((weight, item) => {
      if (weight === 0) return;
      weights[item] = clamp(weight * scale, original[item] / limit, original[item] * limit);
    });
  }
  return original.map((weight, item) => weights[item] / weight || 0);
}

/** One Newton step of an exponential tilt, toward a mean of `counts` that equals `target`. */
function tiltWeights(weights: Float64Array, counts: readonly number[], target: number): void {
  const { mean, variance } = measureCounts(weights, counts);
  if (!(variance > 0)) return;
  const step = clamp((target - mean) / variance, -MAX_STEP, MAX_STEP);
  const tilt = step > 0 ? 1 + step : 1 / (1 - step);
  const powers: number[] = [];
  counts.forEach((count, item) => {
    powers[count] ??= raiseToPower(tilt, count);
    weights[item] *= powers[count];
  });
}

function restoreBalance(weights: Float64Array, { tiles, neighbors, maxRatio }: Dependency): void {
  const excess = sumValuesAt(weights, tiles) / sumValuesAt(weights, neighbors) / maxRatio;
  if (!(excess > 1 && excess < Infinity)) return;
  const correction = Math.sqrt(excess);
  for (const tile of tiles) weights[tile] /= correction;
  for (const tile of neighbors) weights[tile] *= correction;
}

/** Where the original weights are out of balance, only a further imbalance is corrected. */
function listDependencies({ adjacency = [], weights }: Items): Dependency[] {
  return adjacency.flatMap((rows) => {
    const keys = new Map<readonly number[], string>();
    const groups = Map.groupBy(rows.keys(), (tile) => keys.getOrInsertComputed(rows[tile], String));
    return Array.from(groups.values(), (tiles) => {
      const neighbors = rows[tiles[0]];
      const maxRatio = Math.max(1, sumValuesAt(weights, tiles) / sumValuesAt(weights, neighbors));
      return { tiles, neighbors, maxRatio };
    });
  });
}

function measureCounts(weights: ArrayLike<number>, counts: readonly number[]) {
  let [total, firstMoment, secondMoment] = [0, 0, 0];
  for (let item = 0; item < counts.length; item++) {
    total += weights[item];
    firstMoment += weights[item] * counts[item];
    secondMoment += weights[item] * counts[item] * counts[item];
  }
  const mean = firstMoment / total;
  return { mean, variance: secondMoment / total - mean * mean };
}
