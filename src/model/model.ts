import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { formatSize, getVolume, UNIT, type Vector } from '../grid/vector.ts';
import type { Borders } from '../search/borders.ts';
import {
  type Adjacency,
  CompiledRules,
  checkTileCount,
} from '../search/propagation/compiled-rules.ts';
import type { Direction, Neighborhood } from '../topology/neighborhood.ts';
import { AdjacencyBuilder } from './adjacency-builder.ts';
import type { Joint } from './joints.ts';
import type { LearningOptions } from './learn/learning-options.ts';
import { checkTileIds, createWeightError, getDirectionIndex } from './validation.ts';
import { describeValue, hasName } from './value-description.ts';
import { addInventedPairs, findWidenedTiles } from './widening.ts';

/** The largest entry of `sampleWeights`. */
export const MAX_SAMPLE_WEIGHT = 255;

/** The window of values around each tile, in a model whose windows are not boxes. */
export interface CenteredWindows {
  /** From the center, which is first and is the value of the tile. Axial on hexagons. */
  readonly offsets: readonly Vector[];
  /** The windows, concatenated in tile order, as indices into `values`, or -1 beyond a border. */
  readonly patterns: readonly number[];
}

/** The data that defines a model. */
export interface ModelData<T> {
  /** The distinct values. */
  readonly values: readonly T[];
  /** Indexed by tile id. */
  readonly weights: readonly number[];
  readonly neighborhood: Neighborhood;
  /** The pairs that were learned or authored. */
  readonly observed: Adjacency;
  /** The size of each tile's pattern. Without it and `patterns`, tile `i` is value `i`. */
  readonly window?: Vector;
  /** The patterns, concatenated in tile order, as indices into `values`. */
  readonly patterns?: ArrayLike<number>;
  /** With a `window` of 1: the windows whose overlaps gave the pairs. */
  readonly windows?: CenteredWindows;
  /** For each direction, the tiles that had no neighbor there and so allow every tile. */
  readonly widened?: readonly (readonly number[])[];
  readonly borders?: Borders;
  /** Each sample, and each transformed copy of it, as a grid of tile ids. */
  readonly samples?: readonly Grid<number>[];
  /**
   * For each value, a small integer that names its role, such as the layers that a map cell uses.
   * Outputs keep the density of each category, even where single tiles are too rare to control.
   */
  readonly categories?: readonly number[];
  /** The parts of modules: `tiles` appear only in cells with a neighbor in one of `directions`. */
  readonly joints?: readonly Joint[];
  /** `[orientation][id]` is the id of the rotated or mirrored value, or -1 if there is none. */
  readonly transforms?: readonly (readonly number[])[];
  /** The tiles whose sockets or footprint change under one turn, which the set does not have. */
  readonly fixedTiles?: readonly number[];
  /** For a learned model, the options from which `transforms` is derived on demand. */
  readonly learnedWith?: Pick<LearningOptions<unknown>, 'symmetry' | 'transformValue'>;
  /**
   * For each position of each of `samples`, the number of times that it counts. At 0 it is not
   * copied, and -1 marks a gap that is no part of the sample. Default 1.
   */
  readonly sampleWeights?: readonly (readonly number[])[];
}

/**
 * An immutable set of tiles, with their weights and adjacency rules. Tile ids start at 0. Create
 * one with `overlapping`, `tiled`, `fromPatterns`, `authored`, `sockets` or `fromTable`.
 */
export class Model<T> {
  readonly data: ModelData<T>;
  readonly palette: Palette<T>;
  readonly window: Vector;
  /** The patterns, concatenated in tile order, as palette ids. */
  readonly patterns: ArrayLike<number>;
  #allowed: Adjacency | undefined;
  #rules: CompiledRules | undefined;

  constructor(data: ModelData<T>) {
    this.data = data;
    this.palette = new Palette(data.values);
    this.window = data.window ?? UNIT;
    this.patterns = data.patterns ?? data.weights.map((_, tile) => tile);
    if (this.palette.values.length < data.values.length) {
      throw new InputError('The values of a model must be distinct. Merge the equal values.', {
        code: 'invalid-rule',
      });
    }
    checkTileCount(this.tileCount);
    this.#checkWeights();
  }

  get tileCount(): number {
    return this.data.weights.length;
  }

  /** Whether tiles are windows of several values, which are adjacent where they overlap. */
  get isOverlapping(): boolean {
    return getVolume(this.window) > 1 || this.data.windows !== undefined;
  }

  /** The length of the window that the model was learned with, along its longest axis. */
  get windowSide(): number {
    const columns = new Set(this.data.windows?.offsets.map(([x]) => x));
    return Math.max(...this.window, columns.size);
  }

  get weights(): readonly number[] {
    return this.data.weights;
  }

  get neighborhood(): Neighborhood {
    return this.data.neighborhood;
  }

  /** Each sample, and each transformed copy of it, as a grid of tile ids. */
  get samples(): readonly Grid<number>[] {
    return this.data.samples ?? [];
  }

