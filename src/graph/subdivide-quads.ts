import { InputError } from '../core/errors.ts';
import { findTwins, type PolygonMesh } from './half-edges.ts';

/** Validates a count that defaults to 1, such as the option `layers`. */
export function parseCount(option: string, count = 1): number {
  if (Number.isInteger(count) && count >= 1) return count;
  throw new InputError(`\`${option}\` must be a positive integer; received ${count}.`, {
    code: 'invalid-option',
  });
}

/**
 * Splits each quad bilinearly into `count` rows of `count` quads. The quads of a face are
 * consecutive, from its first corner toward its second.
 */
export function subdivideQuads(mesh: PolygonMesh, count: number): PolygonMesh {
  if (count === 1) return mesh;
  const twins = findTwins(mesh);
  const positions = [...mesh.positions];
  const corners = new Int32Array(mesh.corners.length * count * count);
  const stride = count + 1;
  /** For each half-edge, its vertices in order, once its face has been split. */
  const edgeVertices: number[][] = [];
  // For each edge of a face, the index in `vertices` of its start, and the step along it.
  const edgeStarts = [0, count, stride * stride - 1, stride * count];
  const edgeSteps = [1, stride, -1, -stride];
  const vertices = new Int32Array(stride * stride);
  for (let first = 0, index = 0; first < mesh.corners.length; first += 4) {
    const [a, b, c, d] = mesh.corners.subarray(first, first + 4);
    vertices.fill(-1);
    edgeStarts.forEach((start, edge) => {
      vertices[start] = mesh.corners[first + edge];
      edgeVertices[twins[first + edge]]?.forEach((vertex, step) => {
        vertices[start + (count - step) * edgeSteps[edge]] = vertex;
      });
    });
    vertices.forEach((vertex, offset) => {
      if (vertex >= 0) return;
      const [u, v] = [(offset % stride) / count, Math.floor(offset / stride) / count];
      vertices[offset] = positions.length / 3;
      for (let axis = 0; axis < 3; axis++) {
        const near = (1 - u) * positions[3 * a + axis] + u * positions[3 * b + axis];
        const far = (1 - u) * positions[3 * d + axis] + u * positions[3 * c + axis];
        positions.push((1 - v) * near + v * far);
      }
    });
    edgeStarts.forEach((start, edge) => {
      const getVertex = (_: unknown, step: number) => vertices[start + step * edgeSteps[edge]];
      edgeVertices[first + edge] = Array.from({ length: stride }, getVertex);
    });
    for (let row = 0; row < count; row++) {
      for (let offset = row * stride; offset < row * stride + count; offset++) {
        corners[index++] = vertices[offset];
        corners[index++] = vertices[offset + 1];
        corners[index++] = vertices[offset + stride + 1];
        corners[index++] = vertices[offset + stride];
      }
    }
  }
  return { sideCount: 4, positions: new Float64Array(positions), corners };
}
