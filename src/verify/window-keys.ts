import { Grid } from '../grid/grid.ts';
import { getVolume, toIndex, toPosition, type Vector, type Wrap } from '../grid/vector.ts';
import { PairTable } from './pair-table.ts';
import { countWindowPositions } from './reference-rules.ts';

/** The palette id of a masked position. The id -1 is a value that is not in the input. */
export const MASKED_ID = -2;

/** An id for each position of a box, in row-major order. */
export interface IdBox {
  readonly size: Vector;
  readonly values: Int32Array | readonly number[];
}

/** The windows of a grid. `values` holds, for each window, the index of its key in `keys`. */
export interface WindowKeys extends IdBox {
  readonly keys: readonly string[];
}

/** The key of the `clippedSize` box at each position where a whole window of `windowSize` fits. */
export function getWindowKeys(
  ids: IdBox,
  wrap: Wrap,
  windowSize: Vector,
  clippedSize = windowSize,
): WindowKeys {
  const size = countWindowPositions(ids.size, wrap, windowSize);
  let windows = ids;
  for (const [axis, length] of clippedSize.entries()) {
    if (axis === 0 || length > 1 || size[axis] < ids.size[axis])
      windows = identifyRuns(windows, axis, length, size[axis]);
  }
  const { values } = windows;
  const [width, height, depth] = ids.size;
  const keys: string[] = [];
  for (let index = 0; index < values.length; index++) {
    if (values[index] < keys.length) continue;
    const [left, top, bottom] = toPosition(size, index);
    const window = Grid.from(
      clippedSize,
      (x, y, z) =>
        ids.values[toIndex(ids.size, (left + x) % width, (top + y) % height, (bottom + z) % depth)],
    );
    keys.push(window.values.join());
  }
  return { size, values, keys };
}

/**
 * Numbers the distinct runs of `length` ids along `axis`, in order of first occurrence. A run starts
 * at each of the first `runCount` coordinates, and wraps around.
 */
function identifyRuns(box: IdBox, axis: number, length: number, runCount: number): IdBox {
  const size = box.size.with(axis, runCount) as unknown as Vector;
  const stride = box.size.slice(0, axis).reduce((product, side) => product * side, 1);
  const [sourceLength, targetLength] = [stride * box.size[axis], stride * runCount];
  const runIds = new Int32Array(getVolume(size));
  for (let step = 0; step < length; step++) {
    const table = new PairTable();
    const shift = (stride * step) % sourceLength;
    for (let index = 0, start = 0; index < runIds.length; start += sourceLength) {
      for (let offset = shift; offset < shift + targetLength; offset++, index++) {
        const id = box.values[start + (offset < sourceLength ? offset : offset - sourceLength)];
        runIds[index] = table.getId(runIds[index], id - MASKED_ID, true);
      }
    }
  }
  return { size, values: runIds };
}
