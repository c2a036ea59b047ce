import { InputError, parseEnum } from '../../core/errors.ts';
import { createSidePredicate } from '../../graph/side-cells.ts';
import type { Box } from '../../grid/box.ts';
import { getFaceBox, SIDES } from '../../grid/side.ts';
import {
  createVector,
  formatPoint,
  formatSize,
  ORIGIN,
  parseSize,
  toIndex,
  toVector,
  UNIT,
} from '../../grid/vector.ts';
import type { OutputMapping } from '../../model/output-mapping.ts';
import type { Values } from '../../model/selection.ts';
import { describeValues } from '../../model/value-description.ts';
import type { Constraint } from '../../solver/constraint.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import type { BanDemand, OnlyDemand } from './check.ts';
import type { Where } from './where.ts';

/** An `only` or `ban` constraint, with its arguments. */
export interface RegionConstraint<T> extends Constraint<T> {
  readonly name: 'only' | 'ban';
  readonly values: Values<T>;
  readonly where: Where;
}

/**
 * Restricts the positions in `where` to `values`.
 *
 * @example
 * only(WATER, 'south');
 */
export function only<T>(values: Values<T>, where: Where): RegionConstraint<T> {
  return createRegionConstraint('only', values, where);
}

/** Excludes `values` from the positions in `where`, by default the whole output. */
export function ban<T>(values: Values<T>, where: Where = () => true): RegionConstraint<T> {
  return createRegionConstraint('ban', values, where);
}

function createRegionConstraint<T>(
  name: 'only' | 'ban',
  values: Values<T>,
  where: Where,
): RegionConstraint<T> {
  return defineBuiltInConstraint<T, RegionConstraint<T>>({
    name,
    values,
    where,
    description: `${describeWhere(where)} holds ${name === 'only' ? 'only' : 'no'} ${describeValues(values)}`,
    createDemand: (resolveValues): OnlyDemand<T> | BanDemand<T> =>
      name === 'only'
        ? { only: resolveValues(values), at: where }
        : { ban: resolveValues(values), at: where },
    start(board) {
      const selection = board.select(values);
      const region =
        board.graph && typeof where === 'string'
          ? createSidePredicate(board.graph, board.size, where)
          : where;
      const { from, size } = resolveRegionBox(region, board.mapping);
      for (let z = from[2]; z < from[2] + size[2]; z++) {
        for (let y = from[1]; y < from[1] + size[1]; y++) {
          for (let x = from[0]; x < from[0] + size[0]; x++) {
            if (typeof region === 'function' && !region([x, y, z])) continue;
            board.limit(toIndex(board.size, x, y, z), selection, name === 'only');
          }
        }
      }
    },
  });
}

/** Throws if `where` is not inside the output. */
function resolveRegionBox(where: Where, mapping: OutputMapping): Box {
  if (typeof where === 'function') return { from: ORIGIN, size: mapping.size };
  if (typeof where === 'string')
    return getFaceBox(mapping.size, parseEnum('side of a region', where, SIDES));
  if (!('from' in where)) return resolveRegionBox({ from: where, size: UNIT }, mapping);
  const from = toVector(where.from);
  const hasDepth = typeof where.size === 'object' && where.size[2] !== undefined;
  const requestedSize = parseSize(where.size, 'size of a region');
  const size = createVector((axis) =>
    axis < 2 || hasDepth ? requestedSize[axis] : mapping.size[2] - from[2],
  );
  // Throws if the corner itself is out of bounds.
  mapping.indexOf(from);
  if (size.every((length, axis) => from[axis] + length <= mapping.size[axis]))
    return { from, size };
  throw new InputError(
    `The ${formatSize(size)} region at ${formatPoint(from)} extends outside the ${formatSize(mapping.size)} output.`,
    { code: 'out-of-bounds' },
  );
}

function describeWhere(where: Where): string {
  if (typeof where === 'function') return 'the selected region';
  if (typeof where === 'string') return `the ${where} side`;
  return 'from' in where ? `the region at ${formatPoint(where.from)}` : formatPoint(where);
}
