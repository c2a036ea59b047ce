import type { Grid } from '../grid/grid.ts';

/** A grid of colors: an image, or with depth a volume of voxels. */
export type Art = Grid<string>;
