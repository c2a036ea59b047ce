import { Grid } from './grid.ts';
import { getVolume, parseSize, toIndex, type Vector } from './vector.ts';

/**
 * Reads `grid` as if it were scaled to `size`, by nearest-neighbor sampling at the center of each
 * position. A 2D grid covers every layer.
 */
export function createNearestSampler<T>(
  grid: Grid<T>,
  size: Vector,
): (x: number, y: number, z: number) => T {
  const [columns, rows, layers] = listNearestCoordinates(grid.size, size);
  return (x, y, z) => grid.get(columns[x], rows[y], layers[z]);
}

/** A copy of `grid` scaled to `size`, by nearest-neighbor sampling. */
export function resampleNearest<T>(grid: Grid<T>, size: Vector): Grid<T> {
  return gatherCoordinates(grid, listNearestCoordinates(grid.size, size));
}

/** The grid of the listed columns, rows and layers of `grid`. */
export function gatherCoordinates<T>(
  grid: Grid<T>,
  [columns, rows, layers]: Int32Array[],
): Grid<T> {
  const size = parseSize([columns.length, rows.length, layers.length], 'grid size');
  const values = new Array<T>(getVolume(size));
  let index = 0;
  for (const z of layers) {
    for (const y of rows) {
      const rowStart = toIndex(grid.size, 0, y, z);
      for (let x = 0; x < columns.length; x++) values[index++] = grid.values[rowStart + columns[x]];
    }
  }
  return new Grid(size, values);
}

/** For each axis and each coordinate of `size`, the coordinate of `sourceSize` at its center. */
function listNearestCoordinates(sourceSize: Vector, size: Vector): Int32Array[] {
  return size.map((length, axis) =>
    Int32Array.from({ length }, (_, index) => ((index + 0.5) * sourceSize[axis]) / length),
  );
}
