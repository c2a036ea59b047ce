import { type Transform, transformOffset } from '../../grid/symmetry.ts';
import { modulo } from '../../grid/vector.ts';
import type { Matrix } from '../../render/canvas.ts';

/* The flip flags of a tile, in the bit order of the top four bits of a Tiled GID. */

export const FLIP_HORIZONTAL = 8;
export const FLIP_VERTICAL = 4;
/** Transposes x and y before the other flips. On a hexagonal map it is a 60° rotation instead. */
export const FLIP_DIAGONAL = 2;
/** A 120° rotation, on hexagonal maps only. */
export const ROTATE_120 = 1;

/** The flip flags equivalent to applying `flips` and then `transform`. */
export function transformFlips(flips: number, transform: Transform): number {
  const signs = [flips & FLIP_HORIZONTAL ? -1 : 1, flips & FLIP_VERTICAL ? -1 : 1, 1] as const;
  const [x, y] = transformOffset(signs, transform);
  const diagonal = (flips & FLIP_DIAGONAL) ^ (transform.axes[0] === 0 ? 0 : FLIP_DIAGONAL);
  return (x < 0 ? FLIP_HORIZONTAL : 0) | (y < 0 ? FLIP_VERTICAL : 0) | diagonal;
}

/**
 * `transformFlips` on a hexagonal map, whose flags flip a tile and then rotate it clockwise.
 * `transform` counts counterclockwise turns of 60°.
 */
export function transformHexagonFlips(flips: number, { turns, mirrored }: Transform): number {
  const isMirrored = Boolean(flips & FLIP_HORIZONTAL) !== Boolean(flips & FLIP_VERTICAL);
  // As a horizontal flip and then a rotation. A vertical flip is a horizontal one and 180°.
  const steps =
    (flips & FLIP_DIAGONAL ? 1 : 0) +
    (flips & ROTATE_120 ? 2 : 0) +
    (flips & FLIP_VERTICAL ? 3 : 0);
  const newSteps = modulo(mirrored ? turns - steps : steps - turns, 6);
  const halfTurn = newSteps >= 3 ? FLIP_HORIZONTAL | FLIP_VERTICAL : 0;
  const reflection = isMirrored !== mirrored ? FLIP_HORIZONTAL : 0;
  return [0, FLIP_DIAGONAL, ROTATE_120][newSteps % 3] | (halfTurn ^ reflection);
}

/** The matrix that scales a sprite and then applies `flips`, on a map that is not hexagonal. */
export function getFlipMatrix(flips: number, scaleX = 1, scaleY = 1): Matrix {
  const [x, y] = [flips & FLIP_HORIZONTAL ? -1 : 1, flips & FLIP_VERTICAL ? -1 : 1];
  return flips & FLIP_DIAGONAL ? [0, x * scaleY, y * scaleX, 0] : [x * scaleX, 0, 0, y * scaleY];
}
