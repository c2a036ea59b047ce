import { FillSelection } from './fill-selection.ts';
import {
  BUDGET_PER_EDGE,
  BUDGET_PER_EDGE_AND_TILE,
  BUDGET_WORK,
  MAX_ATTEMPT_WORK_FACTOR,
  ORDINARY_WORK,
  ORDINARY_WORK_PER_EDGE,
} from './parameters.ts';
import type { Profile } from './profile.ts';
import type { Wave } from './propagation/wave.ts';

/** Divides a search's budget among its attempts, and selects the kind of each. */
export class AttemptSchedule {
  /** Whether the current attempt is a large neighborhood search, and not an ordinary one. */
  isLnsAttempt = false;
  /** No limit is exceeded while the wave's `work` is at most this. */
  nextLimitWork = 0;
  #fills = new FillSelection();
  /** The wave's `work` at the start of the budget, and at the start of the attempt. */
  #budgetStartWork = 0;
  #attemptStartWork = 0;
  readonly #wave: Wave;
  readonly #budget: number;
  /** The work after which large neighborhood search starts. */
  readonly #ordinaryWorkLimit: number;

  constructor(wave: Wave, { workLimitFactor }: Profile, budget: number | undefined) {
    const edgeCount = wave.neighbors.length;
    const budgetPerEdge = BUDGET_PER_EDGE + BUDGET_PER_EDGE_AND_TILE * wave.rules.tileCount;
    this.#wave = wave;
    this.#budget = budget ?? BUDGET_WORK + edgeCount * budgetPerEdge;
    this.#ordinaryWorkLimit =
      workLimitFactor * (ORDINARY_WORK + edgeCount * ORDINARY_WORK_PER_EDGE);
  }

  get remainingWork(): number {
    return this.#budgetStartWork + this.#budget - this.#wave.work;
  }

  /** The wave's `work` at which a large neighborhood search is abandoned. */
  get lnsWorkLimit(): number {
    const trialEnd = this.#attemptStartWork + this.#fills.trialWorkLimit;
    return Math.min(trialEnd, this.#budgetStartWork + this.#budget);
  }

  /** The tiles that must not fill the initial solution of a large neighborhood search. */
  get excludedFills(): readonly number[] {
    return this.#fills.excludedTiles;
  }

  get #attemptWork(): number {
    return this.#wave.work - this.#attemptStartWork;
  }

  /** Starts the budget again, after a change to the problem. */
  renewBudget(): void {
    this.#budgetStartWork = this.#attemptStartWork = this.#wave.work;
  }

  /** Forgets all earlier attempts. */
  reset(): void {
    this.renewBudget();
    this.#fills = new FillSelection();
  }

  startAttempt(isLnsAllowed: boolean): void {
    const { work } = this.#wave;
    const lnsStartWork = this.#budgetStartWork + this.#ordinaryWorkLimit;
    const isPastLimit = work >= Math.max(lnsStartWork, this.#fills.postponedUntilWork);
    // Large neighborhood search can fail too, so past the limit the two kinds of attempt alternate.
    this.isLnsAttempt = isLnsAllowed && isPastLimit && !this.isLnsAttempt;
    this.#attemptStartWork = work;
    this.nextLimitWork = Math.min(work + this.#ordinaryWorkLimit, this.lnsWorkLimit);
  }

  /** Whether the attempt must end. An ordinary one ends early only if it `hasConflict`. */
  isOverLimit(hasConflict: boolean): boolean {
    if (this.#wave.work > this.lnsWorkLimit) return true;
    const maxWork = MAX_ATTEMPT_WORK_FACTOR * this.#ordinaryWorkLimit;
    return hasConflict && !this.isLnsAttempt && this.#attemptWork > maxWork;
  }

  /** Returns whether large neighborhood search left the wave blank, and should try another fill. */
  rejectSolution(): boolean {
    const fills = this.#fills;
    const isRejected =
      this.isLnsAttempt &&
      !fills.isFinal &&
      fills.rejectSolution(this.#wave, this.#attemptWork, this.remainingWork);
    // The two kinds of attempt alternate, so this makes the next one use the new fill.
    if (isRejected) this.isLnsAttempt = false;
    // An accepted solution is never rejected later, after a pin or an erasure.
    else fills.endSelection();
    return isRejected;
  }

  /** Ends a failed attempt. Returns whether the budget covers another of the same cost. */
  abandonAttempt(): boolean {
    const fills = this.#fills;
    if (!this.isLnsAttempt) fills.recordOrdinaryAttempt(this.#wave);
    if (fills.excludedTiles.length > 0 && !fills.isFinal) {
      fills.selectBestFill(this.#wave.work, this.remainingWork);
      this.isLnsAttempt = false;
    }
    return this.#attemptWork <= this.remainingWork;
  }
}
