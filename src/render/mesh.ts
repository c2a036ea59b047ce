import { getSideOffset } from '../grid/side.ts';
import type { Vector } from '../grid/vector.ts';
import { buildGreedyMesh, getQuadCorners, type Quad } from './greedy-mesh.ts';
import type { IndexedVolume } from './indexed-volume.ts';
import { decodeSrgb } from './srgb.ts';

/** The buffers of an indexed triangle list, with y up and z south, as in glTF and three.js. */
export interface Mesh {
  /** The size of the volume in voxels, with z up. */
  readonly size: Vector;
  /** x, y and z per vertex. */
  readonly positions: Float32Array;
  /** x, y and z per vertex. */
  readonly normals: Float32Array;
  /** Linear red, green, blue and alpha per vertex, as normalized integers. */
  readonly colors: Uint16Array;
  readonly indices: Uint32Array;
}

/** The corners of the two triangles of a quad. */
const QUAD_INDICES = [0, 1, 2, 0, 2, 3];

/** Builds vertex and index buffers for `quads`, by default all the visible faces of `volume`. */
export function buildMesh(
  volume: IndexedVolume,
  quads: readonly Quad[] = buildGreedyMesh(volume),
): Mesh {
  const { size } = volume;
  const vertexCount = 4 * quads.length;
  const positions = new Float32Array(3 * vertexCount);
  const normals = new Float32Array(3 * vertexCount);
  const colors = new Uint16Array(4 * vertexCount);
  const indices = new Uint32Array(QUAD_INDICES.length * quads.length);
  const linearColors = volume.colors.map(convertSrgbToLinear);
  let vertex = 0;
  let indexCount = 0;
  for (const quad of quads) {
    const normal = getSideOffset(quad.side);
    for (const corner of QUAD_INDICES) indices[indexCount++] = vertex + corner;
    for (const position of getQuadCorners(quad, size)) {
      for (let axis = 0; axis < 3; axis++) {
        // Swaps y and z.
        const gridAxis = (3 - axis) % 3;
        positions[3 * vertex + axis] = position[gridAxis];
        normals[3 * vertex + axis] = normal[gridAxis];
      }
      colors.set(linearColors[quad.color], 4 * vertex++);
    }
  }
  return { size, positions, normals, colors, indices };
}

/** Converts 8-bit sRGB channels to 16-bit linear channels. Alpha is already linear. */
function convertSrgbToLinear(channels: readonly number[]): Uint16Array {
  return Uint16Array.from(channels, (byte, channel) =>
    channel === 3 ? 257 * byte : decodeSrgb(byte),
  );
}
