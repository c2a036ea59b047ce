import { createVector, type Vector } from './vector.ts';

/** An axis-aligned box of positions: its minimum corner and its size. */
export interface Box {
  readonly from: Vector;
  readonly size: Vector;
}

/** `box` with `margin` added at both ends of each axis. */
export function expandBox({ from, size }: Box, margin: Vector): Box {
  return {
    from: createVector((axis) => from[axis] - margin[axis]),
    size: createVector((axis) => size[axis] + 2 * margin[axis]),
  };
}
