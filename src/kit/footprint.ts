import {
  CELL_SHAPES,
  type CellShape,
  FULL_ANGLE,
  getUnitVector,
  listCorners,
  type PlanePoint,
  SQUARE,
} from '../grid/cell-shape.ts';
import { getBounds, getHorizontalExtent, type MeshModule } from './mesh-module.ts';

/** The outline, seen from above, of the part of a module that lies below some height. */
export interface Footprint {
  readonly shape: CellShape;
  /** x and z. */
  readonly center: PlanePoint;
  /** The distance between the centers of adjacent copies along x and z. Only a rectangle's differ. */
  readonly widths: PlanePoint;
  /** The rotation that makes a triangle point north, in steps of 30°. It is 0 for other shapes. */
  readonly angle: number;
}

/** Multiples of 30°, and then the diagonals. */
const DIRECTIONS: readonly PlanePoint[] = [
  ...Array.from({ length: FULL_ANGLE }, (_, angle) => getUnitVector(angle)),
  ...listCorners(SQUARE).map(([x, z]): PlanePoint => [x * Math.SQRT2, z * Math.SQRT2]),
];
/** Each shape, with each rotation that gives it a different outline. */
const ORIENTED_SHAPES = Object.values(CELL_SHAPES).flatMap((shape) =>
  (shape.name === 'triangle' ? [0, 3, 6, 9] : [0]).map((angle) => ({ shape, angle })),
);
/** The height of the slices in which a module is examined, and their number, for an extent of 1. */
const [SLICE_HEIGHT, SLICE_COUNT] = [1 / 64, 128];
/** How far an outline may lie outside of its polygon, and inside at a rounded corner, in widths. */
const [MAX_EXCESS, MAX_DEFICIT] = [0.015, 0.04];

/**
 * The regular polygons and rectangles that the module's outline forms as it grows from the bottom
 * up. Awnings and trees overhang a cell, so the bounding box is not reliable.
 */
export function listFootprints({ primitives }: MeshModule): Footprint[] {
  const bounds = getBounds(primitives);
  const sliceHeight = SLICE_HEIGHT * getHorizontalExtent(bounds);
  if (!(sliceHeight > 0)) return [];
  // For each slice, the support function: the farthest that a vertex reaches in each direction.
  const slices: Float64Array[] = [];
  const [directionsX, directionsZ] = [0, 1].map((axis) => DIRECTIONS.map((unit) => unit[axis]));
  for (const { POSITION: positions } of primitives.map(({ attributes }) => attributes)) {
    for (let offset = 0; offset < positions.length; offset += 3) {
      const height = (positions[offset + 1] - bounds.min[1]) / sliceHeight;
      const slice = Math.min(SLICE_COUNT, Math.round(height));
      slices[slice] ??= new Float64Array(DIRECTIONS.length).fill(-Infinity);
      const supports = slices[slice];
      for (let index = 0; index < supports.length; index++) {
        const reach =
          positions[offset] * directionsX[index] + positions[offset + 2] * directionsZ[index];
        if (reach > supports[index]) supports[index] = reach;
      }
    }
  }
  let outline = DIRECTIONS.map(() => -Infinity);
  return slices.flatMap((supports) => {
    if (outline.every((reach, index) => reach >= supports[index])) return [];
    outline = outline.map((reach, index) => Math.max(reach, supports[index]));
    return ORIENTED_SHAPES.flatMap(({ shape, angle }) => fitShape(shape, angle, outline) ?? []);
  });
}

function fitShape(
  shape: CellShape,
  rotation: number,
  supports: readonly number[],
): Footprint | undefined {
  const angles = shape.angles.map((angle) => (angle + FULL_ANGLE - rotation) % FULL_ANGLE);
  // The normals of a regular polygon sum to zero, which separates its center from its size.
  const sumOverSides = (getTerm: (angle: number) => number) =>
    (2 * angles.reduce((sum, angle) => sum + getTerm(angle), 0)) / angles.length;
  const [x, z] = [0, 1].map((axis) =>
    sumOverSides((angle) => supports[angle] * DIRECTIONS[angle][axis]),
  );
  const width = sumOverSides((angle) => supports[angle]);
  const widths: PlanePoint =
    shape === SQUARE ? [supports[0] + supports[6], supports[3] + supports[9]] : [width, width];
  const minWidth = Math.min(...widths);
  const corners = listCorners({ ...shape, angles });
  const isFit = DIRECTIONS.every(([unitX, unitZ], index) => {
    const reaches = corners.map(
      (corner) => (x + corner[0] * widths[0]) * unitX + (z + corner[1] * widths[1]) * unitZ,
    );
    const excess = (supports[index] - Math.max(...reaches)) / minWidth;
    return excess <= MAX_EXCESS && excess >= -MAX_DEFICIT;
  });
  return isFit ? { shape, center: [x, z], widths, angle: rotation } : undefined;
}
