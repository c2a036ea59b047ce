import type { Region, Topology } from '../topology/topology.ts';
import type { CellOrder } from './heuristics/cell-order.ts';
import type { TileSelector } from './heuristics/tile-selector.ts';
import type { BranchingHint, GlobalPropagator } from './hooks.ts';
import type { LargeNeighborhoodSearch } from './large-neighborhood-search.ts';
import {
  DECISION_WORK,
  MAX_TRAIL_ENTRIES,
  PIN_RADIUS_GROWTH,
  RETAINED_TRAIL_ENTRIES,
} from './parameters.ts';
import { propagate, propagateFully } from './propagation/propagate.ts';
import { NONE } from './propagation/trail.ts';
import type { Wave } from './propagation/wave.ts';
import type { RootState } from './root-state.ts';
import type { SearchPolicy } from './search-policy.ts';
import type { Statistics } from './statistics.ts';
import type { Move } from './synthesis/window-objective.ts';

/** The state that an attempt modifies, and the strategies that it uses. */
export interface AttemptContext {
  readonly wave: Wave;
  readonly root: RootState;
  readonly topology: Topology;
  /** The cell from which every region of this attempt is ordered. */
  readonly originCell: number;
  readonly policy: SearchPolicy;
  readonly cellOrder: CellOrder;
  readonly tileSelector: TileSelector;
  readonly propagators: readonly GlobalPropagator[];
  readonly branchingHints: readonly BranchingHint[];
  readonly stats: Statistics;
  /** Present only after ordinary attempts have failed. */
  readonly lns: LargeNeighborhoodSearch | undefined;
}

/** `stalled` means that a restart is more promising than further steps. */
export type StepResult = 'running' | 'solved' | 'impossible' | 'stalled';

/** The search between two restarts: decide or recover from a conflict, then propagate. */
export class Attempt {
  /** The cell at which the last step failed, or `NONE`. The next step recovers from it. */
  conflictCell = NONE;
  readonly context: AttemptContext;
  #lns: LargeNeighborhoodSearch | undefined;
  /** The trail index at which the change being propagated began. */
  #checkpoint = 0;
  /** The trail index up to which the cell order and the propagators have been notified. */
  #notifiedTrailIndex = 0;
  /** Whether the rules and the propagators have accepted the wave since it last changed. */
  #isAtFixedPoint: boolean;
  /** Whether every pruning was proved. If so, a conflict with no decision is a refutation. */
  #isExhaustive = true;
  /**
   * The cell of a refuted decision, until it is assigned. Deciding it first (last-conflict
   * reasoning) backtracks over the decisions that did not cause its failure without retrying them.
   */
  #failedCell = NONE;

  constructor(context: AttemptContext) {
    this.context = context;
    this.#lns = context.lns;
    this.#isAtFixedPoint = context.propagators.length === 0;
  }

