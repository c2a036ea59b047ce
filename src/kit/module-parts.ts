import { createVector, type Vector } from '../grid/vector.ts';
import type { MeshArt, MeshKit } from './mesh-kit.ts';
import type { MeshPrimitive } from './mesh-module.ts';
import { type AxisPlane, selectTriangles, slicePrimitive } from './slice-primitive.ts';
import { getDotProduct } from './transform.ts';

/** A large triangle would cut through the small ones on it when its cell is bent. In cell widths. */
const CURVED_CUTS = [-1 / 6, 1 / 6];
/** A vertex this near to a cut, in cell widths, lies on it. */
const CUT_EPSILON = 1e-3;

/**
 * Cuts the mesh of a tile for a surface, where each of its cells is deformed in its own way.
 *
 * @returns The primitives of each cell, by its offset as text.
 */
export function splitIntoParts(
  { module, anchor, cells }: MeshArt,
  { cellWidth, cellHeight }: MeshKit,
  isCurved: boolean,
): Map<string, MeshPrimitive[]> {
  const centers = cells.map(
    ([x, y, z]): Vector => [
      anchor[0] + x * cellWidth,
      anchor[1] + (z + 0.5) * cellHeight,
      anchor[2] + y * cellWidth,
    ],
  );
  // The layers of a face are deformed alike, so only lateral borders need a cut.
  const planes = [0, 2].flatMap((axis) => {
    const coordinates = [...new Set(centers.map((center) => center[axis]))].sort((a, b) => a - b);
    return coordinates.flatMap((coordinate, index) =>
      [...(index > 0 ? [-0.5] : []), ...(isCurved ? CURVED_CUTS : [])].map(
        (offset): AxisPlane => [axis, coordinate + offset * cellWidth],
      ),
    );
  });
  const parts = new Map(cells.map((cell): [string, MeshPrimitive[]] => [String(cell), []]));
  for (const original of module.primitives) {
    const primitive = slicePrimitive(original, planes, CUT_EPSILON * cellWidth);
    const { indices, attributes } = primitive;
    const findCell = (corner: number) => {
      const centroid = createVector((axis) =>
        [0, 1, 2].reduce(
          (sum, step) => sum + attributes.POSITION[3 * indices[corner + step] + axis] / 3,
          0,
        ),
      );
      const distances = centers.map((center) => {
        const offset = createVector((axis) => centroid[axis] - center[axis]);
        return getDotProduct(offset, offset);
      });
      return String(cells[distances.indexOf(Math.min(...distances))]);
    };
    const corners = Array.from({ length: indices.length / 3 }, (_, triangle) => 3 * triangle);
    for (const [key, selected] of Map.groupBy(corners, findCell)) {
      parts.get(key)?.push(selectTriangles(primitive, selected));
    }
  }
  return parts;
}
