import { createVector } from '../grid/vector.ts';
import {
  advanceHalfEdge,
  createMeshError,
  findTwins,
  getEdgeExtent,
  listPairOutline,
  NO_TWIN,
  type PolygonMesh,
} from './half-edges.ts';

/*
 * glTF stores triangles, so a quad is a pair of them, and its diagonal is the edge that they share.
 * A quad's *skew* is the sum of the squared cosines of its corners: 0 for a rectangle, and 1 for
 * two equilateral triangles.
 */

/** A corner of more than 165° makes a quad a triangle. */
const MIN_CORNER_COSINE = -0.966;
/** Where only the shapes identify the quads, each must have at most this skew, ... */
const MAX_SKEW = 1.8;
/** ... and the mean at most this, because almost any triangle mesh can be paired into rhombi. */
const MAX_MEAN_SKEW = 0.6;
/** The cost of a fold along the diagonal, relative to skew, for each unit of 1 - cos(angle). */
const FOLD_COST = 4;
/** The search for a partner of an unpaired triangle visits at most this many. */
const MAX_VISIT_COUNT = 256;

const REMEDY = 'Make every face a quad, as one level of subdivision surface does.';

/** The quads of a welded triangle mesh with consistent winding. Throws if it is not made of quads. */
export function recoverQuads(mesh: PolygonMesh): PolygonMesh {
  const twins = findTwins(mesh);
  const diagonals = pairConsecutiveTriangles(mesh, twins) ?? pairTrianglesByShape(mesh, twins);
  const corners: number[] = [];
  for (const diagonal of diagonals) {
    if (diagonal > twins[diagonal]) continue;
    for (const halfEdge of listPairOutline(twins, diagonal)) corners.push(mesh.corners[halfEdge]);
  }
  return { sideCount: 4, positions: mesh.positions, corners: new Int32Array(corners) };
}

/** Most exporters write the two triangles of a quad in a row. Returns each triangle's diagonal. */
function pairConsecutiveTriangles(mesh: PolygonMesh, twins: Int32Array): Int32Array | undefined {
  const diagonals = new Int32Array(twins.length / 3);
  for (let face = 0; face < diagonals.length; face += 2) {
    const diagonal = [3 * face, 3 * face + 1, 3 * face + 2].find(
      (halfEdge) => Math.floor(twins[halfEdge] / 3) === face + 1,
    );
    if (diagonal === undefined || computeSkew(mesh, twins, diagonal) === Infinity) return undefined;
    diagonals[face] = diagonal;
    diagonals[face + 1] = twins[diagonal];
  }
  return diagonals;
}

/** A perfect matching that prefers flat rectangles: greedy, then completed by augmenting paths. */
function pairTrianglesByShape(mesh: PolygonMesh, twins: Int32Array): Int32Array {
  const skews = new Float64Array(twins.length).fill(Infinity);
  const costs = skews.slice();
  const candidates: number[] = [];
  twins.forEach((twin, halfEdge) => {
    const skew = halfEdge < twin ? computeSkew(mesh, twins, halfEdge) : Infinity;
    if (skew > MAX_SKEW) return;
    const fold = 1 - computeCosine(computeNormal(mesh, halfEdge), computeNormal(mesh, twin));
    skews[halfEdge] = skews[twin] = skew;
    costs[halfEdge] = costs[twin] = skew + FOLD_COST * fold;
    candidates.push(halfEdge);
  });
  const diagonals = new Int32Array(twins.length / 3).fill(NO_TWIN);
  for (const halfEdge of candidates.sort((a, b) => costs[a] - costs[b])) {
    const pair = [halfEdge, twins[halfEdge]];
    if (pair.some((it) => diagonals[getFace(it)] !== NO_TWIN)) continue;
    for (const it of pair) diagonals[getFace(it)] = it;
  }
  for (let face = 0; face < diagonals.length; face++) {
    if (diagonals[face] !== NO_TWIN || augmentMatching(face, diagonals, twins, costs)) continue;
    throw createMeshError(mesh, mesh.corners[3 * face], 'a triangle is part of no quad', REMEDY);
  }
  const skewSum = diagonals.reduce((sum, diagonal) => sum + skews[diagonal], 0);
  if (skewSum <= MAX_MEAN_SKEW * diagonals.length) return diagonals;
  throw createMeshError(mesh, mesh.corners[0], 'its faces are triangles, as', REMEDY);
}

/** Pairs `root` along the cheapest alternating path to another unpaired triangle, if there is one. */
function augmentMatching(
  root: number,
  diagonals: Int32Array,
  twins: Int32Array,
  costs: Float64Array,
): boolean {
  /** A triangle that has lost its partner, and the new diagonals that lead to it. */
  type Path = { face: number; cost: number; newDiagonals: number[]; isComplete?: boolean };
  const paths: Path[] = [{ face: root, cost: 0, newDiagonals: [] }];
  const visitedFaces = new Set<number>();
  while (paths.length > 0 && visitedFaces.size < MAX_VISIT_COUNT) {
    const [{ face, cost, newDiagonals, isComplete }] = paths
      .sort((a, b) => a.cost - b.cost)
      .splice(0, 1);
    if (isComplete) {
      for (const halfEdge of newDiagonals) diagonals[getFace(halfEdge)] = halfEdge;
      return true;
    }
    if (visitedFaces.has(face)) continue;
    visitedFaces.add(face);
    for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
      const neighbor = getFace(twins[halfEdge]);
      if (costs[halfEdge] === Infinity || newDiagonals.some((it) => getFace(it) === neighbor))
        continue;
      const removed = diagonals[neighbor];
      const isUnpaired = removed === NO_TWIN;
      paths.push({
        face: isUnpaired ? neighbor : getFace(twins[removed]),
        cost: cost + costs[halfEdge] - (isUnpaired ? 0 : costs[removed]),
        newDiagonals: [...newDiagonals, halfEdge, twins[halfEdge]],
        isComplete: isUnpaired,
      });
    }
  }
  return false;
}

function getFace(halfEdge: number): number {
  return Math.floor(halfEdge / 3);
}

/** The skew of the quad around `diagonal`, or infinity if one of its corners is nearly straight. */
function computeSkew(mesh: PolygonMesh, twins: Int32Array, diagonal: number): number {
  const edges = listPairOutline(twins, diagonal).map((halfEdge) => getEdgeVector(mesh, halfEdge));
  return edges.reduce((sum, edge, index) => {
    const cosine = -computeCosine(edge, edges[(index + 1) % 4]);
    return cosine >= MIN_CORNER_COSINE ? sum + cosine * cosine : Infinity;
  }, 0);
}

function getEdgeVector(mesh: PolygonMesh, halfEdge: number): readonly number[] {
  return createVector((axis) => getEdgeExtent(mesh, halfEdge, axis));
}

/** The normal of the triangle of `halfEdge`, not normalized. */
function computeNormal(mesh: PolygonMesh, halfEdge: number): readonly number[] {
  const a = getEdgeVector(mesh, halfEdge);
  const b = getEdgeVector(mesh, advanceHalfEdge(halfEdge, 3));
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The cosine of the angle between two vectors, or 0 if one is zero. */
function computeCosine(first: readonly number[], second: readonly number[]): number {
  const computeDot = (a: readonly number[], b: readonly number[]) =>
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const lengthProduct = Math.sqrt(computeDot(first, first) * computeDot(second, second));
  return computeDot(first, second) / lengthProduct || 0;
}
