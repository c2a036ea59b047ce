import { parseEnum } from '../core/errors.ts';
import { Grid } from './grid.ts';
import { createVector, getStrides, type Vector } from './vector.ts';

/** Which mirrored and rotated copies to add. In 3D, rotation is about the z axis. */
export type Symmetry = 'none' | 'mirror' | 'rotate' | 'all';

export const SYMMETRIES: readonly Symmetry[] = ['none', 'mirror', 'rotate', 'all'];

/** A rotation about the z axis, optionally followed by a reflection. */
export interface Transform {
  /** The number of 90° counterclockwise rotations, as seen from above. */
  readonly turns: number;
  /** Whether east and west are swapped after the rotation. */
  readonly mirrored: boolean;
  /** As a signed axis permutation: axis `i` of the result is `signs[i]` times axis `axes[i]`. */
  readonly axes: Vector;
  readonly signs: Vector;
}

type Permutation = Pick<Transform, 'axes' | 'signs'>;

const ROTATION_90: Permutation = { axes: [1, 0, 2], signs: [1, -1, 1] };
const MIRROR: Permutation = { axes: [0, 1, 2], signs: [-1, 1, 1] };

/** The permutation that applies `first` and then `second`. */
function composePermutations(first: Permutation, second: Permutation): Permutation {
  return {
    axes: createVector((axis) => first.axes[second.axes[axis]]),
    signs: transformOffset(first.signs, second),
  };
}

function createTransform(turns: number, mirrored: boolean): Transform {
  let permutation: Permutation = { axes: [0, 1, 2], signs: [1, 1, 1] };
  for (let count = 0; count < turns; count++)
    permutation = composePermutations(permutation, ROTATION_90);
  return {
    turns,
    mirrored,
    ...(mirrored ? composePermutations(permutation, MIRROR) : permutation),
  };
}

/** The rotations and reflections of a symmetry on a polygon, the identity first. */
export function listTurns(
  symmetry: Symmetry,
  sideCount: number,
): Pick<Transform, 'turns' | 'mirrored'>[] {
  parseEnum('symmetry', symmetry, SYMMETRIES);
  const length = symmetry === 'rotate' || symmetry === 'all' ? sideCount : 1;
  const reflections = symmetry === 'mirror' || symmetry === 'all' ? [false, true] : [false];
  return reflections.flatMap((mirrored) =>
    Array.from({ length }, (_, turns) => ({ turns, mirrored })),
  );
}

/** The transforms of a symmetry, the identity first. For `all`, entry k + 4 mirrors entry k. */
export function transformsOf(symmetry: Symmetry): Transform[] {
  return listTurns(symmetry, 4).map(({ turns, mirrored }) => createTransform(turns, mirrored));
}

/** Applies a transform to `offset`. No component of the result is -0. */
export function transformOffset(offset: Vector, { axes, signs }: Permutation): Vector {
  return createVector((axis) => signs[axis] * offset[axes[axis]] || 0);
}

/** A rotated or mirrored copy of `grid`. Only positions are transformed, not the values. */
export function transformGrid<T>(grid: Grid<T>, { axes, signs }: Permutation): Grid<T> {
  const size = createVector((axis) => grid.size[axes[axis]]);
  const strides = getStrides(grid.size);
  const [stepX, stepY, stepZ] = createVector((axis) => signs[axis] * strides[axes[axis]]);
  const start = [stepX, stepY, stepZ].reduce(
    (index, step, axis) => (step < 0 ? index - step * (size[axis] - 1) : index),
    0,
  );
  return Grid.from(size, (x, y, z) => grid.values[start + x * stepX + y * stepY + z * stepZ]);
}
