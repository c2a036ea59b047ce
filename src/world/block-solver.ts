import type { Seed } from '../core/random.ts';
import {
  createVector,
  getVolume,
  ORIGIN,
  toIndex,
  toPosition,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import { propagateFully } from '../search/propagation/propagate.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Wave } from '../search/propagation/wave.ts';
import type { RootState } from '../search/root-state.ts';
import { Search } from '../search/search.ts';
import { createRootState } from '../solver/create-root-state.ts';
import { createPositionWeightFactor, type PositionLookup } from '../solver/position-weights.ts';
import { GridTopology } from '../topology/grid-topology.ts';
import { BlockGrounding } from './block-grounding.ts';
import type { BlockRequirements, CellPin } from './block-requirements.ts';
import { copyOverlap, createPatch, findCellIndex, type Patch } from './patch.ts';
import { WeightCalibration } from './weight-calibration.ts';
import type { WorldGeometry } from './world-geometry.ts';

/** A block's budget is this for each cell, plus the second for each cell and tile. */
const BUDGET_PER_CELL = 4000;
const BUDGET_PER_CELL_AND_TILE = 100;
/** A periodic solution has a smaller budget per tile, because other sizes can be tried. */
const PERIODIC_BASE_BUDGET = 1_000_000;
const PERIODIC_BUDGET_PER_CELL_AND_TILE = 10;
/** Propagating the halo with full lookahead doubles a block's cost, and avoids few conflicts. */
const MIN_HALO_LOOKAHEAD = 16;
/** A block wider than this is subdivided at its first restart. */
const MAX_UNDIVIDED_WIDTH = 44;
/** A block over twice that wide loses more by subdivision, so it is allowed this many restarts. */
const MAX_LARGE_BLOCK_RESTARTS = 2;
const STEPS_PER_RESTART_CHECK = 64;

interface BlockSearch {
  readonly search: Search;
  readonly grounding: BlockGrounding | undefined;
}

/** Runs the ordinary search on patches of a world. */
export class BlockSolver {
  /** The total work of all searches. */
  work = 0;
  /** Set while the patches belong to a background, which is the same at every position. */
  ignoresPositionWeights = false;
  readonly geometry: WorldGeometry;
  readonly requirements: BlockRequirements;
  readonly calibration: WeightCalibration;
  /** Searches are reused, because constructing one costs more than solving a small patch. */
  readonly #searchesBySize = new Map<string, BlockSearch>();
  /** The minimum corner of the patch being solved. */
  #patchCorner = ORIGIN;

  constructor(geometry: WorldGeometry, requirements: BlockRequirements) {
    this.geometry = geometry;
    this.requirements = requirements;
    this.calibration = new WeightCalibration(geometry.rules.targetFrequencies);
  }

  /**
   * Like `solvePatch`, but a wide patch that stalls is subdivided into overlapping parts, and a part
   * that fails keeps its tiles. Returns whether every part was solved.
   */
  solveBlock(patch: Patch, seed: Seed, pins = this.requirements.pins): boolean {
    const { from, size } = patch;
    const partOffset = this.geometry.createAxisVector(
      (axis) => (size[axis] > MAX_UNDIVIDED_WIDTH ? 2 * Math.floor(size[axis] / 5) : 0),
      ORIGIN,
    );
    if (!partOffset.some(Boolean)) return this.solvePatch(patch, seed, pins);
    const isLarge = Math.max(size[0], size[1]) > 2 * MAX_UNDIVIDED_WIDTH;
    if (this.solvePatch(patch, seed, pins, isLarge ? MAX_LARGE_BLOCK_RESTARTS : 0)) return true;
    let isComplete = true;
    for (const y of new Set([0, partOffset[1]])) {
      for (const x of new Set([0, partOffset[0]])) {
        const part = createPatch({
          from: [from[0] + x, from[1] + y, 0],
          size: createVector((axis) => size[axis] - partOffset[axis]),
        });
        copyOverlap(patch, part);
        if (!this.solveBlock(part, `${seed} ${x} ${y}`, pins)) isComplete = false;
        copyOverlap(part, patch);
      }
    }
    return isComplete;
  }

  /** Solves the interior of `patch` in place, with its halo fixed. On failure changes nothing. */
  solvePatch(patch: Patch, seed: Seed, pins: readonly CellPin[], maxRestarts = Infinity): boolean {
    const { search, grounding } = this.#searchesBySize.getOrInsertComputed(String(patch.size), () =>
      this.#createBlockSearch(patch.size),
    );
    const applyPin = (rootWave: Wave, { position, tiles }: CellPin) => {
      const cell = findCellIndex(patch, position);
      return cell < 0 || rootWave.intersectDomain(cell, tiles);
    };
    const lookahead = Math.max(MIN_HALO_LOOKAHEAD, this.geometry.rules.tileCount >> 3);
    this.#patchCorner = patch.from;
    search.replaceRestrictions(seed, (rootWave) => {
      this.#fixHalo(rootWave, patch);
      const isConsistent =
        pins.every((pin) => applyPin(rootWave, pin)) &&
        (grounding?.preserveBoundaryPaths(rootWave, patch.tiles) ?? NONE) === NONE &&
        propagateFully(rootWave, lookahead) === NONE;
      this.work += rootWave.work;
      return isConsistent;
    });
    for (let stepCount = 1; search.step() === 'running'; stepCount++) {
      if (stepCount % STEPS_PER_RESTART_CHECK === 0 && search.stats.restarts > maxRestarts) break;
    }
    const isSolved =
      grounding?.removeFloatingComponents(search, patch.tiles) ?? search.state === 'solved';
    this.work += search.wave.work;
    if (isSolved) patch.tiles.set(search.wave.assignments);
    return isSolved;
  }

  /** Solves a patch that wraps along the endless axes, without pins or position weights. */
  solvePeriodic(size: Vector, seed: Seed): Patch | 'impossible' | 'gave-up' {
    const { geometry } = this;
    const { order, solidValues, synthesis } = this.requirements;
    const budgetPerCell =
      BUDGET_PER_CELL + PERIODIC_BUDGET_PER_CELL_AND_TILE * geometry.rules.tileCount;
    const budget = PERIODIC_BASE_BUDGET + budgetPerCell * getVolume(size);
    const root = this.#createRoot(size, geometry.endlessAxes);
    const search = new Search(root, { seed, order, budget }, {}, synthesis);
    const state = search.run();
    this.work += search.wave.work;
    if (state !== 'solved') return state === 'impossible' ? state : 'gave-up';
    const grounding = solidValues && new BlockGrounding(geometry, solidValues, size, true);
    if (grounding && !grounding.removeFloatingComponents(search)) return 'gave-up';
    return { from: ORIGIN, size, tiles: new Uint16Array(search.wave.assignments) };
  }

  #createRoot(size: Vector, wrap: Wrap): RootState {
    const { blockModel } = this.geometry;
    return createRootState(blockModel, new GridTopology(size, wrap, blockModel.neighborhood));
  }

  #createBlockSearch(size: Vector): BlockSearch {
    const { geometry } = this;
    const { order, weight, solidValues, synthesis } = this.requirements;
    const budgetPerCell = BUDGET_PER_CELL + BUDGET_PER_CELL_AND_TILE * geometry.rules.tileCount;
    // Calibration would undo position weights, and coherent selection does its own reweighting.
    const calibrations = synthesis?.coherence ? [] : [this.calibration];
    const weightFactors = weight
      ? [createPositionWeightFactor(geometry.model, weight, this.#createPositionLookup(size))]
      : calibrations;
    return {
      search: new Search(
        this.#createRoot(size, 'none'),
        { order, budget: getVolume(size) * budgetPerCell },
        { weightFactors },
        synthesis,
      ),
      grounding: solidValues && new BlockGrounding(geometry, solidValues, size, false),
    };
  }

  /** Looks up world positions. It caches one cell, which a decision queries for each candidate. */
  #createPositionLookup(size: Vector): PositionLookup {
    const { window } = this.geometry.model;
    let cached = { cell: NONE, corner: ORIGIN, positions: [] as Vector[] };
    return (cell, offset) => {
      if (this.ignoresPositionWeights) return undefined;
      const corner = this.#patchCorner;
      if (cached.cell !== cell || cached.corner !== corner)
        cached = { cell, corner, positions: [] };
      if (offset === cached.positions.length) {
        const [inPatch, inPattern] = [toPosition(size, cell), toPosition(window, offset)];
        cached.positions.push(
          createVector((axis) => corner[axis] + inPatch[axis] + inPattern[axis]),
        );
      }
      return cached.positions[offset];
    };
  }

  /** Restricts each cell within `haloWidth` of the patch's edge to its current tile. */
  #fixHalo(rootWave: Wave, { size, tiles }: Patch): void {
    const { haloWidth, rules } = this.geometry;
    const singleton = new Int32Array(rules.wordCount);
    for (let z = 0; z < size[2]; z++) {
      for (let y = 0; y < size[1]; y++) {
        const isHaloRow = y < haloWidth[1] || y >= size[1] - haloWidth[1];
        for (let x = 0; x < size[0]; x++) {
          if (x === haloWidth[0] && !isHaloRow) x = size[0] - haloWidth[0];
          const cell = toIndex(size, x, y, z);
          singleton[tiles[cell] >> 5] = 1 << tiles[cell];
          rootWave.intersectDomain(cell, singleton);
          singleton[tiles[cell] >> 5] = 0;
        }
      }
    }
  }
}
