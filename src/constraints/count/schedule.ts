import { raiseToPower } from '../../core/power.ts';
import { getVolume } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import { type Field, MAYBE, YES } from '../../solver/field.ts';
import { tiltFrequencies } from './frequency-tilt.ts';
import { computeInfluenceLevels } from './influence.ts';

/**
 * The schedule reaches its target early, leaving enough undecided positions for `SLACK_COUNT` more
 * values, but at most `MAX_SLACK_FRACTION` of the positions.
 */
const SLACK_COUNT = 4;
const MAX_SLACK_FRACTION = 0.1;
/**
 * Weights are scaled by 16 when the count deviates from the schedule by `TOLERANCE_FRACTION` of
 * the remaining count, or by `MAX_TOLERANCE` if that is less.
 */
const TOLERANCE_FRACTION = 0.02;
const MAX_TOLERANCE = 8;
/** Bounds the weight factor per counted value, so that products stay finite. */
const MAX_WEIGHT_FACTOR = 1e5;
/** Bounds the counted values per pattern that the factor is applied for, for the same reason. */
const MAX_EXPONENT = 9;
/** In strict steering the exponent grows with the deviation, to reach tiles of low influence. */
const MAX_INFLUENCE_EXPONENT = 18;
/** A power of 2, so that square roots give the factor for one level. */
const MAX_LEVEL = 32;

/**
 * Steers a count toward its bounds. The target frequencies set its rate, and a weight factor
 * corrects deviations from a schedule that is linear in the number of decided positions. Otherwise
 * the last region solved would absorb the difference.
 */
export class CountSchedule<T> {
  readonly #field: Field<T>;
  readonly #min: number;
  readonly #max: number;
  readonly #patternLength: number;
  /** For each tile, the number of counted values in its pattern. */
  readonly #countsByTile: number[];
  readonly #maxCount: number;
  /** For each tile, its influence on the count. */
  readonly #levels: number[];
  /** The weight factors for each level of a tile, and for each counted value in its pattern. */
  #levelFactor = 1;
  #valueFactor = 1;
  #isStale = true;
  #isStrict = false;
  /** The `YES` and `MAYBE` totals at the start of the attempt, after pins and restrictions. */
  #initialCount = 0;
  #initialUndecidedCount = 1;
  /** A random lead over the schedule in [0, 1), which makes a single value's position uniform. */
  #scheduleOffset = 0;

  constructor(model: Model<T>, field: Field<T>, min: number, max: number) {
    this.#field = field;
    this.#min = min;
    this.#max = max;
    this.#patternLength = getVolume(model.window);
    this.#countsByTile = field.selection.countSelectedPerTile();
    this.#maxCount = Math.max(...this.#countsByTile);
    this.#levels = computeInfluenceLevels(model, this.#countsByTile, MAX_LEVEL);
  }

  /** @param isStrict Whether to follow the schedule more closely, at the cost of other frequencies. */
  restart(random: number, isStrict: boolean): void {
    this.#isStrict = isStrict;
    this.#initialCount = this.#field.totals[YES];
    this.#initialUndecidedCount = Math.max(1, this.#field.totals[MAYBE]);
    this.#scheduleOffset = random;
  }

  /** Leaves `frequencies` unchanged if they already give a count within the bounds. */
  adjustFrequencies(frequencies: Float64Array): void {
    const toMean = (bound: number) =>
      (this.#patternLength * (bound - this.#initialCount)) / this.#initialUndecidedCount;
    tiltFrequencies(frequencies, this.#countsByTile, toMean(this.#min), toMean(this.#max));
  }

  getWeightFactor(tile: number): number {
    if (this.#isStale) this.#updateFactors();
    const count = Math.min(this.#countsByTile[tile], MAX_EXPONENT);
    return (
      raiseToPower(this.#levelFactor, this.#levels[tile]) * raiseToPower(this.#valueFactor, count)
    );
  }

  /** Call after the field has changed. */
  invalidate(): void {
    this.#isStale = true;
  }

  #updateFactors(): void {
    const [, maybeCount, yesCount] = this.#field.totals;
    const initial = this.#initialCount;
    const total = this.#initialUndecidedCount;
    const slack = total * Math.min(MAX_SLACK_FRACTION, SLACK_COUNT / (this.#min || this.#max));
    const progress = Math.min(1, (total - maybeCount) / (total - slack));
    const getScheduledCount = (target: number) =>
      Math.min(target, initial + (target - initial) * progress + this.#scheduleOffset);
    const deficit = Math.floor(getScheduledCount(this.#min)) - yesCount;
    const surplus = yesCount + 1 - getScheduledCount(this.#max);
    const deviation = Math.max(0, deficit > 0 ? deficit : surplus);
    const remainingCount = Math.max(1, (deficit > 0 ? this.#min : this.#max) - yesCount);
    const tolerance = Math.min(MAX_TOLERANCE, TOLERANCE_FRACTION * remainingCount);
    const computeFactor = (relativeDeviation: number) => {
      const factor = Math.min(MAX_WEIGHT_FACTOR, raiseToPower(1 + relativeDeviation, 4));
      return deficit > 0 ? factor : 1 / factor;
    };
    // A count of a few values is nearly always off by less than 1. That must not affect other tiles.
    const influenceFactor = computeFactor(Math.max(0, deviation - 1) / MAX_TOLERANCE);
    this.#valueFactor = computeFactor(deviation / tolerance) / influenceFactor;
    const increment = this.#isStrict ? Math.floor(deviation) : 0;
    const exponent = Math.min(this.#maxCount + increment, MAX_INFLUENCE_EXPONENT);
    this.#levelFactor = raiseToPower(influenceFactor, exponent);
    for (let level = 1; level < MAX_LEVEL; level *= 2)
      this.#levelFactor = Math.sqrt(this.#levelFactor);
    this.#isStale = false;
  }
}
