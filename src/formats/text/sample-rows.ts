import { InputError } from '../../core/errors.ts';
import { parseSize } from '../../grid/vector.ts';
import { splitRowBlocks, type TableOptions, type TableRow } from '../row-blocks.ts';
import { splitGraphemes } from './graphemes.ts';

/** A line with this many letters that the grid lacks is a title or a comment. */
const MIN_CAPTION_LETTER_COUNT = 3;

/** `cells` excludes trailing whitespace, and `rawCells` includes it. */
interface Line extends TableRow<string> {
  readonly rawCells: readonly string[];
}

/**
 * The rows of a text sample, all of one length. Editors add and strip whitespace, so spaces around
 * the grid are cells only if they are its background.
 */
export function parseSampleRows(
  path: string,
  texts: readonly string[],
  options: TableOptions,
): readonly TableRow<string>[] {
  const lines = texts.map((text, index): Line => {
    const rawCells = splitGraphemes(text);
    const length = rawCells.findLastIndex((cell) => cell.trim() !== '') + 1;
    const cells = length < rawCells.length ? rawCells.slice(0, length) : rawCells;
    return { cells, rawCells, lineNumber: index + 1 };
  });
  const nonBlankLines = lines.filter(({ cells }) => cells.length > 0);
  if (nonBlankLines.length === 0)
    throw new InputError('The file is empty.', { code: 'invalid-sample' });
  const width = nonBlankLines.reduce((max, { cells }) => Math.max(max, cells.length), 0);
  const spacedCount = nonBlankLines.filter(({ cells }) => cells.includes(' ')).length;
  const isRectangular = nonBlankLines.every(({ cells }) => cells.length === width);
  if (isRectangular) {
    if (spacedCount === 0) return nonBlankLines;
    const block = removeIndentation(lines, nonBlankLines);
    const hasRowOfSpaces = lines.some((it) => it.cells.length === 0 && it.rawCells.length >= width);
    if (!hasRowOfSpaces && isEnclosed(block)) return block;
  }

  const rawWidth = nonBlankLines.reduce(
    (min, { rawCells }) => Math.min(min, rawCells.length),
    Infinity,
  );
  const rawWidthCount = nonBlankLines.filter(({ rawCells }) => rawCells.length === rawWidth).length;
  if (rawWidth >= width && (spacedCount > 0 || rawWidthCount === nonBlankLines.length)) {
    // The file has its trailing spaces. Those that most lines agree on are a margin, unless they
    // would only make a gap in a floor that spans the grid.
    const rows = lines.filter(({ rawCells }) => rawCells.length >= width);
    const bottomCells = rows[rows.length - 1].cells;
    const hasFloor = bottomCells.length === width && !bottomCells.includes(' ');
    return padLines(rows, !hasFloor && 2 * rawWidthCount > nonBlankLines.length ? rawWidth : width);
  }

  const caption = findCaption(nonBlankLines);
  if (caption || (spacedCount < 2 && !nonBlankLines.some(({ cells }) => cells[0] === ' '))) {
    throw createLengthError(nonBlankLines, caption);
  }
  options.warn({
    code: 'inferred-padding',
    message: `Short lines are padded with spaces to a width of ${width}.`,
    path,
  });
  // The trailing spaces were stripped, so a blank line inside the grid was a row of spaces.
  const isDoubleSpaced =
    nonBlankLines.length > 2 && splitRowBlocks(nonBlankLines).length === nonBlankLines.length;
  if (isDoubleSpaced || options.blocks === 'layers') return padLines(nonBlankLines, width);
  const lastLineNumber = nonBlankLines[nonBlankLines.length - 1].lineNumber;
  return padLines(lines.slice(nonBlankLines[0].lineNumber - 1, lastLineNumber), width);
}

/** Leading spaces that every row has are indentation, unless trailing ones complete a margin. */
function removeIndentation(lines: readonly Line[], nonBlankLines: readonly Line[]) {
  const indentation = nonBlankLines.reduce(
    (min, { cells }) =>
      Math.min(
        min,
        cells.findIndex((cell) => cell.trim() !== ''),
      ),
    Infinity,
  );
  if (indentation === 0 || lines.some(({ cells, rawCells }) => cells !== rawCells))
    return nonBlankLines;
  return nonBlankLines.map((line) => ({ ...line, cells: line.cells.slice(indentation) }));
}

/** Whether no space is on the north, south or west side of `rows`. */
function isEnclosed(rows: readonly Line[]): boolean {
  const sideCells = [rows[0].cells, rows[rows.length - 1].cells, rows.map(({ cells }) => cells[0])];
  return !sideCells.some((cells) => cells.includes(' '));
}

function padLines(lines: readonly Line[], width: number): TableRow<string>[] {
  parseSize([width, lines.length], 'padded grid');
  return lines.map(({ rawCells, lineNumber }) => ({
    cells: Array.from({ length: width }, (_, x) => rawCells[x] ?? ' '),
    lineNumber,
  }));
}

/** The first or last line, if it is prose and not part of the grid. */
function findCaption(nonBlankLines: readonly Line[]): Line | undefined {
  return [nonBlankLines[0], nonBlankLines[nonBlankLines.length - 1]].find((line) => {
    // The nearest lines are skipped, because a caption may continue on them.
    const skippedCount = Math.ceil(nonBlankLines.length / 3);
    const body =
      line === nonBlankLines[0]
        ? nonBlankLines.slice(skippedCount)
        : nonBlankLines.slice(0, -skippedCount);
    const words = line.cells.join('').match(/\p{L}{3,}/gu) ?? [];
    const letters = new Set(words.join(''));
    for (const { cells } of body) for (const cell of cells) letters.delete(cell);
    return letters.size >= MIN_CAPTION_LETTER_COUNT;
  });
}

function createLengthError(nonBlankLines: readonly Line[], caption: Line | undefined): InputError {
  const reference = nonBlankLines[nonBlankLines.length >> 1];
  const expectedLength = reference.cells.length;
  const mismatch = nonBlankLines.find(({ cells }) => cells.length !== expectedLength) ?? reference;
  const line = caption ?? mismatch;
  const problem =
    line === mismatch
      ? `expected ${expectedLength} characters, as in line ${reference.lineNumber}; found ` +
        `${line.cells.length}`
      : 'expected a row of the grid; found text';
  return new InputError(
    `Line ${line.lineNumber}: ${problem}. Make all rows the same length, and remove any title or ` +
      'comment.',
    { code: 'size-mismatch' },
  );
}
