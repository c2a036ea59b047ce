import { createVector } from '../../grid/vector.ts';
import { encodeSrgb } from '../../render/srgb.ts';
import { createColorSampler } from '../base-color.ts';
import type { MeshPrimitive } from '../mesh-module.ts';
import { getCrossProduct, getDotProduct } from '../transform.ts';
import type { Camera } from './camera.ts';

/** Closes the cracks that rounding opens between triangles, in barycentric units. */
const EDGE_EPSILON = 1e-4;
/** Added to the depth of a back face, in pixels, so that a coincident front face hides it. */
const BACK_FACE_BIAS = 0.02;

/** A depth buffer, and optionally the base color and the normal of the nearest surface. */
export class Rasterizer {
  readonly camera: Camera;
  /** `Infinity` where nothing is drawn. */
  readonly depths: Float32Array;
  /** Three sRGB bytes per pixel. */
  readonly colors: Uint8Array;
  /** Three components per pixel, in world axes, scaled by 127. */
  readonly normals: Int8Array;
  #projected = new Float64Array(0);

  constructor(camera: Camera, hasSurfaces: boolean) {
    const pixelCount = camera.width * camera.height;
    this.camera = camera;
    this.depths = new Float32Array(pixelCount).fill(Infinity);
    this.colors = new Uint8Array(hasSurfaces ? 3 * pixelCount : 0);
    this.normals = new Int8Array(this.colors.length);
  }

  /**
   * Draws both sides of every triangle.
   *
   * @param matrix The images of the three axes, which are orthogonal, and of the origin.
   */
  drawPrimitive(primitive: MeshPrimitive, matrix: readonly number[]): void {
    const { indices } = primitive;
    const { depths } = this;
    const { width, height } = this.camera;
    const points = this.#projectVertices(primitive.attributes.POSITION, matrix);
    const writeSurface = this.colors.length > 0 && this.#createSurfaceWriter(primitive, matrix);
    const [east, up, south] = [0, 3, 6].map((start) =>
      createVector((axis) => matrix[start + axis]),
    );
    const determinant = getDotProduct(getCrossProduct(east, up), south);
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = 3 * indices[corner];
      const b = 3 * indices[corner + 1];
      const c = 3 * indices[corner + 2];
      const left = Math.max(0, Math.ceil(Math.min(points[a], points[b], points[c])));
      const right = Math.min(width - 1, Math.max(points[a], points[b], points[c]));
      if (left > right) continue;
      const top = Math.max(0, Math.ceil(Math.min(points[a + 1], points[b + 1], points[c + 1])));
      const bottom = Math.min(height - 1, Math.max(points[a + 1], points[b + 1], points[c + 1]));
      const bx = points[b] - points[a];
      const by = points[b + 1] - points[a + 1];
      const cx = points[c] - points[a];
      const cy = points[c + 1] - points[a + 1];
      const inverseArea = 1 / (bx * cy - cx * by);
      if (!Number.isFinite(inverseArea)) continue;
      const bias = inverseArea * determinant > 0 ? BACK_FACE_BIAS : 0;
      // How far each barycentric weight changes from one column to the next.
      const secondStep = cy * inverseArea;
      const thirdStep = -by * inverseArea;
      for (let row = top; row <= bottom; row++) {
        const x = left - points[a];
        const y = row - points[a + 1];
        const leftSecond = (x * cy - cx * y) * inverseArea;
        const leftThird = (bx * y - x * by) * inverseArea;
        const skipCount = Math.max(
          countColumnsOutside(leftSecond, secondStep),
          countColumnsOutside(leftThird, thirdStep),
          countColumnsOutside(1 - leftSecond - leftThird, -secondStep - thirdStep),
        );
        for (let column = left + skipCount; column <= right; column++) {
          const second = leftSecond + (column - left) * secondStep;
          const third = leftThird + (column - left) * thirdStep;
          const first = 1 - second - third;
          if (second < -EDGE_EPSILON || third < -EDGE_EPSILON || first < -EDGE_EPSILON) break;
          const depth =
            bias + first * points[a + 2] + second * points[b + 2] + third * points[c + 2];
          const pixel = (column + row * width) | 0;
          if (depth >= depths[pixel]) continue;
          if (!writeSurface || writeSurface(pixel, corner, second, third)) depths[pixel] = depth;
        }
      }
    }
  }

  /** Pixel centers are at integer coordinates in the result. */
  #projectVertices(positions: Float32Array, matrix: readonly number[]): Float64Array {
    if (this.#projected.length < positions.length) {
      this.#projected = new Float64Array(positions.length);
    }
    const points = this.#projected;
    const view = this.camera.matrix;
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z, origin] = [0, 3, 6, 9].map(
        (column) =>
          view[4 * axis] * matrix[column] +
          view[4 * axis + 1] * matrix[column + 1] +
          view[4 * axis + 2] * matrix[column + 2],
      );
      const shift = origin + view[4 * axis + 3] - (axis < 2 ? 0.5 : 0);
      for (let offset = 0; offset < positions.length; offset += 3) {
        points[offset + axis] =
          x * positions[offset] + y * positions[offset + 1] + z * positions[offset + 2] + shift;
      }
    }
    return points;
  }

  /** The result stores the surface at a point of a triangle, unless that point is invisible. */
  #createSurfaceWriter(primitive: MeshPrimitive, matrix: readonly number[]) {
    const { colors, normals } = this;
    const sampleColor = createColorSampler(primitive);
    const { alphaCutoff } = primitive.material;
    const color = new Float64Array(4);
    const local = new Float64Array(3);
    return (pixel: number, corner: number, second: number, third: number): boolean => {
      sampleColor(corner, second, third, color);
      if (color[3] < alphaCutoff) return false;
      sampleNormal(primitive, corner, second, third, local);
      const x = matrix[0] * local[0] + matrix[3] * local[1] + matrix[6] * local[2];
      const y = matrix[1] * local[0] + matrix[4] * local[1] + matrix[7] * local[2];
      const z = matrix[2] * local[0] + matrix[5] * local[1] + matrix[8] * local[2];
      const scale = 127 / Math.sqrt(x * x + y * y + z * z);
      normals[3 * pixel] = x * scale;
      normals[3 * pixel + 1] = y * scale;
      normals[3 * pixel + 2] = z * scale;
      for (let channel = 0; channel < 3; channel++) {
        colors[3 * pixel + channel] = encodeSrgb(color[channel]);
      }
      return true;
    };
  }
}

/** The columns before a barycentric weight that starts at `weight` is inside the triangle. */
function countColumnsOutside(weight: number, step: number): number {
  return weight < -EDGE_EPSILON && step > 0 ? Math.ceil((-EDGE_EPSILON / 2 - weight) / step) : 0;
}

/** Writes the interpolated normal, or the triangle's own if there are none. It is not normalized. */
function sampleNormal(
  { attributes: { NORMAL: normals, POSITION: positions }, indices }: MeshPrimitive,
  corner: number,
  second: number,
  third: number,
  normal: Float64Array,
): void {
  const a = 3 * indices[corner];
  const b = 3 * indices[corner + 1];
  const c = 3 * indices[corner + 2];
  for (let axis = 0; axis < 3; axis++) {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    normal[axis] = normals
      ? (1 - second - third) * normals[a + axis] +
        second * normals[b + axis] +
        third * normals[c + axis]
      : (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
  }
}
