import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { parseSize } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { colorOf, createArtFromKeys, TRANSPARENT } from '../../render/color.ts';
import { type InputFile, wrapDecodeErrors } from '../file.ts';

/** The byte offsets of header fields from the start of the file. */
const OFFSETS = {
  pixelData: 10,
  header: 14,
  width: 18,
  height: 22,
  bitDepth: 28,
  compression: 30,
  masks: 54,
};
/** BITMAPCOREHEADER, from OS/2 and Windows 2, has 16-bit dimensions. */
const CORE_OFFSETS = { width: 18, height: 20, bitDepth: 24 };
const [CORE_HEADER_LENGTH, INFO_HEADER_LENGTH, ALPHA_HEADER_LENGTH] = [12, 40, 56];
const [UNCOMPRESSED, RLE8, RLE4, BITFIELDS] = [0, 1, 2, 3];
/** The valid bits per pixel, indexed by compression method. */
const BIT_DEPTHS = [[1, 2, 4, 8, 16, 24, 32], [8], [4], [16, 32]];
/** The escape codes of run-length encoding. */
const [END_OF_LINE, END_OF_BITMAP, DELTA] = [0, 1, 2];
/** The value of a pixel that run-length encoded data leaves undefined. */
const SKIPPED_PIXEL = -1;
const TRUNCATED_PIXEL_DATA = 'the pixel data is truncated';

/** Decodes indexed and true-color bitmaps, top-down or bottom-up, with RLE, bit fields and alpha. */
export function decodeBmp(file: InputFile): Art {
  return wrapDecodeErrors(file, 'BMP', () => {
    const bytes = file.bytes();
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const readInt32 = (offset: number) => view.getInt32(offset, true);
    const readUint16 = (offset: number) => view.getUint16(offset, true);
    if (String.fromCharCode(bytes[0], bytes[1]) !== 'BM') throw new Error('missing BMP signature');
    const headerLength = readInt32(OFFSETS.header);
    const isCoreHeader = headerLength === CORE_HEADER_LENGTH;
    const [headerWidth, signedHeight, bitDepth, compression] = isCoreHeader
      ? [
          readUint16(CORE_OFFSETS.width),
          readUint16(CORE_OFFSETS.height),
          readUint16(CORE_OFFSETS.bitDepth),
          UNCOMPRESSED,
        ]
      : [
          readInt32(OFFSETS.width),
          readInt32(OFFSETS.height),
          readUint16(OFFSETS.bitDepth),
          readInt32(OFFSETS.compression),
        ];
    const isKnownHeader = isCoreHeader || headerLength >= INFO_HEADER_LENGTH;
    if (!isKnownHeader || !BIT_DEPTHS[compression]?.includes(bitDepth)) {
      throw new InputError(
        `Unsupported BMP variant: a ${headerLength}-byte header, compression method ` +
          `${compression} and ${bitDepth} bits per pixel. Save the image as PNG.`,
        { code: 'unsupported-feature' },
      );
    }
    const size = parseSize([headerWidth, Math.abs(signedHeight)], 'image size');
    const [width, height] = size;
    const pixelDataOffset = readInt32(OFFSETS.pixelData);
    const decodePixels = compression === RLE8 || compression === RLE4 ? decodeRuns : decodeRows;
    const pixels = decodePixels(bytes.subarray(pixelDataOffset), width, height, bitDepth);
    // A negative height denotes top-down row order.
    const getPixel = (x: number, y: number) =>
      pixels[x + width * (signedHeight < 0 ? y : height - 1 - y)];

    if (bitDepth <= 8) {
      const paletteOffset = OFFSETS.header + headerLength;
      const entryLength = isCoreHeader ? 3 : 4;
      const storedCount = Math.floor((pixelDataOffset - paletteOffset) / entryLength);
      const palette = Array.from({ length: Math.min(1 << bitDepth, storedCount) }, (_, index) => {
        const [blue, green, red] = bytes.subarray(paletteOffset + entryLength * index);
        return colorOf(red, green, blue);
      });
      return Grid.from(size, (x, y) => {
        const index = getPixel(x, y);
        if (index >= palette.length) throw new Error(`color index ${index} is outside the palette`);
        return index === SKIPPED_PIXEL ? TRANSPARENT : palette[index];
      });
    }
    const defaultMasks = bitDepth === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
    const maskOffsets = headerLength >= ALPHA_HEADER_LENGTH ? [0, 4, 8, 12] : [0, 4, 8];
    const masks =
      compression === BITFIELDS
        ? maskOffsets.map((offset) => readInt32(OFFSETS.masks + offset))
        : defaultMasks;
    return createArtFromKeys(size, getPixel, (pixel) => decodeBitFields(pixel, masks));
  });
}

/** Each row is padded to a multiple of 4 bytes. The padding of the last row may be absent. */
function decodeRows(data: Uint8Array, width: number, height: number, bitDepth: number): Int32Array {
  const stride = 4 * Math.ceil((width * bitDepth) / 32);
  if ((height - 1) * stride + (width * bitDepth) / 8 > data.length) {
    throw new Error(TRUNCATED_PIXEL_DATA);
  }
  const pixels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      pixels[x + y * width] = readPixel(data, y * stride, x, bitDepth);
  }
  return pixels;
}

/** `data` is a sequence of byte pairs: a run length and a value, or 0 and an escape code. */
function decodeRuns(data: Uint8Array, width: number, height: number, bitDepth: number): Int32Array {
  const pixels = new Int32Array(width * height).fill(SKIPPED_PIXEL);
  let [x, y] = [0, 0];
  const appendPixels = (count: number, offset: number, period: number) => {
    // Some encoders include the row padding in a run, so pixels past `width` are dropped.
    for (let index = 0; index < count && x < width; index++) {
      pixels[x++ + y * width] = readPixel(data, offset, index % period, bitDepth);
    }
  };
  for (let offset = 0; y < height; offset += 2) {
    if (offset + 2 > data.length) throw new Error(TRUNCATED_PIXEL_DATA);
    const escapeCode = data[offset + 1];
    if (data[offset] > 0) appendPixels(data[offset], offset + 1, 8 / bitDepth);
    else if (escapeCode === END_OF_BITMAP) break;
    else if (escapeCode === END_OF_LINE) [x, y] = [0, y + 1];
    else if (escapeCode === DELTA) {
      offset += 2;
      if (offset + 2 > data.length) throw new Error(TRUNCATED_PIXEL_DATA);
      [x, y] = [x + data[offset], y + data[offset + 1]];
    } else {
      // Absolute mode: `escapeCode` literal pixels follow, padded to a multiple of 2 bytes.
      appendPixels(escapeCode, offset + 2, escapeCode);
      offset += 2 * Math.ceil((escapeCode * bitDepth) / 16);
    }
  }
  return pixels;
}

/** The pixel at `index` in the packed sequence that begins at byte `start`. */
function readPixel(data: Uint8Array, start: number, index: number, bitDepth: number): number {
  const offset = start + ((index * bitDepth) >> 3);
  if (bitDepth <= 8) {
    return (data[offset] >> (8 - bitDepth - ((index * bitDepth) & 7))) & ((1 << bitDepth) - 1);
  }
  let pixel = 0;
  for (let byte = 0; 8 * byte < bitDepth; byte++) pixel |= data[offset + byte] << (8 * byte);
  return pixel;
}

function decodeBitFields(pixel: number, masks: readonly number[]): string {
  const [red, green, blue, alpha] = masks.map((mask) =>
    mask ? Math.round((255 * ((pixel & mask) >>> 0)) / (mask >>> 0)) : 255,
  );
  return colorOf(red, green, blue, alpha);
}
