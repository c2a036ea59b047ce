/** The id of a pair that is not in the table. */
export const ABSENT = -1;

const SLOT_LENGTH = 3;
const INITIAL_BIT_COUNT = 10;

/** A hash table that assigns ids to pairs of non-negative integers, in insertion order. */
export class PairTable {
  count = 0;
  /** Linear probing slots of `[first, second, id]`. The load factor is at most 1/4. */
  #slots = new Int32Array(SLOT_LENGTH << INITIAL_BIT_COUNT).fill(ABSENT);
  /** The pairs, concatenated in the order of their ids. */
  readonly #pairs: number[] = [];
  #bitCount = INITIAL_BIT_COUNT;

  /** The id of the pair. An absent pair is added if `addsPair`, and otherwise has the id `ABSENT`. */
  getId(first: number, second: number, addsPair: boolean): number {
    const slots = this.#slots;
    const hash = Math.imul(Math.imul(first, 0x2c1b3c6d) ^ second, 0x297a2d39);
    let slot = SLOT_LENGTH * (hash >>> (32 - this.#bitCount));
    while (slots[slot] !== first || slots[slot + 1] !== second) {
      if (slots[slot] === ABSENT) return addsPair ? this.#addPair(slot, first, second) : ABSENT;
      slot += SLOT_LENGTH;
      if (slot === slots.length) slot = 0;
    }
    return slots[slot + 2];
  }

  /** Visits the pairs in the order of their ids. */
  forEachPair(visitPair: (first: number, second: number, id: number) => void): void {
    const pairs = this.#pairs;
    for (let id = 0; 2 * id < pairs.length; id++) visitPair(pairs[2 * id], pairs[2 * id + 1], id);
  }

  #addPair(slot: number, first: number, second: number): number {
    const id = this.count++;
    this.#slots[slot] = this.#pairs[2 * id] = first;
    this.#slots[slot + 1] = this.#pairs[2 * id + 1] = second;
    this.#slots[slot + 2] = id;
    if (this.count >> (this.#bitCount - 2) > 0) this.#grow();
    return id;
  }

  #grow(): void {
    this.#slots = new Int32Array(SLOT_LENGTH << ++this.#bitCount).fill(ABSENT);
    this.count = 0;
    this.forEachPair((first, second) => this.getId(first, second, true));
  }
}
