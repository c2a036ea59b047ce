import { getUnitVector } from '../grid/cell-shape.ts';
import { createVector, type Vector } from '../grid/vector.ts';
import type { MeshPrimitive } from './mesh-module.ts';

/**
 * A differentiable map of space. It writes 12 numbers to `frame`: the derivatives at (x, y, z)
 * along each of the three axes, and then the image of the point.
 */
export type Warp = (x: number, y: number, z: number, frame: Float64Array) => void;

/** The warp of an affine map, given as the images of the three axes and of the origin. */
export function createAffineWarp(matrix: readonly number[]): Warp {
  return (x, y, z, frame) => {
    for (let index = 0; index < 9; index++) frame[index] = matrix[index];
    for (let axis = 0; axis < 3; axis++) {
      frame[9 + axis] =
        matrix[axis] * x + matrix[3 + axis] * y + matrix[6 + axis] * z + matrix[9 + axis];
    }
  };
}

/** A counterclockwise rotation about the y axis, by `angle` steps of 30°. */
export function createRotationWarp(angle: number): Warp {
  const [cosine, sine] = getUnitVector(angle);
  return createAffineWarp([cosine, 0, sine, 0, 1, 0, -sine, 0, cosine, 0, 0, 0]);
}

const reversedIndices = new WeakMap<Uint32Array, Uint32Array>();
const scratchFrame = new Float64Array(12);

/**
 * Applies `warp` to positions, normals and tangents. A reflection also reverses the winding, so
 * that front faces stay outside. The other arrays are shared with `primitive`.
 */
export function warpPrimitive(primitive: MeshPrimitive, warp: Warp): MeshPrimitive {
  const { POSITION: source, NORMAL: sourceNormals, TANGENT: sourceTangents } = primitive.attributes;
  const positions = new Float32Array(source.length);
  const normals = sourceNormals && new Float32Array(source.length);
  const tangents = sourceTangents && new Float32Array(sourceTangents.length);
  const frame = new Float64Array(12);
  const cofactors = new Float64Array(9);
  let signSum = 0;
  for (let vertex = 0, offset = 0; offset < source.length; vertex++, offset += 3) {
    warp(source[offset], source[offset + 1], source[offset + 2], frame);
    for (let axis = 0; axis < 3; axis++) positions[offset + axis] = frame[9 + axis];
    const sign = computeCofactors(frame, cofactors) < 0 ? -1 : 1;
    signSum += sign;
    // The cofactor matrix is the inverse transpose times the determinant.
    if (normals) transformDirection(cofactors, sign, sourceNormals, normals, offset);
    if (tangents) {
      transformDirection(frame, 1, sourceTangents, tangents, 4 * vertex);
      tangents[4 * vertex + 3] = sourceTangents[4 * vertex + 3] < 0 ? -sign : sign;
    }
  }
  return {
    material: primitive.material,
    attributes: {
      ...primitive.attributes,
      POSITION: positions,
      ...(normals && { NORMAL: normals }),
      ...(tangents && { TANGENT: tangents }),
    },
    indices:
      signSum < 0
        ? reversedIndices.getOrInsertComputed(primitive.indices, (indices) => indices.toReversed())
        : primitive.indices,
  };
}

/** Writes the cofactors of the first three columns of `frame`, and returns their determinant. */
function computeCofactors(frame: Float64Array, cofactors: Float64Array): number {
  for (let column = 0; column < 9; column += 3) {
    const [first, second] = [(column + 3) % 9, (column + 6) % 9];
    cofactors[column] = frame[first + 1] * frame[second + 2] - frame[first + 2] * frame[second + 1];
    cofactors[column + 1] = frame[first + 2] * frame[second] - frame[first] * frame[second + 2];
    cofactors[column + 2] = frame[first] * frame[second + 1] - frame[first + 1] * frame[second];
  }
  return frame[0] * cofactors[0] + frame[1] * cofactors[1] + frame[2] * cofactors[2];
}

/** Writes a unit vector, as glTF requires. A direction of zero length becomes up. */
function transformDirection(
  matrix: Float64Array,
  sign: number,
  source: Float32Array,
  target: Float32Array,
  offset: number,
): void {
  const sourceX = source[offset];
  const sourceY = source[offset + 1];
  const sourceZ = source[offset + 2];
  const x = matrix[0] * sourceX + matrix[3] * sourceY + matrix[6] * sourceZ;
  const y = matrix[1] * sourceX + matrix[4] * sourceY + matrix[7] * sourceZ;
  const z = matrix[2] * sourceX + matrix[5] * sourceY + matrix[8] * sourceZ;
  const length = sign * Math.sqrt(x * x + y * y + z * z);
  target[offset] = length ? x / length : 0;
  target[offset + 1] = length ? y / length : 1;
  target[offset + 2] = length ? z / length : 0;
}

/** Applies `first` and then `second`. */
export function composeWarps(first: Warp, second: Warp): Warp {
  const [inner, outer] = [new Float64Array(12), new Float64Array(12)];
  return (x, y, z, frame) => {
    first(x, y, z, inner);
    second(inner[9], inner[10], inner[11], outer);
    for (let axis = 0; axis < 3; axis++) {
      for (let column = 0; column < 9; column += 3) {
        frame[column + axis] =
          outer[axis] * inner[column] +
          outer[3 + axis] * inner[column + 1] +
          outer[6 + axis] * inner[column + 2];
      }
      frame[9 + axis] = outer[9 + axis];
    }
  };
}

/** The three derivatives of `warp` at `point`, and then the image of the point. */
export function evaluateWarp(warp: Warp, [x, y, z]: Vector): Vector[] {
  warp(x, y, z, scratchFrame);
  return [0, 3, 6, 9].map((start) => createVector((axis) => scratchFrame[start + axis]));
}
