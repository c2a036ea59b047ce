import { NONE } from '../propagation/trail.ts';
import type { Wave } from '../propagation/wave.ts';
import type { Exemplar } from './exemplar.ts';
import type { Move } from './window-objective.ts';

/**
 * A move that copies a connected patch of a sample into a complete output. It starts at one cell
 * and takes in each neighbor that the rules would not allow beside the patch. If that ends, the
 * output is valid again without any search, at a small fraction of the cost of solving the region.
 */
export class ClusterMove implements Move {
  readonly cells: Int32Array;
  readonly tiles: Int32Array;
  length = 0;
  /** For each cell of the move, its source. For any other cell 0, which is padding. */
  readonly #cellSources: Int32Array;
  readonly #wave: Wave;
  readonly #root: Wave | undefined;
  readonly #exemplar: Exemplar;

  constructor(wave: Wave, root: Wave | undefined, exemplar: Exemplar, capacity: number) {
    this.cells = new Int32Array(capacity);
    this.tiles = new Int32Array(capacity);
    this.#cellSources = new Int32Array(wave.cellCount);
    this.#wave = wave;
    this.#root = root;
    this.#exemplar = exemplar;
  }

  /**
   * Builds the move that puts `source` at `cell`. Returns false if it leaves the sample, breaks a
   * root restriction or exceeds `maxLength`.
   *
   * @param minLength Up to this length the patch also takes in neighbors that merely differ.
   */
  grow(cell: number, source: number, minLength: number, maxLength: number): boolean {
    this.length = 0;
    let isValid = this.#addCell(cell, source);
    for (let index = 0; isValid && index < this.length; index++) {
      isValid = this.#visitNeighbors(index, minLength, maxLength);
    }
    for (let index = 0; index < this.length; index++) this.#cellSources[this.cells[index]] = 0;
    return isValid;
  }

  #visitNeighbors(index: number, minLength: number, maxLength: number): boolean {
    const { assignments, neighbors, rules } = this.#wave;
    const { tiles: sampleTiles, strides } = this.#exemplar;
    const cellSources = this.#cellSources;
    const cell = this.cells[index];
    for (let direction = 0; direction < strides.length; direction++) {
      const neighbor = neighbors[cell * strides.length + direction];
      if (neighbor < 0) continue;
      const source = cellSources[cell] + strides[direction];
      if (cellSources[neighbor] !== 0) {
        // The sources differ only where the patch meets itself across a wrapped edge.
        if (cellSources[neighbor] !== source) return false;
        continue;
      }
      const tile = assignments[neighbor];
      if (sampleTiles[source] === tile) continue;
      const isExtending = this.length < minLength && sampleTiles[source] !== NONE;
      if (!isExtending && rules.isAllowed(this.tiles[index], direction, tile)) continue;
      if (this.length === maxLength || !this.#addCell(neighbor, source)) return false;
    }
    return true;
  }

  #addCell(cell: number, source: number): boolean {
    const tile = this.#exemplar.tiles[source];
    if (tile === NONE || this.#root?.hasCandidate(cell, tile) === false) return false;
    this.#cellSources[cell] = source;
    this.cells[this.length] = cell;
    this.tiles[this.length++] = tile;
    return true;
  }
}
