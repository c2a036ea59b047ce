import { getWordCount, toBitset } from '../../core/bitset.ts';
import { LimitError } from '../../core/errors.ts';
import type { Topology } from '../../topology/topology.ts';
import type { Borders } from '../borders.ts';
import { Reviser } from './reviser.ts';
import { type Adjacency, SupportTable } from './support-table.ts';

export type { Adjacency };

export interface RuleData {
  readonly weights: readonly number[];
  /** The directions, which must be those of the topology that is searched. */
  readonly neighborhood: Pick<Topology, 'opposites'>;
  /** Symmetric: it holds the reverse of each of its pairs. */
  readonly allowed: Adjacency;
  readonly borders?: Borders;
}

export const MAX_TILES = 16_384;

/** Throws a `LimitError` if `tileCount` exceeds `MAX_TILES`. */
export function checkTileCount(tileCount: number): void {
  if (tileCount <= MAX_TILES) return;
  throw new LimitError(
    `The model has more than ${MAX_TILES.toLocaleString('en')} distinct tiles or patterns. ` +
      'Reduce the number of colors, `window`, `symmetry` or the size of the sample.',
  );
}

/** A model in the form that propagation reads. */
export class CompiledRules {
  readonly tileCount: number;
  /** The number of words in one bitset of tiles. */
  readonly wordCount: number;
  readonly directionCount: number;
  readonly borders: Borders | undefined;
  /** The weights, normalized to sum to 1. */
  readonly targetFrequencies: Float64Array;
  /** The bitset of all tiles. */
  readonly allTiles: Int32Array;
  /** Whether some tile has no compatible tile in some direction. */
  readonly hasUnsupportedTiles: boolean;
  readonly opposites: readonly number[];
  readonly allowed: Adjacency;
  readonly supports: SupportTable;
  /** Shared by all waves of these rules, so each solve starts with what earlier ones cached. */
  reviser: Reviser;
  readonly #selfCompatibleTiles: Int32Array[] = [];

  constructor({ weights, neighborhood, allowed, borders }: RuleData) {
    const wordCount = getWordCount(weights.length);
    const directionCount = allowed.length;
    const tiles = [...weights.keys()];
    this.tileCount = tiles.length;
    this.wordCount = wordCount;
    this.directionCount = directionCount;
    this.borders = borders;
    this.targetFrequencies = normalizeWeights(weights);
    this.allTiles = toBitset(tiles, wordCount);
    this.hasUnsupportedTiles = allowed.some((rows) => rows.some((row) => row.length === 0));
    this.opposites = neighborhood.opposites;
    this.allowed = allowed;
    this.supports = new SupportTable(allowed, tiles.length);
    this.reviser = new Reviser(this);
  }

  /** Starts an empty pool and cache, for `Wave.compactPool`. */
  replaceReviser(): void {
    this.reviser = new Reviser(this);
  }

  /** The bitset of the tiles that are compatible with themselves in `direction`. */
  getSelfCompatibleTiles(direction: number): Int32Array {
    this.#selfCompatibleTiles[direction] ??= toBitset(
      this.targetFrequencies.keys().filter((tile) => this.isAllowed(tile, direction, tile)),
      this.wordCount,
    );
    return this.#selfCompatibleTiles[direction];
  }

  /** Whether `other` is allowed in `direction` of `tile`. */
  isAllowed(tile: number, direction: number, other: number): boolean {
    return this.supports.isAllowed(tile, direction, other);
  }
}

function normalizeWeights(weights: readonly number[]): Float64Array {
  // Dividing by the maximum first keeps the sum finite.
  const maxWeight = Math.max(...weights);
  const total = weights.reduce((sum, weight) => sum + weight / maxWeight, 0);
  return Float64Array.from(weights, (weight) => weight / maxWeight / total);
}
