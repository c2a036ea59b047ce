import { countBits, getLowestBitIndex } from '../../core/bitset.ts';
import { doubleArray } from '../../core/double-array.ts';
import { LimitError } from '../../core/errors.ts';
import { MIN_POOL_WORDS } from '../parameters.ts';

// A *domain* is a handle to an immutable set of tiles: `id << SIZE_BITS | min(size, SIZE_MASK)`.
// The handle holds the size, so that the inner loops need no second load. The id of a singleton
// is its tile.

export const SIZE_BITS = 8;
export const SIZE_MASK = 255;
export const EMPTY_DOMAIN = 0;

/** The offsets of the hash, the size and the first pair in a record. */
const HASH = 0;
const SIZE = 1;
const PAIRS = 2;

const MAX_DOMAIN_COUNT = 1 << (31 - SIZE_BITS);
const HASH_MULTIPLIER = 0x9e3779b1 | 0;

/** The domain that holds only `tile`, in every pool. */
export function getSingletonDomain(tile: number): number {
  return (tile << SIZE_BITS) | 1;
}

/**
 * Interns sets of tiles, so that a cell holds one word and equal domains have equal handles. A set
 * is stored as a sparse bitset, which costs as many words as it has tiles, or fewer.
 *
 * Handles depend on what the pool has stored before, so nothing may depend on their order.
 */
export class DomainPool {
  readonly fullDomain: number;
  /** The records, in order of id: a hash, a size, and a (word index, word) pair per nonzero word. */
  records: Int32Array;
  /** The length above which the pool should be replaced, because most of it is unreachable. */
  capacity: number = MIN_POOL_WORDS;
  /** The length of `records` in use. */
  length = 0;
  /**
   * By id, the union of a domain's words: a Bloom filter in which `tile` is bit `tile & 31`. It is
   * 0 for a singleton.
   */
  signatures: Int32Array;
  /** Record `id` ends where record `id + 1` starts. */
  #starts: Int32Array;
  #count = 0;
  /** The domains by hash, with linear probing. Its length is a power of 2, twice that of `#starts`. */
  #table: Int32Array;
  readonly #maxRecordLength: number;

  constructor(tileCount: number, fullBitset: Int32Array) {
    const idCapacity = 1 << (32 - Math.clz32(2 * tileCount + 256));
    this.#maxRecordLength = PAIRS + 2 * fullBitset.length;
    this.records = new Int32Array(8 * idCapacity);
    this.#starts = new Int32Array(idCapacity);
    this.signatures = new Int32Array(idCapacity);
    this.#table = new Int32Array(2 * idCapacity);
    for (let tile = 0; tile < tileCount; tile++) {
      this.records[this.length + SIZE] = 1;
      this.records[this.length + PAIRS] = tile >> 5;
      this.records[this.length + PAIRS + 1] = 1 << tile;
      this.#appendRecord(this.length + PAIRS + 2);
    }
    let end = this.length + PAIRS;
    for (let word = 0; word < fullBitset.length; word++) {
      this.records[end++] = word;
      this.records[end++] = fullBitset[word];
    }
    this.fullDomain = this.#internDraft(end);
  }

  /** The index in `records` of the first pair of `domain`. */
  getStart(domain: number): number {
    return this.#starts[domain >> SIZE_BITS] + PAIRS;
  }

  /** The index in `records` after the last pair of `domain`. */
  getEnd(domain: number): number {
    return this.#starts[(domain >> SIZE_BITS) + 1];
  }

