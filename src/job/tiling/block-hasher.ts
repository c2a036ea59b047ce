import { mixBits } from '../../core/random.ts';
import type { Grid } from '../../grid/grid.ts';

/** Odd multipliers that are 3 or 5 modulo 8, so that their powers have the longest period. */
const [X_BASE, Y_BASE] = [0x9e3779b5 | 0, 0x85ebca6b | 0];

/** The hash of the block whose minimum corner is (`x`, `y`). */
export type BlockHash = (x: number, y: number) => number;

/** A two-dimensional Rabin-Karp hash, which hashes any block of an image in constant time. */
export class BlockHasher {
  readonly width: number;
  readonly height: number;
  /** At `x + y * (width + 1)`, the hash of the block from the origin to (`x`, `y`), exclusive. */
  readonly #prefixHashes: Int32Array;

  /** @param step Only every `step`th pixel along each axis is read. */
  constructor({ values, width, height }: Grid<unknown>, step = 1) {
    this.width = Math.floor(width / step);
    this.height = Math.floor(height / step);
    const stride = this.width + 1;
    const prefixHashes = new Int32Array(stride * (this.height + 1));
    const codes = new Map<unknown, number>();
    const createCode = () => mixBits(codes.size + 1);
    let previous = values[0];
    let code = codes.getOrInsertComputed(previous, createCode);
    for (let y = 0; y < this.height; y++) {
      let rowHash = 0;
      for (let x = 0; x < this.width; x++) {
        const value = values[(x + y * width) * step];
        if (value !== previous) code = codes.get(value) ?? codes.getOrInsert(value, createCode());
        previous = value;
        rowHash = (Math.imul(rowHash, X_BASE) + code) | 0;
        const above = x + 1 + y * stride;
        prefixHashes[above + stride] = Math.imul(prefixHashes[above], Y_BASE) + rowHash;
      }
    }
    this.#prefixHashes = prefixHashes;
  }

  /** The hash function for blocks of one size. Equal blocks have equal hashes. */
  createHash(width: number, height: number): BlockHash {
    const hashes = this.#prefixHashes;
    const stride = this.width + 1;
    const [xFactor, yFactor] = [computePower(X_BASE, width), computePower(Y_BASE, height)];
    return (x, y) => {
      const top = x + y * stride;
      const bottom = top + height * stride;
      const topHash = (hashes[top + width] - Math.imul(hashes[top], xFactor)) | 0;
      const bottomHash = (hashes[bottom + width] - Math.imul(hashes[bottom], xFactor)) | 0;
      return (bottomHash - Math.imul(topHash, yFactor)) | 0;
    };
  }
}

/** Modulo 2^32. */
function computePower(base: number, exponent: number): number {
  let power = 1;
  for (let count = 0; count < exponent; count++) power = Math.imul(power, base);
  return power;
}
