import { mixBits } from '../../core/random.ts';
import { NONE } from '../propagation/trail.ts';
import type { Exemplar } from './exemplar.ts';

/**
 * The hash of a window is the sum of `hashTile(tile) * getNodeMultiplier(node)` over its nodes,
 * so a change to one cell updates it in constant time. A collision only misprices a window.
 */
export function hashTile(tile: number): number {
  return mixBits(tile + 1);
}

export function getNodeMultiplier(node: number): number {
  return mixBits(~node) | 1;
}

/** The frequencies of the samples' windows of one size, in an open-addressing table by hash. */
export class WindowTable {
  /** For each slot, the fraction of the samples' windows that it holds. 0 marks an empty slot. */
  readonly frequencies: Float32Array;
  /** For each source, the slot of the window rooted there, or `missingSlot`. */
  readonly sourceSlots: Int32Array;
  /** The last slot, which stands for every window that is in no sample. */
  readonly missingSlot: number;
  /** Whether any sample is large enough to hold a window. */
  readonly hasWindows: boolean;
  readonly #hashes: Int32Array;
  readonly #shift: number;

  constructor({ tiles, sources, window }: Exemplar, nodeCount: number) {
    this.#shift = Math.clz32(sources.length) - 1;
    this.missingSlot = 2 ** (32 - this.#shift);
    this.#hashes = new Int32Array(this.missingSlot);
    this.frequencies = new Float32Array(this.missingSlot + 1);
    this.sourceSlots = new Int32Array(tiles.length).fill(this.missingSlot);
    const multipliers = new Int32Array(nodeCount).map((_, node) => getNodeMultiplier(node));
    let windowCount = 0;
    for (let index = 0; index < sources.length; index++) {
      const source = sources[index];
      let hash = 0;
      let node = 0;
      for (; node < nodeCount && tiles[source + window.offsets[node]] !== NONE; node++) {
        const tile = tiles[source + window.offsets[node]];
        hash = (hash + Math.imul(hashTile(tile), multipliers[node])) | 0;
      }
      if (node < nodeCount) continue;
      const slot = this.#probe(hash);
      this.#hashes[slot] = hash;
      this.frequencies[slot]++;
      this.sourceSlots[source] = slot;
      windowCount++;
    }
    this.hasWindows = windowCount > 0;
    for (let slot = 0; slot < this.missingSlot; slot++) this.frequencies[slot] /= windowCount || 1;
  }

  findSlot(hash: number): number {
    const slot = this.#probe(hash);
    return this.frequencies[slot] === 0 ? this.missingSlot : slot;
  }

  /** The slot that holds `hash`, or else the empty slot where it belongs. */
  #probe(hash: number): number {
    let slot = hash >>> this.#shift;
    while (this.#hashes[slot] !== hash && this.frequencies[slot] !== 0) {
      slot = (slot + 1) & (this.missingSlot - 1);
    }
    return slot;
  }
}

const tablesByExemplar = new WeakMap<Exemplar, readonly WindowTable[]>();

/** One table for each of `exemplar.windowNodeCounts`, built on first use. */
export function getWindowTables(exemplar: Exemplar): readonly WindowTable[] {
  return tablesByExemplar.getOrInsertComputed(exemplar, () =>
    exemplar.windowNodeCounts.map((nodeCount) => new WindowTable(exemplar, nodeCount)),
  );
}
