import { clamp } from '../core/clamp.ts';
import { createVector, isWrapped, modulo, toIndex, toPosition } from '../grid/vector.ts';
import type { RepairContext } from '../search/hooks.ts';
import { propagateFully } from '../search/propagation/propagate.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Board } from './board.ts';
import { ChangeSet } from './change-set.ts';

/** An edit is cancelled after this many backtracks, plus one for every `CELLS_PER_BACKTRACK`. */
const BASE_BACKTRACK_LIMIT = 4;
const CELLS_PER_BACKTRACK = 32;
/** It is also cancelled after this many complete waves are rejected: the cause is seldom the last decision. */
const MAX_REJECTIONS = 2;
/** The lookahead is this fraction of the tile count, and at least `MIN_LOOKAHEAD`. */
const LOOKAHEAD_FRACTION = 0.3;
const MIN_LOOKAHEAD = 32;

/**
 * Edits a complete wave in transactions. An edit resets a region, restricts it, and solves it again
 * with each cell's previous tile wherever that still fits. It is kept only if the rules and every
 * propagator accept the result.
 */
export class SolutionEditor<T> {
  /** The margin of the latest edit. */
  margin = 0;
  readonly #board: Board<T>;
  readonly #context: RepairContext;
  /** Scratch space, which removes duplicates. */
  readonly #positions: ChangeSet;
  readonly #cells: ChangeSet;
  /** The cells of the open edit, innermost first, and the tile that each had before it. */
  #regionCells: number[] = [];
  #previousTiles: number[] = [];
  /** The trail index up to which the propagators have been notified. */
  #notifiedTrailIndex = 0;

  constructor(board: Board<T>, context: RepairContext) {
    this.#board = board;
    this.#context = context;
    this.#positions = new ChangeSet(board.length);
    this.#cells = new ChangeSet(context.wave.cellCount);
  }

  /** The positions of the open edit. */
  get positions(): readonly number[] {
    return this.#positions.list;
  }

