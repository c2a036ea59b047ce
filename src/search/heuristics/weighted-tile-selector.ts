import { getLowestBitIndex } from '../../core/bitset.ts';
import type { Random } from '../../core/random.ts';
import type { WeightFunction } from '../hooks.ts';
import { FREQUENCY_PSEUDOCOUNT, MAX_FREQUENCY_RATIO, MIN_FREQUENCY_RATIO } from '../parameters.ts';
import type { Wave } from '../propagation/wave.ts';
import type { TileSelector } from './tile-selector.ts';

/**
 * Samples a candidate in proportion to its weight. With constant weights the output's frequencies
 * drift from the sample's, because propagation forces some tiles more than others. So by default
 * each tile is reweighted by the ratio of its target count to its actual count.
 */
export class WeightedTileSelector implements TileSelector {
  readonly #wave: Wave;
  readonly #random: Random;
  readonly #getFactor: WeightFunction | undefined;
  readonly #fixedWeights: Float64Array | undefined;
  /** Scratch space: the candidates, and the running total of their weights. */
  readonly #tiles: Int32Array;
  readonly #cumulativeWeights: Float64Array;

  /** @param fixedWeights Weights by tile that replace the reweighted target frequencies. */
  constructor(
    wave: Wave,
    random: Random,
    getFactor: WeightFunction | undefined,
    fixedWeights: Float64Array | undefined,
  ) {
    this.#wave = wave;
    this.#random = random;
    this.#getFactor = getFactor;
    this.#fixedWeights = fixedWeights;
    this.#tiles = new Int32Array(wave.rules.tileCount);
    this.#cumulativeWeights = new Float64Array(wave.rules.tileCount);
  }

  selectTile(cell: number): number {
    const domain = this.#wave.domains[cell];
    const { pool } = this.#wave.reviser;
    const { records } = pool;
    const { targetFrequencies, tileUseCounts, assignedCount } = this.#wave.getFrequencies(cell);
    const domainEnd = pool.getEnd(domain);
    const random = this.#random;
    const getFactor = this.#getFactor;
    const fixedWeights = this.#fixedWeights;
    const cumulative = this.#cumulativeWeights;
    const tiles = this.#tiles;
    let count = 0;
    let totalWeight = 0;
    for (let index = pool.getStart(domain); index < domainEnd; index += 2) {
      for (let bits = records[index + 1]; bits !== 0; bits &= bits - 1) {
        const tile = (records[index] << 5) | getLowestBitIndex(bits);
        const weight = fixedWeights
          ? fixedWeights[tile]
          : adjustWeight(targetFrequencies[tile], tileUseCounts[tile], assignedCount);
        totalWeight += getFactor ? weight * getFactor(tile, cell) : weight;
        tiles[count] = tile;
        cumulative[count] = totalWeight;
        count = (count + 1) | 0;
      }
    }
    if (totalWeight === 0) return tiles[random.nextInt(count)];
    const threshold = random.next() * totalWeight;
    let rank = 0;
    // A branchless count, because the exit branch of a search would be mispredicted.
    for (let index = 0; index < count - 1; index++) rank += Number(cumulative[index] <= threshold);
    return tiles[rank];
  }
}

/** `frequency` times the eighth power of the clamped ratio of target count to `useCount`. */
function adjustWeight(frequency: number, useCount: number, assignedCount: number): number {
  const targetCount = frequency * assignedCount;
  let ratio = (targetCount + FREQUENCY_PSEUDOCOUNT) / (useCount + FREQUENCY_PSEUDOCOUNT);
  // `Math.min` and `Math.max` are measurably slower, because they handle NaN.
  if (ratio > MAX_FREQUENCY_RATIO) ratio = MAX_FREQUENCY_RATIO;
  if (ratio < MIN_FREQUENCY_RATIO) ratio = MIN_FREQUENCY_RATIO;
  const fourthPower = ratio * ratio * (ratio * ratio);
  return frequency * fourthPower * fourthPower;
}
