import { getLowestBitIndex } from '../../core/bitset.ts';
import { clamp } from '../../core/clamp.ts';
import { raiseToPower } from '../../core/power.ts';
import type { Random } from '../../core/random.ts';
import type { TileSelector } from '../heuristics/tile-selector.ts';
import type { WeightFunction } from '../hooks.ts';
import {
  COHERENT_DECISION_WORK,
  CONTINUATION_BONUS,
  FREQUENCY_PSEUDOCOUNT,
  HEIGHT_TOLERANCE,
  MATCHED_CANDIDATE_COUNT,
  MAX_FREQUENCY_RATIO,
  MIN_COHERENT_FREQUENCY_RATIO,
  MIN_GROUP_UPDATE_INTERVAL,
  MISMATCH_BASE_SCALE,
  RANDOM_CANDIDATE_COUNT,
  SCARCE_CANDIDATE_COUNT,
  UNBOUNDED_TILE_FACTOR,
} from '../parameters.ts';
import { NONE } from '../propagation/trail.ts';
import type { Wave } from '../propagation/wave.ts';
import { ContextMatcher } from './context-matcher.ts';
import { type Exemplar, sampleSource } from './exemplar.ts';
import { GroupBalance } from './group-balance.ts';

export interface CoherentSelectorOptions {
  readonly exemplar: Exemplar;
  /** Above 0 and at most 1. */
  readonly coherence: number;
  /** Proposes one tile for each decision, which guarantees a candidate in the domain. */
  readonly baseSelector: TileSelector;
  readonly getFactor: WeightFunction | undefined;
  /** Whether tiles, groups and sources are reweighted toward their frequencies in the samples. */
  readonly isReweighted: boolean;
}

/**
 * Selects a tile by selecting a source for it, after Ashikhmin's texture synthesis. The candidates
 * are the continuations of the sources of nearby cells, and a few random sources. A candidate's
 * weight falls exponentially with its mismatch, so patches of the samples grow until the rules or
 * the reweighting end them.
 */
export class CoherentTileSelector implements TileSelector {
  readonly #wave: Wave;
  readonly #random: Random;
  readonly #options: CoherentSelectorOptions;
  readonly #matcher: ContextMatcher;
  /** For each cell, its last source, or 0, which is padding. Stale once the cell's tile differs. */
  readonly #cellSources: Int32Array;
  /** Not decremented by backtracking, which steers a retry away from the sources that failed. */
  readonly #sourceUseCounts: Int32Array;
  readonly #balance: GroupBalance;
  /** The weight of each mismatch. A candidate that is no continuation adds `CONTINUATION_BONUS`. */
  readonly #mismatchWeights: Float64Array;
  /** The candidates of the current decision, and the running total of their weights. */
  readonly #candidateSources: Int32Array;
  readonly #candidateTiles: Int32Array;
  readonly #cumulativeWeights: Float64Array;
  readonly #groupUpdateInterval: number;
  #candidateCount = 0;
  #decisionCount = 0;

