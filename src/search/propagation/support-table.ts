import { toSparseBitset } from '../../core/bitset.ts';
import { packLists } from '../../core/packed-lists.ts';
import type { DomainPool } from './domain-pool.ts';
import { NONE } from './trail.ts';

/** `[direction][tile]` lists the compatible tiles, ascending. Tiles may share one list. */
export type Adjacency = readonly (readonly (readonly number[])[])[];

/** A head is three (word index, word) pairs, padded with zeros, and the index of a tail or `NONE`. */
const TAIL = 6;
const HEAD_LENGTH = 7;

/**
 * The *support* of each tile in each direction: its compatible tiles, as a sparse bitset. Most
 * supports fit in a *head* of fixed length, which takes no loop and so no mispredicted branch. The
 * rest is a *tail*, which the tiles with equal supports share.
 */
export class SupportTable {
  readonly #tileCount: number;
  /** By `direction * tileCount + tile`. */
  readonly #heads: Int32Array;
  readonly #tailStarts: Int32Array;
  readonly #tailPairs: Int32Array;
  /** For each tail, the last union that included it. */
  readonly #tailStamps: Int32Array;
  #stamp = 0;

  constructor(allowed: Adjacency, tileCount: number) {
    const tails: number[][] = [];
    const tailsByContents = new Map<string, number>();
    const headsByRow = new Map<readonly number[], number[]>();
    const createHead = (row: readonly number[]) => {
      const pairs = toSparseBitset(row);
      const tail = pairs.splice(TAIL);
      const addTail = () => tails.push(tail) - 1;
      while (pairs.length < TAIL) pairs.push(0);
      pairs.push(
        tail.length > 0 ? tailsByContents.getOrInsertComputed(tail.join(), addTail) : NONE,
      );
      return pairs;
    };
    this.#tileCount = tileCount;
    this.#heads = new Int32Array(allowed.length * tileCount * HEAD_LENGTH);
    let start = 0;
    for (const rows of allowed) {
      for (const row of rows) {
        this.#heads.set(headsByRow.getOrInsertComputed(row, createHead), start);
        start += HEAD_LENGTH;
      }
    }
    const { starts, items } = packLists(tails);
    this.#tailStarts = starts;
    this.#tailPairs = items;
    this.#tailStamps = new Int32Array(tails.length);
  }

  /** Whether `other` is allowed in `direction` of `tile`. */
  isAllowed(tile: number, direction: number, other: number): boolean {
    const heads = this.#heads;
    const head = (direction * this.#tileCount + tile) * HEAD_LENGTH;
    const word = other >> 5;
    for (let index = head; index < head + TAIL; index += 2) {
      if (heads[index] === word) return (heads[index + 1] & (1 << other)) !== 0;
    }
    const tail = heads[head + TAIL];
    if (tail === NONE) return false;
    const pairs = this.#tailPairs;
    for (let index = this.#tailStarts[tail]; index < this.#tailStarts[tail + 1]; index += 2) {
      if (pairs[index] === word) return (pairs[index + 1] & (1 << other)) !== 0;
    }
    return false;
  }

  /** Adds to the bitset `result` the tiles that are allowed in `direction` of a tile of `domain`. */
  addSupports(pool: DomainPool, domain: number, direction: number, result: Int32Array): void {
    const { records } = pool;
    const heads = this.#heads;
    const stamp = (this.#stamp + 1) | 0;
    const end = pool.getEnd(domain);
    this.#stamp = stamp;
    for (let index = pool.getStart(domain); index < end; index += 2) {
      const lastRow = (direction * this.#tileCount + 32 * records[index] + 31) | 0;
      for (let bits = records[index + 1]; bits !== 0; bits &= bits - 1) {
        const head = Math.imul(lastRow - Math.clz32(bits & -bits), HEAD_LENGTH);
        result[heads[head]] |= heads[(head + 1) | 0];
        result[heads[(head + 2) | 0]] |= heads[(head + 3) | 0];
        result[heads[(head + 4) | 0]] |= heads[(head + 5) | 0];
        const tail = heads[(head + TAIL) | 0];
        if (tail === NONE || this.#tailStamps[tail] === stamp) continue;
        this.#tailStamps[tail] = stamp;
        const pairs = this.#tailPairs;
        const tailEnd = this.#tailStarts[tail + 1];
        for (let pair = this.#tailStarts[tail]; pair < tailEnd; pair += 2) {
          result[pairs[pair]] |= pairs[pair + 1];
        }
      }
    }
  }

  /** Adds to the bitset `result` the tiles of `domain` that allow one of `tiles` in `direction`. */
  addSupportedTiles(
    pool: DomainPool,
    domain: number,
    direction: number,
    tiles: Int32Array,
    result: Int32Array,
  ): void {
    const { records } = pool;
    const heads = this.#heads;
    const end = pool.getEnd(domain);
    for (let index = pool.getStart(domain); index < end; index += 2) {
      const lastRow = (direction * this.#tileCount + 32 * records[index] + 31) | 0;
      let supported = records[index + 1];
      for (let bits = supported; bits !== 0; bits &= bits - 1) {
        const head = Math.imul(lastRow - Math.clz32(bits & -bits), HEAD_LENGTH);
        const common =
          (tiles[heads[head]] & heads[(head + 1) | 0]) |
          (tiles[heads[(head + 2) | 0]] & heads[(head + 3) | 0]) |
          (tiles[heads[(head + 4) | 0]] & heads[(head + 5) | 0]);
        if (common === 0 && !this.#intersectsTail(heads[head + TAIL], tiles)) {
          supported ^= bits & -bits;
        }
      }
      result[records[index]] = supported;
    }
  }

  #intersectsTail(tail: number, tiles: Int32Array): boolean {
    if (tail === NONE) return false;
    const pairs = this.#tailPairs;
    for (let index = this.#tailStarts[tail]; index < this.#tailStarts[tail + 1]; index += 2) {
      if (tiles[pairs[index]] & pairs[index + 1]) return true;
    }
    return false;
  }
}
