import {
  containsPosition,
  createVector,
  formatPoint,
  getVolume,
  isWrapped,
  modulo,
  toIndex,
  toPosition,
} from '../../grid/vector.ts';
import { getNeighborTable } from '../../topology/connected-components.ts';
import {
  type CheckedOutput,
  createViolation,
  getInstance,
  markMembers,
  type Violations,
} from '../checked-output.ts';
import { isStepMetric } from './metric.ts';

export interface ApartDemand<T> {
  apart: readonly T[];
  distance: number;
  from?: readonly T[];
}

/** Reports each position of `apart` that is less than `distance` from one of `from`. */
export function* checkSeparation<T>(
  output: CheckedOutput,
  { apart, distance, from = apart }: ApartDemand<T>,
): Violations {
  const isSource = markMembers(output, apart);
  const isTarget = markMembers(output, from);
  const listNearby = isStepMetric(output.neighborhood, output.graph)
    ? createStepLister(output, distance)
    : createEuclideanLister(output, distance);
  for (const index of isSource.keys()) {
    if (!isSource[index]) continue;
    const other = listNearby(index).find(
      (it) => isTarget[it] && getInstance(output, it) !== getInstance(output, index),
    );
    if (other === undefined) continue;
    const target = formatPoint(toPosition(output.size, other));
    yield createViolation(output, index, `is nearer than ${distance} to that at ${target}`);
  }
}

/** Lists the positions that are less than a distance from `index`. */
type NearbyLister = (index: number) => number[];

function createEuclideanLister({ size, wrap }: CheckedOutput, distance: number): NearbyLister {
  const radius = createVector((axis) => Math.min(Math.ceil(distance), size[axis]) - 1);
  const boxSize = createVector((axis) => 2 * radius[axis] + 1);
  const offsets = Array.from({ length: getVolume(boxSize) }, (_, index) =>
    createVector((axis) => toPosition(boxSize, index)[axis] - radius[axis]),
  ).filter(([x, y, z]) => x * x + y * y + z * z < distance * distance);
  return (index) => {
    const position = toPosition(size, index);
    return offsets.flatMap((offset) => {
      const target = createVector((axis) => {
        const coordinate = position[axis] + offset[axis];
        return isWrapped(wrap, axis) ? modulo(coordinate, size[axis]) : coordinate;
      });
      return containsPosition(size, target) ? toIndex(size, ...target) : [];
    });
  };
}

function createStepLister(output: CheckedOutput, distance: number): NearbyLister {
  const neighbors = getNeighborTable(output);
  const { directionCount } = output.neighborhood;
  return (index) => {
    const stepCounts = new Map([[index, 0]]);
    for (const [cell, stepCount] of stepCounts) {
      if (stepCount + 1 >= distance) break;
      for (const neighbor of neighbors.subarray(
        cell * directionCount,
        (cell + 1) * directionCount,
      )) {
        if (neighbor >= 0) stepCounts.getOrInsert(neighbor, stepCount + 1);
      }
    }
    return [...stepCounts.keys()];
  };
}
