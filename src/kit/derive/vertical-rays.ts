import type { PlanePoint } from '../../grid/cell-shape.ts';
import { encodeSrgb } from '../../render/srgb.ts';
import { createColorSampler } from '../base-color.ts';
import type { MeshModule } from '../mesh-module.ts';

/** A point where a vertical line meets a visible surface. */
export interface Hit {
  readonly height: number;
  readonly isFacingUp: boolean;
  /** Red, green and blue in sRGB, from 0 to 255. */
  readonly color: readonly number[];
}

/** Lets a ray through a shared edge hit both triangles, and not neither. */
const EDGE_EPSILON = 1e-6;

/**
 * The hits of `count` vertical lines through the middles of equal parts of the segment from `start`
 * to `end`, each in ascending order of height.
 */
export function castVerticalRays(
  { primitives }: MeshModule,
  start: PlanePoint,
  end: PlanePoint,
  count: number,
): Hit[][] {
  const rays = Array.from({ length: count }, (): Hit[] => []);
  const [stepX, stepZ] = [(end[0] - start[0]) / count, (end[1] - start[1]) / count];
  const stepSquared = stepX * stepX + stepZ * stepZ;
  const color = new Float64Array(4);
  for (const primitive of primitives) {
    const { indices, material } = primitive;
    const positions = primitive.attributes.POSITION;
    const sampleColor = createColorSampler(primitive);
    // In this frame, ray i passes through (i, 0).
    const along = new Float64Array(positions.length / 3);
    const across = new Float64Array(along.length);
    for (let vertex = 0; vertex < along.length; vertex++) {
      const x = positions[3 * vertex] - start[0];
      const z = positions[3 * vertex + 2] - start[1];
      along[vertex] = (x * stepX + z * stepZ) / stepSquared - 0.5;
      across[vertex] = (x * stepZ - z * stepX) / stepSquared;
    }
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner];
      const b = indices[corner + 1];
      const c = indices[corner + 2];
      if (across[a] * across[b] > 0 && across[a] * across[c] > 0) continue;
      const [alongB, acrossB] = [along[b] - along[a], across[b] - across[a]];
      const [alongC, acrossC] = [along[c] - along[a], across[c] - across[a]];
      const area = alongB * acrossC - alongC * acrossB;
      if (Math.abs(area) < EDGE_EPSILON) continue;
      const first = Math.max(0, Math.floor(Math.min(along[a], along[b], along[c])));
      const last = Math.min(count - 1, Math.ceil(Math.max(along[a], along[b], along[c])));
      for (let ray = first; ray <= last; ray++) {
        const second = ((ray - along[a]) * acrossC + across[a] * alongC) / area;
        const third = -((ray - along[a]) * acrossB + across[a] * alongB) / area;
        if (Math.min(second, third, 1 - second - third) < -EDGE_EPSILON) continue;
        sampleColor(corner, second, third, color);
        if (color[3] < material.alphaCutoff) continue;
        rays[ray].push({
          height:
            (1 - second - third) * positions[3 * a + 1] +
            second * positions[3 * b + 1] +
            third * positions[3 * c + 1],
          isFacingUp: area > 0,
          color: [encodeSrgb(color[0]), encodeSrgb(color[1]), encodeSrgb(color[2])],
        });
      }
    }
  }
  return rays.map((hits) => hits.sort((a, b) => a.height - b.height));
}
