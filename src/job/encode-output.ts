import type { Warn } from '../core/diagnostic.ts';
import { LimitError } from '../core/errors.ts';
import type { OutputFile } from '../formats/file.ts';
import { createOutputCodec, type SelectedCodec } from '../formats/outputs.ts';
import type { ValueChooser } from '../formats/source.ts';
import { Grid } from '../grid/grid.ts';
import { stitch } from '../grid/slice.ts';
import type { Wrap } from '../grid/vector.ts';
import type { LoadedInputs, LoadedModel } from './inputs.ts';

/** Converts a grid of cells to source values. Cells outside the mask become blank. */
export function flattenCells(inputs: LoadedInputs, cells: Grid<unknown>): Grid<unknown> {
  const { source, tileSize, mask } = inputs;
  const blankValue = source.empty ?? source.blank ?? ' ';
  const blankCell = tileSize ? Grid.from(tileSize, () => blankValue) : blankValue;
  const filled = mask ? cells.map((cell) => (cell === undefined ? blankCell : cell)) : cells;
  return tileSize ? stitch(filled as Grid<Grid<unknown>>) : filled;
}

/** The codec that the extension of `path` selects. Rejects if it cannot store these values. */
export function getOutputCodec(inputs: LoadedInputs, path: string): Promise<SelectedCodec> {
  const { source, sourceValues, is2D, output, topology } = inputs;
  const { scale, format } = output;
  const chooseValues = getValueChooser(inputs, output.wrap);
  return createOutputCodec(source, path, {
    values: sourceValues,
    is2D,
    topology,
    scale,
    format,
    chooseValues,
  });
}

/** Only the parts of modules are told apart by their neighbors. Other look-alikes are an error. */
export function getValueChooser({ model }: LoadedModel, wrap?: Wrap): ValueChooser | undefined {
  if (!model.data.joints) return undefined;
  return async (cells) => (await import('./choose-values.ts')).chooseValues(model, cells, wrap);
}

/** `encodeOutput` for a grid of cells. An image of tiles is encoded without flattening them. */
export async function encodeCells(
  inputs: LoadedInputs,
  cells: Grid<unknown>,
  path: string,
  warn: Warn,
): Promise<OutputFile[]> {
  const { writeBlocks } = await getOutputCodec(inputs, path);
  const flattenCell = (cell: unknown) => flattenCells(inputs, new Grid(1, [cell]));
  const files = await writeBlocks?.(cells, flattenCell, inputs.files.target(path), warn);
  return files ?? encodeOutput(inputs, flattenCells(inputs, cells), path, warn);
}

/** Encodes a grid of source values as the files of an output at `path`. Nothing is written. */
export async function encodeOutput(
  inputs: LoadedInputs,
  grid: Grid<unknown>,
  path: string,
  warn: Warn,
): Promise<OutputFile[]> {
  const codec = await getOutputCodec(inputs, path);
  try {
    return await codec.write(grid, inputs.files.target(path), warn);
  } catch (cause) {
    // `checkOutputBytes` uses an estimate, which an output of unusually long values can exceed.
    if (!(cause instanceof RangeError && /string length/.test(cause.message))) throw cause;
    throw new LimitError('The output is too long for this format. Reduce `size`.', { path, cause });
  }
}
