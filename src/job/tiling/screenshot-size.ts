import type { Grid } from '../../grid/grid.ts';

/** Eight tiles of 8 pixels. Samples that are drawn to be learned pixel by pixel are smaller. */
const MIN_SCREENSHOT_SIDE = 64;

/** Whether `image`, taken as upscaled by `factor`, is large enough to be searched for tiles. */
export function canBeScreenshot({ width, height, depth }: Grid<unknown>, factor = 1): boolean {
  return depth === 1 && Math.min(width, height) >= MIN_SCREENSHOT_SIDE * factor;
}