  getSize(domain: number): number {
    const size = domain & SIZE_MASK;
    return size < SIZE_MASK ? size : this.records[this.#starts[domain >> SIZE_BITS] + SIZE];
  }

  hasTile(domain: number, tile: number): boolean {
    const { records } = this;
    const start = this.getStart(domain);
    const word = tile >> 5;
    // No more than `word` pairs precede that of `word`, so a dense set takes one iteration.
    let index = Math.min(start + 2 * word, this.getEnd(domain) - 2);
    while (index > start && records[index] > word) index -= 2;
    return records[index] === word && (records[index + 1] & (1 << tile)) !== 0;
  }

  /** The number of tiles of `domain` that are in the bitset `tiles`. */
  countCommonTiles(domain: number, tiles: Int32Array): number {
    const { records } = this;
    const end = this.getEnd(domain);
    let count = 0;
    for (let index = this.getStart(domain); index < end; index += 2) {
      count += countBits(records[index + 1] & tiles[records[index]]);
    }
    return count;
  }

  /** The tiles of `domain`, ascending. */
  listTiles(domain: number): number[] {
    const { records } = this;
    const end = this.getEnd(domain);
    const tiles: number[] = [];
    for (let index = this.getStart(domain); index < end; index += 2) {
      for (let bits = records[index + 1]; bits !== 0; bits &= bits - 1) {
        tiles.push(32 * records[index] + getLowestBitIndex(bits));
      }
    }
    return tiles;
  }

  /** Writes the nonzero words of `domain` to `bitset`. */
  copyWords(domain: number, bitset: Int32Array): void {
    const { records } = this;
    const end = this.getEnd(domain);
    for (let index = this.getStart(domain); index < end; index += 2) {
      bitset[records[index]] = records[index + 1];
    }
  }

  /** The tiles of `domain` that are in the bitset `tiles`. */
  intersect(domain: number, tiles: Int32Array): number {
    const { records } = this;
    const domainEnd = this.getEnd(domain);
    let end = this.length + PAIRS;
    let removedBits = 0;
    for (let index = this.getStart(domain); index < domainEnd; index += 2) {
      const word = records[index];
      const bits = records[index + 1] & tiles[word];
      removedBits |= bits ^ records[index + 1];
      // Writing an empty word and then overwriting it costs less than a mispredicted branch.
      records[end] = word;
      records[end + 1] = bits;
      end += Number(bits !== 0) << 1;
    }
    return removedBits === 0 ? domain : this.#internDraft(end);
  }

  /** `domain` without `tile`, which it must hold. */
  removeTile(domain: number, tile: number): number {
    const { records } = this;
    const domainEnd = this.getEnd(domain);
    let end = this.length + PAIRS;
    for (let index = this.getStart(domain); index < domainEnd; index += 2) {
      records[end] = records[index];
      records[end + 1] = records[index + 1] ^ (records[index] === tile >> 5 ? 1 << tile : 0);
      if (records[end + 1] !== 0) end += 2;
    }
    return this.#internDraft(end);
  }

  /** The handle in this pool of `domain`, a handle of `source`. */
  importDomain(source: DomainPool, domain: number): number {
    const pairs = source.records.subarray(source.getStart(domain), source.getEnd(domain));
    this.records.set(pairs, this.length + PAIRS);
    return this.#internDraft(this.length + PAIRS + pairs.length);
  }

  /** The domain of the *draft*: the pairs up to `end` of the record that would be appended next. */
  #internDraft(end: number): number {
    const { records, length: start } = this;
    let size = 0;
    let hash = 0;
    let signature = 0;
    for (let index = start + PAIRS; index < end; index += 2) {
      size += countBits(records[index + 1]);
      signature |= records[index + 1];
      hash = Math.imul(hash + records[index + 1], HASH_MULTIPLIER);
      hash = (hash ^ (hash >>> 15)) + records[index];
    }
    if (size === 0) return EMPTY_DOMAIN;
    if (size === 1) {
      return getSingletonDomain(32 * records[end - 2] + getLowestBitIndex(records[end - 1]));
    }
    records[start + HASH] = Math.imul(hash, HASH_MULTIPLIER) >>> 4;
    records[start + SIZE] = size;
    const slot = this.#findSlot(start, end);
    if (this.#table[slot] !== EMPTY_DOMAIN) return this.#table[slot];
    const domain = (this.#count << SIZE_BITS) | Math.min(size, SIZE_MASK);
    this.#table[slot] = domain;
    this.signatures[this.#count] = signature;
    this.#appendRecord(end);
    return domain;
  }

  /** The slot of the domain whose record equals `records[start .. end)`, or else an empty slot. */
  #findSlot(start: number, end: number): number {
    const { records } = this;
    const table = this.#table;
    for (let slot = records[start + HASH]; ; slot++) {
      slot &= table.length - 1;
      if (table[slot] === EMPTY_DOMAIN) return slot;
      // Records of equal size cannot be prefixes of each other, so lengths need no comparison.
      const offset = this.#starts[table[slot] >> SIZE_BITS] - start;
      let index = start;
      while (index < end && records[index] === records[index + offset]) index++;
      if (index === end) return slot;
    }
  }

  /** Accepts the draft that ends at `end`, and makes room for the next. */
  #appendRecord(end: number): void {
    this.length = end;
    this.#starts[++this.#count] = end;
    if (end + this.#maxRecordLength > this.records.length) this.records = doubleArray(this.records);
    if (this.#count + 1 === this.#starts.length) this.#growTable();
  }

  #growTable(): void {
    if (this.#starts.length >= MAX_DOMAIN_COUNT) {
      throw new LimitError(
        `The search needs more than ${MAX_DOMAIN_COUNT.toLocaleString('en')} distinct domains. ` +
          'Reduce `size` or the number of pins.',
      );
    }
    const domains = this.#table;
    this.#starts = doubleArray(this.#starts);
    this.signatures = doubleArray(this.signatures);
    this.#table = new Int32Array(2 * domains.length);
    for (const domain of domains) {
      if (domain === EMPTY_DOMAIN) continue;
      this.#table[this.#findSlot(this.getStart(domain) - PAIRS, this.getEnd(domain))] = domain;
    }
  }
}
