import { formatSize, parseSize, type Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { createArtFromKeys, createColor16, fromRgba } from '../../render/color.ts';
import { type InputFile, wrapDecodeErrors } from '../file.ts';
import { joinBytes } from '../join-bytes.ts';
import type { PixelReader, PngStream } from './pixel-reader.ts';

/** Byte offsets from the start of the file. */
const OFFSETS = { firstChunk: 8, width: 16, height: 20, bitDepth: 24, colorType: 25 };
/** The samples per pixel, indexed by color type. */
const CHANNEL_COUNTS = [1, 0, 3, 1, 2, 0, 4];
/** The bytes of a chunk's length, type and CRC fields. */
const CHUNK_OVERHEAD = 12;

/** Loads a decoder of every color type and bit depth. 16-bit samples keep their precision. */
export async function loadPngDecoder(): Promise<(file: InputFile) => Art> {
  const { readPixels } = globalThis.process?.versions?.node
    ? await import('./node-pixel-reader.ts')
    : await import('./browser-pixel-reader.ts');
  return (file) => wrapDecodeErrors(file, 'PNG', () => decodePng(file.bytes(), readPixels));
}

function decodePng(bytes: Uint8Array, readPixels: PixelReader): Art {
  if (!readTag(bytes, 0).endsWith('PNG')) throw new Error('missing PNG signature');
  // The size is checked first, so that an oversized image is rejected without inflating it.
  const size = parseSize(
    [readUint32(bytes, OFFSETS.width), readUint32(bytes, OFFSETS.height)],
    'image size',
  );
  const stream = openStream(bytes, size);
  return (stream.has16BitSamples ? createArtFromRgba16 : fromRgba)(size, readPixels(stream));
}

function openStream(bytes: Uint8Array, size: Vector): PngStream {
  const dataChunks: Uint8Array[] = [];
  let offset = OFFSETS.firstChunk;
  for (let type = ''; type !== 'IEND';) {
    const end = offset + CHUNK_OVERHEAD + readUint32(bytes, offset);
    type = readTag(bytes, offset + 4);
    if (type === 'IDAT') dataChunks.push(bytes.subarray(offset + 8, end - 4));
    offset = end;
  }
  const [width, height] = size;
  const bitsPerPixel = bytes[OFFSETS.bitDepth] * CHANNEL_COUNTS[bytes[OFFSETS.colorType]];
  const minLength = height * (1 + Math.ceil((width * bitsPerPixel) / 8));
  // Interlacing adds scanlines, each with a filter byte and padding bits.
  const maxLength = 4 * minLength;
  return {
    // pngjs rejects the trailing bytes that some encoders leave.
    bytes: bytes.subarray(0, offset),
    compressed: joinBytes(dataChunks),
    has16BitSamples: bytes[OFFSETS.bitDepth] === 16,
    minLength,
    maxLength,
    checkLength(length) {
      if (length >= minLength && length <= maxLength) return;
      throw new Error(`the length of the image data does not match the size ${formatSize(size)}`);
    },
  };
}

function readUint32(bytes: Uint8Array, offset: number): number {
  if (offset + 4 > bytes.length) throw new Error('unexpected end of file');
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset);
}

function readTag(bytes: Uint8Array, offset: number): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + 4));
}

function createArtFromRgba16(size: Vector, rgba: ArrayLike<number>): Art {
  // Four 16-bit channels need a string key, but gray and alpha, as in height maps, fit an integer.
  const getKey = (x: number, y: number) => {
    const offset = 4 * (x + y * size[0]);
    const isGray = rgba[offset] === rgba[offset + 1] && rgba[offset] === rgba[offset + 2];
    if (isGray) return rgba[offset] | (rgba[offset + 3] << 16);
    return String.fromCharCode(rgba[offset], rgba[offset + 1], rgba[offset + 2], rgba[offset + 3]);
  };
  return createArtFromKeys(size, getKey, (key) =>
    createColor16(
      typeof key === 'number'
        ? [key & 0xffff, key & 0xffff, key & 0xffff, key >>> 16]
        : [0, 1, 2, 3].map((channel) => key.charCodeAt(channel)),
    ),
  );
}
