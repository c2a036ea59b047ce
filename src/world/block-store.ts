import { LruCache } from '../core/lru-cache.ts';
import type { Seed } from '../core/random.ts';
import { type Box, expandBox } from '../grid/box.ts';
import { createVector } from '../grid/vector.ts';
import type { BaseSolution } from './base-solution.ts';
import type { BlockSchedule } from './block-schedule.ts';
import type { BlockSolver } from './block-solver.ts';
import { copyOverlap, createPatch, type Patch } from './patch.ts';

export interface WorldStatistics {
  /** The number of blocks solved. A block that was evicted and solved again counts twice. */
  blocks: number;
  /** The number of those in which some part had no solution, and kept its previous tiles. */
  fallbacks: number;
  /** The work of solving them, in the units of `budget`. */
  work: number;
  /** The approximate size of the cached blocks. */
  cachedBytes: number;
}

export interface BlockStoreOptions {
  readonly baseSolution: BaseSolution;
  readonly schedule: BlockSchedule;
  readonly solver: BlockSolver;
  readonly seed: Seed;
  readonly cacheBytes: number;
}

/** The memory of a cache entry, excluding its tiles. */
const ENTRY_OVERHEAD_BYTES = 500;

/**
 * The tiles of a world, solved on demand and cached by block. A block depends only on its seed and
 * its halo, which earlier passes determine. So it is independent of the order of reads, and needs
 * only a bounded number of nearby blocks.
 */
export class BlockStore {
  readonly #options: BlockStoreOptions;
  readonly #cache: LruCache<Patch>;
  #blockCount = 0;
  #fallbackCount = 0;
  /** The work of creating the base solution, which `stats` excludes. */
  readonly #setupWork: number;

  constructor(options: BlockStoreOptions) {
    this.#options = options;
    this.#setupWork = options.solver.work;
    this.#cache = new LruCache(
      options.cacheBytes,
      ({ tiles }) => ENTRY_OVERHEAD_BYTES + tiles.byteLength,
    );
  }

  get stats(): WorldStatistics {
    return {
      blocks: this.#blockCount,
      fallbacks: this.#fallbackCount,
      work: this.#options.solver.work - this.#setupWork,
      cachedBytes: this.#cache.size,
    };
  }

  /** Reads one block-sized chunk at a time, so that the cache needs only a few rows of blocks. */
  readPatch(box: Box): Patch {
    const { schedule, solver } = this.#options;
    const result = createPatch(box);
    const chunkSize = solver.geometry.createAxisVector(schedule.period);
    for (let y = 0; y < box.size[1]; y += chunkSize[1]) {
      for (let x = 0; x < box.size[0]; x += chunkSize[0]) {
        const offset = [x, y, 0];
        const chunk = {
          from: createVector((axis) => box.from[axis] + offset[axis]),
          size: createVector((axis) => Math.min(chunkSize[axis], box.size[axis] - offset[axis])),
        };
        copyOverlap(this.#readAfterPasses(chunk, schedule.passCount), result);
        // Evicting within a chunk would make a small cache solve one block many times.
        this.#cache.trim();
      }
    }
    return result;
  }

  #readAfterPasses(box: Box, passCount: number): Patch {
    const { baseSolution, schedule } = this.#options;
    const patch = baseSolution.readPatch(box);
    for (let pass = 0; pass < passCount; pass++) {
      for (const block of schedule.listBlocks(box, pass)) {
        const solved = this.#cache.getOrInsertComputed(String(block.from), () =>
          this.#solveBlock(block, pass),
        );
        copyOverlap(solved, patch);
      }
    }
    return patch;
  }

  #solveBlock(block: Box, pass: number): Patch {
    const { solver, seed } = this.#options;
    const patch = this.#readAfterPasses(expandBox(block, solver.geometry.haloWidth), pass);
    const isComplete = solver.solveBlock(patch, `${seed} ${block.from}`);
    this.#blockCount++;
    if (!isComplete) this.#fallbackCount++;
    return patch;
  }
}
