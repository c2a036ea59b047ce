/** The compressed bytes per push. Deflate can expand them by a factor of about 1,000. */
const INFLATE_CHUNK_BYTES = 2 ** 14;

type DecompressorClass = new (
  onData: (chunk: Uint8Array) => void,
) => { push(bytes: Uint8Array, isLast: boolean): unknown };

/**
 * Decompresses `compressed` into chunks. Stops after the first chunk that takes the total length
 * past `maxLength`, so that a decompression bomb cannot exhaust memory.
 */
export function inflate(
  compressed: Uint8Array,
  Decompressor: DecompressorClass,
  maxLength: number,
): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const decompressor = new Decompressor((chunk) => {
    if (length <= maxLength) chunks.push(chunk);
    length += chunk.length;
  });
  for (
    let start = 0;
    start < compressed.length && length <= maxLength;
    start += INFLATE_CHUNK_BYTES
  ) {
    const end = start + INFLATE_CHUNK_BYTES;
    decompressor.push(compressed.subarray(start, end), end >= compressed.length);
  }
  return chunks;
}
