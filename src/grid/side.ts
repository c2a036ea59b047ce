import type { Box } from './box.ts';
import { createVector, type Vector } from './vector.ts';

/** The six sides of a box. Side `i` lies along axis `i >> 1`, and `i ^ 1` is its opposite. */
export const SIDES = ['east', 'west', 'south', 'north', 'up', 'down'] as const;

/** A side of a box. East is +x, south is +y and up is +z. */
export type Side = (typeof SIDES)[number];

/** The axis normal to `side`: 0 for x, 1 for y and 2 for z. */
export function getSideAxis(side: Side): number {
  return SIDES.indexOf(side) >> 1;
}

export function getOppositeSide(side: Side): Side {
  return SIDES[SIDES.indexOf(side) ^ 1];
}

/** The unit offset toward `side`. */
export function getSideOffset(side: Side): Vector {
  const offset: [number, number, number] = [0, 0, 0];
  offset[getSideAxis(side)] = SIDES.indexOf(side) & 1 ? -1 : 1;
  return offset;
}

/** The side whose unit offset is `offset`, if any. */
export function findSideAtOffset(offset: Vector): Side | undefined {
  return SIDES.find((side) => getSideOffset(side).every((step, axis) => step === offset[axis]));
}

/** The face, edge or corner of a grid of `size` that touches the neighboring grid at `offset`. */
export function getBoundaryBox(size: Vector, offset: Vector): Box {
  return {
    from: createVector((axis) => (offset[axis] > 0 ? size[axis] - 1 : 0)),
    size: createVector((axis) => (offset[axis] === 0 ? size[axis] : 1)),
  };
}

/** The outermost slice, one position thick, on `side` of a grid of `size`. */
export function getFaceBox(size: Vector, side: Side): Box {
  return getBoundaryBox(size, getSideOffset(side));
}

/** A bitmask in which bit `i` is set if the position is on side `SIDES[i]` of a grid of `size`. */
export function getBoundaryFlags(size: Vector, x: number, y: number, z: number): number {
  const getAxisFlags = (coordinate: number, length: number) =>
    (coordinate === length - 1 ? 1 : 0) | (coordinate === 0 ? 2 : 0);
  return (
    getAxisFlags(x, size[0]) | (getAxisFlags(y, size[1]) << 2) | (getAxisFlags(z, size[2]) << 4)
  );
}

/** The bitmask of `sides`, in the layout of `getBoundaryFlags`. */
export function toBoundaryFlags(sides: readonly Side[]): number {
  return sides.reduce((flags, side) => flags | (1 << SIDES.indexOf(side)), 0);
}
