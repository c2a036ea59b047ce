import { crc32, deflateSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { memoryFiles, readPicture } from '../../src/formats/index.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';

function createChunk(type, data) {
  const chunk = Buffer.concat([
    Buffer.alloc(4),
    Buffer.from(type),
    Buffer.from(data),
    Buffer.alloc(4),
  ]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** A 2×1 image of 8-bit indices into a palette of red and translucent green. */
function createPng(compressed, { isInterlaced = false } = {}) {
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    createChunk('IHDR', [0, 0, 0, 2, 0, 0, 0, 1, 8, 3, 0, 0, Number(isInterlaced)]),
    createChunk('PLTE', [255, 0, 0, 0, 255, 0]),
    createChunk('tRNS', [255, 128]),
    createChunk('IDAT', compressed.subarray(0, 3)),
    createChunk('IDAT', compressed.subarray(3)),
    createChunk('IEND', []),
  ]);
}

const compress = (...bytes) => deflateSync(Uint8Array.from(bytes));
const readPng = (bytes) => readPicture(memoryFiles({ 'a.png': bytes }).open('a.png'));

describe.each(['Node', 'a browser'])('readPicture on a PNG in %s', (environment) => {
  beforeEach(() => {
    if (environment !== 'Node') vi.spyOn(process, 'versions', 'get').mockReturnValue({});
  });
  afterEach(() => vi.restoreAllMocks());

  it.each([
    ['a palette with alpha', createPng(compress(0, 0, 1))],
    ['interlaced scanlines', createPng(compress(0, 0, 0, 1), { isInterlaced: true })],
  ])('decodes %s', async (_, bytes) => {
    expect((await readPng(bytes)).values).toEqual(['#ff0000', '#00ff0080']);
  });

  it.runIf(environment === 'Node')('ignores data after the last scanline', async () => {
    expect((await readPng(createPng(compress(0, 0, 1, 0, 0)))).width).toBe(2);
  });

  const bomb = deflateSync(new Uint8Array(2 ** 24));
  it.each([
    ['too little data', createPng(compress(0, 0)), '2x1'],
    ['a decompression bomb', createPng(bomb), '2x1'],
    ['an interlaced decompression bomb', createPng(bomb, { isInterlaced: true }), '2x1'],
    ['a wrong CRC', createPng(compress(0, 0, 1)).fill(1, 41, 42), 'PNG'],
    ['an index outside the palette', createPng(compress(0, 0, 2)), 'PNG'],
    ['a truncated last chunk', createPng(compress(0, 0, 1)).subarray(0, -2), 'PNG'],
  ])('rejects %s', async (_, bytes, text) => {
    const diagnostic = await catchDiagnostic(() => readPng(bytes));
    expect(diagnostic).toEqual(matchDiagnostic('malformed-file', text, 'a.png'));
  });
});