  step(): StepResult {
    const { wave, policy } = this.context;
    const lns = this.#lns;
    if (this.conflictCell !== NONE) {
      const result = this.#recover();
      if (result !== 'running') return result;
    } else if (this.#isAtFixedPoint) {
      if (!wave.isComplete) this.#decide();
      else if (lns?.hasBlocks) this.#resetRegion(lns.takeNextBlock());
    }

    if (!this.#propagate()) return 'running';
    policy.recordProgress();
    if (!wave.isComplete) return 'running';
    if (lns && !lns.acceptBlock()) {
      this.#undoTo(0);
      this.#isAtFixedPoint = false;
      return 'running';
    }
    if (lns?.hasBlocks) return 'running';
    this.#lns = undefined;
    const deferred = this.context.propagators.find(({ needsRepair }) => needsRepair);
    if (!deferred) return 'solved';
    this.#commitTrail();
    return deferred.repairSolution?.(this.context) ? 'running' : 'stalled';
  }

  /**
   * Permanently applies `move` to a solved wave, if the rules and the propagators accept it, and
   * returns the cells that were reset, those of `move` first. Otherwise changes nothing.
   */
  tryMove(move: Move): number[] | undefined {
    const { wave } = this.context;
    const cells = Array.from(move.cells.subarray(0, move.length));
    this.#resetCells(cells);
    for (let index = 0; index < move.length; index++) {
      wave.decideTile(move.cells[index], move.tiles[index]);
    }
    while (!this.#propagate() && this.conflictCell === NONE);
    const isAccepted = this.conflictCell === NONE && wave.isComplete;
    if (isAccepted) this.#commitTrail();
    else this.#undoTo(0);
    this.#isAtFixedPoint = true;
    return isAccepted ? cells : undefined;
  }

  /** Undoes the last decision. Returns false if the trail holds none. */
  undoDecision(): boolean {
    const decision = this.context.wave.trail.lastDecision;
    if (decision === NONE) return false;
    this.#undoTo(decision);
    this.#isAtFixedPoint = true;
    return true;
  }

  /**
   * Applies the root's latest restriction to the wave, resetting the smallest region around `cell`
   * that admits it. Returns false if the search must restart instead.
   */
  applyRootRestriction(cell: number): boolean {
    const { wave, root, topology, originCell, policy } = this.context;
    if (!this.#beginExternalChange()) return false;
    for (
      let radius = 1;
      !root.applyRestrictionTo(wave) || propagateFully(wave, policy.lookahead) !== NONE;
      radius = Math.ceil(PIN_RADIUS_GROWTH * radius)
    ) {
      this.#undoTo(0);
      const region = topology.getRegionAround(cell, radius, originCell);
      if (region.cellCount === topology.cellCount) return false;
      this.#resetRegion(region);
    }
    this.#endExternalChange();
    return true;
  }

  /** Permanently resets the domains of `region`. Returns false if the search must restart instead. */
  eraseRegion(region: Region): boolean {
    const { wave, policy } = this.context;
    if (!this.#beginExternalChange()) return false;
    // Lookahead may expose a latent conflict. Propagating only assigned cells cannot.
    for (const lookahead of [policy.lookahead, 1]) {
      this.#undoTo(0);
      this.#resetRegion(region);
      if (propagateFully(wave, lookahead) === NONE) break;
    }
    this.#endExternalChange();
    return true;
  }

  /**
   * Undoes any partly propagated change and commits the trail. Returns false during large
   * neighborhood search, whose fallback solution is valid only for the unchanged problem.
   */
  #beginExternalChange(): boolean {
    if (this.#lns?.hasBlocks) return false;
    if (!this.#isAtFixedPoint) this.#undoTo(this.#checkpoint);
    this.#lns = undefined;
    this.#commitTrail();
    return true;
  }

  #endExternalChange(): void {
    const { wave, propagators, policy } = this.context;
    this.#notifyChanges(0, wave.trail.tail);
    this.#commitTrail();
    this.#isAtFixedPoint = propagators.length === 0;
    policy.resetFailureHistory();
  }

  /** Runs the rules and the propagators. Returns false on a conflict, or if propagation yields. */
  #propagate(): boolean {
    const { wave, policy } = this.context;
    this.#isAtFixedPoint = false;
    do {
      this.conflictCell = propagate(wave, policy.lookahead);
      if (this.conflictCell !== NONE || wave.trail.isPending) return false;
      this.#notifyChanges(this.#notifiedTrailIndex, wave.trail.tail);
      this.conflictCell = this.#runPropagators();
      if (this.conflictCell !== NONE) return false;
    } while (wave.trail.isPending);
    this.#isAtFixedPoint = true;
    return true;
  }

  #decide(): void {
    const { wave, cellOrder, tileSelector, stats } = this.context;
    const lns = this.#lns;
    // A failed block is undone as a whole, so its trail is never truncated.
    if (wave.trail.tail > MAX_TRAIL_ENTRIES * wave.trail.stride && !lns?.hasSolution) {
      this.#commitTrail(RETAINED_TRAIL_ENTRIES);
    }
    let cell = this.#getHintedCell();
    if (cell === NONE) cell = cellOrder.selectCell();
    const selector = lns?.initialSelector ?? tileSelector;
    this.#checkpoint = wave.trail.tail;
    wave.decideTile(cell, selector.selectTile(cell));
    wave.work += DECISION_WORK;
    stats.decisions++;
  }

  #getHintedCell(): number {
    const { branchingHints, wave } = this.context;
    for (let index = 0; index < branchingHints.length; index++) {
      const cell = branchingHints[index]();
      if (cell !== NONE) return cell;
    }
    if (this.#failedCell !== NONE && wave.assignments[this.#failedCell] >= 0)
      this.#failedCell = NONE;
    return this.#failedCell;
  }

  /** Returns the first conflict cell, or `NONE`. A proof attempt ignores soft conflicts. */
  #runPropagators(): number {
    const { propagators, policy } = this.context;
    for (let index = 0; index < propagators.length; index++) {
      const conflictCell = propagators[index].propagate();
      if (conflictCell !== NONE) return conflictCell;
      const { softConflictCell } = propagators[index];
      if (softConflictCell === NONE || policy.isProofAttempt) continue;
      this.#isExhaustive = false;
      return softConflictCell;
    }
    return NONE;
  }

  /**
   * Resolves the conflict by chronological backtracking. After `MAX_BACKTRACKS` backtracks without
   * progress, its cause is probably an old decision nearby, so the region is repaired instead.
   */
  #recover(): StepResult {
    const { wave, policy, stats } = this.context;
    const decision = wave.trail.lastDecision;
    stats.conflicts++;
    if (decision === NONE && this.#isExhaustive) return 'impossible';
    if (policy.shouldRestart && !this.#lns?.hasSolution) return 'stalled';
    if (decision === NONE || !policy.consumeBacktrack(this.#isExhaustive)) return this.#repair();

    const cell = wave.trail.entries[decision];
    const tile = wave.getFirstCandidate(cell);
    if (this.#failedCell === NONE) this.#failedCell = cell;
    this.undoDecision();
    wave.removeCandidate(cell, tile);
    return 'running';
  }

  /** Resets the region around the conflict, or in large neighborhood search restores the block. */
  #repair(): StepResult {
    const { conflictCell } = this;
    const { topology, originCell, policy, stats } = this.context;
    stats.repairs++;
    this.#failedCell = NONE;
    if (this.#lns?.hasSolution) {
      this.#undoTo(0);
      this.#lns.retryBlock();
      policy.recordRepair(conflictCell, []);
      return 'running';
    }
    this.#undoTo(this.#checkpoint);
    const radius = policy.getRepairRadius(conflictCell);
    const region = topology.getRegionAround(conflictCell, radius, originCell);
    if (region.cellCount === topology.cellCount) return 'stalled';
    const vicinity = topology.getRegionAround(conflictCell, policy.baseRepairRadius, originCell);
    policy.recordRepair(conflictCell, vicinity.listCells());
    this.#resetRegion(region);
    return 'running';
  }

  #resetRegion(region: Region): void {
    const cells = region.listCells(this.context.policy.frontBlockSize);
    this.#resetCells(cells);
    this.context.cellOrder.onCellsReset(cells);
    this.context.policy.resetProgressBaseline();
  }

  /**
   * Commits the trail and restores the root domains of `cells`, to which the propagators may append.
   * `#undoTo(0)` reverts that. Repair, large neighborhood search and refinement all start here.
   */
  #resetCells(cells: number[]): void {
    const { wave, root, propagators } = this.context;
    for (const propagator of propagators) propagator.expandRepairRegion(cells);
    this.#commitTrail();
    this.#isAtFixedPoint = false;
    wave.resetDomains(cells, root.wave);
  }

  #commitTrail(retainedEntryCount = 0): void {
    const { trail } = this.context.wave;
    trail.commit(retainedEntryCount);
    this.#checkpoint = this.#notifiedTrailIndex = trail.tail;
    this.#isExhaustive = false;
  }

  #undoTo(checkpoint: number): void {
    const { wave } = this.context;
    const end = wave.trail.tail;
    wave.undoTo(checkpoint);
    this.context.cellOrder.onDomainsRestored(checkpoint, end);
    this.#notifyPropagators(checkpoint, end);
    this.#checkpoint = checkpoint;
    this.conflictCell = NONE;
  }

  #notifyChanges(start: number, end: number): void {
    this.context.cellOrder.onDomainsChanged(start, end);
    this.#notifyPropagators(start, end);
  }

  #notifyPropagators(start: number, end: number): void {
    const { wave, propagators } = this.context;
    for (let index = 0; index < propagators.length; index++) {
      propagators[index].onDomainsChanged(start, end);
    }
    this.#notifiedTrailIndex = wave.trail.tail;
  }
}
