import { createVector, getVolume, type Vector } from '../grid/vector.ts';
import type { Stagger } from '../topology/neighborhood.ts';
import { ABSENT, PairTable } from './pair-table.ts';

/** The id of a window that occurs in no sample. */
export const UNSEEN = ABSENT;
/** The id of a window that covers a masked position or extends past the edge of its grid. */
export const EXCLUDED = -2;

/** For each position of a grid, the id of the value, or of the window that starts there. */
export interface IdGrid {
  readonly size: Vector;
  readonly ids: Int32Array;
  /** On a staggered grid, 0 if the odd rows are shifted and 1 if the even rows are. */
  readonly phase: number | undefined;
}

/** The windows of one size in an output and its samples. Equal windows have equal ids. */
export interface WindowIds {
  readonly windowSize: Vector;
  readonly output: IdGrid;
  readonly samples: readonly IdGrid[];
  /** Every id is less than this. */
  readonly idCount: number;
}

/**
 * Grows every window to `windowSize`. A window is identified by the ids of two smaller ones that
 * cover it (Karp, Miller and Rosenberg's doubling), so the ids are exact, and each step costs one
 * hash lookup per position. On a staggered grid a window is a box in axial coordinates.
 * Like `joinWindows`, it overwrites the output's ids unless they are those of single values.
 */
export function growWindows(windows: WindowIds, windowSize: Vector): WindowIds {
  return listGrowthOffsets(windows.windowSize, windowSize).reduce(joinWindows, windows);
}

/** The offsets at which windows of `fromSize` are successively joined to cover `toSize`. */
export function listGrowthOffsets(fromSize: Vector, toSize: Vector): Vector[] {
  const offsets: Vector[] = [];
  for (const [axis, toLength] of toSize.entries()) {
    for (let length = fromSize[axis]; length < toLength; length *= 2) {
      offsets.push(
        createVector((other) => (other === axis ? Math.min(length, toLength - length) : 0)),
      );
    }
  }
  return offsets;
}

/**
 * Identifies each pair of a window and the one at `offset` from it. To save memory, it overwrites
 * the output's ids, unless they are those of single values.
 */
export function joinWindows(windows: WindowIds, offset: Vector): WindowIds {
  const table = new PairTable();
  const joinGrid = (grid: IdGrid, joinRow: RowJoiner, isInPlace = false): IdGrid => {
    const ids = isInPlace ? grid.ids : new Int32Array(grid.ids.length);
    let previousEnd = 0;
    // A neighbor has a higher index, so it is read before it is overwritten.
    forEachRow(grid, offset, (start, end, stride) => {
      ids.fill(EXCLUDED, previousEnd, start);
      joinRow(grid.ids, ids, start, end, stride);
      previousEnd = Math.max(start, end);
    });
    ids.fill(EXCLUDED, previousEnd);
    return { size: grid.size, ids, phase: grid.phase };
  };
  const samples = windows.samples.map((sample) => joinGrid(sample, createHashJoiner(table, true)));
  // A matrix has no branch to mispredict, but it must be filled first.
  const isMatrixFaster = windows.idCount * windows.idCount < windows.output.ids.length;
  const joinOutputRow = isMatrixFaster
    ? createMatrixJoiner(table, windows.idCount)
    : createHashJoiner(table, false);
  return {
    windowSize: createVector((axis) => windows.windowSize[axis] + offset[axis]),
    output: joinGrid(windows.output, joinOutputRow, getVolume(windows.windowSize) > 1),
    samples,
    idCount: table.count,
  };
}

/** The number of occurrences of each id, and of all windows, including those in no sample. */
export function countIds(grids: readonly IdGrid[], idCount: number) {
  // Offset by `-EXCLUDED`, so that the negative ids need no branch.
  const counts = new Int32Array(idCount - EXCLUDED);
  let positionCount = 0;
  for (const { ids } of grids) {
    for (let index = 0; index < ids.length; index++) counts[ids[index] - EXCLUDED]++;
    positionCount += ids.length;
  }
  return {
    counts: counts.subarray(-EXCLUDED),
    unseenCount: counts[UNSEEN - EXCLUDED],
    total: positionCount - counts[0],
  };
}

/** The `phase` of a grid with this stagger. */
export function getPhase(stagger: Stagger | undefined): number | undefined {
  return stagger && Number(stagger.shifted === 'even');
}

/** The change in x of a step of `rowCount` rows from row `y` along the axial y axis. */
export function getRowShift({ phase }: IdGrid, y: number, rowCount: number): number {
  return phase === undefined ? 0 : ((y + phase + rowCount) >> 1) - ((y + phase) >> 1);
}

/**
 * Calls `visitRow` with each range of indices whose positions have a neighbor at `offset`, and the
 * index of that neighbor relative to theirs. `offset` has no negative y or z component.
 */
export function forEachRow(
  grid: IdGrid,
  offset: Vector,
  visitRow: (start: number, end: number, stride: number) => void,
): void {
  const [width, height, depth] = grid.size;
  for (let z = 0; z < depth - offset[2]; z++) {
    for (let y = 0; y < height - offset[1]; y++) {
      const dx = offset[0] + getRowShift(grid, y, offset[1]);
      const rowStart = width * (y + height * z);
      const stride = dx + width * (offset[1] + height * offset[2]);
      visitRow(rowStart + Math.max(0, -dx), rowStart + width - Math.max(0, dx), stride);
    }
  }
}

/** Sets `target[index]` to the id of the pair `source[index]` and `source[index + stride]`. */
type RowJoiner = (
  source: Int32Array,
  target: Int32Array,
  start: number,
  end: number,
  stride: number,
) => void;

function createHashJoiner(table: PairTable, addsPairs: boolean): RowJoiner {
  return (source, target, start, end, stride) => {
    for (let index = start; index < end; index++) {
      const first = source[index];
      const second = source[index + stride];
      target[index] =
        (first | second) < 0 ? Math.min(first, second) : table.getId(first, second, addsPairs);
    }
  };
}

/** Looks pairs up in a copy of `table` as a matrix, whose first row and column are `EXCLUDED`. */
function createMatrixJoiner(table: PairTable, idCount: number): RowJoiner {
  const order = idCount - EXCLUDED;
  const origin = -EXCLUDED * (order + 1);
  const matrix = new Int32Array(order * order).fill(UNSEEN).fill(EXCLUDED, 0, order);
  for (let row = 0; row < order; row++) matrix[row * order] = EXCLUDED;
  table.forEachPair((first, second, id) => {
    matrix[origin + first * order + second] = id;
  });
  return (source, target, start, end, stride) => {
    for (let index = start; index < end; index++) {
      target[index] = matrix[origin + source[index] * order + source[index + stride]];
    }
  };
}