  /** Observed and invented pairs: `allowed[direction][tile]` lists the compatible neighbors. */
  get allowed(): Adjacency {
    const { observed, widened, neighborhood, joints } = this.data;
    this.#allowed ??= widened
      ? addInventedPairs(observed, widened, neighborhood, joints)
      : observed;
    return this.#allowed;
  }

  /** The solver's representation of the model, compiled on first use. */
  get rules(): CompiledRules {
    const { weights, neighborhood, borders } = this.data;
    this.#rules ??= new CompiledRules({ weights, neighborhood, borders, allowed: this.allowed });
    return this.#rules;
  }

  /** A tile's pattern of values. With a window of 1 it holds one value. */
  tile(tile: number): Grid<T> {
    checkTileIds([tile], this.tileCount);
    let offset = 0;
    return Grid.from(this.window, () => this.valueAt(tile, offset++));
  }

  /** The value at flat index `offset` of the pattern of `tile`. */
  valueAt(tile: number, offset = 0): T {
    return this.palette.values[this.patterns[tile * getVolume(this.window) + offset]];
  }

  /** The tiles whose pattern has `value` at `offset`. */
  tilesWith(value: T, offset = 0): number[] {
    const id = this.palette.indexOf(value);
    const length = getVolume(this.window);
    const tiles: number[] = [];
    for (let tile = 0; tile < this.tileCount; tile++) {
      if (this.patterns[tile * length + offset] === id) tiles.push(tile);
    }
    return tiles;
  }

  /** Names `tile` for a message: by its value if that is printable, and otherwise by its id. */
  describeTile(tile: number): string {
    const value = this.valueAt(tile);
    if (this.isOverlapping) return `pattern ${tile}`;
    const isAnonymous = typeof value === 'object' && !hasName(value);
    return `tile ${isAnonymous ? tile : describeValue(value)}`;
  }

  /** The tiles that are allowed adjacent to `tile` in `direction`. */
  neighborsOf(tile: number, direction: Direction): readonly number[] {
    return this.#getRow(this.allowed, tile, direction);
  }

  /** Whether `other` is allowed adjacent to `tile` in `direction`. */
  allows(tile: number, direction: Direction, other: number): boolean {
    return this.neighborsOf(tile, direction).includes(other);
  }

  /** Whether the pair was learned or authored, and not invented by widening. */
  isObserved(tile: number, direction: Direction, other: number): boolean {
    return this.#getRow(this.data.observed, tile, direction).includes(other);
  }

  /** Whether `tile` had no neighbor in `direction` and was widened to allow every tile. */
  isWidened(tile: number, direction: Direction): boolean {
    return (
      this.data.widened?.[getDirectionIndex(this.neighborhood, direction)].includes(tile) ?? false
    );
  }

  /** The number of directed pairs that were learned or authored, and the number added by widening. */
  get pairCounts(): { observed: number; invented: number } {
    const countPairs = (pairs: Adjacency) => pairs.flat().reduce((sum, row) => sum + row.length, 0);
    const observed = countPairs(this.data.observed);
    return { observed, invented: countPairs(this.allowed) - observed };
  }

  /** A copy in which a tile with no neighbor in some direction allows every tile there. */
  widen(): Model<T> {
    this.#checkUnitWindow('Widening');
    const widened = findWidenedTiles(this.data.observed, this.data.widened);
    return new Model({ ...this.data, widened });
  }

  /** A copy with one more authored pair, and its reverse. */
  allow(tile: number, direction: Direction, other: number): Model<T> {
    this.#checkUnitWindow('Adding a pair');
    const pairs = new AdjacencyBuilder(this.neighborhood, this.tileCount, this.data.observed);
    checkTileIds([tile, other], this.tileCount);
    pairs.add(tile, getDirectionIndex(this.neighborhood, direction), other);
    return new Model({ ...this.data, observed: pairs.toAdjacency() });
  }

  #getRow(pairs: Adjacency, tile: number, direction: Direction): readonly number[] {
    checkTileIds([tile], this.tileCount);
    return pairs[getDirectionIndex(this.neighborhood, direction)][tile];
  }

  #checkUnitWindow(operation: string): void {
    if (!this.isOverlapping) return;
    const received = this.data.windows ? this.windowSide : formatSize(this.window);
    throw new InputError(
      `${operation} requires a \`window\` of 1; received ${received}. ` +
        'Larger patterns are adjacent only where they overlap exactly.',
      { code: 'conflicting-options', suggestion: { option: 'window', value: 1 } },
    );
  }

  #checkWeights(): void {
    const { weights } = this;
    if (weights.length === 0) {
      throw new InputError('A model must have at least one tile.', { code: 'invalid-rule' });
    }
    const invalidTile = weights.findIndex((weight) => !Number.isFinite(weight) || weight < 0);
    if (invalidTile >= 0) {
      throw createWeightError(this.describeTile(invalidTile), weights[invalidTile]);
    }
    if (weights.every((weight) => weight === 0)) {
      throw new InputError(
        `Every weight is 0. Give ${this.describeTile(0)}, or another, a positive weight.`,
        { code: 'invalid-weight' },
      );
    }
  }
}
