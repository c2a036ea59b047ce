import { getBounds, getFaceCenter, type Surface } from '../topology/surface.ts';

/**
 * For each face, the x and y of its center in an image that covers the surface, from 0 to 1. The
 * image of a sphere is equirectangular, with +z in the middle. Any other is a view from above.
 */
export function getImageCoordinates(surface: Surface, isSphere: boolean): Float64Array {
  const { min, max } = getBounds(surface.positions);
  const coordinates = new Float64Array(2 * surface.faceCount);
  for (let face = 0; face < surface.faceCount; face++) {
    const center = getFaceCenter(surface, face);
    const [x, y, z] = center;
    const point = isSphere
      ? [0.5 + computeAngle(x, z), 2 * computeAngle(Math.sqrt(x * x + z * z), y)]
      : [0, 2].map((axis) => (center[axis] - min[axis]) / (max[axis] - min[axis] || 1));
    coordinates.set(point, 2 * face);
  }
  return coordinates;
}

/** `Math.atan2(y, x)` as a fraction of 360°, within 0.1°, and identical on every engine. */
function computeAngle(y: number, x: number): number {
  const [absoluteX, absoluteY] = [Math.abs(x), Math.abs(y)];
  const ratio = Math.min(absoluteX, absoluteY) / Math.max(absoluteX, absoluteY) || 0;
  const octantAngle = ratio * (1 / 8 + (1 - ratio) * (0.03895 + 0.01055 * ratio));
  const quadrantAngle = absoluteY > absoluteX ? 1 / 4 - octantAngle : octantAngle;
  const angle = x < 0 ? 1 / 2 - quadrantAngle : quadrantAngle;
  return y < 0 ? -angle : angle;
}
