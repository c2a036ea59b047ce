/// <reference path="./pngjs-modules.d.ts" />
// biome-ignore-all lint/style/noRestrictedGlobals: decode.ts imports this module only in Node.
import bitmapper from 'pngjs/lib/bitmapper.js';
import filter from 'pngjs/lib/filter-parse-sync.js';
import normalizeFormat from 'pngjs/lib/format-normaliser.js';
import Parser from 'pngjs/lib/parser.js';
import SyncReader from 'pngjs/lib/sync-reader.js';
import type { PixelReader, PngStream } from './pixel-reader.ts';

const ZLIB_HEADER_BYTES = 2;

/** Runs the stages of `PNG.sync.read`, but with an inflation whose length is limited and checked. */
export const readPixels: PixelReader = (stream) => {
  let scanlines = inflateScanlines(stream);
  const metadata = readMetadata(stream.bytes);
  // Some encoders leave data after the last scanline, which the filter would reject.
  if (!metadata.interlace) scanlines = scanlines.subarray(0, stream.minLength);
  const samples = bitmapper.dataToBitMap(filter.process(scanlines, metadata), metadata);
  return normalizeFormat(samples, metadata, stream.has16BitSamples);
};

/** Parses the chunks, and checks their CRCs. */
function readMetadata({ buffer, byteOffset, length }: Uint8Array): { interlace?: boolean } {
  const metadata = {};
  const reader = new SyncReader(Buffer.from(buffer, byteOffset, length));
  const parser = new Parser(
    {},
    {
      read: reader.read.bind(reader),
      error: (error: Error) => {
        throw error;
      },
      metadata: (header: object) => Object.assign(metadata, header),
      palette: (palette: unknown) => Object.assign(metadata, { palette }),
      transColor: (transColor: unknown) => Object.assign(metadata, { transColor }),
      simpleTransparency: () => {},
      gamma: () => {},
      inflateData: () => {},
    },
  );
  parser.start();
  reader.process();
  return metadata;
}

function inflateScanlines({ compressed, maxLength, checkLength }: PngStream): Uint8Array {
  const zlib = process.getBuiltinModule('node:zlib');
  try {
    // A raw stream ignores the Adler-32 trailer, which some encoders omit. The CRCs cover the data.
    const scanlines = zlib.inflateRawSync(compressed.subarray(ZLIB_HEADER_BYTES), {
      maxOutputLength: maxLength,
    });
    checkLength(scanlines.length);
    return scanlines;
  } catch (error) {
    if (Object(error).code === 'ERR_BUFFER_TOO_LARGE') checkLength(Infinity);
    throw error;
  }
}
