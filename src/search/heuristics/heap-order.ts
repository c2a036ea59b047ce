import { NONE } from '../propagation/trail.ts';
import type { Wave } from '../propagation/wave.ts';
import type { CellOrder } from './cell-order.ts';

/** Selects the unassigned cell with the lowest key in the whole output. */
export class HeapOrder implements CellOrder {
  readonly #wave: Wave;
  readonly #getKey: (cell: number) => number;
  /** A binary min-heap of cells. Deletion is lazy: assigned cells stay until they reach the top. */
  readonly #heap: Int32Array;
  #heapSize = 0;
  /** For each cell, its key, and its index in `#heap` or `NONE`. */
  readonly #keys: Float64Array;
  readonly #heapIndices: Int32Array;

  constructor(wave: Wave, getKey: (cell: number) => number) {
    const { cellCount } = wave;
    this.#wave = wave;
    this.#getKey = getKey;
    this.#heap = new Int32Array(cellCount);
    this.#keys = new Float64Array(cellCount);
    this.#heapIndices = new Int32Array(cellCount).fill(NONE);
    for (let cell = 0; cell < cellCount; cell++) this.#updateKey(cell);
  }

  selectCell(): number {
    const heap = this.#heap;
    while (this.#wave.getDomainSize(heap[0]) === 1) {
      this.#heapIndices[heap[0]] = NONE;
      this.#siftCell(heap[--this.#heapSize], 0);
    }
    return heap[0];
  }

  onDomainsChanged(start: number, end: number): void {
    const { entries, stride } = this.#wave.trail;
    for (let entry = start; entry < end; entry += stride) this.#updateKey(entries[entry]);
  }

  onDomainsRestored(start: number, end: number): void {
    this.onDomainsChanged(start, end);
  }

  // The keys determine this order, and `onDomainsChanged` receives every change to them.
  onCellsReset(): void {}

  #updateKey(cell: number): void {
    if (this.#wave.getDomainSize(cell) === 1) return;
    this.#keys[cell] = this.#getKey(cell);
    const index = this.#heapIndices[cell];
    this.#siftCell(cell, index === NONE ? this.#heapSize++ : index);
  }

  /** Inserts `cell` at the vacant `startIndex`, and sifts it up or down. */
  #siftCell(cell: number, startIndex: number): void {
    const heap = this.#heap;
    const keys = this.#keys;
    let index = startIndex;
    for (;;) {
      const parent = (index - 1) >> 1;
      let next = 2 * index + 1;
      if (next + 1 < this.#heapSize && keys[heap[next + 1]] < keys[heap[next]]) next++;
      if (index > 0 && keys[heap[parent]] > keys[cell]) next = parent;
      else if (next >= this.#heapSize || keys[heap[next]] >= keys[cell]) break;
      heap[index] = heap[next];
      this.#heapIndices[heap[index]] = index;
      index = next;
    }
    heap[index] = cell;
    this.#heapIndices[cell] = index;
  }
}
