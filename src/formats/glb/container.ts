import { getTotalLength, joinBytes } from '../join-bytes.ts';

// Constants from the glTF 2.0 specification.
const [GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [GLB_VERSION, GLB_HEADER_LENGTH, CHUNK_HEADER_LENGTH] = [2, 12, 8];
const SPACE = 0x20;

/** The header, the JSON chunk, and the binary chunk, which is the concatenation of `buffers`. */
export function packGlb(document: object, buffers: readonly Uint8Array[]): Uint8Array {
  const encodeUint32s = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const createChunk = (type: number, parts: readonly Uint8Array[], paddingByte: number) => {
    const length = getTotalLength(parts);
    const padding = new Uint8Array(-length & 3).fill(paddingByte);
    return length > 0 ? [encodeUint32s(length + padding.length, type), ...parts, padding] : [];
  };
  const body = [
    ...createChunk(JSON_CHUNK, [new TextEncoder().encode(JSON.stringify(document))], SPACE),
    ...createChunk(BINARY_CHUNK, buffers, 0),
  ];
  const fileLength = GLB_HEADER_LENGTH + getTotalLength(body);
  return joinBytes([encodeUint32s(GLB_MAGIC, GLB_VERSION, fileLength), ...body]);
}

/** The chunks of a binary glTF file, or `undefined` if `bytes` do not start like one. */
export function unpackGlb(
  bytes: Uint8Array,
): { json: Uint8Array; binary?: Uint8Array } | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 4 || view.getUint32(0, true) !== GLB_MAGIC) return undefined;
  if (bytes.length < GLB_HEADER_LENGTH) throw new Error('the header is incomplete');
  const [version, fileLength] = [4, 8].map((offset) => view.getUint32(offset, true));
  if (version !== GLB_VERSION) throw new Error(`expected version 2; received ${version}`);
  if (fileLength > bytes.length) {
    throw new Error(`the header states ${fileLength} bytes; found ${bytes.length}`);
  }
  const chunks = new Map<number, Uint8Array>();
  for (let offset = GLB_HEADER_LENGTH; offset + CHUNK_HEADER_LENGTH <= fileLength;) {
    const start = offset + CHUNK_HEADER_LENGTH;
    const end = start + view.getUint32(offset, true);
    if (end > fileLength) throw new Error(`the chunk at byte ${offset} extends past the end`);
    const type = view.getUint32(offset + 4, true);
    if (type !== JSON_CHUNK && type !== BINARY_CHUNK) break;
    chunks.getOrInsert(type, bytes.subarray(start, end));
    offset = end;
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new Error('there is no JSON chunk');
  return { json, binary: chunks.get(BINARY_CHUNK) };
}
