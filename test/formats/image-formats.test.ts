import jpeg from 'jpeg-js';
import { describe, expect, it } from 'vitest';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { encodeGif } from '../../src/formats/gif/encode.ts';
import { readPicture } from '../../src/formats/image-formats.ts';
import { encodePng } from '../../src/formats/png/codec.ts';
import { Grid, LimitError } from '../../src/index.ts';
import { channelsOf, colorOf, fromRgba, TRANSPARENT } from '../../src/render/color.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';

const decodeImage = (name, bytes) => readPicture(memoryFiles({ [name]: bytes }).open(name));
const createRow = (...colors) => Grid.fromRows([colors]);

/** A BMP with `extra` 32-bit words, the bit masks or the palette, after the first 40 header bytes. */
function createBmp({ height, bits, header = 40, width = 1, compression = 0, extra = [], rows }) {
  const offset = 54 + 4 * extra.length;
  const words = [0, 0, offset, header, width, height, 1 | (bits << 16), compression, 0, 0, 0, 0, 0];
  return Uint8Array.of(
    66,
    77,
    ...new Uint8Array(Int32Array.of(...words, ...extra, ...rows).buffer),
  );
}

describe('readPicture', () => {
  it.each([
    createRow('#ff0000', '#00ff0080', TRANSPARENT),
    createRow('#123412341234', '#123512351235', '#ffffff'),
    createRow('#123456789abc', '#123456789abc8001', TRANSPARENT),
  ])('round-trips a PNG at full precision (%#)', async (image) => {
    expect(await decodeImage('a.PNG', encodePng(image))).toEqual(image);
  });

  it('decodes every pixel with alpha 0 as TRANSPARENT', async () => {
    expect(await decodeImage('a.png', encodePng(createRow('#ff000000', '#00ff0000')))).toEqual(
      createRow(TRANSPARENT, TRANSPARENT),
    );
  });

  it('round-trips a GIF, whose encoder rejects translucent colors', async () => {
    const image = createRow('#000000', '#010203', TRANSPARENT);
    expect(await decodeImage('a.gif', encodeGif(image))).toEqual(image);
    const diagnostic = await catchDiagnostic(() => encodeGif(createRow('#00ff0080')));
    expect(diagnostic).toEqual(matchDiagnostic('unsupported-feature', '#00ff0080'));
  });

  it.each([
    { height: 2, bits: 24, rows: [0x0000ff, 0xff0000] },
    { height: -2, bits: 32, rows: [0xff0000, 0x0000ff] },
    { height: 2, bits: 1, extra: [0x0000ff, 0xff0000], rows: [0, 0x80] },
    { height: 2, bits: 16, compression: 3, extra: [0xf800, 0x7e0, 0x1f], rows: [0x1f, 0xf800] },
    {
      height: 2,
      bits: 32,
      header: 56,
      compression: 3,
      extra: [0xff << 24, 0xff0000, 0xff00, 0xff],
      rows: [0xffff, 0xff0000ff],
    },
  ])('decodes a $bits-bit BMP', async (layout) => {
    expect((await decodeImage('a.bmp', createBmp(layout))).values).toEqual(['#ff0000', '#0000ff']);
  });

  it.each([
    // A run, a delta to the right, an end of line, absolute mode, and the end of the bitmap.
    [8, 1, [2, 1, 0, 2, 1, 0, 1, 0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 1, 0, 0], 'BRB.RR.B'],
    [4, 2, [3, 0x10, 0, 0, 0, 4, 0x01, 0x10, 0, 1, 0, 0], 'BRRBRBR.'],
  ])('decodes a run-length encoded %i-bit BMP', async (bits, compression, bytes, symbols) => {
    const rows = new Int32Array(Uint8Array.from(bytes).buffer);
    const file = createBmp({
      width: 4,
      height: 2,
      bits,
      compression,
      extra: [0xff, 0xff0000],
      rows,
    });
    const colors = { B: '#0000ff', R: '#ff0000', '.': TRANSPARENT };
    expect((await decodeImage('a.bmp', file)).values).toEqual(
      [...symbols].map((symbol) => colors[symbol]),
    );
  });

  it('rejects a BMP with a color index outside the palette', async () => {
    const file = createBmp({ height: 1, bits: 8, extra: [0xff], rows: [1] });
    const diagnostic = await catchDiagnostic(() => decodeImage('a.bmp', file));
    expect(diagnostic).toEqual(matchDiagnostic('malformed-file', 'index 1', 'a.bmp'));
  });

  it('round-trips a GIF that fills the LZW dictionary', async () => {
    const image = Grid.from(200, (x, y) => colorOf((x * x * y + (y >> 1)) % 97, 0, 0));
    expect(await decodeImage('a.gif', encodeGif(image))).toEqual(image);
  });

  it.each([[[0, 1]], [[0, 2, 1]], [[0, 8, 4, 2, 6, 1, 3, 5, 7]]])(
    'decodes an interlaced GIF with row order %j',
    async (order) => {
      const createColumn = (redValues) =>
        Grid.fromRows(redValues.map((redValue) => [colorOf(redValue, 0, 0)]));
      const file = encodeGif(createColumn(order));
      file[file.indexOf(0x2c) + 9] |= 0x40;
      expect(await decodeImage('a.gif', file)).toEqual(createColumn(order.toSorted()));
    },
  );

  it('ignores trailing bytes after a PNG', async () => {
    const image = createRow('#ff0000');
    expect(await decodeImage('a.png', Uint8Array.of(...encodePng(image), 0, 10))).toEqual(image);
  });

  it('rejects a PNG with fewer rows than its header declares', async () => {
    const file = Buffer.from(encodePng(createRow('#ff0000')));
    file.writeUInt32BE(2, 20);
    const diagnostic = await catchDiagnostic(() => decodeImage('a.png', file));
    expect(diagnostic).toEqual(matchDiagnostic('malformed-file', '1x2', 'a.png'));
  });

  it('rejects an image with more than 2^20 colors', async () => {
    const words = new Uint32Array(1025 * 1024).map((_, index) => index | 0xff000000);
    const diagnostic = await catchDiagnostic(() =>
      fromRgba([1025, 1024], new Uint8Array(words.buffer)),
    );
    expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', '1,048,576'));
  });

  it('decodes a JPEG', async () => {
    const { data } = jpeg.encode({ width: 8, height: 8, data: new Uint8Array(256).fill(128) }, 100);
    expect(channelsOf((await decodeImage('a.jpg', data)).get(7, 7))).toEqual([128, 128, 128, 255]);
  });

  it.each(['png', 'gif', 'bmp', 'jpg'])(
    'reports the path of a truncated or mislabeled .%s',
    async (extension) => {
      const truncated = encodePng(createRow('#ff0000')).slice(0, 45);
      const path = `a.${extension}`;
      const diagnostic = await catchDiagnostic(() => decodeImage(path, truncated));
      expect(diagnostic).toMatchObject({ code: 'malformed-file', path });
    },
  );

  it('rejects an oversized PNG from its header', async () => {
    const oversized = Uint8Array.from(encodePng(createRow('#ff0000')))
      .fill(1, 17, 18)
      .fill(1, 21, 22);
    await expect(decodeImage('a.png', oversized)).rejects.toThrow(LimitError);
  });
});
