import type { Random } from '../../core/random.ts';
import type { Region, Topology } from '../../topology/topology.ts';
import type { Attempt } from '../attempt.ts';
import {
  CELLS_PER_PROPOSAL,
  DEFICIT_PROPOSAL_FRACTION,
  EXTENDED_MOVE_LENGTH,
  EXTENDED_PROPOSAL_FRACTION,
  MAX_MOVE_HEIGHT_DISTANCE,
  MAX_MOVE_LENGTH,
  MAX_REFINEMENT_WORK_PER_CELL,
  MAX_TILE_EXCESS,
  MIN_MOVE_GAIN,
  MOVE_CELL_WORK,
  MOVE_LENGTH_SCALE,
  PROPOSAL_CANDIDATE_COUNT,
  PROPOSAL_WORK,
  REFINEMENT_BLOCK_SIZE,
} from '../parameters.ts';
import { NONE } from '../propagation/trail.ts';
import type { Wave } from '../propagation/wave.ts';
import { ClusterMove } from './cluster-move.ts';
import { ContextMatcher } from './context-matcher.ts';
import { type Exemplar, sampleSource } from './exemplar.ts';
import { WindowObjective } from './window-objective.ts';

/**
 * Local search on a solved output: proposes cluster moves, and keeps those that bring its window
 * frequencies closer to the samples' and that every propagator accepts. The output is valid after
 * each step, so refinement can stop at any time.
 */
export class Refinement {
  readonly #attempt: Attempt;
  readonly #wave: Wave;
  readonly #topology: Topology;
  readonly #exemplar: Exemplar;
  readonly #random: Random;
  readonly #objective: WindowObjective;
  readonly #matcher: ContextMatcher;
  readonly #move: ClusterMove;
  /** Each pass visits these in a new random order, so no part of the output is served first. */
  readonly #blocks: Region[];
  /** For each direction, the sources of unbounded tiles on that edge of a sample. */
  readonly #edgeSources: readonly Int32Array[];
  readonly #maxStepCount: number;
  /** Bounds the cost of propagators whose checks are not local. */
  readonly #maxWork: number;
  #stepCount = 0;

