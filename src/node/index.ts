import { formatDiagnostic, type Warn } from '../core/diagnostic.ts';
import { readArt } from '../formats/inputs.ts';
import { createOutputCodec } from '../formats/outputs.ts';
import { inferValueAdapter } from '../formats/value-adapters.ts';
import type { Grid } from '../grid/grid.ts';
import type { Art } from '../render/art.ts';
import { Disk } from './disk.ts';

export { asyncWorld } from './threads.ts';
export { Disk };

const warnOnConsole: Warn = (diagnostic) => console.warn(formatDiagnostic(diagnostic));

/**
 * Reads an image, a `.vox` model or a directory of layers, as a grid of colors such as `#ff8800`.
 *
 * @example
 * const model = overlapping([await load('cave.png')]);
 */
export function load(path: string): Promise<Art> {
  return readArt(new Disk().files.open(path), warnOnConsole);
}

/**
 * Writes a grid atomically, in the format that the extension of `path` selects. In an image,
 * numbers are rendered as heights, and other values that are not colors as swatches.
 */
export async function save(path: string, grid: Grid<unknown>, { scale = 1 } = {}): Promise<void> {
  const values = [...new Set(grid.values)];
  const source = inferValueAdapter(values);
  const codec = await createOutputCodec(source, path, { values, is2D: grid.depth === 1, scale });
  const disk = new Disk();
  const files = await codec.write(grid, disk.files.target(path), warnOnConsole);
  disk.assertNoStrayImages(path, files);
  disk.write(files);
}
