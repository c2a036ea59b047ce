import { LimitError } from '../core/errors.ts';
import { resampleNearest } from '../grid/resample.ts';
import { createVector, formatSize, getVolume, MAX_VOLUME, type Vector } from '../grid/vector.ts';
import type { Art } from './art.ts';

/** `size` multiplied by `scale` along x and y, and along z if `is3D`. */
export function getUpscaledSize(size: Vector, scale: number, is3D = size[2] > 1): Vector {
  return createVector((axis) => size[axis] * (axis < 2 || is3D ? scale : 1));
}

/** Throws a `LimitError` if art that was upscaled by `scale` to `drawnSize` is too large. */
export function checkDrawnSize(drawnSize: Vector, scale = 1): void {
  if (getVolume(drawnSize) <= MAX_VOLUME) return;
  throw new LimitError(
    `The drawn size must have at most ${MAX_VOLUME.toLocaleString('en')} positions; received ` +
      `${formatSize(drawnSize)}. Reduce \`size\`${scale > 1 ? ' or `scale`' : ''}.`,
  );
}

/**
 * Replaces each pixel with a square, or each voxel with a cube, of side `scale`.
 *
 * @param is3D Treats art of depth 1 as a volume.
 */
export function upscaleNearest(art: Art, scale: number, is3D = false): Art {
  if (scale === 1) return art;
  const size = getUpscaledSize(art.size, scale, is3D || art.depth > 1);
  checkDrawnSize(size, scale);
  return resampleNearest(art, size);
}
