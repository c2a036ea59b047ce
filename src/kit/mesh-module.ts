import type { Vector } from '../grid/vector.ts';

/* Meshes use the axes of glTF: x is east, y is up and z is south. */

/** A decoded base color texture. */
export interface MeshTexture {
  readonly width: number;
  readonly height: number;
  /** Four bytes per texel, in sRGB. */
  readonly rgba: Uint8Array;
  /** The attribute that holds its coordinates, such as `TEXCOORD_0`. */
  readonly attribute: string;
  /** A row-major 2x3 matrix that is applied to the coordinates. */
  readonly transform: readonly number[];
  /** For u and v. */
  readonly wrapModes: readonly ('repeat' | 'clamp' | 'mirror')[];
}

export interface MeshMaterial {
  /** Linear red, green, blue and alpha factors. */
  readonly baseColor: readonly number[];
  readonly texture?: MeshTexture;
  /** A point with a lower alpha is invisible. 0 for an opaque material. */
  readonly alphaCutoff: number;
  /** The complete material in its file format, which a writer of that format copies. */
  readonly source?: object;
}

/** An indexed triangle list with one material. Front faces are counterclockwise. */
export interface MeshPrimitive {
  /** By glTF semantic. The components per vertex are the length over the vertex count. */
  readonly attributes: { readonly POSITION: Float32Array } & Readonly<
    Partial<Record<string, Float32Array>>
  >;
  readonly indices: Uint32Array;
  readonly material: MeshMaterial;
}

/** The geometry of one tile, in the world coordinates of its file. */
export interface MeshModule {
  readonly name: string;
  /** The path of its file, followed by `#` and a name if it is a node in that file. */
  readonly path: string;
  readonly primitives: readonly MeshPrimitive[];
  /** The origin of its node, or of its file. Instances are positioned by this point. */
  readonly pivot: Vector;
}

export interface Bounds {
  readonly min: Vector;
  readonly max: Vector;
}

export function getVertexCount({ attributes }: MeshPrimitive): number {
  return attributes.POSITION.length / 3;
}

/** The axis-aligned bounding box of the vertices of `primitives`. */
export function getBounds(primitives: readonly MeshPrimitive[]): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { attributes } of primitives) {
    const positions = attributes.POSITION;
    for (let index = 0; index < positions.length; index++) {
      const axis = index % 3;
      if (positions[index] < min[axis]) min[axis] = positions[index];
      if (positions[index] > max[axis]) max[axis] = positions[index];
    }
  }
  return { min, max };
}

/** The larger of the extents of `bounds` along x and z. */
export function getHorizontalExtent({ min, max }: Bounds): number {
  return Math.max(max[0] - min[0], max[2] - min[2]);
}
