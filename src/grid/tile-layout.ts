import { InputError } from '../core/errors.ts';
import type { Grid } from './grid.ts';
import { gatherCoordinates } from './resample.ts';
import {
  areVectorsEqual,
  createVector,
  formatPoint,
  formatSize,
  ORIGIN,
  type Point,
  toVector,
  type Vector,
} from './vector.ts';

/** Where the tiles of a sheet or a screenshot are. Margin and spacing apply along x and y. */
export interface TileLayout {
  /** The position of the first whole tile, before `tileMargin` is added. Default 0. */
  tileOffset?: Point;
  /** The width of the border around the tiles. Default 0. */
  tileMargin?: number;
  /** The distance between adjacent tiles. Default 0. */
  tileSpacing?: number;
}

/** The position of the first tile, the step between tiles, and the number that fit in `size`. */
export function locateTiles(size: Vector, tile: Vector, layout: TileLayout) {
  const { tileOffset = ORIGIN, tileMargin = 0, tileSpacing = 0 } = layout;
  const offset = toVector(tileOffset);
  for (const [option, values] of Object.entries({ tileOffset, tileMargin, tileSpacing })) {
    if ([values].flat().every((value) => Number.isInteger(value) && Number(value) >= 0)) continue;
    throw new InputError(`\`${option}\` must hold integers of 0 or more; received ${values}.`, {
      code: 'invalid-option',
    });
  }
  const start = createVector((axis) => offset[axis] + (axis < 2 ? tileMargin : 0));
  const step = createVector((axis) => tile[axis] + (axis < 2 ? tileSpacing : 0));
  const counts = createVector(
    (axis) => Math.floor((size[axis] - start[axis] - tile[axis]) / step[axis]) + 1,
  );
  return { start, step, counts };
}

/**
 * The whole tiles of `grid` with nothing between or around them. Without an offset, a margin or a
 * spacing it returns `grid`, so that slicing rejects a size that is not a multiple of `tile`.
 */
export function packTiles<T>(grid: Grid<T>, tile: Vector, layout: TileLayout): Grid<T> {
  if (!layout.tileOffset && !layout.tileMargin && !layout.tileSpacing) return grid;
  const { start, step, counts } = locateTiles(grid.size, tile, layout);
  if (counts.some((count) => count < 1)) {
    throw new InputError(
      `No ${formatSize(tile)} tile fits at ${formatPoint(start)} in a ${formatSize(grid.size)} ` +
        'sample. Reduce `tile`, `tileOffset` or `tileMargin`.',
      { code: 'size-mismatch' },
    );
  }
  const size = createVector((axis) => counts[axis] * tile[axis]);
  if (areVectorsEqual(size, grid.size)) return grid;
  const coordinates = size.map((length, axis) =>
    Int32Array.from(
      { length },
      (_, index) =>
        start[axis] + Math.floor(index / tile[axis]) * step[axis] + (index % tile[axis]),
    ),
  );
  return gatherCoordinates(grid, coordinates);
}
