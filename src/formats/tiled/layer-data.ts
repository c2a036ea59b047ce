import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { InputError } from '../../core/errors.ts';
import { inflate } from '../inflate.ts';
import { joinBytes } from '../join-bytes.ts';
import { createElement, parseEnumAttribute, type TiledElement } from './element.ts';

/**
 * A GID is `flips * GID_FLIP_MULTIPLIER + tileNumber`: the top four of its 32 bits are flip flags.
 * Tile numbers are specific to one map, and 0 means no tile.
 */
export const GID_FLIP_MULTIPLIER = 2 ** 28;

const BYTES_PER_GID = 4;
const DECOMPRESSORS = { zlib: Unzlib, gzip: Gunzip, zstd: Decompress };
/** Matches a `<data>` element that has content and no `encoding` attribute. */
const UNENCODED_DATA_PATTERN =
  /<data\b(?![^<>]*\sencoding\s*=\s*["']\w)[^<>]*(?<!\/)>.*?(?:<\/data\s*>|$)/gs;
const [SPACE_CODE, COMMA_CODE, ZERO_CODE] = [...' ,0'].map((character) => character.charCodeAt(0));

/**
 * Rewrites the `<tile>` elements in the layer data of a TMX document as CSV, preserving line
 * numbers. Parsing one element per cell is 20 times slower, and takes 1 GB for two layers of a
 * million cells.
 */
export function convertTileElementsToCsv(xml: string): string {
  return xml.replace(UNENCODED_DATA_PATTERN, (data) =>
    data
      .replace(/<tile\b[^<>]*?\sgid\s*=\s*["']([^"'<>]+)["'][^<>]*>/g, '$1,')
      .replace(/<tile\b[^<>]*>/g, '0,')
      .replace(/<\/tile\s*>/g, ''),
  );
}

/**
 * Decodes exactly `gidCount` GIDs.
 *
 * @param data The layer's `<data>` element, which specifies the encoding and compression.
 * @param text The content of `data` or of one of its chunks.
 * @param layerPath Identifies the layer in error messages.
 */
export function decodeGids(
  data: TiledElement,
  text: string,
  gidCount: number,
  layerPath: string,
): Uint32Array {
  const { encoding, compression } = data.attributes;
  if (parseEnumAttribute('encoding', encoding || 'csv', ['csv', 'base64']) === 'csv') {
    return parseCsvGids(text, gidCount, layerPath);
  }
  const method =
    compression && parseEnumAttribute('compression', compression, ['zlib', 'gzip', 'zstd']);
  const byteCount = BYTES_PER_GID * gidCount;
  let bytes: Uint8Array;
  try {
    bytes = Uint8Array.fromBase64(text);
    if (method) bytes = joinBytes(inflate(bytes, DECOMPRESSORS[method], byteCount));
  } catch (cause) {
    throw new InputError(
      `The data of layer "${layerPath}" is truncated or is not valid ${compression || encoding}.`,
      { code: 'malformed-file', cause },
    );
  }
  if (bytes.length !== byteCount) {
    // Decompression stops after `byteCount` bytes, so a larger count is not known exactly.
    const actualCount =
      bytes.length > byteCount ? `more than ${gidCount}` : Math.floor(bytes.length / BYTES_PER_GID);
    throw createGidCountError(layerPath, actualCount, gidCount);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const gids = new Uint32Array(gidCount);
  for (let index = 0; index < gidCount; index++) {
    gids[index] = view.getUint32(BYTES_PER_GID * index, true);
  }
  return gids;
}

/** Scans character codes, because splitting `text` into strings takes ten times the memory. */
function parseCsvGids(text: string, gidCount: number, layerPath: string): Uint32Array {
  const gids = new Uint32Array(gidCount);
  const isSeparator = (code: number) => code <= SPACE_CODE || code === COMMA_CODE;
  let parsedCount = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const start = offset;
    let gid = 0;
    for (; offset < text.length && !isSeparator(text.charCodeAt(offset)); offset++) {
      const digit = text.charCodeAt(offset) - ZERO_CODE;
      gid = digit >= 0 && digit <= 9 ? 10 * gid + digit : Number.NaN;
    }
    if (gid >>> 0 !== gid) {
      throw new InputError(
        `A GID in layer "${layerPath}" must be an unsigned 32-bit integer; received "${text.slice(start, offset)}".`,
        { code: 'malformed-file' },
      );
    }
    if (offset > start) gids[parsedCount++] = gid;
  }
  if (parsedCount !== gidCount) throw createGidCountError(layerPath, parsedCount, gidCount);
  return gids;
}

function createGidCountError(
  layerPath: string,
  actualCount: number | string,
  expectedCount: number,
): InputError {
  return new InputError(
    `Layer "${layerPath}" contains ${actualCount} tiles; expected ${expectedCount}, its width times its height.`,
    { code: 'malformed-file' },
  );
}

/** Encodes `gids` as a CSV `<data>` element, the one encoding that every TMX reader supports. */
export function encodeGids(gids: Uint32Array, width: number): TiledElement {
  const rows = Array.from({ length: gids.length / width }, (_, y) =>
    gids.subarray(y * width, (y + 1) * width).join(),
  );
  return createElement('data', { encoding: 'csv' }, [], `\n${rows.join(',\n')}\n`);
}