  constructor(wave: Wave, random: Random, options: CoherentSelectorOptions) {
    const { exemplar, coherence } = options;
    const base = 1 / (1 + MISMATCH_BASE_SCALE * coherence * coherence);
    const nodeCount = exemplar.mismatchCosts.length;
    const capacity =
      nodeCount + MATCHED_CANDIDATE_COUNT + RANDOM_CANDIDATE_COUNT + 1 + SCARCE_CANDIDATE_COUNT;
    const maxMismatch = exemplar.mismatchCosts.reduce(
      (sum, cost) => sum + cost,
      CONTINUATION_BONUS,
    );
    this.#wave = wave;
    // An update visits every tile.
    this.#groupUpdateInterval = Math.max(MIN_GROUP_UPDATE_INTERVAL, wave.rules.tileCount >> 5);
    this.#random = random;
    this.#options = options;
    this.#matcher = new ContextMatcher(wave, exemplar);
    this.#cellSources = new Int32Array(wave.cellCount);
    this.#sourceUseCounts = new Int32Array(exemplar.tiles.length);
    this.#balance = new GroupBalance(wave, exemplar);
    this.#mismatchWeights = new Float64Array(maxMismatch + 1).map((_, mismatch) =>
      raiseToPower(base, mismatch),
    );
    this.#candidateSources = new Int32Array(capacity);
    this.#candidateTiles = new Int32Array(capacity);
    this.#cumulativeWeights = new Float64Array(capacity + 1);
  }

  get priorityTiles(): Int32Array | undefined {
    return this.#balance.scarceTiles;
  }

  selectTile(cell: number): number {
    const { exemplar, baseSelector, isReweighted } = this.#options;
    const matcher = this.#matcher;
    const random = this.#random;
    if (isReweighted && this.#decisionCount % this.#groupUpdateInterval === 0)
      this.#balance.update(cell);
    this.#decisionCount++;
    this.#wave.work += COHERENT_DECISION_WORK;
    this.#candidateCount = 0;
    matcher.readContext(cell);

    for (let index = 0; index < matcher.length; index++) {
      const source = this.#cellSources[matcher.cells[index]];
      if (exemplar.tiles[source] !== matcher.tiles[index]) continue;
      this.#addSource(cell, source - matcher.offsets[index], 0);
    }
    const rarestIndex = matcher.findRarestIndex();
    for (let count = 0; count < MATCHED_CANDIDATE_COUNT && matcher.length > 0; count++) {
      this.#addSource(cell, matcher.sampleSourceMatching(rarestIndex, random), CONTINUATION_BONUS);
    }
    for (let count = 0; count < RANDOM_CANDIDATE_COUNT; count++) {
      this.#addSource(cell, this.#sampleSourceAtHeight(cell), CONTINUATION_BONUS);
    }
    this.#addScarceSources(cell);
    const baseTile = baseSelector.selectTile(cell);
    const baseSource = sampleSource(exemplar.sourcesByTile, baseTile, random);
    // A tile that is in no sample has no surroundings to compare, so it gets an average mismatch.
    if (baseSource !== NONE) this.#addSource(cell, baseSource, CONTINUATION_BONUS);
    else this.#addCandidate(cell, baseTile, 0, CONTINUATION_BONUS + (matcher.maxMismatch >> 1));

    const total = this.#cumulativeWeights[this.#candidateCount];
    if (!(total > 0 && total < Number.POSITIVE_INFINITY)) return baseTile;
    const target = random.next() * total;
    let selected = 0;
    while (selected < this.#candidateCount - 1 && this.#cumulativeWeights[selected + 1] <= target) {
      selected++;
    }
    const source = this.#candidateSources[selected];
    this.#cellSources[cell] = source;
    if (source > 0) this.#sourceUseCounts[source]++;
    return this.#candidateTiles[selected];
  }

  /** Scarce tiles are too rare to be found among random sources. */
  #addScarceSources(cell: number): void {
    const { scarceTiles } = this.#balance;
    if (!scarceTiles) return;
    const { sourcesByTile } = this.#options.exemplar;
    const { pool } = this.#wave.reviser;
    const { records } = pool;
    const start = pool.getStart(this.#wave.domains[cell]);
    const pairCount = (pool.getEnd(this.#wave.domains[cell]) - start) >> 1;
    const firstPair = this.#random.nextInt(pairCount);
    for (let step = 0, count = 0; step < pairCount; step++) {
      const index = start + 2 * ((firstPair + step) % pairCount);
      let bits = records[index + 1] & scarceTiles[records[index]];
      for (; bits !== 0 && count++ < SCARCE_CANDIDATE_COUNT; bits &= bits - 1) {
        const tile = 32 * records[index] + getLowestBitIndex(bits);
        this.#addSource(cell, sampleSource(sourcesByTile, tile, this.#random), CONTINUATION_BONUS);
      }
    }
  }

  #sampleSourceAtHeight(cell: number): number {
    const { sources, heights } = this.#options.exemplar;
    const random = this.#random;
    if (!heights) return sources[random.nextInt(sources.length)];
    const height = cell / this.#wave.cellCount + HEIGHT_TOLERANCE * (random.next() - 0.5);
    return sources[Math.floor(clamp(height, 0, 1) * (sources.length - 1))];
  }

  /** Adds `source` if it holds a tile of the domain of `cell` and is not yet a candidate. */
  #addSource(cell: number, source: number, penalty: number): void {
    const tile = source === NONE ? NONE : this.#options.exemplar.tiles[source];
    if (tile === NONE || !this.#wave.hasCandidate(cell, tile)) return;
    for (let index = 0; index < this.#candidateCount; index++) {
      if (this.#candidateSources[index] === source) return;
    }
    this.#addCandidate(cell, tile, source, penalty + this.#matcher.computeMismatch(source));
  }

  #addCandidate(cell: number, tile: number, source: number, mismatch: number): void {
    const { exemplar, getFactor, isReweighted } = this.#options;
    let weight = this.#mismatchWeights[mismatch];
    if (isReweighted) weight *= this.#getReweighting(cell, tile, source);
    if (exemplar.isUnbounded?.[tile]) weight *= UNBOUNDED_TILE_FACTOR;
    if (exemplar.heights && source > 0) {
      const distance = (exemplar.heights[source] - cell / this.#wave.cellCount) / HEIGHT_TOLERANCE;
      weight /= raiseToPower(1 + distance * distance, 6);
    }
    // Squared, because a plain factor would be negligible beside the weights of the mismatches.
    if (getFactor) weight *= raiseToPower(getFactor(tile, cell), 2);
    const index = this.#candidateCount++;
    this.#candidateSources[index] = source;
    this.#candidateTiles[index] = tile;
    this.#cumulativeWeights[index + 1] = this.#cumulativeWeights[index] + weight;
  }

  /** The fourth power of target count over actual count, of the tile and of the source. */
  #getReweighting(cell: number, tile: number, source: number): number {
    const { targetFrequencies, tileUseCounts, assignedCount } = this.#wave.getFrequencies(cell);
    const { sources } = this.#options.exemplar;
    let ratio =
      (targetFrequencies[tile] * assignedCount + FREQUENCY_PSEUDOCOUNT) /
      (tileUseCounts[tile] + FREQUENCY_PSEUDOCOUNT);
    if (ratio > MAX_FREQUENCY_RATIO) ratio = MAX_FREQUENCY_RATIO;
    if (ratio < MIN_COHERENT_FREQUENCY_RATIO) ratio = MIN_COHERENT_FREQUENCY_RATIO;
    if (source > 0) {
      ratio *= (this.#decisionCount / sources.length + 1) / (this.#sourceUseCounts[source] + 1);
    }
    return ratio * ratio * (ratio * ratio) * this.#balance.factors[tile];
  }
}
