import type { Topology } from '../topology/topology.ts';

/** A set of changed indices, in insertion order. */
export class ChangeSet {
  readonly list: number[] = [];
  readonly #isListed: Uint8Array;

  /** For indices from 0 to `indexCount - 1`. */
  constructor(indexCount: number) {
    this.#isListed = new Uint8Array(indexCount);
  }

  has(index: number): boolean {
    return this.#isListed[index] === 1;
  }

  add(index: number): void {
    if (this.#isListed[index]) return;
    this.#isListed[index] = 1;
    this.list.push(index);
  }

  /** Adds the cells of `topology` within `stepCount` edges of those in the set, nearest first. */
  expand({ neighbors, directionCount }: Topology, stepCount: number): void {
    const { list } = this;
    for (let depth = 0, head = 0; depth < stepCount && head < list.length; depth++) {
      for (const end = list.length; head < end; head++) {
        for (let direction = 0; direction < directionCount; direction++) {
          const neighbor = neighbors[list[head] * directionCount + direction];
          if (neighbor >= 0) this.add(neighbor);
        }
      }
    }
  }

  clear(): void {
    // `pop` retains the array's capacity, which setting `length` to 0 would release.
    while (this.list.length > 0) this.#isListed[this.list.pop() ?? 0] = 0;
  }
}
