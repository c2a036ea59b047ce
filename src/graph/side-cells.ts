import { InputError, parseEnum } from '../core/errors.ts';
import { SIDES, toBoundaryFlags } from '../grid/side.ts';
import { toIndex, type Vector } from '../grid/vector.ts';
import type { LabeledGraph } from './cell-graph.ts';

/** Whether a position of an output of `size` is on `side` of `graph`. Throws if none is. */
export function createSidePredicate(
  { name, topology }: LabeledGraph<unknown>,
  size: Vector,
  side: string,
): (position: Vector) => boolean {
  const flag = toBoundaryFlags([parseEnum('side of a region', side, SIDES)]);
  const isOnSide = (cell: number) => (topology.getBoundaryFlags(cell) & flag) !== 0;
  for (let cell = 0; cell < topology.cellCount; cell++) {
    if (isOnSide(cell)) return (position) => isOnSide(toIndex(size, ...position));
  }
  throw new InputError(`\`topology\` ${name} has no ${side} side. Select another region.`, {
    code: 'inapplicable-option',
  });
}
