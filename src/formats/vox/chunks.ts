import { InputError } from '../../core/errors.ts';
import { getTotalLength, joinBytes } from '../join-bytes.ts';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** A field to encode: a little-endian 32-bit integer, a dictionary, or raw bytes. */
type Field = number | Attributes | Uint8Array;

/** A chunk to encode. */
export type ChunkData = readonly [id: string, ...fields: Field[]];

export interface Chunk {
  readonly id: string;
  readonly reader: FieldReader;
}

const MAGIC = 'VOX ';
const VERSION = 150;

/** Reads consecutive fields from a byte range of a file, and throws at the end of the range. */
class FieldReader {
  readonly #file: Uint8Array;
  #offset: number;
  readonly #end: number;
  /** What messages call the range. */
  readonly #rangeName: string;

  constructor(file: Uint8Array, start: number, end: number, rangeName: string) {
    this.#file = file;
    this.#offset = start;
    this.#end = end;
    this.#rangeName = rangeName;
  }

  get isAtEnd(): boolean {
    return this.#offset === this.#end;
  }

  readBytes(length: number): Uint8Array {
    const remaining = this.#end - this.#offset;
    if (length < 0 || length > remaining) {
      throw new InputError(
        `Unexpected end of ${this.#rangeName} at byte offset ${this.#offset}: expected ${length} ` +
          `bytes, found ${remaining}.`,
        { code: 'malformed-file' },
      );
    }
    this.#offset += length;
    return this.#file.subarray(this.#offset - length, this.#offset);
  }

  /** Consumes `length` bytes, and returns a reader for them. */
  readRange(length: number, rangeName: string): FieldReader {
    this.readBytes(length);
    return new FieldReader(this.#file, this.#offset - length, this.#offset, rangeName);
  }

  readInt32(): number {
    const bytes = this.readBytes(4);
    return bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24);
  }

  /** Without `length`, the string is length-prefixed. */
  readString(length = this.readInt32()): string {
    return new TextDecoder().decode(this.readBytes(length));
  }

  /** Reads a count followed by that many items. */
  readList<T>(readItem: () => T): T[] {
    const items: T[] = [];
    for (let remaining = this.readInt32(); remaining > 0; remaining--) items.push(readItem());
    return items;
  }

  readAttributes(): Attributes {
    return Object.fromEntries(this.readList(() => [this.readString(), this.readString()]));
  }
}

/** The children of the MAIN chunk, in file order. */
export function readChunks(bytes: Uint8Array): Chunk[] {
  const reader = new FieldReader(bytes, 0, bytes.length, 'file');
  if (reader.readString(Math.min(MAGIC.length, bytes.length)) !== MAGIC) {
    throw new InputError(`Not a MagicaVoxel file: expected the signature "${MAGIC}".`, {
      code: 'malformed-file',
    });
  }
  // The version is ignored: versions differ only in which chunk types they contain.
  reader.readInt32();
  const { childReader } = readChunk(reader);
  const chunks: Chunk[] = [];
  while (!childReader.isAtEnd) chunks.push(readChunk(childReader));
  return chunks;
}

function readChunk(parent: FieldReader): Chunk & { childReader: FieldReader } {
  const id = parent.readString(4);
  const [contentLength, childrenLength] = [parent.readInt32(), parent.readInt32()];
  return {
    id,
    reader: parent.readRange(contentLength, `the ${id} chunk`),
    childReader: parent.readRange(childrenLength, `the ${id} chunk`),
  };
}

/** Encodes a file whose MAIN chunk has `chunks` as its children. */
export function writeChunks(chunks: readonly ChunkData[]): Uint8Array {
  const body = chunks.flatMap(([id, ...fields]) => {
    const content = fields.flatMap(encodeField);
    return [encodeUtf8(id), ...[getTotalLength(content), 0].flatMap(encodeField), ...content];
  });
  const header = [encodeUtf8(MAGIC), VERSION, encodeUtf8('MAIN'), 0, getTotalLength(body)];
  return joinBytes([...header.flatMap(encodeField), ...body]);
}

function encodeField(field: Field): Uint8Array[] {
  if (field instanceof Uint8Array) return [field];
  if (typeof field === 'number') {
    return [Uint8Array.of(field, field >> 8, field >> 16, field >> 24)];
  }
  const strings = Object.entries(field).flat().map(encodeUtf8);
  const prefixedStrings = strings.flatMap((bytes) => [bytes.length, bytes]);
  return [strings.length / 2, ...prefixedStrings].flatMap(encodeField);
}

function encodeUtf8(text: string | undefined): Uint8Array {
  return new TextEncoder().encode(text);
}
