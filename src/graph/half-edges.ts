import { InputError } from '../core/errors.ts';

/*
 * A mesh of faces with `sideCount` corners each. Half-edge `face * sideCount + i` runs from the
 * face's corner `i` to its next corner, and its twin is the same edge in the adjacent face.
 */

/** The twin of a half-edge on the boundary. */
export const NO_TWIN = -1;

export interface PolygonMesh {
  readonly sideCount: number;
  /** x, y and z of each vertex. */
  readonly positions: Float64Array;
  /** The first vertex of each half-edge. */
  readonly corners: Int32Array;
}

/** The half-edge that is `stepCount`, at most `sideCount`, after `halfEdge` in its face. */
export function advanceHalfEdge(halfEdge: number, sideCount: number, stepCount = 1): number {
  // A remainder by a constant is several times as fast.
  const corner = sideCount === 4 ? halfEdge & 3 : halfEdge % 3;
  return halfEdge + stepCount - (corner + stepCount >= sideCount ? sideCount : 0);
}

/** The component along `axis` of the vector from the start of `halfEdge` to its end. */
export function getEdgeExtent(
  { positions, corners, sideCount }: PolygonMesh,
  halfEdge: number,
  axis: number,
): number {
  const end = corners[advanceHalfEdge(halfEdge, sideCount)];
  return positions[3 * end + axis] - positions[3 * corners[halfEdge] + axis];
}

/** The 4 outer half-edges, in order, of the two triangles that share the edge `diagonal`. */
export function listPairOutline(twins: Int32Array, diagonal: number): number[] {
  const twin = twins[diagonal];
  return [
    advanceHalfEdge(diagonal, 3),
    advanceHalfEdge(diagonal, 3, 2),
    advanceHalfEdge(twin, 3),
    advanceHalfEdge(twin, 3, 2),
  ];
}

/** The error for a mesh that cannot be a topology, located at `vertex`. */
export function createMeshError(
  { positions }: PolygonMesh,
  vertex: number,
  problem: string,
  remedy: string,
): InputError {
  const position = Array.from(positions.subarray(3 * vertex, 3 * vertex + 3), (coordinate) =>
    Number(coordinate.toFixed(4)),
  );
  return new InputError(
    `The mesh of \`topology\` must be a surface of quads, but ${problem} at the vertex ` +
      `(${position.join(', ')}). ${remedy}`,
    { code: 'invalid-mesh' },
  );
}

/** The twin of each half-edge, whatever the winding. Throws if more than 2 faces share an edge. */
export function findTwins(mesh: PolygonMesh): Int32Array {
  const { sideCount, positions, corners } = mesh;
  const twins = new Int32Array(corners.length).fill(NO_TWIN);
  const valences = new Int32Array(positions.length / 3);
  for (let halfEdge = 0; halfEdge < corners.length; halfEdge++) valences[corners[halfEdge]]++;
  // Each edge is in the linked list of its end with the lower valence, which keeps the lists short.
  const listHeads = new Int32Array(valences.length).fill(NO_TWIN);
  const listLinks = new Int32Array(corners.length);
  const otherEnds = new Int32Array(corners.length);
  for (let halfEdge = 0; halfEdge < corners.length; halfEdge++) {
    const start = corners[halfEdge];
    const end = corners[advanceHalfEdge(halfEdge, sideCount)];
    const owner = (valences[start] - valences[end] || start - end) < 0 ? start : end;
    const otherEnd = start + end - owner;
    let twin = listHeads[owner];
    while (twin !== NO_TWIN && otherEnds[twin] !== otherEnd) twin = listLinks[twin];
    if (twin === NO_TWIN) {
      otherEnds[halfEdge] = otherEnd;
      listLinks[halfEdge] = listHeads[owner];
      listHeads[owner] = halfEdge;
    } else if (twins[twin] === NO_TWIN) {
      twins[twin] = halfEdge;
      twins[halfEdge] = twin;
    } else {
      const problem = 'more than 2 faces share an edge';
      throw createMeshError(mesh, start, problem, 'Remove the duplicate or interior faces.');
    }
  }
  return twins;
}

/**
 * Reverses the faces of `mesh` that wind against the majority of their connected component, in
 * place. Throws if a component is not orientable.
 */
export function unifyWinding(mesh: PolygonMesh): void {
  const { sideCount, corners } = mesh;
  const twins = findTwins(mesh);
  /** For each face, 1 if it winds like the root of its component, -1 if not, and 0 if unvisited. */
  const signs = new Int8Array(corners.length / sideCount);
  for (let root = 0; root < signs.length; root++) {
    if (signs[root] !== 0) continue;
    const component = [root];
    let signSum = 0;
    signs[root] = 1;
    for (const face of component) {
      signSum += signs[face];
      for (let halfEdge = face * sideCount; halfEdge < (face + 1) * sideCount; halfEdge++) {
        if (twins[halfEdge] === NO_TWIN) continue;
        const neighbor = Math.floor(twins[halfEdge] / sideCount);
        const sign = corners[twins[halfEdge]] === corners[halfEdge] ? -signs[face] : signs[face];
        if (signs[neighbor] === 0) component.push(neighbor);
        else if (signs[neighbor] !== sign) {
          const problem = 'it has only one side, like a Möbius strip, and its normals reverse';
          throw createMeshError(mesh, corners[halfEdge], problem, 'Cut it there.');
        }
        signs[neighbor] = sign;
      }
    }
    for (const face of component) {
      if (signs[face] * (signSum || 1) > 0) continue;
      corners.subarray(face * sideCount, (face + 1) * sideCount).reverse();
    }
  }
}
