import type { Model } from '../../model/model.ts';

/** The steps in each direction over which influence is summed, and the discount for each step. */
const STEP_COUNT = 5;
const DISCOUNT = 0.85;

/**
 * For each tile, the expected sum of `countsByTile` over the cells around it, when each neighbor is
 * sampled by weight, scaled to an integer level from 0 to `maxLevel`.
 *
 * The tiles that decide a count often hold none of the counted values: the
 * corner of a room commits its floor.
 */
export function computeInfluenceLevels<T>(
  model: Model<T>,
  countsByTile: readonly number[],
  maxLevel: number,
): number[] {
  const { allowed, neighborhood } = model;
  const { targetFrequencies } = model.rules;
  const averageOverNeighbors = (scores: readonly number[], direction: number) => {
    const meansByRow = new Map<readonly number[], number>();
    return allowed[direction].map((row) =>
      meansByRow.getOrInsertComputed(row, () => {
        let [sum, totalWeight] = [0, Number.MIN_VALUE];
        for (const tile of row) {
          sum += targetFrequencies[tile] * scores[tile];
          totalWeight += targetFrequencies[tile];
        }
        return sum / totalWeight;
      }),
    );
  };
  // The sum over a box is separable: each axis spreads the result of the previous ones.
  let influences = [...countsByTile];
  for (const [axis, opposite] of neighborhood.opposites.entries()) {
    const [x, y, z] = neighborhood.offsets[axis];
    if (opposite < axis || x * x + y * y + z * z > 1) continue;
    const sums = [...influences];
    for (const direction of [axis, opposite]) {
      let scores = influences;
      for (let step = 0; step < STEP_COUNT; step++) {
        scores = averageOverNeighbors(scores, direction).map((score) => DISCOUNT * score);
        for (const [tile, score] of scores.entries()) sums[tile] += score;
      }
    }
    influences = sums;
  }
  const min = Math.min(...influences);
  const range = Math.max(...influences) - min || 1;
  return influences.map((influence) => Math.round((maxLevel * (influence - min)) / range));
}
