import { clamp } from '../../core/clamp.ts';
import { raiseToPower } from '../../core/power.ts';

/** The bounds of the factor per counted value. Its power over a pattern must stay finite. */
const MAX_FACTOR = 1e9;
const MAX_PRODUCT = 1e100;
const BISECTION_STEP_COUNT = 24;

/**
 * Changes `frequencies` as little as possible, in relative entropy, so that the mean of
 * `countsByTile` lies from `minMean` to `maxMean`. That is an exponential tilt: each frequency is
 * multiplied by one factor for each counted value, so tiles with equal counts keep their ratios.
 */
export function tiltFrequencies(
  frequencies: Float64Array,
  countsByTile: readonly number[],
  minMean: number,
  maxMean: number,
): void {
  const masses = new Float64Array(Math.max(...countsByTile) + 1);
  for (const [tile, count] of countsByTile.entries()) masses[count] += frequencies[tile];
  const getMultiplier = (factor: number, count: number) =>
    clamp(raiseToPower(factor, count), 1 / MAX_PRODUCT, MAX_PRODUCT);
  const sumMasses = (factor: number, getValue: (count: number) => number) =>
    masses.reduce(
      (sum, mass, count) => sum + mass * getMultiplier(factor, count) * getValue(count),
      0,
    );
  const computeMean = (factor: number) =>
    sumMasses(factor, (count) => count) / sumMasses(factor, () => 1);

  const mean = computeMean(1);
  if (mean >= minMean && mean <= maxMean) return;
  const targetMean = mean < minMean ? minMean : maxMean;
  let [low, high] = [1 / MAX_FACTOR, MAX_FACTOR];
  for (let step = 0; step < BISECTION_STEP_COUNT; step++) {
    const middle = Math.sqrt(low * high);
    if (computeMean(middle) < targetMean) low = middle;
    else high = middle;
  }
  const total = sumMasses(low, () => 1);
  for (const [tile, count] of countsByTile.entries()) {
    frequencies[tile] *= getMultiplier(low, count) / total;
  }
}
