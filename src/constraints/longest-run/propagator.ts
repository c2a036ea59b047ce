import { InputError, parseEnum } from '../../core/errors.ts';
import { SIDES } from '../../grid/side.ts';
import { isWrapped, WRAPS, type Wrap } from '../../grid/vector.ts';
import type { Values } from '../../model/selection.ts';
import { describeValues } from '../../model/value-description.ts';
import type { Constraint } from '../../solver/constraint.ts';
import { type Field, MAYBE, NO, YES } from '../../solver/field.ts';
import { OUTSIDE } from '../../topology/neighbor-table.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import { filterValues, getModuleParts } from '../board-modules.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import type { LongestRunDemand } from './check.ts';

/** Direction `2 * axis` is the positive step along an axis, and `2 * axis + 1` the negative. */
const DIRECTION_COUNT = 6;

/**
 * Limits runs of `values` along each of `axes` to `maxLength`. Runs continue across wrapped edges.
 * A multi-cell module counts once.
 *
 * @example
 * longestRun('corridor', 6, { axes: 'x' });
 */
export function longestRun<T>(
  values: Values<T>,
  maxLength: number,
  { axes = 'xyz' }: { axes?: Exclude<Wrap, 'none'> } = {},
): Constraint<T> {
  if (!Number.isInteger(maxLength) || maxLength < 1) {
    throw new InputError(
      `The maximum length of \`longestRun\` must be an integer of 1 or more; received ${maxLength}.`,
      { code: 'invalid-constraint' },
    );
  }
  parseEnum('axes', axes, WRAPS.slice(1));
  return defineBuiltInConstraint<T>({
    name: 'longestRun',
    description: `${describeValues(values)} runs for at most ${maxLength}`,
    createDemand: (resolveValues): LongestRunDemand<T> => ({
      longestRun: resolveValues(values),
      atMost: maxLength,
      axes,
    }),
    start(board) {
      const field = board.watch(values);
      const { states } = field;
      const { neighbors } = board
        .getGrid('longestRun')
        .withNeighborhood(Neighborhood.of('von-neumann', 3));
      const directions = [0, 1, 2].filter((axis) => isWrapped(axes, axis)).map((axis) => 2 * axis);
      // A module counts at its last cell along the axis. Every other value is its own last cell.
      const parts = getModuleParts(board);
      const countedFields = directions.map((direction) => {
        const isLast = (value: T) => !parts?.getInnerSides(value).has(SIDES[direction]);
        return parts ? board.watch(filterValues(board, values, isLast)) : field;
      });
      /** The counted `YES` positions after `index`, up to `maxLength`, and the next position. */
      const measureRun = (index: number, direction: number, counted: Field<T>) => {
        let length = 0;
        let end = neighbors[index * DIRECTION_COUNT + direction];
        for (let step = 0; end !== OUTSIDE && states[end] === YES && length < maxLength; step++) {
          if (counted.states[end] === YES || step > board.length) length++;
          end = neighbors[end * DIRECTION_COUNT + direction];
        }
        return { length, end };
      };
      /** Forbids `index` if it would complete too long a run, or else the ends of its run if so. */
      const pruneRun = (index: number, direction: number, counted: Field<T>) => {
        const runs = [0, 1].map((step) => measureRun(index, direction + step, counted));
        const length = runs[0].length + runs[1].length;
        board.addWork(10 + length);
        if (length >= maxLength) (length > maxLength ? field : counted).forbid(index);
        if (states[index] !== YES || board.hasFailed) return;
        for (const { end } of runs) if (states[end] === MAYBE) pruneRun(end, direction, counted);
      };
      const watchedFields = [...new Set([field, ...countedFields])];
      return {
        check() {
          for (const { changes } of watchedFields) {
            for (const index of changes.list) {
              if (states[index] === NO) continue;
              directions.forEach((direction, axis) => {
                pruneRun(index, direction, countedFields[axis]);
              });
            }
          }
        },
      };
    },
  });
}
