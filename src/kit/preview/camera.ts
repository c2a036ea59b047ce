import type { Vector } from '../../grid/vector.ts';
import type { Bounds } from '../mesh-module.ts';
import { normalizeVector } from '../transform.ts';

/** An orthographic projection to pixels: x runs right, y down, and depth away from the viewer. */
export interface Camera {
  /** The rows for x, y and depth, each with three factors and an offset. */
  readonly matrix: Float64Array;
  readonly width: number;
  readonly height: number;
}

/** The unit vectors of x, y and depth for a viewer in `direction`, with y up or, from above, north. */
export function getViewAxes(direction: Vector): Vector[] {
  const [x, y, z] = normalizeVector(direction);
  const right = x === 0 && z === 0 ? ([1, 0, 0] as const) : normalizeVector([z, 0, -x]);
  return [right, [-y * right[2], x * right[2] - z * right[0], y * right[0]], [-x, -y, -z]];
}

/**
 * A camera that frames `bounds`, which are measured along `axes`.
 *
 * @param scale Pixels per unit.
 * @param sizeStep The width and the height are multiples of this.
 */
export function createCamera(
  axes: readonly Vector[],
  { min, max }: Bounds,
  scale: number,
  margin = 0,
  sizeStep = 1,
): Camera {
  const [width, height] = [0, 1].map(
    (axis) =>
      sizeStep * Math.max(1, Math.round(((max[axis] - min[axis]) * scale + 2 * margin) / sizeStep)),
  );
  const rows = axes.flatMap((unit, axis) => [
    ...unit.map((component) => component * scale),
    margin - min[axis] * scale,
  ]);
  return { matrix: Float64Array.from(rows), width, height };
}
