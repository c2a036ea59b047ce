import { createSidePredicate } from '../../graph/side-cells.ts';
import { getFaceBox } from '../../grid/side.ts';
import {
  containsPosition,
  createVector,
  toPosition,
  UNIT,
  type Vector,
} from '../../grid/vector.ts';
import {
  type CheckedOutput,
  createViolation,
  markMembers,
  type Violations,
} from '../checked-output.ts';
import type { Where } from './where.ts';

export interface OnlyDemand<T> {
  only: readonly T[];
  at?: Where;
}

export interface BanDemand<T> {
  ban: readonly T[];
  at?: Where;
}

/** Reports each position in `at` whose value is not in `only`. */
export function* checkAllowedValues<T>(
  output: CheckedOutput,
  { only, at }: OnlyDemand<T>,
): Violations {
  const isAllowed = markMembers(output, only);
  for (const index of listIndices(output, at)) {
    if (!isAllowed[index])
      yield createViolation(output, index, 'is not one of those allowed there');
  }
}

/** Reports each position in `at` whose value is in `ban`. */
export function* checkBannedValues<T>(
  output: CheckedOutput,
  { ban, at }: BanDemand<T>,
): Violations {
  const isBanned = markMembers(output, ban);
  for (const index of listIndices(output, at)) {
    if (isBanned[index]) yield createViolation(output, index, 'is banned there');
  }
}

function listIndices({ size, isIncluded, graph }: CheckedOutput, where: Where = () => true) {
  const isInRegion =
    graph && typeof where === 'string'
      ? createSidePredicate(graph, size, where)
      : toPredicate(where, size);
  return isIncluded
    .keys()
    .filter((index) => isIncluded[index] && isInRegion(toPosition(size, index)));
}

function toPredicate(where: Where, outputSize: Vector): (position: Vector) => boolean {
  if (typeof where === 'function') return where;
  if (typeof where === 'string') return toPredicate(getFaceBox(outputSize, where), outputSize);
  const { from, size } = 'from' in where ? where : { from: where, size: UNIT };
  const [width, height, depth = outputSize[2]] = typeof size === 'number' ? [size, size] : size;
  return (position) =>
    containsPosition(
      [width, height, depth],
      createVector((axis) => position[axis] - (from[axis] ?? 0)),
    );
}
