import {
  FILL_RETRY_WORK_FACTOR,
  MAX_EXCESS_OVER_ORDINARY,
  MAX_FILL_EXCESS,
  MAX_REJECTED_FILLS,
  MIN_COMPARED_PROGRESS,
} from './parameters.ts';
import type { Wave } from './propagation/wave.ts';

/**
 * Selects the *fill* of large neighborhood search: the tile that dominates its initial solution.
 * Nothing can form inside some fills, such as a sky, so the blocks leave them blank. Such a solution
 * is rejected, and the next attempt excludes its fill. If every fill stays blank where ordinary
 * attempts did not, those get most of the remaining budget first.
 */
export class FillSelection {
  readonly excludedTiles: number[] = [];
  /** The work after which an attempt with a new fill is abandoned. Infinite for other attempts. */
  trialWorkLimit = Number.POSITIVE_INFINITY;
  /** Whether the next solution is accepted, however uniform. */
  isFinal = false;
  /** The wave's work before which no attempt is a large neighborhood search. */
  postponedUntilWork = 0;
  #minOrdinaryExcess = 1;
  /** The lowest excess of a rejected solution, and the length of `excludedTiles` that gave it. */
  #minExcess = 1;
  #bestExclusionCount = 0;

  /** Call with the wave of an ordinary attempt that is abandoned. */
  recordOrdinaryAttempt(wave: Wave): void {
    if (wave.assignedCount < MIN_COMPARED_PROGRESS * wave.cellCount) return;
    this.#minOrdinaryExcess = Math.min(this.#minOrdinaryExcess, findLargestExcess(wave).excess);
  }

  /** Returns whether the solution in `wave`, which took `attemptWork`, should be discarded. */
  rejectSolution(wave: Wave, attemptWork: number, remainingWork: number): boolean {
    const { excludedTiles } = this;
    const { tile, excess } = findLargestExcess(wave);
    const isBest = excess < this.#minExcess;
    if (isBest) [this.#minExcess, this.#bestExclusionCount] = [excess, excludedTiles.length];
    if (excess <= MAX_FILL_EXCESS || remainingWork < FILL_RETRY_WORK_FACTOR * attemptWork)
      return false;
    if (excludedTiles.length < MAX_REJECTED_FILLS && !excludedTiles.includes(tile)) {
      excludedTiles.push(tile);
      this.trialWorkLimit = remainingWork / 3;
      return true;
    }
    this.selectBestFill(wave.work, remainingWork);
    return !isBest || this.postponedUntilWork > 0;
  }

  /** Returns to the least uniform fill that has given a solution. */
  selectBestFill(work: number, remainingWork: number): void {
    const minBlankExcess = Math.max(
      MAX_FILL_EXCESS,
      this.#minOrdinaryExcess + MAX_EXCESS_OVER_ORDINARY,
    );
    if (this.#minExcess > minBlankExcess) this.postponedUntilWork = work + remainingWork / 2;
    this.endSelection();
  }

  /** Makes every later solution acceptable. */
  endSelection(): void {
    this.excludedTiles.length = this.#bestExclusionCount;
    this.trialWorkLimit = Number.POSITIVE_INFINITY;
    this.isFinal = true;
  }
}

/** The tile whose frequency among the assigned cells is farthest above its target. */
function findLargestExcess({ targetFrequencies, tileUseCounts, assignedCount }: Wave) {
  const excesses = targetFrequencies.map(
    (target, tile) => tileUseCounts[tile] / assignedCount - target,
  );
  const excess = Math.max(...excesses);
  return { tile: excesses.indexOf(excess), excess };
}
