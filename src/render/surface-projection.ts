import { clamp } from '../core/clamp.ts';
import type { PlanePoint } from '../grid/cell-shape.ts';
import { getVolume, modulo, type Vector } from '../grid/vector.ts';
import { getBounds, type Surface } from '../topology/surface.ts';

/** For each pixel of an image, the face that covers it or -1, and the pixel of its tile's art. */
export interface PixelSources {
  readonly faces: Int32Array;
  readonly offsets: Int32Array;
}

/** The vectors that point right, down and toward the viewer. */
type View = readonly Vector[];

const TOP_VIEW: View = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
];
const OBLIQUE_VIEW: View = [
  [0.8, 0, -0.6],
  [0.36, -0.8, 0.48],
  [0.48, 0.6, 0.64],
];

/** A pixel this far outside a face, in barycentric units, is inside, so that no seam has a gap. */
const EDGE_TOLERANCE = 1e-9;

/** An orthographic image of a surface: from above if it is level, and otherwise at an angle. */
export class SurfaceProjection {
  readonly isLevel: boolean;
  /** The size of the image. */
  readonly size: Vector;
  readonly #surface: Surface;
  /** x and y in the image, and the height toward the viewer, of each vertex. */
  readonly #points: Float64Array;

  /**
   * @param cellPixelCount The width of a cell in the image.
   * @param period The distance along x, in the surface's units, at which the image repeats.
   */
  constructor(surface: Surface, cellPixelCount: number, period?: number) {
    const { positions, cellWidth } = surface;
    const bounds = getBounds(positions);
    this.isLevel = bounds.max[1] - bounds.min[1] < 1e-4 * cellWidth;
    const view = this.isLevel ? TOP_VIEW : OBLIQUE_VIEW;
    const points = positions.map((_, index) => {
      const [axis, start] = [view[index % 3], index - (index % 3)];
      return (
        axis[0] * positions[start] + axis[1] * positions[start + 1] + axis[2] * positions[start + 2]
      );
    });
    const { min, max } = getBounds(points);
    const extents = [period ?? max[0] - min[0], max[1] - min[1]];
    const [width, height] = extents.map((it) =>
      Math.max(1, Math.round((it * cellPixelCount) / cellWidth)),
    );
    const scales = [width / extents[0], height / extents[1], 1];
    this.size = [width, height, 1];
    this.#surface = surface;
    this.#points = points.map((value, index) => (value - min[index % 3]) * scales[index % 3]);
  }

  /**
   * Maps each face to art of `artSize` whose corners, in the order of the surface's, are at
   * `artCorners`. The mapping is affine between each edge and the center.
   */
  locatePixels(artSize: Vector, artCorners: readonly PlanePoint[]): PixelSources {
    const { sideCount, faceCount, corners } = this.#surface;
    const pixelCount = getVolume(this.size);
    const target = {
      faces: new Int32Array(pixelCount).fill(-1),
      offsets: new Int32Array(pixelCount),
      heights: new Float32Array(pixelCount).fill(-1),
    };
    for (let face = 0; face < faceCount; face++) {
      const vertices = artCorners.map((artCorner, corner) => {
        const start = 3 * corners[face * sideCount + corner];
        return [...this.#points.subarray(start, start + 3), ...artCorner];
      });
      const center = vertices[0].map(
        (_, attribute) => vertices.reduce((sum, vertex) => sum + vertex[attribute], 0) / sideCount,
      );
      vertices.forEach((vertex, corner) => {
        this.#fillTriangle(
          [center, vertex, vertices[(corner + 1) % sideCount]],
          face,
          artSize,
          target,
        );
      });
    }
    return target;
  }

  /** Each vertex is x, y and height in the image, then x and y in the art. */
  #fillTriangle(
    [a, b, c]: readonly number[][],
    face: number,
    [artWidth, artHeight]: Vector,
    { faces, offsets, heights }: PixelSources & { heights: Float32Array },
  ): void {
    const [width, height] = this.size;
    const [first, second] = [b, c].map((vertex) => vertex.map((value, index) => value - a[index]));
    const area = first[0] * second[1] - second[0] * first[1];
    if (area === 0) return;
    const [left, top] = [0, 1].map((axis) => Math.floor(Math.min(a[axis], b[axis], c[axis])));
    const [right, bottom] = [0, 1].map((axis) => Math.max(a[axis], b[axis], c[axis]));
    for (let y = top; y < Math.min(bottom, height); y++) {
      for (let x = left; x < right; x++) {
        const s = ((x + 0.5 - a[0]) * second[1] - second[0] * (y + 0.5 - a[1])) / area;
        const t = (first[0] * (y + 0.5 - a[1]) - (x + 0.5 - a[0]) * first[1]) / area;
        if (s < -EDGE_TOLERANCE || t < -EDGE_TOLERANCE || s + t > 1 + EDGE_TOLERANCE) continue;
        const pixel = modulo(x, width) + width * y;
        const pixelHeight = a[2] + s * first[2] + t * second[2];
        if (pixelHeight < heights[pixel]) continue;
        const artX = clamp(Math.floor(a[3] + s * first[3] + t * second[3]), 0, artWidth - 1);
        const artY = clamp(Math.floor(a[4] + s * first[4] + t * second[4]), 0, artHeight - 1);
        heights[pixel] = pixelHeight;
        faces[pixel] = face;
        offsets[pixel] = artX + artWidth * artY;
      }
    }
  }
}
