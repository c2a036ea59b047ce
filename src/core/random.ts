/** A number or a string. `7` and `'7'` are the same seed. */
export type Seed = number | string;

const GOLDEN_RATIO = 0x9e3779b9;

/** The MurmurHash3 finalizer: each input bit affects every output bit. */
export function mixBits(bits: number): number {
  const firstRound = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const secondRound = Math.imul(firstRound ^ (firstRound >>> 13), 0xc2b2ae35);
  return secondRound ^ (secondRound >>> 16);
}

/** The sfc32 pseudorandom generator. Integer arithmetic makes it identical on every engine. */
export class Random {
  #a = 1;
  #b = 2;
  #c = 3;
  #counter = 0;

  constructor(seed: Seed) {
    const text = String(seed);
    for (let index = 0; index < text.length; index++) {
      this.#a = mixBits(this.#a + text.charCodeAt(index));
      this.#b = mixBits((this.#b ^ this.#a) + GOLDEN_RATIO);
      this.#c = mixBits(this.#c + this.#b);
    }
  }

  /** A uniform number in `[0, 1)`. */
  next(): number {
    const bits = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + bits) | 0;
    return (bits >>> 0) / 2 ** 32;
  }

  /** A uniform integer in `[0, limit)`. */
  nextInt(limit: number): number {
    return Math.floor(this.next() * limit);
  }
}
