import { createVector, UNIT, type Vector } from '../grid/vector.ts';
import {
  countIds,
  EXCLUDED,
  forEachRow,
  getRowShift,
  growWindows,
  type IdGrid,
  listGrowthOffsets,
  UNSEEN,
  type WindowIds,
} from './window-ids.ts';

const WINDOW_LENGTH = 8;
const MIN_DISTINCT_VALUE_COUNT = 4;
/** In a mask of values, the most frequent have a bit each, and all others share this one. */
const SHARED_BIT_INDEX = 31;

/**
 * Of the output's large windows with several distinct values, the fraction found in a sample.
 *
 * @param smallerWindows Any windows grown from `values`, from which the large ones are grown
 * in place.
 */
export function getCopiedFraction(values: WindowIds, smallerWindows: WindowIds): number {
  if (values.idCount < MIN_DISTINCT_VALUE_COUNT) return 0;
  const windowSize = createVector((axis) => Math.min(WINDOW_LENGTH, values.output.size[axis]));
  const windowIds = growWindows(smallerWindows, windowSize).output.ids;
  let firstSeenIndex = 0;
  while (windowIds[firstSeenIndex] < 0) firstSeenIndex++;
  if (firstSeenIndex === windowIds.length) return 0;

  const masks = getValueMasks(values, windowSize);
  let variedCount = 0;
  let copiedCount = 0;
  for (let index = 0; index < masks.length; index++) {
    if (windowIds[index] === EXCLUDED) continue;
    let mask = masks[index];
    for (let count = 1; count < MIN_DISTINCT_VALUE_COUNT; count++) mask &= mask - 1;
    const hasSharedBit = masks[index] < 0;
    if (mask === 0 && !(hasSharedBit && isVaried(values.output, index, windowSize))) continue;
    variedCount++;
    if (windowIds[index] !== UNSEEN) copiedCount++;
  }
  return copiedCount && copiedCount / variedCount;
}

/** For each window of the output, a bit mask of its values. */
function getValueMasks({ output, idCount }: WindowIds, windowSize: Vector): Int32Array {
  const { counts } = countIds([output], idCount);
  const bits = new Int32Array(idCount - EXCLUDED);
  for (const [rank, id] of [...counts.keys()].sort((a, b) => counts[b] - counts[a]).entries()) {
    bits[id - EXCLUDED] = 1 << Math.min(rank, SHARED_BIT_INDEX);
  }
  const masks = output.ids.slice();
  for (let index = 0; index < masks.length; index++) masks[index] = bits[masks[index] - EXCLUDED];
  for (const offset of listGrowthOffsets(UNIT, windowSize)) {
    forEachRow(output, offset, (start, end, stride) => uniteRow(masks, start, end, stride));
  }
  return masks;
}

/** In place, since every neighbor has a higher index. */
function uniteRow(masks: Int32Array, start: number, end: number, stride: number): void {
  for (let index = start; index < end; index++) masks[index] |= masks[index + stride];
}

/** Counts the distinct values of the window at `index` directly. */
function isVaried(grid: IdGrid, index: number, windowSize: Vector): boolean {
  const { ids, size } = grid;
  const y = Math.floor(index / size[0]) % size[1];
  const first = ids[index];
  let second = first;
  let third = first;
  for (let dz = 0; dz < windowSize[2]; dz++) {
    for (let dy = 0; dy < windowSize[1]; dy++) {
      const start = index + getRowShift(grid, y, dy) + size[0] * (dy + size[1] * dz);
      for (let dx = 0; dx < windowSize[0]; dx++) {
        const id = ids[start + dx];
        if (id === first || id === second || id === third) continue;
        if (third !== first) return true;
        third = second;
        second = id;
      }
    }
  }
  return false;
}
