import { clamp } from '../core/clamp.ts';
import type { WeightFactor, WeightFunction } from '../search/hooks.ts';

/** Added to a tile's target and actual counts, which limits the effect of noise on a rare tile. */
const PSEUDOCOUNT = 2;
/** Reweighting alone suffices for a more frequent tile, and a factor would let it flood a block. */
const MAX_CALIBRATED_FREQUENCY = 0.02;
/** The bounds, with their reciprocals, of one frequency ratio and of the accumulated factor. */
const MAX_RATIO = 2;
const MAX_FACTOR = 64;
/** From each of these iterations on, the update's exponent is halved, so the factors converge. */
const DECAY_ITERATIONS = [4, 8];

/**
 * A weight factor for each tile, fitted to trial blocks. Frequency reweighting corrects deficits
 * during a search, but a block is complete before it converges. The factors give each block a
 * better starting point, and reweighting stays enabled.
 */
export class WeightCalibration implements WeightFactor {
  readonly getFactor: WeightFunction;
  readonly #targetFrequencies: Float64Array;
  readonly #factors: Float64Array;
  #iterationCount = 0;

  constructor(targetFrequencies: Float64Array) {
    const factors = targetFrequencies.map(() => 1);
    this.getFactor = (tile) => factors[tile];
    this.#targetFrequencies = targetFrequencies;
    this.#factors = factors;
  }

  resetFactors(): void {
    this.#factors.fill(1);
    this.#iterationCount = 0;
  }

  /** Scales each rare tile's factor by a power of its target count over its count in `tiles`. */
  updateFactors(tiles: Uint16Array): void {
    const factors = this.#factors;
    const counts = new Int32Array(factors.length);
    for (const tile of tiles) counts[tile]++;
    this.#targetFrequencies.forEach((frequency, tile) => {
      if (frequency > MAX_CALIBRATED_FREQUENCY) return;
      const targetCount = frequency * tiles.length;
      const ratio = clampRatio(
        (targetCount + PSEUDOCOUNT) / (counts[tile] + PSEUDOCOUNT),
        MAX_RATIO,
      );
      let update = ratio * ratio;
      for (const iteration of DECAY_ITERATIONS) {
        if (this.#iterationCount >= iteration) update = Math.sqrt(update);
      }
      factors[tile] = clampRatio(factors[tile] * update, MAX_FACTOR);
    });
    this.#iterationCount++;
  }
}

function clampRatio(ratio: number, maxRatio: number): number {
  return clamp(ratio, 1 / maxRatio, maxRatio);
}
