import type { Selection } from '../model/selection.ts';
import type { Wave } from '../search/propagation/wave.ts';
import { ChangeSet } from './change-set.ts';

/** The position cannot hold a value of the field. States are ordered, so `Math.min` is "and". */
export const NO = 0;
/** The position has candidates both with and without a value of the field. */
export const MAYBE = 1;
/** The position must hold a value of the field. */
export const YES = 2;

/** The members of `Board` that a field uses. */
interface FieldBoard {
  readonly wave: Wave;
  readonly length: number;
  readonly cells: Int32Array;
  readonly offsets: Int32Array;
  intersectDomain(cell: number, tiles: Int32Array): void;
  fail(index: number): void;
}

/** For each position, by flat index, whether it holds one of a selection of values. */
export class Field<T> {
  readonly selection: Selection<T>;
  /** `NO`, `MAYBE` or `YES` for each position. A masked position is `NO`. */
  readonly states: Uint8Array;
  /** The number of positions in each state. */
  readonly totals: [no: number, maybe: number, yes: number];
  /** The positions whose state has changed since the last check that passed. */
  readonly changes: ChangeSet;
  readonly #board: FieldBoard;
  /** The selected tiles at pattern offset 0, which nearly every position has. */
  readonly #tilesAtOffsetZero: Int32Array;

  constructor(board: FieldBoard, selection: Selection<T>) {
    this.selection = selection;
    this.states = new Uint8Array(board.length);
    this.totals = [board.length, 0, 0];
    this.changes = new ChangeSet(board.length);
    this.#board = board;
    this.#tilesAtOffsetZero = selection.getTiles(0, true);
  }

  /** Requires one of the values at `index`, until the search undoes that. */
  require(index: number): void {
    if (this.states[index] === NO) this.#board.fail(index);
    else if (this.states[index] === MAYBE) this.#restrictPosition(index, true);
  }

  /** Forbids the values at `index`, until the search undoes that. */
  forbid(index: number): void {
    if (this.states[index] === YES) this.#board.fail(index);
    else if (this.states[index] === MAYBE) this.#restrictPosition(index, false);
  }

  /** Recomputes the state of `index` from the wave. Only the constraint runtime calls this. */
  updateState(index: number): void {
    const { wave, cells, offsets } = this.#board;
    const offset = offsets[index];
    const tiles = offset === 0 ? this.#tilesAtOffsetZero : this.selection.getTiles(offset, true);
    const cell = cells[index];
    const selectedCount = wave.countCandidatesIn(cell, tiles);
    const state =
      selectedCount === 0 ? NO : selectedCount === wave.getDomainSize(cell) ? YES : MAYBE;
    if (state === this.states[index]) return;
    this.totals[this.states[index]]--;
    this.totals[state]++;
    this.states[index] = state;
    this.changes.add(index);
  }

  #restrictPosition(index: number, isSelected: boolean): void {
    const board = this.#board;
    const tiles = this.selection.getTiles(board.offsets[index], isSelected);
    board.intersectDomain(board.cells[index], tiles);
  }
}
