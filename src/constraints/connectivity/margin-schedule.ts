import type { Vector } from '../../grid/vector.ts';

/** A wider edit succeeds more often, at more cost. Rules with gradual transitions need the widest. */
const MARGINS = [0, 0, 1, 1, 2, 3, 5, 8, 12, 17, 23, 32, 45];
/** An edit's margin is at most this plus the square root of the size of what it is for. */
const BASE_MAX_MARGIN = 12;
/** The volume of an edit grows faster in 3D. */
const MAX_VOLUME_MARGIN = 8;

/** The increasing margins at which an edit is tried, starting just below the last one that succeeded. */
export class MarginSchedule {
  readonly #margins: readonly number[];
  #firstRank = 0;

  constructor(window: Vector, dimensions: number) {
    // The patterns that cover a position extend this far from it.
    const windowMargin = Math.floor((Math.max(...window) * dimensions) / 2) - 1;
    this.#margins = MARGINS.filter((margin) => dimensions === 2 || margin <= MAX_VOLUME_MARGIN).map(
      (margin) => margin + windowMargin,
    );
  }

  /**
   * Calls `tryEdit` until it returns true, and yields after each call. Returns whether it did.
   *
   * @param size The number of positions at stake, which limits the margin and so the cost.
   */
  *retryEdit(
    size: number,
    tryEdit: (margin: number, failureCount: number) => boolean,
  ): Generator<void, boolean> {
    const maxMargin = BASE_MAX_MARGIN + Math.sqrt(size);
    const lastRank = Math.max(
      0,
      this.#margins.findLastIndex((margin) => margin <= maxMargin),
    );
    const firstRank = Math.min(this.#firstRank, lastRank);
    for (let rank = firstRank; rank <= lastRank; rank++) {
      const isDone = tryEdit(this.#margins[rank], rank - firstRank);
      if (isDone) this.#firstRank = Math.max(0, rank - 1);
      yield;
      if (isDone) return true;
    }
    this.#firstRank = 0;
    return false;
  }
}
