// A bitset of tiles is an array of 32-bit words: tile `t` is bit `t & 31` of word `t >> 5`.

/** The number of words in a bitset of `tileCount` tiles. */
export function getWordCount(tileCount: number): number {
  return (tileCount + 31) >> 5;
}

/** The population count of `word`. */
export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The index of the lowest set bit. `word` must be nonzero. */
export function getLowestBitIndex(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** A bitset of `wordCount` words that contains `tiles`. */
export function toBitset(tiles: Iterable<number>, wordCount: number): Int32Array {
  const bitset = new Int32Array(wordCount);
  for (const tile of tiles) bitset[tile >> 5] |= 1 << tile;
  return bitset;
}

/** The tiles, in ascending order, of the bitset that starts at `bitsets[start]`. */
export function toTiles(bitsets: Int32Array, start: number, wordCount: number): number[] {
  const tiles: number[] = [];
  for (let wordIndex = 0; wordIndex < wordCount; wordIndex++) {
    for (let bits = bitsets[start + wordIndex]; bits !== 0; bits &= bits - 1) {
      tiles.push(32 * wordIndex + getLowestBitIndex(bits));
    }
  }
  return tiles;
}

/**
 * A sparse bitset: `[wordIndex, word, wordIndex, word, ...]` for the nonzero words.
 * `tiles` must be in ascending order.
 */
export function toSparseBitset(tiles: readonly number[]): number[] {
  const pairs: number[] = [];
  for (const tile of tiles) {
    const wordIndex = tile >> 5;
    if (pairs.at(-2) !== wordIndex) pairs.push(wordIndex, 0);
    pairs[pairs.length - 1] |= 1 << tile;
  }
  return pairs;
}
