import type { LabeledGraph } from '../graph/cell-graph.ts';
import { checkGrid } from '../graph/check-grid.ts';
import { getVolume, type Vector, type Wrap } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { OutputMapping } from '../model/output-mapping.ts';
import { Selection, type Values } from '../model/selection.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Wave } from '../search/propagation/wave.ts';
import { GridTopology } from '../topology/grid-topology.ts';
import type { Topology } from '../topology/topology.ts';
import { ChangeSet } from './change-set.ts';
import { Field } from './field.ts';
import type { Problem } from './problem.ts';

/** The state that a board shares with the runtime that drives it. */
export interface BoardState<T> {
  wave: Wave;
  /** The cell of the first conflict since the runtime cleared it, or `NONE`. */
  conflictCell: number;
  softConflictCell: number;
  readonly fields: Field<T>[];
}

/** The output as constraints see it. A position is a flat index: x fastest, then y, then z. */
export class Board<T> {
  readonly model: Model<T>;
  readonly mapping: OutputMapping;
  /** For each position, the cell that determines it and its offset in that cell's pattern. */
  readonly cells: Int32Array;
  readonly offsets: Int32Array;
  /** The cells whose domains have changed since the last check that passed. */
  readonly changes: ChangeSet;
  /** Whether a `SolutionEditor` has an open edit, which ends with a complete wave either way. */
  isEditing = false;
  /** The cells, if the output has a `topology` and is not a grid. */
  readonly graph: LabeledGraph<T> | undefined;
  readonly #state: BoardState<T>;
  readonly #maskedPositions: Uint8Array | undefined;
  #grid: GridTopology | undefined;

  constructor(problem: Problem<T>, state: BoardState<T>) {
    const { model, mapping, topology, maskedPositions, graph } = problem;
    const positionCount = getVolume(mapping.size);
    this.model = model;
    this.mapping = mapping;
    this.cells = new Int32Array(positionCount);
    this.offsets = new Int32Array(positionCount);
    this.changes = new ChangeSet(topology.cellCount);
    this.graph = graph;
    this.#state = state;
    this.#maskedPositions = maskedPositions;
    let index = 0;
    mapping.render((cell, offset) => {
      this.cells[index] = cell;
      this.offsets[index++] = offset;
    });
  }

  /** The root's wave while a constraint starts, and afterward the wave of the search. */
  get wave(): Wave {
    return this.#state.wave;
  }

  /** The topology of the positions, masked ones included, in which neighbors share a side. */
  get topology(): Topology {
    return this.graph?.topology ?? this.getGrid('');
  }

  /** `topology`, for a constraint that needs rows and columns. Throws if there are none. */
  getGrid(constraintName: string): GridTopology {
    checkGrid(this, constraintName);
    this.#grid ??= new GridTopology(this.size, this.wrap, this.model.neighborhood.touching);
    return this.#grid;
  }

  get size(): Vector {
    return this.mapping.size;
  }

  get wrap(): Wrap {
    return this.mapping.wrap;
  }

  /** The number of positions. */
  get length(): number {
    return this.cells.length;
  }

  /** Whether a conflict has been reported in the current `start` or `check`. */
  get hasFailed(): boolean {
    return this.#state.conflictCell !== NONE;
  }

  /** Whether the position `index` is part of the output, and not excluded by the mask. */
  includes(index: number): boolean {
    return !this.#maskedPositions?.[index];
  }

  /** The selection of `values`, for `limit`. */
  select(values: Values<T>): Selection<T> {
    return new Selection(this.model, values);
  }

  /** In `start`: permanently requires a selected value at `index`, or forbids it. */
  limit(index: number, selection: Selection<T>, isSelected: boolean): void {
    if (!this.includes(index)) return;
    this.intersectDomain(this.cells[index], selection.getTiles(this.offsets[index], isSelected));
  }

  /** In `start`: creates a field that is kept consistent with the wave, for a watcher to read. */
  watch(values: Values<T>): Field<T> {
    const field = new Field(this, this.select(values));
    this.#state.fields.push(field);
    return field;
  }

  /** Intersects the domain of `cell` with the bitset `tiles`. An empty result is a conflict. */
  intersectDomain(cell: number, tiles: Int32Array): void {
    const state = this.#state;
    if (state.conflictCell === NONE && !state.wave.intersectDomain(cell, tiles)) {
      state.conflictCell = cell;
    }
  }

  /** Reports that the constraint cannot be satisfied. Repairs are centered on `index`. */
  fail(index: number): void {
    if (!this.hasFailed) this.#state.conflictCell = this.cells[index];
  }

  /** Like `fail`, for a state that is valid but poor. Proof attempts ignore it. */
  reportSoftConflict(index: number): void {
    this.#state.softConflictCell = this.cells[index];
  }

  /** Charges `work` to the budget: about 1 for each position visited. */
  addWork(work: number): void {
    this.#state.wave.work += work;
  }
}
