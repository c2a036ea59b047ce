import type { Grid } from './grid.ts';
import { getBoundaryBox, getSideOffset, type Side } from './side.ts';
import type { Vector } from './vector.ts';

/** The values on the face, edge or corner of `grid` that touches the neighboring grid at `offset`. */
export function listBoundaryValues<T>(grid: Grid<T>, offset: Vector): T[] {
  const { from, size } = getBoundaryBox(grid.size, offset);
  return grid.crop(from, size).values;
}

/** The values on `side` of `grid`. Opposite sides list their positions in the same order. */
export function listSideValues<T>(grid: Grid<T>, side: Side): T[] {
  return listBoundaryValues(grid, getSideOffset(side));
}
