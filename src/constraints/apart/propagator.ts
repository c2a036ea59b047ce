import { InputError } from '../../core/errors.ts';
import { createVector, isWrapped, modulo, toIndex, toPosition } from '../../grid/vector.ts';
import type { Values } from '../../model/selection.ts';
import { describeValues } from '../../model/value-description.ts';
import type { Board } from '../../solver/board.ts';
import { ChangeSet } from '../../solver/change-set.ts';
import type { Constraint } from '../../solver/constraint.ts';
import { type Field, YES } from '../../solver/field.ts';
import { createInstanceLister, getModuleParts } from '../board-modules.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import type { ApartDemand } from './check.ts';
import { isStepMetric } from './metric.ts';

/**
 * Requires a Euclidean distance of at least `distance` between any two positions that hold
 * `values`, or, with `from`, between those and the positions that hold `from`. On hexagons and
 * on a `topology`, the distance is the number of edges on a shortest path. Multi-cell modules are
 * measured between their nearest cells.
 *
 * @example
 * apart('chest', 10);
 * apart('lava', 4, { from: 'tree' });
 */
export function apart<T>(
  values: Values<T>,
  distance: number,
  { from }: { from?: Values<T> } = {},
): Constraint<T> {
  if (!(distance > 0 && distance < Number.POSITIVE_INFINITY)) {
    throw new InputError(`\`distance\` must be a finite number above 0; received ${distance}.`, {
      code: 'invalid-constraint',
    });
  }
  return defineBuiltInConstraint<T>({
    name: 'apart',
    description: `${describeValues(values)} stays ${distance} from ${from === undefined ? 'itself' : describeValues(from)}`,
    createDemand: (resolveValues): ApartDemand<T> => ({
      apart: resolveValues(values),
      distance,
      from: from === undefined ? undefined : resolveValues(from),
    }),
    start(board) {
      const valuesField = board.watch(values);
      const fromField = from === undefined ? valuesField : board.watch(from);
      const visitNearby = isStepMetric(board.model.neighborhood, board.graph)
        ? createStepSearch(board, distance)
        : (index: number, visit: Visitor) => visitWithinDistance(board, index, distance, visit);
      const parts = getModuleParts(board);
      const listInstance = parts && createInstanceLister(board, parts);
      const propagateChanges = (source: Field<T>, target: Field<T>) => {
        // The extent of a module is known only once its cell is assigned.
        for (const index of (listInstance ? board : source).changes.list) {
          if (source.states[index] !== YES || board.hasFailed) continue;
          if (listInstance && board.wave.assignments[index] < 0) continue;
          const instance = listInstance?.(index);
          visitNearby(index, (other) => {
            if (other !== index && !instance?.has(other)) target.forbid(other);
          });
        }
      };
      return {
        check() {
          propagateChanges(valuesField, fromField);
          if (fromField !== valuesField) propagateChanges(fromField, valuesField);
        },
      };
    },
  });
}

type Visitor = (index: number) => void;

/** Visits every position less than `distance` from `index`. */
function visitWithinDistance<T>(
  board: Board<T>,
  index: number,
  distance: number,
  visit: Visitor,
): void {
  const { size, wrap } = board;
  const center = toPosition(size, index);
  const radius = Math.ceil(distance) - 1;
  const clampRadius = (axis: number, distanceToEdge: number) =>
    Math.min(radius, isWrapped(wrap, axis) ? size[axis] >> 1 : distanceToEdge);
  const min = createVector((axis) => -clampRadius(axis, center[axis]));
  const max = createVector((axis) => clampRadius(axis, size[axis] - 1 - center[axis]));
  for (let z = min[2]; z <= max[2]; z++) {
    for (let y = min[1]; y <= max[1]; y++) {
      const row = toIndex(size, 0, modulo(center[1] + y, size[1]), modulo(center[2] + z, size[2]));
      board.addWork(2 * (max[0] - min[0]));
      for (let x = min[0]; x <= max[0]; x++) {
        const other = row + ((center[0] + x + size[0]) % size[0]);
        if (x * x + y * y + z * z < distance * distance) visit(other);
      }
    }
  }
}

/** `visitWithinDistance`, by breadth-first search. */
function createStepSearch<T>(board: Board<T>, distance: number) {
  const nearby = new ChangeSet(board.length);
  return (index: number, visit: Visitor) => {
    nearby.clear();
    nearby.add(index);
    nearby.expand(board.topology, Math.ceil(distance) - 1);
    board.addWork(8 * nearby.list.length);
    for (const other of nearby.list) visit(other);
  };
}
