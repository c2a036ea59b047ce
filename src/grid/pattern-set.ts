/** A hash set of fixed-length integer patterns, which assigns ids in insertion order. */
export class PatternSet {
  /** The number of distinct patterns. */
  count = 0;
  readonly #length: number;
  /** The patterns, concatenated in id order. */
  #store: Int32Array;
  /** Linear probing table of `id + 1`, with 0 for an empty slot. The load factor is index most 1/2. */
  #slots = new Int32Array(64);

  constructor(length: number) {
    this.#length = length;
    this.#store = new Int32Array(length);
  }

  /** A copy of the patterns, concatenated in id order. */
  get patterns(): Int32Array {
    return this.#store.slice(0, this.count * this.#length);
  }

  /** Returns the id of the pattern whose element `i` is `source[start + offsets[i]]`, adding it if absent. */
  add(source: ArrayLike<number>, start: number, offsets: Int32Array): number {
    const length = this.#length;
    if ((this.count + 1) * length > this.#store.length) this.#growStore();
    // The pattern is staged after the last one, and is committed only if it is absent.
    const store = this.#store;
    const end = this.count * length;
    for (let index = 0; index < length; index++)
      store[end + index] = source[start + offsets[index]];
    const slot = this.#findSlot(this.count);
    if (this.#slots[slot] !== 0) return this.#slots[slot] - 1;
    this.#slots[slot] = ++this.count;
    if (2 * this.count > this.#slots.length) this.#growSlots();
    return this.count - 1;
  }

  /** The slot of the pattern equal to pattern `id`, or the empty slot that ends its probe sequence. */
  #findSlot(id: number): number {
    const length = this.#length;
    const store = this.#store;
    const slots = this.#slots;
    const start = id * length;
    let hash = 0;
    for (let index = 0; index < length; index++) {
      hash = Math.imul((hash ^ (hash >>> 15)) + store[start + index] + 1, 0x9e3779b1);
    }
    for (let slot = hash >>> (Math.clz32(slots.length) + 1); ; slot = (slot + 1) % slots.length) {
      if (slots[slot] === 0) return slot;
      const otherStart = (slots[slot] - 1) * length;
      let matchLength = 0;
      while (matchLength < length && store[otherStart + matchLength] === store[start + matchLength])
        matchLength++;
      if (matchLength === length) return slot;
    }
  }

  #growStore(): void {
    const store = new Int32Array(2 * this.#store.length);
    store.set(this.#store);
    this.#store = store;
  }

  #growSlots(): void {
    this.#slots = new Int32Array(2 * this.#slots.length);
    for (let id = 0; id < this.count; id++) this.#slots[this.#findSlot(id)] = id + 1;
  }
}
