/** The absence of a cell, a tile or a trail index. */
export const NONE = -1;

/** The number of words in a trail entry. */
export const ENTRY_LENGTH = 2;

/**
 * The undo log of domain changes, oldest first. It is also the propagation queue: the entries from
 * `head` up to `tail` have not been propagated.
 *
 * An entry is the cell and its previous domain, which is negated for a decision. A *checkpoint* is
 * the index in `entries` at which an entry starts.
 */
export class Trail {
  readonly stride = ENTRY_LENGTH;
  entries: Int32Array;
  head = 0;
  tail = 0;

  constructor(capacity: number) {
    this.entries = new Int32Array(capacity * ENTRY_LENGTH);
  }

  get isPending(): boolean {
    return this.head < this.tail;
  }

  /** The checkpoint of the latest decision, or `NONE`. */
  get lastDecision(): number {
    let entry = this.tail - ENTRY_LENGTH;
    while (entry >= 0 && this.entries[entry + 1] > 0) entry -= ENTRY_LENGTH;
    return Math.max(NONE, entry);
  }

  /** Ensures capacity for `entryCount` more entries. It may replace `entries`. */
  reserve(entryCount: number): void {
    const requiredLength = this.tail + entryCount * ENTRY_LENGTH;
    if (requiredLength <= this.entries.length) return;
    const entries = new Int32Array(2 * requiredLength);
    entries.set(this.entries);
    this.entries = entries;
  }

  /** Discards all but the last `retainedCount` propagated entries. Invalidates all checkpoints. */
  commit(retainedCount = 0): void {
    const discardedLength = Math.max(0, this.head - retainedCount * ENTRY_LENGTH);
    this.entries.copyWithin(0, discardedLength, this.tail);
    this.head -= discardedLength;
    this.tail -= discardedLength;
  }
}
