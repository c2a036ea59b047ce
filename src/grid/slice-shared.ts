import { Grid } from './grid.ts';
import { Palette } from './palette.ts';
import { countBlocks, parseBlockSize } from './slice.ts';
import { type Extent, toIndex, type Vector } from './vector.ts';

/** The number of values of a block that its fingerprint reads. */
const PROBE_COUNT = 12;
/** Bounds the comparisons per block if many distinct blocks have one fingerprint. */
const MAX_BUCKET_LENGTH = 16;

/**
 * Like `slice`, but equal blocks are one object, which must not be modified. A repeated block is
 * recognized in place, so it is neither copied nor hashed in full.
 */
export function sliceShared<T>(grid: Grid<T>, tile: Extent): Grid<Grid<T>> {
  const size = parseBlockSize(tile, 'tile', grid.depth === 1);
  const counts = countBlocks(grid.size, size);
  const { values } = grid;
  const offsets = listOffsets(grid.size, size);
  // The golden ratio spreads the probes over the rows and the columns.
  const probes = Array.from(
    { length: Math.min(PROBE_COUNT, offsets.length) },
    (_, index) => offsets[Math.floor(((index * 0.618034) % 1) * offsets.length)],
  );
  const probedValues = new Palette<T>();
  const blocks = new Palette<Grid<T>>();
  const buckets = new Map<number, Grid<T>[]>();
  const isBlockAt = (block: readonly T[], start: number) => {
    for (let index = 0; index < offsets.length; index++) {
      if (block[index] !== values[start + offsets[index]]) return false;
    }
    return true;
  };
  return Grid.from(counts, (x, y, z) => {
    const start = toIndex(grid.size, x * size[0], y * size[1], z * size[2]);
    let fingerprint = 0;
    for (const offset of probes) {
      fingerprint = Math.imul(fingerprint + probedValues.add(values[start + offset]), 0x9e3779b1);
    }
    const bucket = buckets.getOrInsertComputed(fingerprint >> 1, () => []);
    const match = bucket.find((block) => isBlockAt(block.values, start));
    if (match) return match;
    const copy = new Grid(
      size,
      offsets.map((offset) => values[start + offset]),
    );
    const block = blocks.values[blocks.add(copy)];
    if (bucket.unshift(block) > MAX_BUCKET_LENGTH) bucket.pop();
    return block;
  });
}

/** The index in a grid of `gridSize` of each position of the block at its origin. */
function listOffsets(gridSize: Vector, blockSize: Vector): number[] {
  return Grid.from(blockSize, (x, y, z) => toIndex(gridSize, x, y, z)).values;
}