  /** Opens an edit of the positions `indices`, and of those within `margin` steps of them. */
  begin(indices: readonly number[], margin: number): void {
    const { wave, root, propagators } = this.#context;
    this.margin = margin;
    this.#cells.clear();
    for (const index of this.#listPositions(indices, margin)) {
      if (this.#board.includes(index)) this.#cells.add(this.#getCenteredCell(index));
    }
    const cells = [...this.#cells.list];
    for (const propagator of propagators) propagator.expandRepairRegion(cells);
    this.#regionCells = cells;
    this.#previousTiles = cells.map((cell) => wave.assignments[cell]);
    this.#board.isEditing = true;
    wave.resetDomains(cells, root.wave);
    // The previous tiles are a solution, so this cannot fail.
    this.#propagateRules();
  }

  /**
   * Calls `restrict`, which narrows domains and returns false on a conflict, and propagates the
   * rules. On a conflict, undoes both and returns false.
   */
  tryRestriction(restrict: () => boolean): boolean {
    const checkpoint = this.#context.wave.trail.tail;
    if (restrict() && this.#propagateRules()) return true;
    this.#undoTo(checkpoint);
    return false;
  }

  /** Solves the rest of the region and closes the edit. Returns false if it was cancelled. */
  finish(): boolean {
    const { wave, tileSelector } = this.#context;
    const { trail } = wave;
    let remainingBacktracks = BASE_BACKTRACK_LIMIT + this.#regionCells.length / CELLS_PER_BACKTRACK;
    let remainingRejections = MAX_REJECTIONS;
    let rank = this.#regionCells.length - 1;
    for (;;) {
      if (this.#propagate()) {
        if (wave.isComplete) break;
        // Outermost first, which confines the changes to the restricted positions' surroundings.
        while (rank >= 0 && !this.#canRestore(rank)) rank--;
        const cell = rank >= 0 ? this.#regionCells[rank] : this.#findSmallestDomain();
        wave.decideTile(
          cell,
          rank >= 0 ? this.#previousTiles[rank] : tileSelector.selectTile(cell),
        );
        continue;
      }
      const decision = trail.lastDecision;
      if (wave.isComplete) remainingRejections--;
      if (decision === NONE || --remainingBacktracks < 0 || remainingRejections === 0) {
        this.cancel();
        return false;
      }
      const cell = trail.entries[decision];
      const tile = wave.getFirstCandidate(cell);
      this.#undoTo(decision);
      wave.removeCandidate(cell, tile);
    }
    trail.commit();
    this.#notifiedTrailIndex = 0;
    this.#board.isEditing = false;
    return true;
  }

  /** Finishes the edit if `isFeasible`, and otherwise cancels it. Returns whether it was kept. */
  finishIf(isFeasible: boolean): boolean {
    if (!isFeasible) this.cancel();
    return isFeasible && this.finish();
  }

  /** Restores the wave and closes the edit. */
  cancel(): void {
    this.#undoTo(0);
    this.#board.isEditing = false;
  }

  #listPositions(indices: readonly number[], margin: number): readonly number[] {
    const positions = this.#positions;
    positions.clear();
    for (const index of indices) positions.add(index);
    positions.expand(this.#board.topology, margin);
    return positions.list;
  }

  /** The cell whose pattern has the position `index` nearest to its center. */
  #getCenteredCell(index: number): number {
    const { model, mapping, size, wrap, cells } = this.#board;
    const { window } = model;
    if (window[0] < 3 && window[1] < 3 && window[2] < 3) return cells[index];
    const { waveSize } = mapping;
    const position = toPosition(size, index);
    const corner = createVector((axis) => {
      const coordinate = position[axis] - ((window[axis] - 1) >> 1);
      if (isWrapped(wrap, axis)) return modulo(coordinate, size[axis]);
      return clamp(coordinate, 0, waveSize[axis] - 1);
    });
    return toIndex(waveSize, ...corner);
  }

  #canRestore(rank: number): boolean {
    const { wave } = this.#context;
    const cell = this.#regionCells[rank];
    return wave.getDomainSize(cell) > 1 && wave.hasCandidate(cell, this.#previousTiles[rank]);
  }

  #findSmallestDomain(): number {
    const { wave } = this.#context;
    let result = NONE;
    for (const cell of this.#regionCells) {
      const size = wave.getDomainSize(cell);
      if (size > 1 && (result === NONE || size < wave.getDomainSize(result))) result = cell;
    }
    wave.work += this.#regionCells.length;
    return result;
  }

  /** Runs the rules and the propagators to a fixed point. Returns false on a conflict. */
  #propagate(): boolean {
    const { wave, propagators } = this.#context;
    do {
      if (!this.#propagateRules()) return false;
      for (const propagator of propagators) if (propagator.propagate() !== NONE) return false;
    } while (wave.trail.isPending);
    return true;
  }

  /** With a long lookahead, since the restored tiles surround whatever it leaves unpruned. */
  #propagateRules(): boolean {
    const { wave } = this.#context;
    const lookahead = Math.max(
      MIN_LOOKAHEAD,
      Math.floor(LOOKAHEAD_FRACTION * wave.rules.tileCount),
    );
    if (propagateFully(wave, lookahead) !== NONE) return false;
    this.#notifyChanges(this.#notifiedTrailIndex, wave.trail.tail);
    return true;
  }

  #undoTo(checkpoint: number): void {
    const { wave } = this.#context;
    const end = wave.trail.tail;
    wave.undoTo(checkpoint);
    this.#notifyChanges(checkpoint, end);
  }

  #notifyChanges(start: number, end: number): void {
    const { wave, propagators } = this.#context;
    for (const propagator of propagators) propagator.onDomainsChanged(start, end);
    this.#notifiedTrailIndex = wave.trail.tail;
  }
}
