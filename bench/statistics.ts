import type { Model } from '../src/index.ts';

export function getSum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function getMedian(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

export function getGeometricMean(numbers: readonly number[]): number {
  return Math.exp(getSum(numbers.map(Math.log)) / numbers.length);
}

/** Half the L1 distance between the frequencies of `tiles` and the model's target frequencies. */
export function getTotalVariationDistance<T>(tiles: Iterable<number>, model: Model<T>): number {
  const counts = model.weights.map(() => 0);
  for (const tile of tiles) counts[tile]++;
  const total = getSum(counts);
  const { targetFrequencies } = model.rules;
  return getSum(counts.map((count, tile) => Math.abs(count / total - targetFrequencies[tile]))) / 2;
}
