import type { Random } from '../core/random.ts';
import type { TileSelector } from './heuristics/tile-selector.ts';
import type { TileFrequencies, Wave } from './propagation/wave.ts';

/** The extension points of a search. They are fixed when it is constructed. */
export interface SearchHooks {
  /** Run in order, whenever the adjacency rules have reached a fixed point. */
  readonly propagators?: readonly GlobalPropagator[];
  /** Consulted in order before each decision. The first cell overrides the cell order. */
  readonly branchingHints?: readonly BranchingHint[];
  /** Their product multiplies the weight of each candidate of a decision. */
  readonly weightFactors?: readonly WeightFactor[];
  /** The targets and counts that reweighting compares at `cell`. Default: those of the whole wave. */
  readonly getFrequencies?: ((cell: number) => TileFrequencies) | undefined;
}

/** Enforces a constraint that adjacency rules cannot express. */
export interface GlobalPropagator {
  /** Called before the first step of each attempt on `wave`. Any domain may have changed. */
  onAttemptStart(wave: Wave, random: Random, restartCount: number): void;
  /** The cells of the trail entries from `start` up to `end` were narrowed, restored or reset. */
  onDomainsChanged(start: number, end: number): void;
  /** May narrow domains. Returns a cell near which the constraint is violated, or `NONE`. */
  propagate(): number;
  /** After `propagate` returns `NONE`: a cell near which the state is valid but poor, or `NONE`. */
  readonly softConflictCell: number;
  /** Appends the cells whose domains must be reset together with those of `cells`. */
  expandRepairRegion(cells: number[]): void;
  /** Whether a complete wave that `propagate` accepts must still go through `repairSolution`. */
  readonly needsRepair?: boolean;
  /**
   * Makes a bounded number of local changes to a complete wave. The wave is complete and the trail
   * is empty, before and after. Returns false if the search must restart.
   */
  repairSolution?(context: RepairContext): boolean;
}

/** The part of an attempt that `repairSolution` uses. */
export interface RepairContext {
  readonly wave: Wave;
  readonly root: { readonly wave: Wave | undefined };
  readonly tileSelector: TileSelector;
  readonly propagators: readonly GlobalPropagator[];
}

/** Returns an unassigned cell to decide next, or `NONE`. */
export type BranchingHint = () => number;

/** A finite, non-negative factor for the weight of `tile` in `cell`. */
export type WeightFunction = (tile: number, cell: number) => number;

export interface WeightFactor {
  readonly getFactor: WeightFunction;
  /**
   * Whether the factor aims at frequencies other than the model's. That disables frequency
   * reweighting, which would counteract it. Read at the start of each attempt.
   */
  readonly controlsFrequencies?: boolean | undefined;
}

/** The product of `factors`, evaluated from left to right, or `undefined` if there are none. */
export function multiplyFactors(factors: readonly WeightFactor[]): WeightFunction | undefined {
  let product: WeightFunction | undefined;
  for (const { getFactor } of factors) {
    const left = product;
    product = left ? (tile, cell) => left(tile, cell) * getFactor(tile, cell) : getFactor;
  }
  return product;
}
