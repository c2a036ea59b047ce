import { Random, type Seed } from '../core/random.ts';
import { type Extent, getVolume, parseSize } from '../grid/vector.ts';
import { getBounds } from '../topology/surface.ts';
import type { CellGraph } from './cell-graph.ts';
import { checkCellCount } from './edge-table.ts';
import {
  advanceHalfEdge,
  findTwins,
  listPairOutline,
  NO_TWIN,
  type PolygonMesh,
} from './half-edges.ts';
import { createQuadTopology } from './quad-topology.ts';
import { relaxQuads } from './relax-quads.ts';

/** The options of `createIrregularTopology`. */
export interface IrregularOptions {
  /** The width and height of the rectangle, in cell widths, and the number of layers. */
  size: Extent;
  /** Selects the arrangement of the cells. Default 1. */
  seed?: Seed;
}

/** The side of the initial triangles at which the final quads have a mean area of 1. */
const TRIANGLE_SIDE = 2.21;
const TRIANGLE_HEIGHT = (TRIANGLE_SIDE * Math.sqrt(3)) / 2;

/**
 * A rectangle of about `width * height` nearly square quads, of which 3 to 6 meet at a vertex.
 * Random pairs of triangles in a lattice are merged, every face is split into quads, and the
 * vertices are relaxed. Cells are numbered roughly by row, from the northwest.
 *
 * @example
 * generate(model, { topology: createIrregularTopology({ size: [24, 16], seed: 3 }) });
 */
export function createIrregularTopology({ size, seed = 1 }: IrregularOptions): CellGraph {
  const [width, height, layerCount] = parseSize(size);
  checkCellCount(getVolume([width, height, layerCount]));
  const triangles = createLattice(width, height);
  const twins = findTwins(triangles);
  const quads = subdivideFaces(
    triangles,
    twins,
    mergeTriangles(triangles, twins, new Random(seed)),
  );
  relaxQuads(quads, width, height);
  return createQuadTopology('irregular', quads, [width, height, layerCount]);
}

/** Rows of triangles that fill a rectangle. Odd lines have one more vertex than even lines. */
function createLattice(width: number, height: number): PolygonMesh {
  const columnCount = Math.max(1, Math.round(width / TRIANGLE_SIDE - 0.5));
  const rowCount = Math.max(1, Math.round(height / TRIANGLE_HEIGHT));
  const positions: number[] = [];
  const corners: number[] = [];
  for (let line = 0; line <= rowCount; line++) {
    const segmentCount = columnCount + (line & 1);
    const first = positions.length / 3;
    for (let step = 0; step <= segmentCount; step++) {
      positions.push(width * (step / segmentCount), 0, height * (line / rowCount));
    }
    if (line === 0) continue;
    // The strip advances alternately along both lines, starting with the one that has more vertices.
    let [north, south] = [first - (columnCount + 2 - (line & 1)), first];
    for (let step = 0; step <= 2 * columnCount; step++) {
      if ((step + line) & 1) corners.push(north, south, ++south);
      else corners.push(north, south, ++north);
    }
  }
  return { sideCount: 3, positions: new Float64Array(positions), corners: new Int32Array(corners) };
}

/**
 * A random maximal matching: for each triangle, the half-edge that is removed, or `NO_TWIN`. Edges
 * at the boundary go first, until as many faces remain at each of its vertices as on a square grid.
 */
function mergeTriangles(
  { positions, corners }: PolygonMesh,
  twins: Int32Array,
  random: Random,
): Int32Array {
  const { min, max } = getBounds(positions);
  /** For each vertex on the boundary, how many of its edges may be removed. Infinite elsewhere. */
  const surpluses = new Float64Array(positions.length / 3).map((_, vertex) => {
    const isOnSide = (axis: number) =>
      [min[axis], max[axis]].includes(positions[3 * vertex + axis]);
    return isOnSide(0) && isOnSide(2) ? -1 : isOnSide(0) || isOnSide(2) ? -2 : Infinity;
  });
  for (const vertex of corners) surpluses[vertex]++;
  const halfEdges = twins.map((_, halfEdge) => halfEdge);
  for (let count = halfEdges.length; count > 1; count--) {
    const index = random.nextInt(count);
    [halfEdges[index], halfEdges[count - 1]] = [halfEdges[count - 1], halfEdges[index]];
  }
  const removedEdges = new Int32Array(twins.length / 3).fill(NO_TWIN);
  const tryRemoval = (halfEdge: number) => {
    const twin = twins[halfEdge];
    if (twin === NO_TWIN || surpluses[corners[halfEdge]] < 1 || surpluses[corners[twin]] < 1)
      return;
    const face = Math.floor(halfEdge / 3);
    const neighbor = Math.floor(twin / 3);
    if (removedEdges[face] !== NO_TWIN || removedEdges[neighbor] !== NO_TWIN) return;
    removedEdges[face] = halfEdge;
    removedEdges[neighbor] = twin;
    surpluses[corners[halfEdge]]--;
    surpluses[corners[twin]]--;
  };
  const isNextToBoundary = (halfEdge: number) =>
    twins[halfEdge] !== NO_TWIN &&
    [halfEdge, twins[halfEdge]].some((it) => twins[advanceHalfEdge(it, 3)] === NO_TWIN);
  halfEdges.filter(isNextToBoundary).forEach(tryRemoval);
  halfEdges.forEach(tryRemoval);
  return removedEdges;
}

/** Splits each triangle and each merged pair at its center, into one quad for each corner. */
function subdivideFaces(
  triangles: PolygonMesh,
  twins: Int32Array,
  removedEdges: Int32Array,
): PolygonMesh {
  const positions = Array.from(triangles.positions);
  const corners: number[] = [];
  const addMean = (halfEdges: readonly number[]) => {
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (const halfEdge of halfEdges) sum += positions[3 * triangles.corners[halfEdge] + axis];
      positions.push(sum / halfEdges.length);
    }
    return positions.length / 3 - 1;
  };
  const midpoints = new Int32Array(twins.length);
  const getMidpoint = (halfEdge: number) => {
    const key = Math.max(halfEdge, twins[halfEdge]);
    midpoints[key] ||= addMean([halfEdge, advanceHalfEdge(halfEdge, 3)]);
    return midpoints[key];
  };
  removedEdges.forEach((removed, face) => {
    if (removed !== NO_TWIN && twins[removed] < removed) return;
    const outline =
      removed === NO_TWIN
        ? [3 * face, 3 * face + 1, 3 * face + 2]
        : listPairOutline(twins, removed);
    const center = addMean(outline);
    outline.forEach((halfEdge, index) => {
      const previous = outline.at(index - 1) as number;
      corners.push(
        triangles.corners[halfEdge],
        getMidpoint(halfEdge),
        center,
        getMidpoint(previous),
      );
    });
  });
  return { sideCount: 4, positions: new Float64Array(positions), corners: new Int32Array(corners) };
}
