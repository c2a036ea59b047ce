import type { Random } from '../../core/random.ts';
import { NONE } from '../propagation/trail.ts';
import type { Wave } from '../propagation/wave.ts';
import { type Exemplar, listStencilCells, sampleSource } from './exemplar.ts';

/** Compares the assigned cells around one cell with the surroundings of sources. */
export class ContextMatcher {
  /** The number of assigned cells in the context. The next three arrays describe them. */
  length = 0;
  readonly cells: Int32Array;
  readonly tiles: Int32Array;
  /** The displacement from a source to its counterpart of each cell. */
  readonly offsets: Int32Array;
  /** The mismatch of a source that agrees with no cell. */
  maxMismatch = 0;
  readonly #costs: Int32Array;
  readonly #stencilCells: Int32Array;
  readonly #wave: Wave;
  readonly #exemplar: Exemplar;

  constructor(wave: Wave, exemplar: Exemplar) {
    const nodeCount = exemplar.mismatchCosts.length;
    this.cells = new Int32Array(nodeCount);
    this.tiles = new Int32Array(nodeCount);
    this.offsets = new Int32Array(nodeCount);
    this.#costs = new Int32Array(nodeCount);
    this.#stencilCells = new Int32Array(nodeCount);
    this.#wave = wave;
    this.#exemplar = exemplar;
  }

  /** Reads the context of `cell` from the wave. */
  readContext(cell: number): void {
    const { assignments, neighbors, rules } = this.#wave;
    const { context, mismatchCosts } = this.#exemplar;
    const stencilCells = this.#stencilCells;
    listStencilCells(context, neighbors, rules.directionCount, cell, stencilCells);
    let length = 0;
    let maxMismatch = 0;
    for (let node = 1; node < stencilCells.length; node++) {
      const other = stencilCells[node];
      if (other < 0 || assignments[other] < 0) continue;
      this.cells[length] = other;
      this.tiles[length] = assignments[other];
      this.offsets[length] = context.offsets[node];
      this.#costs[length++] = mismatchCosts[node];
      maxMismatch += mismatchCosts[node];
    }
    this.length = length;
    this.maxMismatch = maxMismatch;
  }

  /** The summed cost of the context cells that differ from their counterparts around `source`. */
  computeMismatch(source: number): number {
    const sampleTiles = this.#exemplar.tiles;
    const { tiles, offsets, length } = this;
    const costs = this.#costs;
    let mismatch = 0;
    // Multiplied and not branched on, because the outcome is unpredictable.
    for (let index = 0; index < length; index++) {
      mismatch += costs[index] * Number(sampleTiles[source + offsets[index]] !== tiles[index]);
    }
    return mismatch;
  }

  /** The index of the context cell whose tile has the fewest sources. Requires a `length`. */
  findRarestIndex(): number {
    const { starts } = this.#exemplar.sourcesByTile;
    let rarestIndex = 0;
    let minCount = 2 ** 30;
    for (let index = 0; index < this.length; index++) {
      const count = starts[this.tiles[index] + 1] - starts[this.tiles[index]];
      if (count === 0 || count >= minCount) continue;
      rarestIndex = index;
      minCount = count;
    }
    return rarestIndex;
  }

  /** A random source that agrees with the context cell at `index`, or `NONE`. It may be padding. */
  sampleSourceMatching(index: number, random: Random): number {
    const source = sampleSource(this.#exemplar.sourcesByTile, this.tiles[index], random);
    return source === NONE ? NONE : source - this.offsets[index];
  }
}
