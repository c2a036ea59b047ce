import { mixBits } from '../../core/random.ts';
import type { Vector } from '../../grid/vector.ts';

/** How strongly the border's terrain is drawn to the border, relative to the range of the noise. */
const BORDER_ATTRACTION = 2;

/**
 * The terrain of each face. From the rarest up, each takes the peaks of its own noise field.
 *
 * @param areas The fraction of the faces that each terrain covers.
 * @param borderTerrain The terrain that surrounds the others, or -1.
 */
export function assignRegions(
  centers: readonly Vector[],
  areas: Float64Array,
  regionSize: number,
  borderTerrain: number,
  seed: number,
): Int32Array {
  const order = [...areas.keys()].sort(
    (a, b) => Number(b === borderTerrain) - Number(a === borderTerrain) || areas[a] - areas[b],
  );
  const regions = new Int32Array(centers.length).fill(order[order.length - 1]);
  let faces = [...centers.keys()];
  for (const terrain of order.slice(0, -1)) {
    const terrainSeed = mixBits(seed + terrain);
    const field = centers.map(
      (center) =>
        sampleNoise(center, regionSize, terrainSeed) +
        sampleNoise(center, regionSize / 2, ~terrainSeed) / 3,
    );
    if (terrain === borderTerrain) addBorderAttraction(field, centers);
    faces.sort((a, b) => field[b] - field[a]);
    const count = Math.round(areas[terrain] * centers.length);
    for (const face of faces.slice(0, count)) regions[face] = terrain;
    faces = faces.slice(count);
  }
  return regions;
}

function addBorderAttraction(field: number[], centers: readonly Vector[]): void {
  for (const axis of [0, 2]) {
    const [min, max] = [Math.min, Math.max].map((select) =>
      centers.reduce((result, center) => select(result, center[axis]), centers[0][axis]),
    );
    centers.forEach((center, face) => {
      const offset = (2 * center[axis] - min - max) / (max - min || 1);
      field[face] += BORDER_ATTRACTION * offset * offset;
    });
  }
}

/** Value noise from 0 to 1, on a lattice with the given spacing. */
function sampleNoise(point: Vector, spacing: number, seed: number): number {
  let sum = 0;
  for (let corner = 0; corner < 8; corner++) {
    let [hash, weight] = [seed, 1];
    for (let axis = 0; axis < 3; axis++) {
      // The offset keeps the lattice from lying in the same position for every seed.
      const coordinate = point[axis] / spacing + ((seed >>> (8 * axis)) & 255) / 256;
      const [start, step] = [Math.floor(coordinate), (corner >> axis) & 1];
      const fraction = coordinate - start;
      const blend = fraction * fraction * (3 - 2 * fraction);
      weight *= step ? blend : 1 - blend;
      hash = mixBits(hash + start + step);
    }
    sum += (weight * (hash >>> 0)) / 2 ** 32;
  }
  return sum;
}
