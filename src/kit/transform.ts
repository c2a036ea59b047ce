import { createVector, type Vector } from '../grid/vector.ts';

/** A translation, a rotation and a scale, as in a glTF node. The scale applies first. */
export interface Transform {
  readonly position: Vector;
  /** A unit quaternion: x, y, z, w. */
  readonly rotation: readonly [number, number, number, number];
  /** x is negative if the module is mirrored. */
  readonly scale: Vector;
}

export function getDotProduct(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function getCrossProduct(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function normalizeVector(vector: Vector): Vector {
  const length = Math.sqrt(getDotProduct(vector, vector));
  return createVector((axis) => vector[axis] / length);
}

/** The rotation that turns the y axis to `up`, and the x axis as near to `east` as it can. */
export function createRotation(east: Vector, up: Vector): Transform['rotation'] {
  const y = normalizeVector(up);
  const z = normalizeVector(getCrossProduct(east, y));
  const x = getCrossProduct(y, z);
  // Each row is the quaternion times one of its components. The longest is the most accurate.
  const rows = [
    [1 + x[0] - y[1] - z[2], y[0] + x[1], z[0] + x[2], y[2] - z[1]],
    [y[0] + x[1], 1 - x[0] + y[1] - z[2], z[1] + y[2], z[0] - x[2]],
    [z[0] + x[2], z[1] + y[2], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const best = [2, 1, 0].reduce((a, b) => (rows[b][b] > rows[a][a] ? b : a), 3);
  const [i, j, k, w] = rows[best].map((value) => value / (2 * Math.sqrt(rows[best][best])));
  return Number.isFinite(i + j + k + w) ? [i, j, k, w] : [0, 0, 0, 1];
}

/** The images of the three axes and of the origin. */
export function toMatrix({ position, rotation: [x, y, z, w], scale }: Transform): number[] {
  return [
    scale[0] * (1 - 2 * (y * y + z * z)),
    scale[0] * 2 * (x * y + z * w),
    scale[0] * 2 * (x * z - y * w),
    scale[1] * 2 * (x * y - z * w),
    scale[1] * (1 - 2 * (x * x + z * z)),
    scale[1] * 2 * (y * z + x * w),
    scale[2] * 2 * (x * z + y * w),
    scale[2] * 2 * (y * z - x * w),
    scale[2] * (1 - 2 * (x * x + y * y)),
    ...position,
  ];
}
