import { Grid } from '../../grid/grid.ts';
import { formatSize, parseSize } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { colorOf, TRANSPARENT } from '../../render/color.ts';
import { type InputFile, wrapDecodeErrors } from '../file.ts';
import { joinBytes } from '../join-bytes.ts';

/* omggif is used only for encoding, because its decoder does not terminate on some corrupt files. */

const [EXTENSION_INTRODUCER, IMAGE_SEPARATOR, GRAPHIC_CONTROL_LABEL] = [0x21, 0x2c, 0xf9];
const [HAS_TRANSPARENCY, IS_INTERLACED, HAS_COLOR_TABLE] = [0x01, 0x40, 0x80];
const MAX_CODE_BITS = 12;

/** Decodes the first frame. Pixels of the logical screen outside that frame are transparent. */
export function decodeGif(file: InputFile): Art {
  return wrapDecodeErrors(file, 'GIF', () => {
    const bytes = file.bytes();
    let offset = 0;
    const readBytes = (length: number) => {
      offset += length;
      if (offset > bytes.length) throw new Error('unexpected end of file');
      return bytes.subarray(offset - length, offset);
    };
    const readByte = () => readBytes(1)[0];
    const readUint16 = () => readByte() | (readByte() << 8);
    const readColor = () => colorOf(readByte(), readByte(), readByte());
    const readColorTable = (flags: number) =>
      flags & HAS_COLOR_TABLE ? Array.from({ length: 2 << (flags & 7) }, readColor) : undefined;
    const readSubBlocks = () => {
      const blocks: Uint8Array[] = [];
      for (let length = readByte(); length > 0; length = readByte()) blocks.push(readBytes(length));
      return joinBytes(blocks);
    };

    const signature = String.fromCharCode(...readBytes(6));
    if (!/^GIF8[79]a$/.test(signature)) throw new Error('missing GIF signature');
    const size = parseSize([readUint16(), readUint16()], 'image size');
    const globalColorTable = readColorTable(readBytes(3)[0]);
    let transparentIndex: number | undefined;
    for (let blockType = readByte(); blockType !== IMAGE_SEPARATOR; blockType = readByte()) {
      if (blockType !== EXTENSION_INTRODUCER) throw new Error('missing image descriptor');
      const [label, [flags, , , index]] = [readByte(), readSubBlocks()];
      if (label !== GRAPHIC_CONTROL_LABEL) continue;
      transparentIndex = flags & HAS_TRANSPARENCY ? index : undefined;
    }
    const [left, top, width, height] = Array.from({ length: 4 }, readUint16);
    const flags = readByte();
    if (left + width > size[0] || top + height > size[1]) {
      throw new Error(`the first frame extends outside the ${formatSize(size)} logical screen`);
    }
    const palette = readColorTable(flags) ?? globalColorTable ?? [];
    if (transparentIndex !== undefined) palette[transparentIndex] = TRANSPARENT;
    const indices = decompressLzw(readByte(), readSubBlocks(), width * height);

    const image = Grid.from(size, () => TRANSPARENT);
    const rowOrder = [...Array(height).keys()];
    if (flags & IS_INTERLACED) rowOrder.sort((a, b) => getInterlacePass(a) - getInterlacePass(b));
    rowOrder.forEach((y, storedRow) => {
      for (let x = 0; x < width; x++) {
        const index = indices[x + storedRow * width];
        if (!palette[index]) throw new Error(`color index ${index} is outside the palette`);
        image.set(left + x, top + y, 0, palette[index]);
      }
    });
    return image;
  });
}

/** Pass 0 stores every eighth row, and each later pass the rows midway between those stored. */
function getInterlacePass(y: number): number {
  return [8, 4, 2, 1].findIndex((step) => y % step === 0);
}

/**
 * The first `count` color indices in `data`. The dictionary stores each code as a range of the
 * output, in `starts` and `lengths`.
 */
function decompressLzw(minCodeBits: number, data: Uint8Array, count: number): Uint8Array {
  if (minCodeBits < 1 || minCodeBits > 8) {
    throw new Error(`the LZW minimum code size must be from 1 to 8; found ${minCodeBits}`);
  }
  const indices = new Uint8Array(count);
  const starts = new Int32Array(1 << MAX_CODE_BITS);
  const lengths = new Int32Array(1 << MAX_CODE_BITS);
  const clearCode = 1 << minCodeBits;
  const endCode = clearCode + 1;
  let [nextCode, codeBits, bitOffset] = [endCode + 1, minCodeBits + 1, 0];
  for (let decodedCount = 0; decodedCount < count;) {
    const offset = bitOffset >> 3;
    const bitBuffer = data[offset] | (data[offset + 1] << 8) | (data[offset + 2] << 16);
    const code = (bitBuffer >> (bitOffset & 7)) & ((1 << codeBits) - 1);
    bitOffset += codeBits;
    if (bitOffset > 8 * data.length || code === endCode || code >= nextCode) {
      throw new Error(`the LZW data ends after ${decodedCount} of ${count} pixels`);
    }
    if (code === clearCode) {
      [nextCode, codeBits] = [endCode + 1, minCodeBits + 1];
      continue;
    }
    const length = code < clearCode ? 1 : lengths[code];
    if (code < clearCode) {
      indices[decodedCount] = code;
    } else {
      // The source range may overlap the destination, so `copyWithin` would be incorrect.
      for (let step = 0; step < length; step++) {
        indices[decodedCount + step] = indices[starts[code] + step];
      }
    }
    if (nextCode < starts.length) {
      // The new entry is the range just decoded plus the first index of the next range.
      starts[nextCode] = decodedCount;
      lengths[nextCode] = length + 1;
      if (nextCode++ >= 1 << codeBits) codeBits++;
    }
    decodedCount += length;
  }
  return indices;
}
