import { describe, expect, it } from 'vitest';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { TEXT_CODEC } from '../../src/formats/text/codec.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';

const decodeRows = (text) =>
  TEXT_CODEC.decodeSample(memoryFiles({ grid: text }).open('grid'), { warn() {} }).rows();
const decodeLines = (text) => decodeRows(text).map((row) => row.join(''));

describe('TEXT_CODEC.decodeSample', () => {
  it.each(['#.\n.#', '\ufeff#.\r\n.#\r\n', '\n#.  \n\n.#\n\n', '#.\r.#\r'])(
    'decodes %j',
    (text) => {
      expect(decodeLines(text)).toEqual(['#.', '.#']);
    },
  );

  it('restores stripped trailing spaces', () => {
    expect(decodeLines(' #\n###\n')).toEqual([' # ', '###']);
  });

  it('decodes an accented letter or an emoji sequence as one cell', () => {
    expect(decodeRows('e\u0301👩‍🌾❤️')).toEqual([['é', '👩‍🌾', '❤️']]);
  });

  it('decodes each flag, tag sequence and Hangul syllable as one cell', () => {
    const cells = [
      '🇫🇷',
      '🇩🇪',
      '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}',
      'ᄀᆞᆨ',
      '1️⃣',
    ];
    expect(decodeRows(cells.join(''))).toEqual([cells]);
  });

  it.each(['###\n# #\n###', '###  \n# #  \n###  ', '### \n# #\n\n###\t', '  ###\n  # #\n  ###'])(
    'ignores the whitespace around the walled room %j',
    (text) => {
      expect(decodeLines(text)).toEqual(['###', '# #', '###']);
    },
  );

  it.each([' #  \n    \n##  \n ## ', ' #    \n    \n##  \n\n ## \n \n'])(
    'keeps the margin and the empty row of %j, which is drawn on spaces',
    (text) => {
      expect(decodeLines(text)).toEqual([' #  ', '    ', '##  ', ' ## ']);
    },
  );

  it('ignores trailing spaces that would make a gap in the floor', () => {
    expect(decodeLines('    \n #  \n### ')).toEqual(['   ', ' # ', '###']);
  });

  it('pads a stripped drawing in which no line starts with a space', () => {
    expect(decodeLines('###\n# #\n\n#  #\n####')).toEqual(['### ', '# # ', '    ', '#  #', '####']);
  });

  it.each(['Level one\n #\n###\n# #', ' #\n###\n# #\nby Ada Lovelace'])(
    'rejects the caption of %j, which is drawn on spaces',
    async (text) => {
      expect((await catchDiagnostic(() => decodeRows(text))).code).toBe('size-mismatch');
    },
  );

  it('reports the line number and length of a title', async () => {
    const diagnostic = await catchDiagnostic(() => decodeRows('My map\n#.\n.#'));
    expect(diagnostic).toEqual(matchDiagnostic('size-mismatch', /^Line 1:.*\b6\b/, 'grid'));
  });
});
