import { InputError } from '../core/errors.ts';
import type { Seed } from '../core/random.ts';
import type { Grid } from '../grid/grid.ts';
import {
  areVectorsEqual,
  createVector,
  type Extent,
  formatPoint,
  formatSize,
  ORIGIN,
  type Point,
  parseSize,
  toVector,
} from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import type { Order } from '../search/heuristics/orders.ts';
import type { Pin } from '../solver/assumptions.ts';
import type { Constraint } from '../solver/constraint.ts';
import type { PositionWeight } from '../solver/position-weights.ts';
import { resolveSynthesis, type SynthesisOptions } from '../solver/synthesis-options.ts';
import { BaseSolution } from './base-solution.ts';
import { resolvePin, resolveSolidValues } from './block-requirements.ts';
import { BlockSchedule } from './block-schedule.ts';
import { BlockSolver } from './block-solver.ts';
import { BlockStore, type WorldStatistics } from './block-store.ts';
import { findPeriodicSolutions } from './periodic-solutions.ts';
import { WorldGeometry } from './world-geometry.ts';

export interface WorldOptions<T> extends SynthesisOptions {
  /** The same seed gives the same world. Default 1. */
  seed?: Seed;
  /** Which cell of a block is decided next. Default `auto`. */
  order?: Order;
  /** For a 3D model, the number of layers. For a 2D model, the number of rows of a side view. */
  height?: number;
  /** In world coordinates. If one cannot be satisfied, creating the world throws. */
  pins?: readonly Pin<T>[];
  /** Multiplies the weight of a value at a position. It must be a pure function. */
  weight?: PositionWeight<T>;
  /** A world accepts only `supported`. Any other constraint throws. */
  constraints?: readonly Constraint<T>[];
  /**
   * The side of the blocks that are solved as a unit, a multiple of 8. Larger blocks allow larger
   * features, and each takes longer. Default 64, or 128 above 256 tiles, or 48 in 3D.
   */
  blockSize?: number;
  /** The approximate capacity of the block cache. It never affects the values. Default 32 MB. */
  cacheBytes?: number;
}

const DEFAULT_CACHE_BYTES = 32_000_000;
const MIN_BLOCK_SIZE = 16;
const MAX_BLOCK_SIZE = 512;

/** An unbounded output. The value at a position depends only on the model and the options. */
export class World<T> {
  readonly model: Model<T>;
  /** Reads are cheapest for squares of this side whose corners are multiples of it. */
  readonly blockSize: number;
  readonly #geometry: WorldGeometry;
  readonly #store: BlockStore;

  constructor(model: Model<T>, options: WorldOptions<T> = {}) {
    const { seed = 1, order, cacheBytes = DEFAULT_CACHE_BYTES } = options;
    const { blockSize = getDefaultBlockSize(model) } = options;
    if (!(cacheBytes >= 0)) {
      throw new InputError(
        `\`cacheBytes\` must be a non-negative number; received ${cacheBytes}.`,
        {
          code: 'invalid-option',
        },
      );
    }
    const geometry = new WorldGeometry(model, options.height);
    const minBlockSize = Math.max(MIN_BLOCK_SIZE, 8 * geometry.haloWidth[0]);
    if (blockSize % 8 !== 0 || blockSize < minBlockSize || blockSize > MAX_BLOCK_SIZE) {
      throw new InputError(
        `\`blockSize\` must be a multiple of 8 from ${minBlockSize} to ${MAX_BLOCK_SIZE}; ` +
          `received ${blockSize}.`,
        { code: 'invalid-option' },
      );
    }
    this.model = model;
    this.blockSize = blockSize;
    this.#geometry = geometry;
    const solidValues = resolveSolidValues(model, options.constraints);
    if (solidValues && !geometry.boundedAxis) {
      throw new InputError(
        'The constraint "supported" requires ground, which only a world with a `height` has.',
        { code: 'missing-option', suggestion: { option: 'height' } },
      );
    }
    const pins = (options.pins ?? []).map((pin) => resolvePin(geometry, model, pin));
    const weight = options.weight as PositionWeight<unknown> | undefined;
    const synthesis = resolveSynthesis(
      geometry.blockModel,
      options,
      Infinity,
      weight !== undefined,
    );
    const solver = new BlockSolver(geometry, { pins, order, synthesis, weight, solidValues });
    const backgrounds = findPeriodicSolutions(solver, blockSize, seed);
    const baseSolution = BaseSolution.create(backgrounds, solver, seed);
    const schedule = new BlockSchedule(geometry, blockSize);
    this.#store = new BlockStore({ baseSolution, schedule, solver, seed, cacheBytes });
  }

  get stats(): WorldStatistics {
    return this.#store.stats;
  }

  /** The values in the box with minimum corner `from`. If `size` has no depth, it reaches the top. */
  read(from: Point, size: Extent): Grid<T> {
    const { model } = this;
    const geometry = this.#geometry;
    const minCorner = toVector(from);
    const [width, height] = parseSize(size);
    const requestedDepth = typeof size === 'object' ? size[2] : undefined;
    const depth = requestedDepth ?? Math.max(1, geometry.column.size[2] - minCorner[2]);
    const boxSize = parseSize([width, height, depth]);
    const maxCorner = createVector((axis) => minCorner[axis] + boxSize[axis] - 1);
    for (const corner of [minCorner, maxCorner]) {
      geometry.checkPosition(corner, `The ${formatSize(boxSize)} region at ${formatPoint(from)}`);
    }
    // Whole columns are read, then cropped along the bounded axis.
    const fullSize = geometry.createAxisVector((axis) => boxSize[axis], geometry.column.size);
    const mapping = new OutputMapping(parseSize(fullSize), model.window, geometry.endlessAxes);
    const { tiles } = this.#store.readPatch({
      from: geometry.createAxisVector((axis) => minCorner[axis], ORIGIN),
      size: mapping.waveSize,
    });
    const grid = mapping.render((cell, offset) => model.valueAt(tiles[cell], offset));
    if (areVectorsEqual(fullSize, boxSize)) return grid;
    return grid.crop(geometry.createAxisVector(0, minCorner), boxSize);
  }
}

/** A model with more tiles has larger features, and more rare tiles to reweight. */
function getDefaultBlockSize({ tileCount, neighborhood }: Model<unknown>): number {
  if (neighborhood.dimensions === 3) return 48;
  return tileCount > 256 ? 128 : 64;
}

/**
 * Creates an endless output, any region of which can be read at any time.
 *
 * @example
 * const terrain = world(model, { seed: 7 });
 * terrain.read([-500, 1200], [64, 64]);
 */
export function world<T>(model: Model<T>, options?: WorldOptions<T>): World<T> {
  return new World(model, options);
}
