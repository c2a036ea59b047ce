import { InputError } from '../../core/errors.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import {
  createVector,
  formatPoint,
  formatSize,
  type Point,
  toIndex,
  toPosition,
  toVector,
} from '../../grid/vector.ts';
import type { Selection } from '../../model/selection.ts';
import { describeValue } from '../../model/value-description.ts';
import type { Constraint } from '../../solver/constraint.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import type { KeepDemand } from './check.ts';

export interface KeepOptions<T> {
  /** The output position of the grid's minimum corner. Default: centered in x and y, at z = 0. */
  at?: Point;
  /** A value that marks a position to generate, in addition to `undefined`. */
  gap?: T;
}

/**
 * Requires the output to contain `grid`, except at its gaps. Use it to complete a partial output
 * or to extend a finished one.
 *
 * @example
 * generate(model, { size: partial.size, constraints: [keep(partial, { gap: '?' })] });
 */
export function keep<T>(
  grid: Grid<T | undefined>,
  { at, gap }: KeepOptions<T> = {},
): Constraint<T> {
  const gaps = new Palette([undefined, gap]);
  return defineBuiltInConstraint<T>({
    name: 'keep',
    description: 'the given part is kept',
    createDemand: (): KeepDemand<T> => ({
      keep: grid.map((value) => (gaps.indexOf(value) >= 0 ? undefined : value)),
      at,
    }),
    start(board) {
      const { size, model } = board;
      const corner = at
        ? toVector(at)
        : createVector((axis) => (axis < 2 ? (size[axis] - grid.size[axis]) >> 1 : 0));
      const isInBounds = corner.every(
        (start, axis) =>
          Number.isInteger(start) && start >= 0 && start + grid.size[axis] <= size[axis],
      );
      if (!isInBounds) {
        throw new InputError(
          `The ${formatSize(grid.size)} grid to keep does not fit ${at ? `at ${formatPoint(at)} ` : ''}` +
            `in the ${formatSize(size)} output.`,
          { code: 'out-of-bounds' },
        );
      }
      const selectionsById: Selection<T>[] = [];
      grid.values.forEach((value, index) => {
        if (gaps.indexOf(value) >= 0) return;
        const [x, y, z] = toPosition(grid.size, index);
        const id = model.palette.indexOf(value as T);
        if (id < 0) {
          throw new InputError(
            `The grid to keep has ${describeValue(value)} at ${formatPoint([x, y, z])}, ` +
              'which is not a value of the model. Add it to the sample, or replace it with a gap.',
            { code: 'unknown-value' },
          );
        }
        selectionsById[id] ??= board.select([model.palette.values[id]]);
        const outputIndex = toIndex(size, corner[0] + x, corner[1] + y, corner[2] + z);
        board.limit(outputIndex, selectionsById[id], true);
      });
    },
  });
}