  constructor(attempt: Attempt, exemplar: Exemplar, passCount: number, random: Random) {
    const { wave, root, topology } = attempt.context;
    const { tiles, sources, strides, isUnbounded } = exemplar;
    this.#attempt = attempt;
    this.#wave = wave;
    this.#topology = topology;
    this.#exemplar = exemplar;
    this.#random = random;
    this.#objective = new WindowObjective(
      topology,
      exemplar,
      wave.assignments,
      MAX_MOVE_LENGTH,
      (cell) => this.#isIgnored(cell),
    );
    this.#matcher = new ContextMatcher(wave, exemplar);
    this.#move = new ClusterMove(wave, root.wave, exemplar, MAX_MOVE_LENGTH);
    this.#blocks = topology.getWholeRegion(0).partition(REFINEMENT_BLOCK_SIZE[topology.dimensions]);
    const unboundedSources = isUnbounded && sources.filter((source) => isUnbounded[tiles[source]]);
    this.#edgeSources = unboundedSources
      ? Array.from(strides, (stride) =>
          unboundedSources.filter((source) => tiles[source + stride] === NONE),
        )
      : [];
    this.#maxStepCount = passCount * this.#blocks.length;
    this.#maxWork = wave.work + passCount * wave.cellCount * MAX_REFINEMENT_WORK_PER_CELL;
  }

  /** Refines one block. Returns false once refinement is finished. */
  step(): boolean {
    const blocks = this.#blocks;
    const random = this.#random;
    const index = this.#stepCount++ % blocks.length;
    const swapIndex = index + random.nextInt(blocks.length - index);
    [blocks[index], blocks[swapIndex]] = [blocks[swapIndex], blocks[index]];

    const cells = blocks[index].listCells();
    for (let count = 0; count < cells.length; count += CELLS_PER_PROPOSAL) {
      const cell = cells[random.nextInt(cells.length)];
      if (!this.#isIgnored(cell)) this.#proposeMove(cell);
    }
    if (this.#edgeSources.length > 0) for (const cell of cells) this.#proposeEdgeMoves(cell);
    return this.#stepCount < this.#maxStepCount && this.#wave.work < this.#maxWork;
  }

  /** Counting a differently restricted region would make the rest compensate for it. */
  #isIgnored(cell: number): boolean {
    return Boolean(this.#topology.isMasked?.(cell) || this.#wave.getFrequencies(cell).isMinor);
  }

  /** Tries the best match among a few sources that resemble the context or that the output lacks. */
  #proposeMove(cell: number): void {
    const { tiles, heights, groups, isDetailGroup } = this.#exemplar;
    const matcher = this.#matcher;
    const random = this.#random;
    if (!this.#objective.isWindowInExcess(cell)) return;
    this.#wave.work += PROPOSAL_WORK;
    matcher.readContext(cell);
    const isForDeficit = matcher.length === 0 || random.next() < DEFICIT_PROPOSAL_FRACTION;
    let bestSource = NONE;
    let minMismatch = matcher.maxMismatch + 1;
    for (let count = 0; count < PROPOSAL_CANDIDATE_COUNT; count++) {
      const source = isForDeficit
        ? this.#sampleDeficitSource(cell)
        : matcher.sampleSourceMatching(random.nextInt(matcher.length), random);
      if (source === NONE || tiles[source] === NONE) continue;
      if (tiles[source] === this.#wave.assignments[cell]) continue;
      const heightDistance = heights ? heights[source] - cell / this.#wave.cellCount : 0;
      if (Math.abs(heightDistance) > MAX_MOVE_HEIGHT_DISTANCE) continue;
      const mismatch = matcher.computeMismatch(source);
      if (mismatch >= minMismatch) continue;
      const isDetail = isDetailGroup[groups[tiles[source]]];
      if (isDetail && !this.#objective.isSourceBelow(source, MAX_TILE_EXCESS)) continue;
      bestSource = source;
      minMismatch = mismatch;
    }
    if (bestSource === NONE) return;
    const minLength = random.next() < EXTENDED_PROPOSAL_FRACTION ? EXTENDED_MOVE_LENGTH : 0;
    const maxLength = Math.min(
      Math.floor(MOVE_LENGTH_SCALE / (1 - random.next())),
      MAX_MOVE_LENGTH,
    );
    this.#tryMove(cell, bestSource, minLength, maxLength);
  }

  /** A source of a group that the block of `cell` lacks, or of a window that the output lacks. */
  #sampleDeficitSource(cell: number): number {
    const { sources, sourcesByGroup, groupFrequencies } = this.#exemplar;
    const random = this.#random;
    const group = random.nextInt(groupFrequencies.length);
    const isGroupLacking = this.#objective.getGroupExcess(cell, group) < -1;
    const source = isGroupLacking
      ? sampleSource(sourcesByGroup, group, random)
      : sources[random.nextInt(sources.length)];
    return this.#objective.isSourceBelow(source, isGroupLacking ? MAX_TILE_EXCESS : 1)
      ? source
      : NONE;
  }

  /** A feature that cannot end can still run off the same edge as it does in the sample. */
  #proposeEdgeMoves(cell: number): void {
    const { neighbors, directionCount } = this.#topology;
    for (let direction = 0; direction < directionCount; direction++) {
      const sources = this.#edgeSources[direction];
      if (neighbors[cell * directionCount + direction] >= 0 || sources.length === 0) continue;
      if (!this.#isIgnored(cell))
        this.#tryMove(cell, sources[this.#random.nextInt(sources.length)], 0, MAX_MOVE_LENGTH);
    }
  }

  #tryMove(cell: number, source: number, minLength: number, maxLength: number): void {
    const move = this.#move;
    const objective = this.#objective;
    const isValid = move.grow(cell, source, minLength, maxLength);
    this.#wave.work += move.length * MOVE_CELL_WORK;
    if (!isValid) return;
    const isImprovement = objective.evaluateMove(move) <= -MIN_MOVE_GAIN;
    const changedCells = isImprovement && this.#attempt.tryMove(move);
    if (!changedCells) {
      objective.revertMove(move);
      return;
    }
    objective.commitMove(move);
    // A propagator may have changed further cells, such as the mirror image of the move.
    for (const linkedCell of changedCells.slice(move.length)) {
      move.cells[0] = linkedCell;
      move.tiles[0] = this.#wave.assignments[linkedCell];
      move.length = 1;
      objective.evaluateMove(move);
      objective.commitMove(move);
    }
  }
}
