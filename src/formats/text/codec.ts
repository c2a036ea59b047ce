import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { checkElementCount } from '../element-count.ts';
import { type InputFile, readText, withFileContext } from '../file.ts';
import type { LabelCodec } from '../registration.ts';
import { assembleRows, joinLayers, splitLayers } from '../row-blocks.ts';
import { splitGraphemes } from './graphemes.ts';
import { parseSampleRows } from './sample-rows.ts';

/** Plain text with one grapheme cluster per cell. */
export const TEXT_CODEC: LabelCodec<string> = {
  decodeSample: (file, options) =>
    withFileContext(file, () =>
      assembleRows(file.path, parseSampleRows(file.path, readLines(file), options), options),
    ),
  decode(file, is2D = true) {
    const rows = readLines(file).map(splitGraphemes);
    if (!is2D) return splitLayers(rows, (row) => row.length === 0);
    return Grid.fromRows(rows.filter((row) => row.length > 0));
  },
  encodeLabel: (label) => label,
  encode: (cells) => joinLayers(cells, ''),
  checkLabels(labels) {
    // Repeating a label also detects one that would merge with a neighbor, such as half of a flag.
    const invalidLabel = labels.find(
      (label) => /[\r\n]/.test(label) || splitGraphemes(label + label).length !== 2,
    );
    if (invalidLabel === undefined) return;
    throw new InputError(
      `A cell of a text grid must be one character; received ${JSON.stringify(invalidLabel)}. ` +
        'Write a .csv file.',
      { code: 'unsupported-format' },
    );
  },
};

function readLines(file: InputFile): string[] {
  const text = readText(file);
  withFileContext(file, () => checkElementCount(text.length, 'characters'));
  return text.split(/\r\n?|\n/);
}
