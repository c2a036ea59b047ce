import { describe, expect, it, vi } from 'vitest';
import { createCsvCodec } from '../../src/formats/csv/codec.ts';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { Grid } from '../../src/index.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';

const codec = createCsvCodec(',');
const openText = (text) => memoryFiles({ grid: text }).open('grid');
const decodeRows = (text) => codec.decodeSample(openText(text), { warn() {} }).rows();

describe('the CSV codec', () => {
  it.each([
    '1.5,-2\n3,1e3',
    '\ufeff"1.50","-2"\r\n 3 , 1000 \r\n\r\n',
    '1,5;-2\n3;1000',
    '1.5\t-2\n3\t1000',
    'sep=;\n1.5;-2\n3;1000',
    'Heights,\n,\n1.5,-2\n,\n3,1000',
    '1.5,-2,\n3,1000',
  ])('decodes the sample %j', (text) => {
    expect(decodeRows(text).map(String)).toEqual(['1.5,-2', '3,1000']);
  });

  it('keeps empty cells and empty rows in a sample of tile names', () => {
    expect(decodeRows('a,\n,\n,b').map(String)).toEqual(['a,', ',', ',b']);
  });

  it('warns about a first row that may be a one-word title above names', () => {
    const warn = vi.fn();
    codec.decodeSample(openText('Level,\na,b\nb,a'), { warn });
    expect(warn.mock.calls).toMatchObject([[{ code: 'mixed-values' }]]);
  });

  it('ignores quoted semicolons when detecting the delimiter', () => {
    expect(decodeRows('"a;b",c\nc,"a;b"')).toEqual([
      ['a;b', 'c'],
      ['c', 'a;b'],
    ]);
  });

  it.each([
    ['x,y\n1,2', 'malformed-file', /^Line 1:.*header/],
    ['1,2,3\n4,5\n6,7,8', 'size-mismatch', /^Line 2:.*\b3\b.*\b2\b/],
    ['1.200;5,5\n6;7', 'malformed-file', /^Line 1:.*"1.200"/],
    ['1,2\n3,#DIV/0!', 'malformed-file', /^Line 2:.*"#DIV\/0!"/],
    ['1,2\n3,４', 'malformed-file', /^Line 2:.*"４"/],
    ['1,234;5\n6;7', 'malformed-file', /^Line 1:.*"1,234"/],
    ['1,"2\n3,4', 'malformed-file', /^Line 1:/],
  ])('rejects the sample %j', async (text, code, value) => {
    const diagnostic = await catchDiagnostic(() => decodeRows(text));
    expect(diagnostic).toEqual(matchDiagnostic(code, value, 'grid'));
  });

  it('escapes labels that a spreadsheet would evaluate, and round-trips them', () => {
    const grid = Grid.fromRows([['=SUM(A1)', '-2.5', 'a,b', '+']]);
    const text = codec.encode(grid.map(codec.encodeLabel));
    expect(text).toBe(`'=SUM(A1),-2.5,"a,b",+\n`);
    expect(codec.decode(openText(text))).toEqual(grid);
  });
});
