import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import {
  containsPosition,
  createVector,
  formatPoint,
  type Point,
  toIndex,
  toPosition,
  toVector,
} from '../../grid/vector.ts';
import type { CheckedOutput, Violations } from '../checked-output.ts';

export interface KeepDemand<T> {
  /** The values to keep, with `undefined` at the gaps. */
  keep: Grid<T | undefined>;
  at?: Point;
}

/** Reports each value of `keep` that the output does not have at the corresponding position. */
export function* checkKeptValues<T>(
  output: CheckedOutput,
  { keep, at }: KeepDemand<T>,
): Violations {
  const { size } = output;
  const corner = toVector(
    at ?? createVector((axis) => (axis < 2 ? (size[axis] - keep.size[axis]) >> 1 : 0)),
  );
  const ids = new Palette();
  for (const [keptIndex, expected] of keep.values.entries()) {
    const position = createVector((axis) => corner[axis] + toPosition(keep.size, keptIndex)[axis]);
    const index = toIndex(size, ...position);
    if (expected === undefined || output.isIncluded[index] === false) continue;
    const isKept =
      containsPosition(size, position) && ids.add(expected) === ids.add(output.values[index]);
    if (!isKept)
      yield { at: position, message: `The value given for ${formatPoint(position)} is not kept.` };
  }
}
