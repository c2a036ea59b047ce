import type { Box } from './box.ts';
import type { Vector } from './vector.ts';

/** The smallest box that contains `cells`, which are flat indices into a volume of `size`. */
export function getBoundingBox([width, height, depth]: Vector, cells: ArrayLike<number>): Box {
  let [minX, minY, minZ, maxX, maxY, maxZ] = [width, height, depth, 0, 0, 0];
  for (let index = 0; index < cells.length; index++) {
    const row = (cells[index] / width) | 0;
    const z = (row / height) | 0;
    const y = row - z * height;
    const x = cells[index] - row * width;
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    minZ = Math.min(minZ, z);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
    maxZ = Math.max(maxZ, z);
  }
  return { from: [minX, minY, minZ], size: [maxX - minX + 1, maxY - minY + 1, maxZ - minZ + 1] };
}
