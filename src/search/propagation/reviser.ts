import { MAX_CACHE_ENTRIES, MIN_CACHE_ENTRIES, MIN_REVERSE_REVISION_SIZE } from '../parameters.ts';
import { DomainPool } from './domain-pool.ts';
import type { SupportTable } from './support-table.ts';

/** The part of `CompiledRules` that revisions read. */
interface SupportRules {
  readonly tileCount: number;
  readonly opposites: readonly number[];
  readonly allTiles: Int32Array;
  readonly supports: SupportTable;
}

/** A cache entry is the source, the direction, the target and the result. */
const ENTRY_LENGTH = 4;

export const NOT_CACHED = -1;

/** The cached result of `Reviser.revise`, or `NOT_CACHED`. */
export function findRevision(
  cache: Int32Array,
  source: number,
  direction: number,
  target: number,
): number {
  const slot = getSlot(cache, source, direction, target);
  const difference =
    (cache[slot] ^ source) | (cache[slot | 1] ^ direction) | (cache[slot | 2] ^ target);
  return difference === 0 ? cache[slot | 3] : NOT_CACHED;
}

function getSlot(cache: Int32Array, source: number, direction: number, target: number): number {
  const hash = Math.imul(Math.imul(source + direction, 0x2c1b3c6d) + target, 0x297a2d39);
  return (hash >>> 12) & (cache.length - ENTRY_LENGTH);
}

/**
 * Revises domains, as in AC-3, and memoizes the results. Outputs repeat the same few situations,
 * so most revisions are one look-up, whatever the number of tiles.
 */
export class Reviser {
  readonly pool: DomainPool;
  /** Direct-mapped: an entry replaces the one with the same slot. */
  cache = new Int32Array(ENTRY_LENGTH * MIN_CACHE_ENTRIES);
  #missCount = 0;
  readonly #rules: SupportRules;
  /** Scratch space: bitsets that are zero between revisions. */
  readonly #allowedTiles: Int32Array;
  readonly #sourceTiles: Int32Array;

  constructor(rules: SupportRules) {
    this.pool = new DomainPool(rules.tileCount, rules.allTiles);
    this.#rules = rules;
    this.#allowedTiles = new Int32Array(rules.allTiles.length);
    this.#sourceTiles = new Int32Array(rules.allTiles.length);
  }

  /** The tiles of `target` that are allowed in `direction` of some tile of `source`. */
  revise(source: number, direction: number, target: number): number {
    const result = findRevision(this.cache, source, direction, target);
    return result === NOT_CACHED ? this.addRevision(source, direction, target) : result;
  }

  /** `revise`, for a revision that is not cached. It may replace `cache`. */
  addRevision(source: number, direction: number, target: number): number {
    const result = this.#computeRevision(source, direction, target);
    const { cache } = this;
    const slot = getSlot(cache, source, direction, target);
    cache[slot] = source;
    cache[slot + 1] = direction;
    cache[slot + 2] = target;
    cache[slot + 3] = result;
    if (cache.length < ENTRY_LENGTH * MAX_CACHE_ENTRIES && ++this.#missCount > cache.length >> 2) {
      // A slot gains high bits, so each entry is still found in one of its copies.
      this.cache = new Int32Array(2 * cache.length);
      this.cache.set(cache);
      this.cache.set(cache, cache.length);
    }
    return result;
  }

  /** Iterates over the source or the target, whichever is cheaper. */
  #computeRevision(source: number, direction: number, target: number): number {
    const { pool } = this;
    const { supports, opposites } = this.#rules;
    const allowedTiles = this.#allowedTiles;
    if (2 * pool.getSize(source) < pool.getSize(target) + MIN_REVERSE_REVISION_SIZE) {
      supports.addSupports(pool, source, direction, allowedTiles);
    } else {
      const sourceTiles = this.#sourceTiles;
      pool.copyWords(source, sourceTiles);
      supports.addSupportedTiles(pool, target, opposites[direction], sourceTiles, allowedTiles);
      clearWords(sourceTiles);
    }
    const result = pool.intersect(target, allowedTiles);
    clearWords(allowedTiles);
    return result;
  }
}

/** Faster than `fill`, whose call costs as much as clearing about 50 words. */
function clearWords(bitset: Int32Array): void {
  if (bitset.length > 50) bitset.fill(0);
  else for (let word = 0; word < bitset.length; word++) bitset[word] = 0;
}
