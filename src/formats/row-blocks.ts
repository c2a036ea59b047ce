import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';

/** What blocks of rows between blank rows are: the layers of a 3D grid, or rows of a 2D grid. */
export type BlockMode = 'layers' | 'rows';

export interface TableRow<T> {
  readonly cells: readonly T[];
  readonly lineNumber: number;
}

export interface TableOptions {
  readonly blocks?: BlockMode;
  readonly warn: Warn;
}

/** One stray blank row can leave two equal blocks, so only this many are too ambiguous to read. */
const MIN_REJECTED_BLOCK_COUNT = 3;

/** Splits `rows` wherever a line number is skipped. */
export function splitRowBlocks<Row extends TableRow<unknown>>(rows: readonly Row[]): Row[][] {
  const blocks: Row[][] = [];
  rows.forEach((row, index) => {
    if (row.lineNumber !== rows[index - 1]?.lineNumber + 1) blocks.push([]);
    blocks[blocks.length - 1].push(row);
  });
  return blocks;
}

/** The grid of `rows`, which have equal lengths and omit the blank rows that separate blocks. */
export function assembleRows<T>(
  path: string,
  rows: readonly TableRow<T>[],
  { blocks: mode, warn }: TableOptions,
): Grid<T> {
  const blocks = splitRowBlocks(rows);
  const height = blocks[0].length;
  const unequalBlock = blocks.find((block) => block.length !== height);
  if (mode === 'layers' && unequalBlock) {
    throw new InputError(
      `Line ${unequalBlock[0].lineNumber}: expected a layer of ${height} rows, like the first; ` +
        `found ${unequalBlock.length}.`,
      { code: 'size-mismatch', path },
    );
  }
  // Blocks of one row are the lines of a double-spaced file.
  if (mode === undefined && !unequalBlock && blocks.length > 1 && height > 1) {
    const message =
      `Blank rows separate ${blocks.length} blocks of ${height} rows, which may be the layers ` +
      'of a 3D grid.';
    const details = { path, suggestion: { option: 'blocks', value: 'layers' } };
    if (blocks.length >= MIN_REJECTED_BLOCK_COUNT) {
      throw new InputError(
        `${message} \`blocks\` must be layers, bottom first, or rows, for one 2D grid.`,
        { code: 'ambiguous-blocks', path, suggestion: { option: 'blocks' } },
      );
    }
    warn({
      code: 'inferred-blocks',
      message: `${message} They are read as one 2D grid.`,
      ...details,
    });
  }
  const layers = mode === 'layers' ? blocks : [rows];
  return Grid.fromLayers(layers.map((layer) => layer.map(({ cells }) => cells)));
}

/** The inverse of `joinLayers`, for rows that are already split into cells. */
export function splitLayers<T>(rows: readonly T[][], isBlank: (row: T[]) => boolean): Grid<T> {
  const numberedRows = rows.map((cells, lineNumber) => ({ cells, lineNumber }));
  const blocks = splitRowBlocks(numberedRows.filter(({ cells }) => !isBlank(cells)));
  return Grid.fromLayers(blocks.map((block) => block.map(({ cells }) => cells)));
}

/** One line for each row of `cells`, bottom layer first, with a blank line between layers. */
export function joinLayers(cells: Grid<string>, separator: string): string {
  return formatRows(cells, separator)
    .map((rows) => `${rows.join('\n')}\n`)
    .join('\n');
}

/** The rows of each layer, as their cells joined by `separator`. */
export function formatRows({ width, height, depth, values }: Grid<string>, separator: string) {
  return Array.from({ length: depth }, (_, z) =>
    Array.from({ length: height }, (_, y) => {
      const start = (z * height + y) * width;
      return values.slice(start, start + width).join(separator);
    }),
  );
}
