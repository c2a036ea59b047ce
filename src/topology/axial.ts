import type { Vector } from '../grid/vector.ts';
import type { Stagger } from './neighborhood.ts';

/** The axial coordinates of a position in a staggered grid, in which each direction is one offset. */
export function toAxial(position: Vector, stagger: Stagger): Vector {
  return shear(position, stagger, -1);
}

/** The inverse of `toAxial`. */
export function fromAxial(axial: Vector, stagger: Stagger): Vector {
  return shear(axial, stagger, 1);
}

function shear([x, y, z]: Vector, { axis, shifted }: Stagger, sign: number): Vector {
  const shift = sign * (((axis === 'y' ? y : x) + (shifted === 'even' ? 1 : 0)) >> 1);
  return axis === 'y' ? [x + shift, y, z] : [x, y + shift, z];
}

/** The fewest steps between two hexagons or prisms that are `offset` apart in axial coordinates. */
export function countHexagonSteps([x, y, z]: Vector): number {
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(x + y)) + Math.abs(z);
}
