import type { Warn } from '../core/diagnostic.ts';
import type { InputFile } from '../formats/file.ts';
import { readArt } from '../formats/inputs.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import type { Grid } from '../grid/grid.ts';
import { createNearestSampler } from '../grid/resample.ts';
import type { Vector } from '../grid/vector.ts';
import { getChannels16, TRANSPARENT } from '../render/color.ts';

/** Reads a painted region: the non-transparent pixels or, if none is transparent, the bright ones. */
export async function readMask(file: InputFile, warn: Warn): Promise<Grid<boolean>> {
  const art = await readArt(file, warn);
  if (art.values.includes(TRANSPARENT)) return art.map((color) => color !== TRANSPARENT);
  return art.map((color) => getBrightness(color) >= 0.5);
}

/** The mean of the color channels times alpha: 0 for black or transparent, and 1 for white. */
export function getBrightness(color: string): number {
  const [red, green, blue, alpha] = getChannels16(color).map((channel) => channel / 0xffff);
  return (alpha * (red + green + blue)) / 3;
}

/** Reads `grid` by position, as if it were scaled to cover an output of `size`, or `topology`. */
export function createPositionSampler<T>(
  grid: Grid<T>,
  size: Vector,
  topology: CellGraph | undefined,
): (position: Vector) => T {
  if (topology) return topology.createSampler(grid);
  const sample = createNearestSampler(grid, size);
  return (position) => sample(position[0], position[1], position[2]);
}
