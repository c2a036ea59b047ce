import { LimitError } from '../core/errors.ts';
import { countOccurrences } from '../core/occurrences.ts';
import type { Grid } from '../grid/grid.ts';

/** Clusters are fitted to at most this many distinct values, taken at a regular stride. */
const MAX_FITTED_VALUES = 8192;
const ITERATION_COUNT = 8;
/** Every value is compared with every cluster, so this bounds the time. */
const MAX_COMPARISON_COUNT = 2 ** 28;

type Coordinates = readonly number[];

interface WeightedPoint<T> {
  readonly value: T;
  /** The number of occurrences of `value` in the samples. */
  readonly weight: number;
  readonly coordinates: Coordinates;
}

/**
 * Reduces the samples to at most `clusterCount` distinct values, by weighted k-means. A cluster is
 * represented by the member nearest to its mean, so every resulting value occurs in the samples.
 */
export function quantizeValues<T>(
  samples: readonly Grid<T>[],
  clusterCount: number,
  getCoordinates: (value: T) => Coordinates,
): readonly Grid<T>[] {
  const counts = new Map<T, number>();
  for (const { values } of samples) countOccurrences(values, counts);
  if (counts.size <= clusterCount) return samples;
  const maxClusterCount = Math.floor(MAX_COMPARISON_COUNT / counts.size);
  if (clusterCount > maxClusterCount) {
    throw new LimitError(
      `\`colors\` must be at most ${maxClusterCount} for a sample with ` +
        `${counts.size.toLocaleString('en')} distinct values; received ${clusterCount}.`,
    );
  }
  const stride = Math.ceil(counts.size / MAX_FITTED_VALUES);
  const points = [...counts]
    .filter((_, index) => index % stride === 0)
    .map(([value, weight]) => ({ value, weight, coordinates: getCoordinates(value) }));

  let centers = selectInitialCenters(points, clusterCount);
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    const clusters = centers.map((): WeightedPoint<T>[] => []);
    for (const point of points) clusters[findNearestIndex(centers, point.coordinates)].push(point);
    centers = clusters
      .filter((cluster) => cluster.length > 0)
      .map((cluster) => cluster[findNearestIndex(cluster, computeMean(cluster))]);
  }
  const representatives = new Map<T, T>();
  for (const value of counts.keys()) {
    representatives.set(value, centers[findNearestIndex(centers, getCoordinates(value))].value);
  }
  return samples.map((sample) => sample.map((value) => representatives.get(value) as T));
}

/** Deterministic k-means++: each center maximizes weight times squared distance to earlier ones. */
function selectInitialCenters<T>(points: readonly WeightedPoint<T>[], count: number) {
  const centers: WeightedPoint<T>[] = [];
  const distances = points.map(() => Number.MAX_SAFE_INTEGER);
  while (centers.length < Math.min(count, points.length)) {
    const center = points[findMinIndex(points, ({ weight }, index) => -weight * distances[index])];
    centers.push(center);
    points.forEach(({ coordinates }, index) => {
      const distance = getSquaredDistance(coordinates, center.coordinates);
      distances[index] = Math.min(distances[index], distance);
    });
  }
  return centers;
}

function computeMean(points: readonly WeightedPoint<unknown>[]): Coordinates {
  const totalWeight = points.reduce((sum, { weight }) => sum + weight, 0);
  return points[0].coordinates.map((_, axis) =>
    points.reduce((sum, point) => sum + (point.coordinates[axis] * point.weight) / totalWeight, 0),
  );
}

function findNearestIndex(points: readonly WeightedPoint<unknown>[], target: Coordinates): number {
  // Most points are pruned by their first coordinate alone, which `findMinIndex` cannot exploit.
  let minIndex = 0;
  let minDistance = Infinity;
  for (let index = 0; index < points.length; index++) {
    const { coordinates } = points[index];
    const firstDifference = coordinates[0] - target[0];
    if (firstDifference * firstDifference >= minDistance) continue;
    const distance = getSquaredDistance(coordinates, target);
    if (distance >= minDistance) continue;
    minIndex = index;
    minDistance = distance;
  }
  return minIndex;
}

/** Orders points as the Euclidean distance does, and is exact on every engine. */
function getSquaredDistance(a: Coordinates, b: Coordinates): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return sum;
}

/** The index of the first item with the minimum cost. */
function findMinIndex<T>(items: readonly T[], getCost: (item: T, index: number) => number): number {
  let [minIndex, minCost] = [0, Infinity];
  for (let index = 0; index < items.length; index++) {
    const cost = getCost(items[index], index);
    if (cost < minCost) [minIndex, minCost] = [index, cost];
  }
  return minIndex;
}
