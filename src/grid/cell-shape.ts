import { SIDES, type Side } from './side.ts';
import { modulo, type Vector } from './vector.ts';

export const CELL_NAMES = ['square', 'hex', 'hex-flat', 'triangle'] as const;

/** The shape of a cell. `hex` has a corner at the top, and `hex-flat` a side. */
export type CellName = (typeof CELL_NAMES)[number];

export type HexagonName = Extract<CellName, 'hex' | 'hex-flat'>;

export function isHexagonName(name: unknown): name is HexagonName {
  return name === 'hex' || name === 'hex-flat';
}

/** A side of a cell of any shape, named for the direction that it faces. */
export type CellSide = Side | `${'north' | 'south'}${'east' | 'west'}`;

export const CELL_SIDES: readonly CellSide[] = [
  ...SIDES,
  'northeast',
  'northwest',
  'southeast',
  'southwest',
];

/** A position in the plane. x runs east and y south. */
export type PlanePoint = readonly [x: number, y: number];

/** A regular polygon that tiles the plane. In 3D it is the base of a prism. */
export interface CellShape {
  readonly name: CellName;
  /** The lateral sides, in the order of their directions. `up` and `down` follow them. */
  readonly sides: readonly CellSide[];
  /** The outward normal of each side, in 30° steps counterclockwise from east. */
  readonly angles: readonly number[];
  /** The neighbor at each side: axial on hexagons, and negated for a triangle that points south. */
  readonly offsets: readonly Vector[];
  /** The axis along which every other line of cells is shifted. */
  readonly staggerAxis?: 'x' | 'y';
}

/** The number of angle steps in 360°. */
export const FULL_ANGLE = 12;

type SideEntry = readonly [angle: number, x: number, y: number];

function defineShape(
  name: CellName,
  entriesBySide: Partial<Record<CellSide, SideEntry>>,
  staggerAxis?: 'x' | 'y',
): CellShape {
  const entries = Object.values(entriesBySide);
  return {
    name,
    sides: Object.keys(entriesBySide) as CellSide[],
    angles: entries.map(([angle]) => angle),
    offsets: entries.map(([, x, y]) => [x, y, 0]),
    ...(staggerAxis && { staggerAxis }),
  };
}

export const SQUARE = /* @__PURE__ */ defineShape('square', {
  east: [0, 1, 0],
  west: [6, -1, 0],
  south: [9, 0, 1],
  north: [3, 0, -1],
});

export const CELL_SHAPES: Readonly<Record<CellName, CellShape>> = {
  square: SQUARE,
  hex: /* @__PURE__ */ defineShape(
    'hex',
    {
      southeast: [10, 0, 1],
      northwest: [4, 0, -1],
      southwest: [8, -1, 1],
      northeast: [2, 1, -1],
      east: [0, 1, 0],
      west: [6, -1, 0],
    },
    'y',
  ),
  'hex-flat': /* @__PURE__ */ defineShape(
    'hex-flat',
    {
      southeast: [11, 1, 0],
      northwest: [5, -1, 0],
      northeast: [1, 1, -1],
      southwest: [7, -1, 1],
      south: [9, 0, 1],
      north: [3, 0, -1],
    },
    'x',
  ),
  // A triangle that points south is this one rotated by 180°, so each side meets the same side.
  triangle: /* @__PURE__ */ defineShape('triangle', {
    northeast: [1, 1, 0],
    northwest: [5, -1, 0],
    south: [9, 0, 1],
  }),
};

/** The sides of a cell, in the order of their directions. */
export function listSides({ sides }: CellShape, dimensions: 2 | 3): CellSide[] {
  return dimensions === 3 ? [...sides, 'up', 'down'] : [...sides];
}

/** The direction of the side that touches the side in `direction` of the adjacent cell. */
export function getOppositeDirection({ angles }: CellShape, direction: number): number {
  if (direction >= angles.length) return 2 * angles.length + 1 - direction;
  const opposite = angles.indexOf((angles[direction] + FULL_ANGLE / 2) % FULL_ANGLE);
  return opposite < 0 ? direction : opposite;
}

/**
 * Whether the side with this normal is read counterclockwise around its cell. Every side is read
 * from west to east, or from north to south if its ends have the same x.
 */
export function isReadCounterclockwise(angle: number): boolean {
  return angle >= FULL_ANGLE / 2;
}

/** The unit vector at `angle`, in 30° steps counterclockwise from east. */
export function getUnitVector(angle: number): PlanePoint {
  const getCosine = (step: number) => {
    const folded = Math.abs(modulo(step + 6, FULL_ANGLE) - 6);
    return [1, Math.sqrt(3) / 2, 0.5, 0, -0.5, -Math.sqrt(3) / 2, -1][folded];
  };
  return [getCosine(angle), getCosine(angle + 3)];
}

/** The corners of a cell centered on the origin, counterclockwise. Adjacent centers are 1 apart. */
export function listCorners({ angles }: CellShape): PlanePoint[] {
  const sortedAngles = angles.toSorted((a, b) => a - b);
  return sortedAngles.map((angle, index) => {
    const [x1, y1] = getUnitVector(angle);
    const [x2, y2] = getUnitVector(sortedAngles[(index + 1) % angles.length]);
    const scale = 0.5 / (1 + x1 * x2 + y1 * y2);
    return [(x1 + x2) * scale, (y1 + y2) * scale];
  });
}
