/** A least-recently-used cache, bounded by total size. Only `trim` evicts entries. */
export class LruCache<T> {
  /** The total size of the cached values. */
  size = 0;
  /** Insertion order is recency order: the least recently used entry is first. */
  readonly #entries = new Map<string, T>();
  readonly #capacity: number;
  readonly #getSize: (value: T) => number;

  constructor(capacity: number, getSize: (value: T) => number) {
    this.#capacity = capacity;
    this.#getSize = getSize;
  }

  /** The value for `key`, computed and cached on a miss. `compute` may reenter the cache. */
  getOrInsertComputed(key: string, compute: () => T): T {
    const entries = this.#entries;
    let value = entries.get(key);
    if (value === undefined) {
      value = compute();
      this.size += this.#getSize(value);
    }
    entries.delete(key);
    entries.set(key, value);
    return value;
  }

  /** Evicts the least recently used entries until `size` is within the capacity. */
  trim(): void {
    for (const [key, value] of this.#entries) {
      if (this.size <= this.#capacity) return;
      this.#entries.delete(key);
      this.size -= this.#getSize(value);
    }
  }
}
