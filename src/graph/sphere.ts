import type { CellGraph } from './cell-graph.ts';
import { checkCellCount } from './edge-table.ts';
import { createQuadTopology, normalizeVector } from './quad-topology.ts';
import { parseCount, subdivideQuads } from './subdivide-quads.ts';

/** The options of `createSphereTopology`. */
export interface SphereOptions {
  /** The number of cells along each edge of the cube. A layer has `6 * size * size` cells. */
  size: number;
  /** The number of layers, outward from the surface. Default 1. */
  layers?: number;
}

/** The faces +x, -x, +y, -y, +z and -z. Bit `axis` of a vertex is set where it is positive. */
const CUBE_QUADS = [5, 1, 3, 7, 0, 4, 6, 2, 6, 7, 3, 2, 0, 1, 5, 4, 4, 5, 7, 6, 1, 0, 2, 3];

/**
 * A cube of quads, inflated to a sphere around the origin. Its cells are about 1 wide, and are
 * numbered by cube face (+x, -x, +y, -y, +z, -z), then by row.
 *
 * @example
 * generate(model, { topology: createSphereTopology({ size: 16 }) });
 */
export function createSphereTopology({ size, layers }: SphereOptions): CellGraph {
  const layerCount = parseCount('layers', layers);
  checkCellCount(6 * parseCount('size', size ?? 0) * size * layerCount);
  const cube = {
    sideCount: 4,
    positions: new Float64Array(24).map((_, index) => (((index / 3) >> (index % 3)) & 1 ? 1 : -1)),
    corners: new Int32Array(CUBE_QUADS),
  };
  const { positions: cubePositions, corners } = subdivideQuads(cube, size);
  const directions = cubePositions.map(spreadCoordinate);
  for (let start = 0; start < directions.length; start += 3) normalizeVector(directions, start);
  // The surface then has an area of 1 for each cell.
  const radius = size * Math.sqrt(1.5 / Math.PI);
  const positions = directions.map((coordinate) => radius * coordinate);
  return createQuadTopology('sphere', { sideCount: 4, positions, corners }, [
    size,
    size,
    layerCount,
  ]);
}

/** A polynomial near tan(πt/4) from -1 to 1, so that every cell subtends about the same angle. */
function spreadCoordinate(t: number): number {
  return t * (0.7854 + t * t * (0.1531 + 0.0615 * t * t));
}
