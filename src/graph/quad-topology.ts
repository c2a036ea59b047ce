import { SQUARE } from '../grid/cell-shape.ts';
import { SIDES, type Side, toBoundaryFlags } from '../grid/side.ts';
import { createVector, type Vector } from '../grid/vector.ts';
import type { Surface } from '../topology/surface.ts';
import { CellGraph, type CellGraphName } from './cell-graph.ts';
import { allocateNeighbors, type EdgeDirection, type EdgeTable } from './edge-table.ts';
import {
  advanceHalfEdge,
  findTwins,
  getEdgeExtent,
  NO_TWIN,
  type PolygonMesh,
} from './half-edges.ts';
import { assignFrames } from './quad-frames.ts';

/** The model's direction at each edge of a quad in its frame. */
const EDGE_SIDES = (['south', 'east', 'north', 'west'] as const).map((side) => SIDES.indexOf(side));

/** The topology of the faces of a quad mesh whose faces all wind counterclockwise. */
export function createQuadTopology(
  name: CellGraphName,
  mesh: PolygonMesh,
  extent: Vector,
): CellGraph {
  const twins = findTwins(mesh);
  const frames = assignFrames(mesh, twins);
  const corners = new Int32Array(twins.length);
  for (let halfEdge = 0; halfEdge < corners.length; halfEdge++) {
    corners[halfEdge] = mesh.corners[advanceHalfEdge(halfEdge, 4, frames[halfEdge >> 2])];
  }
  const surface: Surface = {
    sideCount: 4,
    faceCount: frames.length,
    positions: mesh.positions,
    normals: computeNormals(mesh),
    corners,
    cellWidth: computeMeanEdgeLength(mesh),
  };
  const edges = labelEdges(twins, frames);
  return new CellGraph({
    name,
    size: [frames.length, 1, extent[2]],
    extent,
    cells: { surface, shape: SQUARE },
    boundaryFlags: findBoundaryFlags(mesh, twins, surface.normals),
    labelEdges: () => edges,
  });
}

/** A direction for each pair of sides that meet. The 4 ordinary ones have the model's indices. */
function labelEdges(twins: Int32Array, frames: Int8Array): EdgeTable {
  const getEdge = (halfEdge: number) => (halfEdge - frames[halfEdge >> 2]) & 3;
  const pairs = SQUARE.sides.map((_, side) => {
    const edge = EDGE_SIDES.indexOf(side);
    return 4 * edge + (edge ^ 2);
  });
  const columns = new Int8Array(twins.length);
  const columnsByPair = new Int8Array(16).map((_, pair) => pairs.indexOf(pair));
  for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
    if (twins[halfEdge] === NO_TWIN) continue;
    const pair = 4 * getEdge(halfEdge) + getEdge(twins[halfEdge]);
    if (columnsByPair[pair] < 0) columnsByPair[pair] = pairs.push(pair) - 1;
    columns[halfEdge] = columnsByPair[pair];
  }
  const neighbors = allocateNeighbors(frames.length, pairs.length);
  for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
    if (twins[halfEdge] === NO_TWIN) continue;
    neighbors[(halfEdge >> 2) * pairs.length + columns[halfEdge]] = twins[halfEdge] >> 2;
  }
  const directions = pairs.map((pair): EdgeDirection => {
    const [edge, neighborEdge] = [pair >> 2, pair & 3];
    return {
      side: EDGE_SIDES[edge],
      opposite: pairs.indexOf(4 * neighborEdge + edge),
      turns: (edge + 2 - neighborEdge) & 3,
    };
  });
  return { directions, neighbors };
}

/** For each face, the flags of the compass sides that its open edges face most nearly. */
function findBoundaryFlags(
  mesh: PolygonMesh,
  twins: Int32Array,
  normals: Float64Array,
): Uint8Array {
  const flags = new Uint8Array(twins.length / 4);
  for (
    let halfEdge = twins.indexOf(NO_TWIN);
    halfEdge >= 0;
    halfEdge = twins.indexOf(NO_TWIN, halfEdge + 1)
  ) {
    const [x, y, z] = createVector((axis) => getEdgeExtent(mesh, halfEdge, axis));
    const [normalX, normalY, normalZ] = normals.subarray(3 * mesh.corners[halfEdge]);
    // The outward vector is the edge times the normal. On a wall, its top is north.
    const east = y * normalZ - z * normalY;
    const south = x * normalY - y * normalX - (z * normalX - x * normalZ);
    const sides: Side[] = [east > 0 ? 'east' : 'west', south > 0 ? 'south' : 'north'];
    flags[halfEdge >> 2] |= toBoundaryFlags([sides[Number(Math.abs(south) > Math.abs(east))]]);
  }
  return flags;
}

/** At each vertex, the normalized sum of the unit normals of its faces. */
function computeNormals({ positions, corners }: PolygonMesh): Float64Array {
  const normals = new Float64Array(positions.length);
  const faceNormal = new Float64Array(3);
  for (let first = 0; first < corners.length; first += 4) {
    // The cross product of the diagonals, from a to c and from b to d.
    const a = 3 * corners[first];
    const b = 3 * corners[first + 1];
    const c = 3 * corners[first + 2];
    const d = 3 * corners[first + 3];
    for (let axis = 0, u = 1, v = 2; axis < 3; u = v, v = axis++) {
      faceNormal[axis] =
        (positions[c + u] - positions[a + u]) * (positions[d + v] - positions[b + v]) -
        (positions[c + v] - positions[a + v]) * (positions[d + u] - positions[b + u]);
    }
    normalizeVector(faceNormal, 0);
    for (let corner = first; corner < first + 4; corner++) {
      for (let axis = 0; axis < 3; axis++) normals[3 * corners[corner] + axis] += faceNormal[axis];
    }
  }
  for (let start = 0; start < normals.length; start += 3) normalizeVector(normals, start);
  return normals;
}

/** Scales the vector at `start` to unit length. A zero vector becomes the one that points up. */
export function normalizeVector(vectors: Float64Array, start: number): void {
  const length = computeLength(vectors[start], vectors[start + 1], vectors[start + 2]);
  if (length === 0) vectors[start + 1] = 1;
  else for (let index = start; index < start + 3; index++) vectors[index] /= length;
}

function computeMeanEdgeLength({ positions, corners }: PolygonMesh): number {
  let sum = 0;
  for (let halfEdge = 0; halfEdge < corners.length; halfEdge++) {
    const start = 3 * corners[halfEdge];
    const end = 3 * corners[advanceHalfEdge(halfEdge, 4)];
    sum += computeLength(
      positions[end] - positions[start],
      positions[end + 1] - positions[start + 1],
      positions[end + 2] - positions[start + 2],
    );
  }
  return sum / corners.length;
}

/** Unlike `Math.hypot`, it is exact on every engine. */
function computeLength(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
