import { InputError } from '../core/errors.ts';
import { getVolume, isWrapped, modulo, type Vector, type Wrap } from '../grid/vector.ts';
import type { Neighborhood } from './neighborhood.ts';

/** The entry of a neighbor table for a direction in which there is no cell. */
export const OUTSIDE = -1;

/** The adjacency of a grid: `table[cell * directionCount + direction]` is a cell or `OUTSIDE`. */
export function buildNeighborTable(
  size: Vector,
  wrap: Wrap,
  neighborhood: Neighborhood,
): Int32Array {
  const [width, height, depth] = size;
  const { offsets, stagger } = neighborhood;
  const [wrapsX, wrapsY, wrapsZ] = [isWrapped(wrap, 0), isWrapped(wrap, 1), isWrapped(wrap, 2)];
  const staggersRows = stagger?.axis === 'y';
  const staggersColumns = stagger?.axis === 'x';
  const phase = stagger?.shifted === 'even' ? 1 : 0;
  if ((staggersRows && wrapsY && height % 2) || (staggersColumns && wrapsX && width % 2)) {
    const [name, length] = staggersRows ? ['height', height] : ['width', width];
    throw new InputError(
      `A staggered grid that wraps along ${stagger.axis} must have an even ${name}; ` +
        `received ${length}.`,
      { code: 'size-mismatch' },
    );
  }

  const directionCount = offsets.length;
  const rowLength = width * directionCount;
  const table = new Int32Array(getVolume(size) * directionCount);
  const radiusY = offsets.reduce((max, offset) => Math.max(max, offset[1]), 0);
  for (let row = 0; row < height * depth; row++) {
    const y = row % height;
    if (!stagger && y > radiusY && y < height - radiusY) {
      copyPreviousRow(table, row * rowLength, rowLength, width);
      continue;
    }
    for (let direction = 0; direction < directionCount; direction++) {
      const offset = offsets[direction];
      const dx = offset[0] + (staggersRows ? getStaggerShift(y + phase, offset[1]) : 0);
      const toZ = wrapCoordinate((row - y) / height + offset[2], depth, wrapsZ);
      // Each iteration fills a run of cells whose neighbors are consecutive, or all `OUTSIDE`.
      for (let x = 0, runEnd = 0; x < width; x = runEnd) {
        const dy = offset[1] + (staggersColumns ? getStaggerShift(x + phase, dx) : 0);
        const toY = wrapCoordinate(y + dy, height, wrapsY);
        const toX = wrapCoordinate(x + dx, width, wrapsX);
        runEnd = staggersColumns || toX < 0 ? x + 1 : Math.min(width, x + width - toX);
        const increment = (toX | toY | toZ) < 0 ? 0 : 1;
        let neighbor = increment ? toX + width * (toY + height * toZ) : OUTSIDE;
        const start = (row * width + x) * directionCount + direction;
        const end = (row * width + runEnd) * directionCount;
        for (let index = start; index < end; index += directionCount) {
          table[index] = neighbor;
          neighbor += increment;
        }
      }
    }
  }
  return table;
}

/** Away from the north and south edges, a row's entries are the previous row's plus `width`. */
function copyPreviousRow(table: Int32Array, start: number, length: number, width: number): void {
  for (let target = start, source = start - length; source < start; target++, source++) {
    // `OUTSIDE` is the only negative entry, and the sign mask leaves it unchanged.
    const neighbor = table[source];
    table[target] = (neighbor + (width & ~(neighbor >> 31))) | 0;
  }
}

/** The displacement along the other axis of an axial step of `lineCount` lines from `line`. */
function getStaggerShift(line: number, lineCount: number): number {
  return ((line + lineCount) >> 1) - (line >> 1);
}

function wrapCoordinate(coordinate: number, length: number, wraps: boolean): number {
  if (coordinate >= 0 && coordinate < length) return coordinate;
  return wraps ? modulo(coordinate, length) : OUTSIDE;
}

/** A table of more entries than this, 1 MB, is not kept after its solver. */
const MAX_SHARED_LENGTH = 2 ** 18;
const lastTables = new WeakMap<Neighborhood, { key: string; table: Int32Array }>();

/**
 * `buildNeighborTable`, but the last small table of each neighborhood is reused: a program usually
 * generates many outputs of one size. The caller must not modify it.
 */
export function getSharedNeighborTable(
  size: Vector,
  wrap: Wrap,
  neighborhood: Neighborhood,
): Int32Array {
  const key = `${size} ${wrap}`;
  const last = lastTables.get(neighborhood);
  if (last?.key === key) return last.table;
  const table = buildNeighborTable(size, wrap, neighborhood);
  if (table.length <= MAX_SHARED_LENGTH) lastTables.set(neighborhood, { key, table });
  return table;
}
