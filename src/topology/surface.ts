import { createVector, type Vector } from '../grid/vector.ts';

/**
 * The geometry of cells that are the faces of a mesh. Its axes are those of glTF: x runs east, y up
 * and z south. A planar surface lies in y = 0 and starts at the origin.
 */
export interface Surface {
  readonly sideCount: 3 | 4;
  readonly faceCount: number;
  /** x, y and z of each vertex. */
  readonly positions: Float64Array;
  /** The unit normal of each vertex. Adjacent faces share it, so their layers leave no gap. */
  readonly normals: Float64Array;
  /**
   * `sideCount` vertex indices for each face, counterclockwise from above, in the frame of its
   * tile: southwest, southeast, then northeast and northwest, or north on a triangle. Edge `i` of
   * a face joins its corners `i` and `i + 1`.
   */
  readonly corners: Int32Array;
  /** The typical distance between the centers of adjacent cells. */
  readonly cellWidth: number;
}

/** The corners of `face`, raised along their normals by `height` cell widths. */
export function getCellCorners(surface: Surface, face: number, height = 0): Vector[] {
  const { sideCount, positions, normals, corners, cellWidth } = surface;
  return Array.from(corners.subarray(face * sideCount, (face + 1) * sideCount), (vertex) =>
    createVector(
      (axis) => positions[3 * vertex + axis] + normals[3 * vertex + axis] * height * cellWidth,
    ),
  );
}

/** The mean of the corners of `face`. */
export function getFaceCenter({ sideCount, positions, corners }: Surface, face: number): Vector {
  return createVector((axis) => {
    let sum = 0;
    for (let corner = 0; corner < sideCount; corner++) {
      sum += positions[3 * corners[face * sideCount + corner] + axis];
    }
    return sum / sideCount;
  });
}

/** The minimum and maximum corners of the bounding box of `positions`, which holds x, y and z. */
export function getBounds(positions: ArrayLike<number>): { min: Vector; max: Vector } {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let index = 0; index < positions.length; index++) {
    if (positions[index] < min[index % 3]) min[index % 3] = positions[index];
    if (positions[index] > max[index % 3]) max[index % 3] = positions[index];
  }
  return { min, max };
}

/** The normals of a planar surface with the vertices `positions`. */
export function createPlanarNormals(positions: Float64Array): Float64Array {
  const normals = new Float64Array(positions.length);
  for (let index = 1; index < normals.length; index += 3) normals[index] = 1;
  return normals;
}
