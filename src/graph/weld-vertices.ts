import { mixBits } from '../core/random.ts';
import { getBounds } from '../topology/surface.ts';

/** Vertices are merged within this fraction of the size of the mesh, along every axis. */
const RELATIVE_TOLERANCE = 1e-5;
/** Buckets are this many tolerances wide, so that most vertices search only their own. */
const BUCKET_WIDTH = 16;

/** For each vertex, the first vertex at nearly the same position. */
export function weldVertices(positions: Float64Array): Int32Array {
  const { min, max } = getBounds(positions);
  const tolerance = RELATIVE_TOLERANCE * Math.max(...max.map((it, axis) => it - min[axis])) || 1;
  // The offset keeps the round coordinates of a typical mesh away from the borders of the buckets.
  const toBucket = (index: number, shift: number) =>
    Math.floor(((positions[index] - min[index % 3]) / tolerance + shift) / BUCKET_WIDTH + 0.37);
  const hashBucket = (x: number, y: number, z: number) => mixBits(mixBits(mixBits(x) + y) + z) >> 2;
  const buckets = new Map<number, number[]>();
  const isNear = (first: number, second: number) =>
    Math.abs(positions[first] - positions[second]) <= tolerance &&
    Math.abs(positions[first + 1] - positions[second + 1]) <= tolerance &&
    Math.abs(positions[first + 2] - positions[second + 2]) <= tolerance;

  return new Int32Array(positions.length / 3).map((_, vertex) => {
    const start = 3 * vertex;
    for (let z = toBucket(start + 2, -1); z <= toBucket(start + 2, 1); z++) {
      for (let y = toBucket(start + 1, -1); y <= toBucket(start + 1, 1); y++) {
        for (let x = toBucket(start, -1); x <= toBucket(start, 1); x++) {
          const match = buckets.get(hashBucket(x, y, z))?.find((other) => isNear(start, 3 * other));
          if (match !== undefined) return match;
        }
      }
    }
    const key = hashBucket(toBucket(start, 0), toBucket(start + 1, 0), toBucket(start + 2, 0));
    buckets.getOrInsertComputed(key, () => []).push(vertex);
    return vertex;
  });
}
