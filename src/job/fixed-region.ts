import type { Demand } from '../constraints/registry.ts';
import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import {
  containsPosition,
  createVector,
  formatPoint,
  formatSize,
  toVector,
  type Vector,
} from '../grid/vector.ts';
import { checkAlignment } from './alignment.ts';
import type { LoadedInputs } from './inputs.ts';

const SEAM_WIDTHS = [0, 1, 2, 3, 4, 6, 8, 12, 16];

/** The seam widths that a search tries, ascending. Each leaves part of `partialOutput` fixed. */
export function listSeamWidths({ width, height }: Grid<unknown>): number[] {
  return SEAM_WIDTHS.filter((seam) => 2 * seam < Math.min(width, height));
}

/**
 * The `keep` constraint that places `partialOutput` in an output of `size`. By default it is
 * centered, or in a side view placed on the ground, at a multiple of the neighborhood's period.
 *
 * @param seam How many cells stay unconstrained along each side that the output extends beyond.
 */
export function getFixedRegion(
  { output, model }: Pick<LoadedInputs, 'output' | 'model'>,
  partialOutput: Grid<unknown>,
  size: Vector,
  seam = 0,
): Demand<unknown> {
  const partialSize = partialOutput.size;
  const slack = createVector((axis) => Math.max(0, size[axis] - partialSize[axis]));
  const isSideView = partialOutput.depth === 1 && model.data.borders?.only.south !== undefined;
  const { period } = model.neighborhood;
  const center = [slack[0] >> 1, isSideView ? slack[1] : slack[1] >> 1, 0];
  const start = output.at
    ? toVector(output.at)
    : createVector((axis) => center[axis] - (center[axis] % period[axis]));
  checkAlignment({ model }, start, '`at`');
  const end = createVector((axis) => start[axis] + partialSize[axis]);
  if (!containsPosition(size, start) || end.some((limit, axis) => limit > size[axis])) {
    throw new InputError(
      `Its size is ${formatSize(partialSize)}, which at ${formatPoint(start)} does not fit in a ` +
        `${formatSize(size)} output. Increase \`size\`.`,
      { code: 'out-of-bounds', path: output.fill ?? output.extend },
    );
  }
  const isInSeam = (coordinate: number, axis: number) =>
    (start[axis] > 0 && coordinate < seam) ||
    (end[axis] < size[axis] && coordinate >= partialSize[axis] - seam);
  const keep = Grid.from(partialSize, (...position) =>
    position.some(isInSeam) ? undefined : partialOutput.get(...position),
  );
  return { keep, at: start };
}
