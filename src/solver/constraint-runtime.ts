import type { Random } from '../core/random.ts';
import type { GlobalPropagator, RepairContext, SearchHooks } from '../search/hooks.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Wave } from '../search/propagation/wave.ts';
import { Board, type BoardState } from './board.ts';
import type { ConstraintDefinition, Watcher } from './constraint-definition.ts';
import type { Problem } from './problem.ts';
import { RegionalFrequencies } from './regional-frequencies.ts';

/** The work charged for updating one field after one cell has changed. */
const FIELD_UPDATE_WORK = 4;

interface WatcherEntry<T> {
  readonly constraint: ConstraintDefinition<T>;
  readonly watcher: Watcher;
}

/** Runs the watchers of one search as its hooks, and keeps their board's fields up to date. */
export class ConstraintRuntime<T> implements GlobalPropagator {
  #lastViolatedConstraint: ConstraintDefinition<T> | undefined;
  readonly #state: BoardState<T>;
  readonly #board: Board<T>;
  /** For each cell, a linked list of the unmasked positions that it determines; usually one. */
  readonly #firstPosition: Int32Array;
  readonly #nextPosition: Int32Array;
  readonly #watchers: WatcherEntry<T>[] = [];
  #repairingEntry: WatcherEntry<T> | undefined;
  readonly #frequencies: RegionalFrequencies;

  constructor(problem: Problem<T>, rootWave: Wave) {
    this.#state = { wave: rootWave, conflictCell: NONE, softConflictCell: NONE, fields: [] };
    const board = new Board(problem, this.#state);
    this.#board = board;
    this.#frequencies = new RegionalFrequencies(rootWave, (targetFrequencies) => {
      for (const { watcher } of this.#watchers) watcher.adjustFrequencies?.(targetFrequencies);
    });
    this.#firstPosition = new Int32Array(rootWave.cellCount).fill(NONE);
    this.#nextPosition = new Int32Array(board.length);
    for (let index = 0; index < board.length; index++) {
      if (!board.includes(index)) continue;
      this.#nextPosition[index] = this.#firstPosition[board.cells[index]];
      this.#firstPosition[board.cells[index]] = index;
    }
  }

  get lastViolatedConstraint(): ConstraintDefinition<T> | undefined {
    return this.#lastViolatedConstraint;
  }

  get softConflictCell(): number {
    return this.#state.softConflictCell;
  }

  /** Starts `constraint` on the root's wave. Returns a conflict cell, or `NONE`. */
  startConstraint(constraint: ConstraintDefinition<T>): number {
    this.#state.conflictCell = NONE;
    const watcher = constraint.start(this.#board);
    if (watcher) this.#watchers.push({ constraint, watcher });
    this.#frequencies.splitRegions();
    return this.#state.conflictCell;
  }

  /** The hooks of the constraints started so far. Those without a watcher need none. */
  createHooks(): SearchHooks {
    const watchers = this.#watchers.map(({ watcher }) => watcher);
    const frequencies = this.#frequencies;
    const hasOwnTargets =
      frequencies.hasRestrictedRegions || watchers.some((watcher) => watcher.adjustFrequencies);
    return {
      propagators: [
        ...(watchers.length > 0 ? [this] : []),
        ...(hasOwnTargets ? [frequencies] : []),
      ],
      getFrequencies: hasOwnTargets ? (cell) => frequencies.getFrequencies(cell) : undefined,
      branchingHints: watchers
        .filter((watcher) => watcher.suggestCell)
        .map((watcher) => () => watcher.suggestCell?.() ?? NONE),
      weightFactors: watchers
        .filter((watcher) => watcher.bias || 'controlsFrequencies' in watcher)
        .map((watcher) => ({
          getFactor: watcher.bias?.bind(watcher) ?? (() => 1),
          get controlsFrequencies() {
            return watcher.controlsFrequencies;
          },
        })),
    };
  }

  onAttemptStart(wave: Wave, random: Random, restartCount: number): void {
    this.#state.wave = wave;
    this.#repairingEntry = undefined;
    this.#clearChanges();
    for (let cell = 0; cell < wave.cellCount; cell++) this.#updateFields(cell);
    // Every position is listed in index order, so nothing depends on the previous attempt.
    for (const { changes } of this.#state.fields) {
      changes.clear();
      for (let index = 0; index < this.#board.length; index++) changes.add(index);
    }
    for (const { watcher } of this.#watchers) watcher.restart?.(random.next(), restartCount);
  }

  onDomainsChanged(start: number, end: number): void {
    const { entries, stride } = this.#state.wave.trail;
    for (let entry = start; entry < end; entry += stride) this.#updateFields(entries[entry]);
  }

  propagate(): number {
    const state = this.#state;
    state.conflictCell = state.softConflictCell = NONE;
    for (const { constraint, watcher } of this.#watchers) {
      watcher.check();
      if (state.conflictCell === NONE) continue;
      // The change sets are retained, so that unchecked changes are checked after the recovery.
      this.#lastViolatedConstraint = constraint;
      return state.conflictCell;
    }
    if (state.softConflictCell !== NONE) return NONE;
    this.#clearChanges();
    for (const { watcher } of this.#watchers) watcher.commit?.();
    return NONE;
  }

  get needsRepair(): boolean {
    return this.#watchers.some(({ watcher }) => watcher.needsRepair);
  }

  repairSolution(context: RepairContext): boolean {
    // A repair that has started runs to its end, even if its edits make another necessary.
    const entry = this.#repairingEntry?.watcher.needsRepair
      ? this.#repairingEntry
      : this.#watchers.find(({ watcher }) => watcher.needsRepair);
    this.#repairingEntry = entry;
    const canContinue = entry?.watcher.repairSolution?.(context) ?? true;
    this.#lastViolatedConstraint = entry?.constraint;
    return canContinue;
  }

  expandRepairRegion(cells: number[]): void {
    for (const { watcher } of this.#watchers) {
      if (!watcher.getLinkedCell) continue;
      // Iteration also visits the added cells, which gives the transitive closure.
      const closure = new Set(cells);
      for (const cell of closure) {
        const linkedCell = watcher.getLinkedCell(cell);
        if (closure.has(linkedCell)) continue;
        closure.add(linkedCell);
        cells.push(linkedCell);
      }
    }
  }

  #clearChanges(): void {
    this.#board.changes.clear();
    for (const { changes } of this.#state.fields) changes.clear();
  }

  #updateFields(cell: number): void {
    const { wave, fields } = this.#state;
    this.#board.changes.add(cell);
    wave.work += FIELD_UPDATE_WORK * fields.length;
    for (let index = this.#firstPosition[cell]; index !== NONE; index = this.#nextPosition[index]) {
      for (const field of fields) field.updateState(index);
    }
  }
}
