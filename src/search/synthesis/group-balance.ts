import { raiseToPower } from '../../core/power.ts';
import {
  GROUP_EXPONENT,
  GROUP_PSEUDOCOUNT,
  MAX_GROUP_RATIO,
  MAX_SCARCE_GROUP_RATIO,
  MAX_SCARCE_TILE_EXCESS,
  MAX_TILE_EXCESS,
  MIN_SCARCE_DEFICIT,
  SCARCE_GROUP_EXPONENT,
  SCARCE_GROUP_RATIO,
  SEVERE_SCARCITY_RATIO,
} from '../parameters.ts';
import type { Wave } from '../propagation/wave.ts';
import type { Exemplar } from './exemplar.ts';

/** Compares the count of each group of tiles in a wave with its target. */
export class GroupBalance {
  /** For each tile, a factor for its weight. */
  readonly factors: Float64Array;
  /**
   * The tiles of the groups that are far below their targets, as a bitset, or `undefined`. These
   * are mostly large objects, which lose their room unless they are decided before their
   * surroundings. Only detail groups can be scarce; the others fill the rest.
   */
  scarceTiles: Int32Array | undefined;
  readonly #counts: Float64Array;
  readonly #targets: Float64Array;
  readonly #wave: Wave;
  readonly #exemplar: Exemplar;

  constructor(wave: Wave, exemplar: Exemplar) {
    this.factors = new Float64Array(exemplar.groups.length).fill(1);
    this.#counts = exemplar.groupFrequencies.slice();
    this.#targets = this.#counts.slice();
    this.#wave = wave;
    this.#exemplar = exemplar;
  }

  /** Updates the factors from the region of `cell`. */
  update(cell: number): void {
    const { rules } = this.#wave;
    const { targetFrequencies, tileUseCounts, assignedCount } = this.#wave.getFrequencies(cell);
    const { groups, isDetailGroup, isUnbounded } = this.#exemplar;
    const counts = this.#counts.fill(GROUP_PSEUDOCOUNT);
    const targets = this.#targets.fill(GROUP_PSEUDOCOUNT);
    for (let tile = 0; tile < groups.length; tile++) {
      counts[groups[tile]] += tileUseCounts[tile];
      targets[groups[tile]] += targetFrequencies[tile] * assignedCount;
    }
    const balances = isDetailGroup.map((isDetail, group) =>
      computeBalance(targets[group], counts[group], isDetail),
    );
    this.scarceTiles = undefined;
    for (let tile = 0; tile < groups.length; tile++) {
      const { isScarce, maxExcess, factor, scarceFactor } = balances[groups[tile]];
      // Without this bound, whichever object fits most easily would make up for all the others.
      const maxCount = maxExcess * targetFrequencies[tile] * assignedCount + 1;
      if (tileUseCounts[tile] >= maxCount) {
        this.factors[tile] = Math.min(factor, 1);
      } else if (isScarce && !isUnbounded?.[tile]) {
        this.factors[tile] = scarceFactor;
        this.scarceTiles ??= new Int32Array(rules.wordCount);
        this.scarceTiles[tile >> 5] |= 1 << tile;
      } else {
        this.factors[tile] = factor;
      }
    }
  }
}

/** How to weight the tiles of a group that has `count` cells, against its `target`. */
function computeBalance(target: number, count: number, isDetail: boolean) {
  const ratio = target / count;
  const isScarce = isDetail && ratio > SCARCE_GROUP_RATIO && target - count > MIN_SCARCE_DEFICIT;
  return {
    isScarce,
    maxExcess: isScarce && ratio > SEVERE_SCARCITY_RATIO ? MAX_SCARCE_TILE_EXCESS : MAX_TILE_EXCESS,
    factor: raiseToPower(Math.min(ratio, MAX_GROUP_RATIO), GROUP_EXPONENT),
    scarceFactor: isScarce
      ? raiseToPower(Math.min(ratio, MAX_SCARCE_GROUP_RATIO), SCARCE_GROUP_EXPONENT)
      : 1,
  };
}
