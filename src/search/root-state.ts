import type { Topology } from '../topology/topology.ts';
import { checkMemory } from './memory.ts';
import { MAX_ROOT_LOOKAHEAD } from './parameters.ts';
import type { CompiledRules } from './propagation/compiled-rules.ts';
import { propagateFully } from './propagation/propagate.ts';
import { NONE } from './propagation/trail.ts';
import { Wave } from './propagation/wave.ts';
import { applyUnaryRules } from './unary-rules.ts';

/** Narrows domains of `wave`. Returns a cell whose domain would become empty, or `NONE`. */
export type Restriction = (wave: Wave) => number;

/**
 * The arc-consistent domains before any decision: borders and pins are applied, and tiles without
 * support are pruned. Repairs and restarts reset cells to these domains.
 */
export class RootState {
  readonly rules: CompiledRules;
  readonly topology: Topology;
  #wave: Wave | undefined;
  #conflictCell = NONE;
  /** A copy of the wave from before the first `replaceRestrictions`. */
  #baseWave: Wave | undefined;

  constructor(rules: CompiledRules, topology: Topology) {
    checkMemory(rules, topology.cellCount);
    this.rules = rules;
    this.topology = topology;
    const { tileCount, hasUnsupportedTiles, borders } = rules;
    if (tileCount === 1 || hasUnsupportedTiles || borders || topology.hasSelfLoops) {
      this.#conflictCell = applyUnaryRules(this.#getOrCreateWave(), topology);
    }
  }

  /** Undefined while every domain is full, which saves a second copy of the domains. */
  get wave(): Wave | undefined {
    return this.#wave;
  }

  /** A cell that proves the problem unsatisfiable, or `NONE`. */
  get conflictCell(): number {
    return this.#conflictCell;
  }

  /** Applies and propagates `restriction`. On a conflict, undoes it and returns the cell. */
  tryRestriction(restriction: Restriction): number {
    const wave = this.#getOrCreateWave();
    wave.trail.commit();
    let conflictCell = restriction(wave);
    if (conflictCell === NONE) conflictCell = propagateFully(wave, MAX_ROOT_LOOKAHEAD);
    if (conflictCell !== NONE) wave.undoTo(0);
    return conflictCell;
  }

  /** Like `tryRestriction`, but a conflict is permanent and sets `conflictCell`. */
  requireRestriction(restriction: Restriction): void {
    if (this.#conflictCell === NONE) this.#conflictCell = this.tryRestriction(restriction);
  }

  /**
   * Discards every restriction since the first call, then returns `restrict(wave)`. The wave's
   * `work` starts at 0, so that `restrict` can read its own cost.
   */
  replaceRestrictions(restrict: (wave: Wave) => boolean): boolean {
    const wave = this.#getOrCreateWave();
    this.#baseWave ??= new Wave(this.rules, wave.neighbors, wave);
    wave.resetTo(this.#baseWave);
    wave.resetWork();
    return restrict(wave);
  }

  /** Narrows `target` as the last restriction narrowed the root. Returns false on a conflict. */
  applyRestrictionTo(target: Wave): boolean {
    if (!this.#wave) return true;
    const { trail, rules, domains, reviser } = this.#wave;
    const tiles = new Int32Array(rules.wordCount);
    for (let entry = 0; entry < trail.tail; entry += trail.stride) {
      const cell = trail.entries[entry];
      reviser.pool.copyWords(domains[cell], tiles.fill(0));
      if (!target.intersectDomain(cell, tiles)) return false;
    }
    return true;
  }

  #getOrCreateWave(): Wave {
    this.#wave ??= new Wave(this.rules, this.topology.neighbors);
    return this.#wave;
  }
}
