import { type Diagnostic, formatDiagnostic } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Seed } from '../core/random.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import { Grid } from '../grid/grid.ts';
import {
  createVector,
  type Extent,
  type Point,
  parseSize,
  toPosition,
  toVector,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { OutputMapping } from '../model/output-mapping.ts';
import { computeEntropy } from '../search/heuristics/entropy.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Search, SearchOptions, State } from '../search/search.ts';
import type { Statistics } from '../search/statistics.ts';
import type { GraphTopology } from '../topology/graph-topology.ts';
import type { GridTopology } from '../topology/grid-topology.ts';
import { Assumptions, type Pin, type PinResult } from './assumptions.ts';
import { blendCandidates } from './blend.ts';
import type { Constraint } from './constraint.ts';
import { createGridLayout } from './grid-layout.ts';
import {
  createPositionLookup,
  createPositionWeightFactor,
  type PositionWeight,
} from './position-weights.ts';
import type { SynthesisOptions } from './synthesis-options.ts';

export type { Pin, PinResult };

export interface SolverOptions<T> extends SearchOptions, SynthesisOptions {
  /** The size of the output, in values. Required unless there is a `topology`. */
  size?: Extent;
  /** The cells, if they are not a grid: triangles, the faces of a mesh, or any graph. */
  topology?: CellGraph;
  /** The axes along which the output tiles seamlessly. Default `none`. */
  wrap?: Wrap;
  /** Positions to fix. If they cannot all be satisfied, the state is `impossible`. */
  pins?: readonly Pin<T>[];
  /** Further conditions on the output, such as `connected(FLOOR)`. */
  constraints?: readonly Constraint<T>[];
  /** Whether a position is part of the output. No rule applies across the mask's boundary. */
  mask?: (position: Vector) => boolean;
  /** The value of the positions where `mask` is false. Default `undefined`. */
  outside?: T;
  /** Multiplies the weight of a value at a position. */
  weight?: PositionWeight<T>;
  /** Called periodically during `run`, and when it ends. */
  onProgress?: (assignedCount: number, cellCount: number) => void;
  /** Stops `run`, leaving the state `running`. It is read after each progress report. */
  signal?: { readonly aborted: boolean };
}

const STEPS_PER_PROGRESS_REPORT = 512;

/**
 * The search for one output, which can be run to completion or stepped and inspected.
 *
 * @example
 * const solver = new Solver(model, { size: [96, 64], seed: 7 });
 * while (solver.step() === 'running') draw(solver);
 */
export class Solver<T> {
  readonly model: Model<T>;
  readonly mapping: OutputMapping;
  readonly #options: SolverOptions<T>;
  readonly #topology: GridTopology | GraphTopology;
  readonly #assumptions: Assumptions<T>;
  readonly #search: Search;
  readonly #maskedPositions: Uint8Array | undefined;

  constructor(model: Model<T>, options: SolverOptions<T>) {
    const { seed, order, lookahead, budget, weight, topology: graph } = options;
    if (graph !== undefined && !graph?.createLayout) {
      throw new InputError(
        `\`topology\` must be the result of a function such as createSphereTopology; received ${graph}.`,
        { code: 'invalid-option' },
      );
    }
    const layout = graph?.createLayout(model, options) ?? createGridLayout(model, options);
    const { mapping, topology, maskedPositions } = layout;
    const weightFactors = weight
      ? [createPositionWeightFactor(model, weight, createPositionLookup(mapping))]
      : [];
    this.model = model;
    this.mapping = mapping;
    this.#options = options;
    this.#topology = topology;
    this.#maskedPositions = maskedPositions;
    this.#assumptions = new Assumptions(
      { ...layout, weightFactors },
      { seed, order, lookahead, budget },
      [...(options.constraints ?? []), ...(options.pins ?? [])],
    );
    this.#search = this.#assumptions.search;
  }

  get state(): State {
    return this.#search.state;
  }

  /** Why there is no output, if the state is `impossible` or `gave-up`. Its code is the state. */
  get diagnostic(): Diagnostic | undefined {
    return this.#assumptions.diagnostic;
  }

  /** `diagnostic` as text, in the library's terms. */
  get reason(): string | undefined {
    const { diagnostic } = this;
    return diagnostic && formatDiagnostic(diagnostic);
  }

  get stats(): Statistics {
    return this.#search.stats;
  }

  /** The size of the output. */
  get size(): Vector {
    return this.mapping.size;
  }

  get cellCount(): number {
    return this.#topology.cellCount;
  }

  /** The number of assigned cells. */
  get decided(): number {
    return this.#search.wave.assignedCount;
  }

  /** The latest decision that can be undone. */
  get lastDecision(): { at: Vector; tile: number } | undefined {
    const { wave } = this.#search;
    const decision = wave.trail.lastDecision;
    if (decision === NONE) return undefined;
    const cell = wave.trail.entries[decision];
    return { at: toPosition(this.mapping.waveSize, cell), tile: wave.getFirstCandidate(cell) };
  }

  /**
   * The position of the conflict that ended the last step; the next step recovers from it. If the
   * state is `impossible` or `gave-up`, the position at which the search failed.
   */
  get conflict(): Vector | undefined {
    const { state, conflictCell, mostRepairedCell } = this.#search;
    const cell = state === 'gave-up' && mostRepairedCell !== NONE ? mostRepairedCell : conflictCell;
    return cell === NONE ? undefined : toPosition(this.mapping.waveSize, cell);
  }

  /** Makes one decision, or recovers from a conflict, and propagates the change. */
  step(): State {
    return this.#search.step();
  }

  /** Steps until the search ends, `maxSteps` steps are taken or `signal` is aborted. */
  run(maxSteps = Number.POSITIVE_INFINITY): State {
    const { onProgress, signal } = this.#options;
    let stepCount = 0;
    while (stepCount < maxSteps && this.state === 'running' && !signal?.aborted) {
      const batchEnd = Math.min(maxSteps, stepCount + STEPS_PER_PROGRESS_REPORT);
      while (stepCount < batchEnd && this.#search.step() === 'running') stepCount++;
      onProgress?.(this.decided, this.cellCount);
    }
    return this.state;
  }

  /**
   * Undoes the last decision and its consequences. Returns false if there is none: a repair, a pin
   * or an erasure makes earlier decisions permanent.
   */
  undo(): boolean {
    return this.#search.undoDecision();
  }

  /** Restarts, keeping the pins. With `seed`, replays that seed; without, the run differs. */
  reset(seed?: Seed): void {
    this.#search.reset(seed);
  }

  /**
   * Fixes a position before, during or after a run, and resets the decisions that conflict with
   * it. A pin that contradicts the rules, borders or other pins is rejected and changes nothing.
   */
  pin(pin: Pin<T>): PinResult {
    return this.#assumptions.addPin(pin);
  }

  /** Resets a box of the output, for further steps to fill. Pins and constraints still apply. */
  erase(from: Point, size: Extent): void {
    const { mapping } = this;
    const getCellPosition = (point: Point) => {
      const position = toPosition(mapping.size, mapping.indexOf(point));
      return createVector((axis) => Math.min(position[axis], mapping.waveSize[axis] - 1));
    };
    const first = getCellPosition(from);
    const start = toVector(from);
    const extent = parseSize(size, 'size to erase', typeof size === 'number' ? size : 1);
    const last = getCellPosition(
      createVector((axis) => Math.min(start[axis] + extent[axis], this.size[axis]) - 1),
    );
    const box = { from: first, size: createVector((axis) => last[axis] - first[axis] + 1) };
    this.#search.eraseRegion((originCell) => this.#topology.getBoxRegion(box, originCell));
  }

  /** The domain of the cell at `position`, as ascending tile numbers. */
  candidates(position: Point): number[] {
    return this.#search.wave.listCandidates(this.mapping.locate(position).cell);
  }

  /** The size of the domain of the cell at `position`. */
  count(position: Point): number {
    return this.#search.wave.getDomainSize(this.mapping.locate(position).cell);
  }

  /** The Shannon entropy, in bits, of the domain of the cell at `position`. */
  entropy(position: Point): number {
    return computeEntropy(this.candidates(position), this.model.rules.targetFrequencies);
  }

  /** The tile of the cell at `position`, if it is assigned. */
  tile(position: Point): number | undefined {
    const tile = this.#search.wave.assignments[this.mapping.locate(position).cell];
    return tile < 0 ? undefined : tile;
  }

  /** The tile of every cell, or -1 where it is unassigned. */
  tiles(): Grid<number> {
    const { assignments } = this.#search.wave;
    const values = new Array<number>(assignments.length);
    for (let cell = 0; cell < assignments.length; cell++) {
      values[cell] = assignments[cell] < 0 ? NONE : assignments[cell];
    }
    return new Grid(this.mapping.waveSize, values);
  }

  /** The current output, with `undefined` at unassigned positions. */
  partial(): Grid<T | undefined> {
    const { assignments } = this.#search.wave;
    const grid = this.mapping.render((cell, offset) =>
      assignments[cell] < 0 ? undefined : this.model.valueAt(assignments[cell], offset),
    );
    this.#maskedPositions?.forEach((isMasked, index) => {
      if (isMasked) grid.values[index] = this.#options.outside;
    });
    return grid;
  }

  /** The output. Throws unless the state is `solved`. */
  result(): Grid<T> {
    if (this.state === 'solved') return this.partial() as Grid<T>;
    throw new InputError(
      `result() requires the state "solved"; the state is "${this.state}". Use partial().`,
      { code: 'invalid-state' },
    );
  }

  /**
   * The current output as numbers, such as color channels: for each position in grid order, the
   * mean of `getChannels` over its candidates, weighted by frequency.
   */
  blend(getChannels: (value: T) => ArrayLike<number>): Float32Array {
    return blendCandidates(this.model, this.mapping, this.#search.wave, getChannels);
  }
}
