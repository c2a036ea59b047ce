import { clamp } from '../core/clamp.ts';
import { raiseToPower } from '../core/power.ts';
import {
  ASSIGNMENT_DEESCALATION,
  BACKTRACK_ESCALATION,
  BASE_REPAIR_RADIUS,
  FAILURE_WORK_PER_CELL,
  LARGE_OUTPUT_CELLS,
  LARGE_OUTPUT_DEESCALATION,
  LOOKAHEAD_SCALE,
  MAX_BACKTRACKS,
  MAX_ESCALATION,
  MAX_RESTART_ESCALATION,
  MAX_WINDOW_LENGTH,
  MIN_LOOKAHEAD,
  PROOF_ATTEMPT_INTERVAL,
  PROOF_STALL_WORK_GROWTH,
  REPAIR_ESCALATION,
  REPAIR_RADIUS_STEP,
  REPAIR_SIDE_LENGTH,
  RESTART_ESCALATION,
  STALL_WORK,
  STALL_WORK_FRACTION,
  STALL_WORK_GROWTH,
  STALL_WORK_PER_EXTRA_CELL,
  STALL_WORK_PER_TILE,
} from './parameters.ts';
import type { Profile } from './profile.ts';
import { NONE } from './propagation/trail.ts';
import type { Wave } from './propagation/wave.ts';

export interface PolicyOptions {
  readonly dimensions: 2 | 3;
  readonly restartCount: number;
  readonly isFullLookahead: boolean;
  readonly profile: Profile;
}

/**
 * The adaptive parameters of one attempt. Lookahead and a wide choice of cells prevent conflicts,
 * but cost more than the conflicts where those are rare. So both follow an *escalation level*,
 * which each backtrack and repair raises, and each newly assigned cell lowers.
 */
export class SearchPolicy {
  /** A cell with a larger domain does not propagate its changes. */
  lookahead = 0;
  /** The number of cells from which the default order chooses. */
  windowLength = 0;
  /** Whether the attempt is a complete search, without frequency reweighting or soft conflicts. */
  readonly isProofAttempt: boolean;
  /** The conflict cell with the most repairs near it, or `NONE`. */
  mostRepairedCell = NONE;
  /** The diameters of the blocks of the default order, as in `Profile`. */
  readonly frontBlockSize: number;
  readonly listedBlockSize: number;
  readonly baseRepairRadius: number;
  readonly #baseWindowLength: number;
  readonly #maxEscalation: number;
  readonly #deescalation: number;
  readonly #repairRadiusStep: number;
  #escalationLevel = 0;
  readonly #minEscalationLevel: number;
  /** The largest assigned count since the last repair, and the backtracks since it was reached. */
  #progressBaseline = 0;
  #backtrackCount = 0;
  /** The largest assigned count in the attempt, and the wave's work when it was reached. */
  #maxAssignedCount = 0;
  #workAtMaxAssigned: number;
  /** For each cell, the number of repairs that were centered near it. */
  #repairCounts: Uint16Array | undefined;
  readonly #wave: Wave;
  readonly #startWork: number;
  readonly #baseLookahead: number;
  readonly #isFullLookahead: boolean;
  readonly #completeSearchBacktrackLimit: number;
  readonly #stallAllowance: number;

