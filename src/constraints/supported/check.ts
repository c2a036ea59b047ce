import { checkGrid } from '../../graph/check-grid.ts';
import { isWrapped, toPosition } from '../../grid/vector.ts';
import { getContactNeighborhood } from '../../topology/cell-neighborhood.ts';
import { findConnectedComponents } from '../../topology/connected-components.ts';
import {
  type CheckedOutput,
  createViolation,
  markMembers,
  type Violations,
} from '../checked-output.ts';

export interface SupportedDemand<T> {
  supported: readonly T[];
}

/** Reports each connected component of the values that does not touch the bottom. */
export function* checkGrounding<T>(
  output: CheckedOutput,
  { supported }: SupportedDemand<T>,
): Violations {
  checkGrid(output, 'supported');
  const { size, wrap, endless } = output;
  const [width, height] = size;
  const { dimensions } = output.neighborhood;
  const isMember = markMembers(output, supported);
  const isOnBottom = (index: number) =>
    dimensions === 3 ? index < width * height : index >= width * (height - 1);
  // A component that touches the boundary of a world's region may be supported from outside it.
  const isOnRegionBoundary = (index: number) =>
    toPosition(size, index).some(
      (coordinate, axis) =>
        isWrapped(endless, axis) && (coordinate === 0 || coordinate === size[axis] - 1),
    );
  const components = findConnectedComponents(
    { size, wrap, neighborhood: getContactNeighborhood(output.neighborhood) },
    { isMember: (index) => isMember[index] },
  );
  for (const component of components) {
    if (component.some(isOnBottom) || component.some(isOnRegionBoundary)) continue;
    yield createViolation(output, component[0], 'is not connected to the ground');
  }
}
