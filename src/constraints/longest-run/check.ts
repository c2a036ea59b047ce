import { checkGrid } from '../../graph/check-grid.ts';
import { isWrapped, type Wrap } from '../../grid/vector.ts';
import { buildNeighborTable, OUTSIDE } from '../../topology/neighbor-table.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import {
  type CheckedOutput,
  createViolation,
  markMembers,
  type Violations,
} from '../checked-output.ts';

export interface LongestRunDemand<T> {
  longestRun: readonly T[];
  atMost: number;
  axes?: Exclude<Wrap, 'none'>;
}

/** Reports each position that starts a run longer than `atMost` along one of `axes`. */
export function* checkRunLength<T>(
  output: CheckedOutput,
  { longestRun, atMost, axes = 'xyz' }: LongestRunDemand<T>,
): Violations {
  checkGrid(output, 'longestRun');
  const isMember = markMembers(output, longestRun);
  const sides = Neighborhood.of('von-neumann', output.neighborhood.dimensions);
  const neighbors = buildNeighborTable(output.size, output.wrap, sides);
  const directionCount = sides.offsets.length;
  for (const start of isMember.keys()) {
    for (let direction = 0; direction < directionCount; direction += 2) {
      const side = sides.describeDirection(direction);
      let length = 0;
      let index = start;
      for (let step = 0; index !== OUTSIDE && isMember[index] && length <= atMost; step++) {
        // A module counts at its last cell. The bound on `step` ends a ring of broken parts.
        const isInner = output.modules?.parts.getInnerSides(output.values[index]).has(side);
        if (!isInner || step > isMember.length) length++;
        index = neighbors[index * directionCount + direction];
      }
      if (length <= atMost || !isWrapped(axes, direction >> 1)) continue;
      yield createViolation(output, start, `starts a run ${side} of more than ${atMost}`);
    }
  }
}
