import { LimitError } from '../core/errors.ts';
import { OUTSIDE } from '../topology/neighbor-table.ts';

/** One column of an `EdgeTable`. Each cell has at most one edge in it. */
export interface EdgeDirection {
  /** The direction of the model whose rules apply to the edge. */
  readonly side: number;
  /** The column of the reverse edge. */
  readonly opposite: number;
  /** The number of 90° counterclockwise turns from the cell's frame to its neighbor's. Default 0. */
  readonly turns?: number;
}

/** The edges of a graph, labeled for one model. */
export interface EdgeTable {
  readonly directions: readonly EdgeDirection[];
  /** `neighbors[cell * directions.length + column]` is a cell or `OUTSIDE`. */
  readonly neighbors: Int32Array;
}

/** The maximum number of cells, in all layers. */
const MAX_CELL_COUNT = 2 ** 22;
/** The maximum length of a neighbor table, which takes 512 MB. */
const MAX_TABLE_LENGTH = 2 ** 27;

/** Throws a `LimitError` if a topology of `cellCount` cells is too large. */
export function checkCellCount(cellCount: number): void {
  if (cellCount <= MAX_CELL_COUNT) return;
  throw new LimitError(
    `\`topology\` must have at most ${MAX_CELL_COUNT.toLocaleString('en')} cells; received ` +
      `${Math.round(cellCount).toLocaleString('en')}. Reduce \`size\`.`,
  );
}

/** A neighbor table with no edges. */
export function allocateNeighbors(cellCount: number, directionCount: number): Int32Array {
  const length = cellCount * directionCount;
  if (length <= MAX_TABLE_LENGTH) return new Int32Array(length).fill(OUTSIDE);
  throw new LimitError(
    `The number of cells times the largest degree must be at most ` +
      `${MAX_TABLE_LENGTH.toLocaleString('en')}; received ${cellCount} times ${directionCount}.`,
  );
}

/**
 * Repeats `layer`, and joins each cell to those above and below it. The model's directions `up`
 * and `down` follow its `sideCount` lateral ones, and their columns have the same indices.
 */
export function stackLayers(layer: EdgeTable, sideCount: number, layerCount: number): EdgeTable {
  const [up, down] = [sideCount, sideCount + 1];
  const shiftColumn = (column: number) => (column < sideCount ? column : column + 2);
  const directions = layer.directions
    .map((direction) => ({ ...direction, opposite: shiftColumn(direction.opposite) }))
    .toSpliced(sideCount, 0, { side: up, opposite: down }, { side: down, opposite: up });
  const columnCount = layer.directions.length;
  const faceCount = layer.neighbors.length / columnCount;
  const cellCount = faceCount * layerCount;
  const neighbors = allocateNeighbors(cellCount, directions.length);
  for (let cell = 0; cell < cellCount; cell++) {
    const face = cell % faceCount;
    const row = cell * directions.length;
    for (let column = 0; column < columnCount; column++) {
      const neighbor = layer.neighbors[face * columnCount + column];
      if (neighbor !== OUTSIDE) neighbors[row + shiftColumn(column)] = cell - face + neighbor;
    }
    if (cell + faceCount < cellCount) neighbors[row + up] = cell + faceCount;
    if (cell >= faceCount) neighbors[row + down] = cell - faceCount;
  }
  return { directions, neighbors };
}
