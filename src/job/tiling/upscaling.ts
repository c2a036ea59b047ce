import { sumValues } from '../../core/sum.ts';
import type { Grid } from '../../grid/grid.ts';

const MAX_FACTOR = 128;
/** The fraction of color changes that lie between upscaled pixels. Sprites and text cause the rest. */
const MIN_ALIGNED_FRACTION = 0.75;
/** The approximate number of rows, and of columns, that is read. */
const SCAN_LINE_COUNT = 64;

/**
 * The integer factors by which `images` may have been upscaled and then cropped, likeliest first.
 * The first allows for a few details that were drawn afterward. The last allows for none.
 */
export function listUpscalingFactors(images: readonly Grid<unknown>[]): number[] {
  const profiles = images.flatMap((image) => [countChanges(image, 0), countChanges(image, 1)]);
  const findFactor = (minAlignedFraction: number) => {
    for (let factor = MAX_FACTOR; factor > 1; factor--) {
      const isAligned = profiles.every((changeCounts) => {
        const counts = sumByPhase(changeCounts, factor);
        return Math.max(...counts) >= minAlignedFraction * sumValues(counts);
      });
      if (isAligned) return factor;
    }
    return 1;
  };
  return [...new Set([findFactor(MIN_ALIGNED_FRACTION), findFactor(1)])];
}

/** Along x and y, the coordinate at which the first whole upscaled pixel starts. */
export function findPixelPhase(image: Grid<unknown>, factor: number): number[] {
  return [0, 1].map((axis) => {
    const counts = sumByPhase(countChanges(image, axis), factor);
    return counts.indexOf(Math.max(...counts));
  });
}

/** For each coordinate along `axis`, the number of scan lines whose color changes there. */
function countChanges({ values, size, width }: Grid<unknown>, axis: number): Int32Array {
  const [stride, lineStride] = axis === 0 ? [1, width] : [width, 1];
  // An odd step visits every position within tiles whose size is a power of two.
  const lineStep = Math.floor(size[1 - axis] / SCAN_LINE_COUNT) | 1;
  const counts = new Int32Array(size[axis]);
  for (let line = 0; line < size[1 - axis]; line += lineStep) {
    for (let coordinate = 1; coordinate < counts.length; coordinate++) {
      const index = line * lineStride + coordinate * stride;
      if (values[index] !== values[index - stride]) counts[coordinate]++;
    }
  }
  return counts;
}

function sumByPhase(counts: Int32Array, period: number): number[] {
  const sums = new Array<number>(period).fill(0);
  for (let index = 0; index < counts.length; index++) sums[index % period] += counts[index];
  return sums;
}
