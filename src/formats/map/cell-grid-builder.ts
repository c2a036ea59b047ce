import { Grid } from '../../grid/grid.ts';
import { getVolume, type Vector } from '../../grid/vector.ts';
import { type CellPart, formatCell } from './cell.ts';

/**
 * Builds a grid of cells layer by layer. Stacks of parts are interned in a trie, so each distinct
 * cell is formatted once.
 */
export class CellGridBuilder {
  readonly #size: Vector;
  /** For each cell, an index into `#stacks`. */
  readonly #stackIndices: Int32Array;
  readonly #stacks: CellPart[][] = [[]];
  /** For each stack, a map from an appended part to the index of the resulting stack. */
  readonly #transitions = [new Map<CellPart, number>()];

  constructor(size: Vector) {
    this.#size = size;
    this.#stackIndices = new Int32Array(getVolume(size));
  }

  /** Appends `part` to a cell. Parts are compared by identity, so equal parts must be one object. */
  addPart(cellIndex: number, part: CellPart): void {
    const parentIndex = this.#stackIndices[cellIndex];
    let stackIndex = this.#transitions[parentIndex].get(part);
    if (stackIndex === undefined) {
      stackIndex = this.#stacks.push([...this.#stacks[parentIndex], part]) - 1;
      this.#transitions[parentIndex].set(part, stackIndex);
      this.#transitions.push(new Map());
    }
    this.#stackIndices[cellIndex] = stackIndex;
  }

  toGrid(): Grid<string> {
    const cells = this.#stacks.map(formatCell);
    return new Grid(
      this.#size,
      Array.from(this.#stackIndices, (stackIndex) => cells[stackIndex]),
    );
  }
}