  constructor(wave: Wave, options: PolicyOptions) {
    const { dimensions, restartCount, isFullLookahead, profile } = options;
    const { tileCount } = wave.rules;
    this.#wave = wave;
    this.frontBlockSize = profile.frontBlockSize[dimensions];
    this.listedBlockSize = profile.listedBlockSize;
    this.#baseWindowLength = profile.baseWindowLength;
    const extraRadius =
      dimensions === 2 ? Math.floor(Math.sqrt(wave.cellCount) / REPAIR_SIDE_LENGTH) : 0;
    this.baseRepairRadius =
      BASE_REPAIR_RADIUS[dimensions] + Math.min(extraRadius, profile.maxExtraRepairRadius);
    this.#repairRadiusStep = REPAIR_RADIUS_STEP[dimensions];
    this.isProofAttempt = (restartCount + 1) % PROOF_ATTEMPT_INTERVAL === 0;
    this.#startWork = this.#workAtMaxAssigned = wave.work;
    this.#isFullLookahead = isFullLookahead;
    this.#baseLookahead = Math.max(
      MIN_LOOKAHEAD,
      LOOKAHEAD_SCALE * Math.sqrt(Math.sqrt(tileCount)),
    );
    // An attempt that failed early in a large output says little about the rules.
    const failureCount = Math.min(
      restartCount,
      wave.work / (FAILURE_WORK_PER_CELL * wave.cellCount),
    );
    const restartEscalation = Math.min(RESTART_ESCALATION * failureCount, MAX_RESTART_ESCALATION);
    this.#minEscalationLevel = profile.minEscalationLevel + restartEscalation;
    this.#maxEscalation = Math.min(profile.maxEscalation + restartEscalation, MAX_ESCALATION);
    this.#completeSearchBacktrackLimit =
      MAX_BACKTRACKS * (this.isProofAttempt ? raiseToPower(2, restartCount) : 1);
    const extraCellCount = Math.max(0, wave.cellCount - LARGE_OUTPUT_CELLS);
    this.#deescalation = extraCellCount > 0 ? LARGE_OUTPUT_DEESCALATION : ASSIGNMENT_DEESCALATION;
    this.#stallAllowance =
      profile.workLimitFactor *
      (STALL_WORK + STALL_WORK_PER_TILE * tileCount + STALL_WORK_PER_EXTRA_CELL * extraCellCount) *
      raiseToPower(this.isProofAttempt ? PROOF_STALL_WORK_GROWTH : STALL_WORK_GROWTH, restartCount);
    this.#escalate(0);
  }

  /** Whether the work since the last maximum of assigned cells exceeds the stall limit. */
  get shouldRestart(): boolean {
    const productiveWork = this.#workAtMaxAssigned - this.#startWork;
    const stalledWork = this.#wave.work - this.#workAtMaxAssigned;
    return stalledWork > STALL_WORK_FRACTION * productiveWork + this.#stallAllowance;
  }

  /** Call after each change that propagated without a conflict. */
  recordProgress(): void {
    const { assignedCount, work } = this.#wave;
    if (assignedCount <= this.#progressBaseline) return;
    if (assignedCount > this.#maxAssignedCount) {
      this.#maxAssignedCount = assignedCount;
      this.#workAtMaxAssigned = work;
    }
    if (this.#escalationLevel > 0)
      this.#escalate((this.#progressBaseline - assignedCount) * this.#deescalation);
    this.resetProgressBaseline();
  }

  /** Measures progress, and counts backtracks, from the current wave. */
  resetProgressBaseline(): void {
    this.#progressBaseline = this.#wave.assignedCount;
    this.#backtrackCount = 0;
  }

  /** Call when a pin or an erasure has changed the problem. */
  resetFailureHistory(): void {
    this.#maxAssignedCount = 0;
    this.#workAtMaxAssigned = this.#wave.work;
    this.#repairCounts = undefined;
    this.resetProgressBaseline();
  }

  /**
   * Counts a backtrack, and returns whether it is within the limit. While a proof attempt is
   * exhaustive, the limit doubles with each restart, which makes the search complete.
   */
  consumeBacktrack(isExhaustive: boolean): boolean {
    const limit = isExhaustive ? this.#completeSearchBacktrackLimit : MAX_BACKTRACKS;
    this.#escalate(BACKTRACK_ESCALATION);
    return ++this.#backtrackCount <= limit;
  }

  /** The radius to reset around `cell`. It grows with each earlier repair nearby. */
  getRepairRadius(cell: number): number {
    return this.baseRepairRadius + this.#repairRadiusStep * (this.#repairCounts?.[cell] ?? 0);
  }

  /** Call before a repair around `conflictCell`. Later repairs at `cells` get a larger radius. */
  recordRepair(conflictCell: number, cells: readonly number[]): void {
    this.#repairCounts ??= new Uint16Array(this.#wave.cellCount);
    const counts = this.#repairCounts;
    for (const cell of cells) counts[cell]++;
    if (this.mostRepairedCell === NONE || counts[conflictCell] > counts[this.mostRepairedCell]) {
      this.mostRepairedCell = conflictCell;
    }
    this.#escalate(REPAIR_ESCALATION);
  }

  #escalate(levelChange: number): void {
    this.#escalationLevel = clamp(this.#escalationLevel + levelChange, 0, this.#maxEscalation);
    const scale = 1 + this.#minEscalationLevel + this.#escalationLevel;
    const lookahead = Math.floor(this.#baseLookahead * scale * scale);
    this.lookahead = this.#isFullLookahead ? this.#wave.rules.tileCount : lookahead;
    this.windowLength = Math.min(this.#baseWindowLength + lookahead * lookahead, MAX_WINDOW_LENGTH);
  }
}
