import type { Region } from '../topology/topology.ts';
import type { TileSelector } from './heuristics/tile-selector.ts';
import {
  LNS_BLOCK_GROWTH,
  LNS_BLOCK_SIZE,
  LNS_MARGIN,
  LNS_MAX_PASSES,
  LNS_MIN_BLOCK_SIZE,
  LNS_MIN_PASS_GAIN,
  LNS_SELF_COMPATIBLE_FACTOR,
} from './parameters.ts';
import type { CompiledRules } from './propagation/compiled-rules.ts';
import type { TileFrequencies, Wave } from './propagation/wave.ts';

interface Block {
  readonly region: Region;
  /** The overlap with neighboring blocks. */
  readonly margin: number;
}

/**
 * The fallback for rules that grow structures which cannot be terminated. An initial solution is
 * built from the least constraining tiles; it is valid but nearly uniform. Overlapping blocks of it
 * are then reset and solved with the ordinary weights, one at a time. A block's fixed boundary
 * limits the structures in it, and a block that fails is restored. Further passes keep only the
 * blocks that bring the frequencies closer to their targets.
 */
export class LargeNeighborhoodSearch {
  #initialSelector: TileSelector | undefined;
  /** A stack: the last block is solved next. */
  readonly #pendingBlocks: Block[] = [];
  #currentBlock: Block | undefined;

  readonly #wholeRegion: Region;
  /** Absent if other weights replace the model's frequencies. There is then one pass. */
  readonly #measuredWave: Wave | undefined;
  readonly #workLimit: number;
  #passStartWork: number;
  #passCount = 0;
  /** The distance from the target frequencies, now and at the start of the pass. */
  #distance = 1;
  #passStartDistance = Number.POSITIVE_INFINITY;

  constructor(
    wholeRegion: Region,
    initialSelector: TileSelector,
    measuredWave: Wave | undefined,
    workLimit: number,
  ) {
    this.#wholeRegion = wholeRegion;
    this.#initialSelector = initialSelector;
    this.#measuredWave = measuredWave;
    this.#workLimit = workLimit;
    this.#passStartWork = measuredWave?.work ?? 0;
    this.#startPass();
  }

  /** Selects the tiles of the initial solution. Undefined once that is complete. */
  get initialSelector(): TileSelector | undefined {
    return this.#initialSelector;
  }

  /** Whether undoing the whole trail restores a complete solution. */
  get hasSolution(): boolean {
    return this.#initialSelector === undefined;
  }

  get hasBlocks(): boolean {
    return this.#pendingBlocks.length > 0;
  }

  /** The next region to solve again. Requires `hasBlocks` and a complete wave. */
  takeNextBlock(): Region {
    const [block] = this.#pendingBlocks.splice(-1);
    this.#initialSelector = undefined;
    this.#currentBlock = block;
    return block.region.expand(block.margin);
  }

  /**
   * Call when the wave is complete. Returns false if the current block made the frequencies worse,
   * and must be restored. The first pass accepts any block, because its fill is worse still.
   */
  acceptBlock(): boolean {
    const wave = this.#measuredWave;
    if (!wave) return true;
    const distance = measureDistance(wave);
    const isAccepted = this.#passCount === 1 || distance <= this.#distance;
    if (isAccepted) this.#distance = distance;
    const needsPass =
      !this.hasBlocks &&
      this.#passCount < LNS_MAX_PASSES &&
      this.#passStartDistance - this.#distance >= LNS_MIN_PASS_GAIN &&
      // An attempt that passes the limit is lost, so twice the last pass must fit.
      wave.work + 2 * (wave.work - this.#passStartWork) < this.#workLimit;
    if (needsPass) {
      this.#passStartDistance = this.#distance;
      this.#passStartWork = wave.work;
      this.#startPass();
    }
    return isAccepted;
  }

  /** Queues the halves of the failed current block along each axis, which fail less often. */
  retryBlock(): void {
    if (!this.#currentBlock) return;
    const { region, margin } = this.#currentBlock;
    if (region.diameter > LNS_MIN_BLOCK_SIZE) {
      this.#addBlocks(region, (region.diameter + 1) >> 1, Math.max(1, margin - 1));
    }
  }

  #startPass(): void {
    this.#addBlocks(
      this.#wholeRegion,
      LNS_BLOCK_SIZE + LNS_BLOCK_GROWTH * this.#passCount++,
      LNS_MARGIN,
    );
  }

  #addBlocks(parent: Region, blockSize: number, margin: number): void {
    for (const region of parent.partition(blockSize)) {
      this.#pendingBlocks.push({ region, margin });
    }
  }
}

/** The total variation distance between the tiles' frequencies and their targets. */
function measureDistance({
  targetFrequencies,
  tileUseCounts,
  assignedCount,
}: TileFrequencies): number {
  let excess = 0;
  for (let tile = 0; tile < tileUseCounts.length; tile++) {
    excess += Math.max(0, tileUseCounts[tile] / assignedCount - targetFrequencies[tile]);
  }
  return excess;
}

/**
 * Weights that grow with the sixth power of the number of a tile's compatible tiles. Those of
 * `excludedTiles` are 0.
 */
export function computeInitialWeights(
  rules: CompiledRules,
  excludedTiles: readonly number[],
): Float64Array {
  const { targetFrequencies, allowed } = rules;
  return targetFrequencies.map((frequency, tile) => {
    if (frequency === 0 || excludedTiles.includes(tile)) return 0;
    const isSelfCompatible = allowed.every((_, direction) =>
      rules.isAllowed(tile, direction, tile),
    );
    const compatibleCount = allowed.reduce((sum, rows) => sum + rows[tile].length, 1);
    const square = compatibleCount * compatibleCount;
    return (isSelfCompatible ? LNS_SELF_COMPATIBLE_FACTOR : 1) * square * square * square;
  });
}
