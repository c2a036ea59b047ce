import { listCorners } from '../grid/cell-shape.ts';
import { createVector, toPosition, type Vector } from '../grid/vector.ts';
import type { Surface } from '../topology/surface.ts';
import type { MeshKit } from './mesh-kit.ts';
import { createAffineWarp, type Warp } from './warp.ts';

/** The cells of an output that is not a grid. `CellGraph` has these members. */
export interface SceneTopology {
  readonly name: string;
  readonly surface: Surface | undefined;
}

/** Where the cells of an output lie in a scene. */
export interface CellLayout {
  /** Whether a cell can be anything but a translated copy of the kit's cell. */
  readonly isSurface: boolean;
  /** Whether the faces of the cells can be curved. */
  readonly isCurved: boolean;
  /** The factor by which modules are scaled on average. */
  readonly scale: number;
  /** Maps a point in the units of the kit, relative to the center of a cell's floor, to the scene. */
  getWarp(index: number): Warp;
}

type CellGeometry = Pick<MeshKit, 'shape' | 'stagger' | 'cellWidth' | 'cellHeight'>;

export function createCellLayout(
  cell: CellGeometry,
  size: Vector,
  topology?: SceneTopology,
): CellLayout {
  if (topology?.surface) {
    // A built-in surface has no unit, so it is scaled to the kit. A mesh keeps its coordinates.
    return createSurfaceLayout(cell, topology.surface, topology.name === 'mesh');
  }
  return {
    isSurface: false,
    isCurved: false,
    scale: 1,
    getWarp: (index) =>
      createAffineWarp([1, 0, 0, 0, 1, 0, 0, 0, 1, ...locateCell(cell, toPosition(size, index))]),
  };
}

/** The center of the floor of the cell at a position of a grid. */
export function locateCell(
  { stagger, cellWidth, cellHeight }: CellGeometry,
  position: Vector,
): Vector {
  const plane = [position[0], position[1]];
  if (stagger) {
    const lineAxis = stagger.axis === 'x' ? 0 : 1;
    const isShifted = (plane[lineAxis] & 1) === (stagger.shifted === 'odd' ? 1 : 0);
    plane[1 - lineAxis] += isShifted ? 0.5 : 0;
    plane[lineAxis] *= Math.sqrt(3) / 2;
  }
  return [plane[0] * cellWidth, position[2] * cellHeight, plane[1] * cellWidth];
}

function createSurfaceLayout(
  { shape, cellWidth, cellHeight }: CellGeometry,
  surface: Surface,
  keepsCoordinates: boolean,
): CellLayout {
  const { sideCount, faceCount, positions, normals, corners } = surface;
  const scale = keepsCoordinates ? surface.cellWidth / cellWidth : 1;
  const surfaceScale = keepsCoordinates ? 1 : cellWidth / surface.cellWidth;
  // For each corner in the order of `corners`: its weight is a + b x + c z + d x z.
  const factors =
    sideCount === 4
      ? [
          [-1, 1],
          [1, 1],
          [1, -1],
          [-1, -1],
        ].map(([x, z]) => [1 / 4, x / 2, z / 2, x * z])
      : [1, 2, 0].map((corner) => [
          1 / 3,
          ...listCorners(shape)[corner].map((v) => (2 * v) / 3),
          0,
        ]);
  return {
    isSurface: true,
    isCurved: normals.some((value, index) => Math.abs(value - normals[index % 3]) > 1e-6),
    scale,
    getWarp(index) {
      const face = index % faceCount;
      const floor = Math.floor(index / faceCount) * cellHeight;
      // The coefficients of 1, x, z and x z, for the base and for the normal.
      const [base, normal] = [positions, normals].map((values) =>
        Float64Array.from(
          [0, 1, 2, 3].flatMap((term) =>
            createVector((axis) =>
              factors.reduce(
                (sum, factor, corner) =>
                  sum + factor[term] * values[3 * corners[face * sideCount + corner] + axis],
                0,
              ),
            ),
          ),
        ),
      );
      return (x, y, z, frame) => {
        const u = x / cellWidth;
        const v = z / cellWidth;
        const height = (floor + y) * scale;
        for (let axis = 0; axis < 3; axis++) {
          const constant = surfaceScale * base[axis] + height * normal[axis];
          const byU = surfaceScale * base[3 + axis] + height * normal[3 + axis];
          const byV = surfaceScale * base[6 + axis] + height * normal[6 + axis];
          const byUV = surfaceScale * base[9 + axis] + height * normal[9 + axis];
          frame[axis] = (byU + byUV * v) / cellWidth;
          frame[3 + axis] =
            scale *
            (normal[axis] + normal[3 + axis] * u + (normal[6 + axis] + normal[9 + axis] * u) * v);
          frame[6 + axis] = (byV + byUV * u) / cellWidth;
          frame[9 + axis] = constant + byU * u + byV * v + byUV * u * v;
        }
      };
    },
  };
}
