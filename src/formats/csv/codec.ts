import Papa from 'papaparse';
import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { checkElementCount, countCharacter } from '../element-count.ts';
import { type InputFile, readText, withFileContext } from '../file.ts';
import type { LabelCodec } from '../registration.ts';
import {
  assembleRows,
  joinLayers,
  splitLayers,
  splitRowBlocks,
  type TableOptions,
} from '../row-blocks.ts';

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DECIMAL_COMMA_NUMBER = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i;
/** Either a decimal fraction or an integer with a thousands separator. */
const AMBIGUOUS_NUMBER = /^[-+]?[1-9]\d{0,2}[,.]\d{3}$/;
/** A non-finite number, a spreadsheet error value, or digits that are grouped or not ASCII. */
const INVALID_NUMBER = /^([-+]?(nan|inf|infinity)|#?n\/a|#\S+[!?]|[-+]?\p{Nd}[\p{Nd}\s.,'．]*)$/iu;
/** Text that a spreadsheet would evaluate. It is escaped with a leading apostrophe. */
const FORMULA = /^'*[-=+@\t\r]./s;

interface Row {
  readonly cells: string[];
  readonly lineNumber: number;
}

/** `delimiter` applies to outputs. The delimiter of a sample is detected. */
export function createCsvCodec(delimiter: string): LabelCodec<string> {
  return {
    decodeSample: decodeCsvSample,
    decode(file, is2D = true) {
      const text = readText(file).replace(/\r?\n$/, '');
      const rows = parseCsv(file, text, delimiter).map((row) => row.map(unescapeFormula));
      return is2D ? Grid.fromRows(rows) : splitLayers(rows, (row) => row.length === 1 && !row[0]);
    },
    encodeLabel: (label) => Papa.unparse([[escapeFormula(label)]], { delimiter }),
    encode: (cells) => joinLayers(cells, delimiter),
  };
}

/** Converts numeric cells to numbers, and rejects those whose value is ambiguous. */
function decodeCsvSample(file: InputFile, options: TableOptions): Grid<string | number> {
  const rows = readGridRows(file, options);
  const cells = rows.flatMap((row) => row.cells);
  const findLineNumber = (cell: string) => rows.find((row) => row.cells.includes(cell))?.lineNumber;
  const commaCells = cells.filter((cell) => DECIMAL_COMMA_NUMBER.test(cell));
  const ambiguousCell = commaCells.every((cell) => AMBIGUOUS_NUMBER.test(cell))
    ? commaCells[0]
    : cells.find((cell) => cell.includes('.') && AMBIGUOUS_NUMBER.test(cell));
  if (ambiguousCell) {
    throw createLineError(
      file,
      findLineNumber(ambiguousCell),
      `"${ambiguousCell}" may contain a decimal separator or a thousands separator. ` +
        'Save numbers with a decimal point and no digit grouping.',
    );
  }
  const textCells = cells.filter((cell) => !isNumber(cell));
  if (textCells.length > 0 && 2 * textCells.length < cells.length) {
    const invalidCell = textCells.find((cell) => INVALID_NUMBER.test(cell));
    if (invalidCell) {
      throw createLineError(
        file,
        findLineNumber(invalidCell),
        `expected a finite number in ungrouped ASCII digits; found "${invalidCell}".`,
      );
    }
    options.warn({
      code: 'mixed-values',
      message:
        `Line ${findLineNumber(textCells[0])}: "${textCells[0]}" is text in a mostly numeric ` +
        'table, and is learned as a separate value.',
      path: file.path,
    });
  }
  const parsedRows = rows.map((row) => ({ ...row, cells: row.cells.map(parseCell) }));
  return assembleRows(file.path, parsedRows, options);
}

/** The rows of the grid, all of equal length, without blank margins or a title. */
function readGridRows(file: InputFile, { blocks, warn }: TableOptions): Row[] {
  // Excel may declare the delimiter on a separate line.
  const text = readText(file)
    .replace(/\r\n?/g, '\n')
    .replace(/^"?sep=."?$/m, '');
  const allRows = parseCsv(file, text, detectDelimiter(text)).map((cells, index) => ({
    cells: cells.map((cell) => cell.trim()),
    lineNumber: index + 1,
  }));
  const nonBlankRows = allRows.filter((row) => countFilledCells(row) > 0);
  if (nonBlankRows.length === 0) {
    throw new InputError('The file is empty.', { code: 'invalid-sample', path: file.path });
  }
  let rows = removeTitle(file, nonBlankRows, warn);

  const left = rows.reduce((x, { cells }) => Math.min(x, cells.findIndex(Boolean)), Infinity);
  const right = rows.reduce((x, { cells }) => Math.max(x, cells.findLastIndex(Boolean) + 1), 0);
  const width = right - left;
  const sparseRows = rows.filter((row) => countFilledCells(row) !== width);
  // An empty cell is a value, unless it only pads a title, a comment or a short row.
  const invalidRow =
    sparseRows.find(({ cells }) => cells.length < right) ??
    (sparseRows.every((row) => countFilledCells(row) === 1 && hasMultipleWords(row.cells[left]))
      ? sparseRows[0]
      : undefined);
  if (invalidRow) {
    const fullRow = rows.find((row) => countFilledCells(row) === width);
    throw createLineError(
      file,
      invalidRow.lineNumber,
      `expected ${width} cells${fullRow ? `, as in line ${fullRow.lineNumber}` : ''}; found ` +
        `${countFilledCells(invalidRow)}. Complete the row, or remove it if it is a comment.`,
      'size-mismatch',
    );
  }
  if (sparseRows.length === 1 && sparseRows[0] === rows[0] && countFilledCells(rows[0]) === 1) {
    warn({
      code: 'mixed-values',
      message:
        `Line ${rows[0].lineNumber} has the only empty cells, and is learned as a row of the ` +
        'grid. Remove it if it is a title.',
      path: file.path,
    });
  }
  if (sparseRows.length > 0) {
    // Since empty cells are values, so are the full-width blank rows inside the grid.
    const fullWidthRows = allRows.filter(({ cells }) => cells.length >= right);
    const [firstLine, lastLine] = [rows[0].lineNumber, rows[rows.length - 1].lineNumber];
    const innerRows = fullWidthRows.filter(
      ({ lineNumber }) => lineNumber >= firstLine && lineNumber <= lastLine,
    );
    // A layer may begin or end with empty rows, so equal blocks keep them.
    const outerBlocks = splitRowBlocks(fullWidthRows);
    const hasEqualBlocks =
      outerBlocks.length > 1 &&
      outerBlocks.every(({ length }) => length > 1 && length === outerBlocks[0].length);
    // A spreadsheet saves the rows between layers at full width too, so `layers` may drop them all.
    if (hasEqualBlocks) rows = fullWidthRows;
    else if (blocks !== 'layers' || splitRowBlocks(innerRows).length > 1) rows = innerRows;
  }
  return rows.map(({ cells, lineNumber }) => ({ cells: cells.slice(left, right), lineNumber }));
}

function detectDelimiter(text: string): string {
  const unquotedText = text.replace(/"[^"]*"/g, '');
  const commaCount = countCharacter(',', unquotedText);
  // With another delimiter, commas are decimal separators, of which a cell has at most one.
  const isDelimiter = (character: string) => {
    const count = countCharacter(character, unquotedText);
    return count > 0 && 2 * count >= commaCount;
  };
  return ['\t', ';'].find(isDelimiter) ?? ',';
}

/** Drops text rows above an all-numeric body. A text row as wide as the body is rejected. */
function removeTitle(file: InputFile, rows: Row[], warn: Warn): Row[] {
  const bodyIndex = rows.findIndex(({ cells }) => cells.some(isNumber));
  if (bodyIndex <= 0) return rows;
  const body = rows.slice(bodyIndex);
  if (!body.every(({ cells }) => cells.every((cell) => !cell || isNumber(cell)))) return rows;
  const header = rows
    .slice(0, bodyIndex)
    .find((row) => countFilledCells(row) >= countFilledCells(body[0]));
  if (header) {
    throw createLineError(
      file,
      header.lineNumber,
      'found a row of text above numeric rows. A grid has no header row, so remove it.',
    );
  }
  warn({
    code: 'content-omitted',
    message: `Skipped the title above line ${body[0].lineNumber}.`,
    path: file.path,
  });
  return body;
}

function parseCsv(file: InputFile, text: string, delimiter: string): string[][] {
  withFileContext(file, () =>
    checkElementCount(countCharacter(delimiter, text) + countCharacter('\n', text), 'values'),
  );
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  if (errors.length === 0) return data;
  throw createLineError(file, (errors[0].row ?? 0) + 1, `${errors[0].message}.`);
}

function createLineError(
  { path }: InputFile,
  lineNumber: number | undefined,
  message: string,
  code = 'malformed-file',
): InputError {
  return new InputError(`Line ${lineNumber}: ${message}`, { code, path });
}

function parseCell(cell: string): string | number {
  return isNumber(cell) ? Number(cell.replace(',', '.')) : unescapeFormula(cell).normalize();
}

const countFilledCells = ({ cells }: Row) => cells.filter(Boolean).length;
const isNumber = (cell: string) => NUMBER.test(cell) || DECIMAL_COMMA_NUMBER.test(cell);
const hasMultipleWords = (cell: string) => /\S\s+\S/.test(cell);
const isFormula = (cell: string) => FORMULA.test(cell) && !NUMBER.test(cell);
const escapeFormula = (cell: string) => (isFormula(cell) ? `'${cell}` : cell);
const unescapeFormula = (cell: string) =>
  cell[0] === "'" && isFormula(cell.slice(1)) ? cell.slice(1) : cell;
