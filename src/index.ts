export { apart } from './constraints/apart/propagator.ts';
export type { ConnectedOptions } from './constraints/connected/options.ts';
export { connected } from './constraints/connected/propagator.ts';
export type { Amount, CountOptions } from './constraints/count/options.ts';
export { count } from './constraints/count/propagator.ts';
export { type KeepOptions, keep } from './constraints/keep/propagator.ts';
export { longestRun } from './constraints/longest-run/propagator.ts';
export type { MirrorOptions } from './constraints/mirrored/options.ts';
export { mirrored } from './constraints/mirrored/propagator.ts';
export { ban, only } from './constraints/region/propagator.ts';
export type { Where } from './constraints/region/where.ts';
export type { Demand } from './constraints/registry.ts';
export { supported } from './constraints/supported/propagator.ts';
export type { Diagnostic, Suggestion } from './core/diagnostic.ts';
export { InputError, LimitError } from './core/errors.ts';
export type { Seed } from './core/random.ts';
export type { CellName, CellSide } from './grid/cell-shape.ts';
export { Grid } from './grid/grid.ts';
export type { Side } from './grid/side.ts';
export { slice, stitch } from './grid/slice.ts';
export { type Symmetry, type Transform, transformGrid, transformsOf } from './grid/symmetry.ts';
export type { TileLayout } from './grid/tile-layout.ts';
export type { Extent, Point, Vector, Wrap } from './grid/vector.ts';
export { type Adjustments, adjustModel, type PairRule } from './model/adjust/adjust-model.ts';
export { type AuthoredOptions, authored, type Rule } from './model/author/authored.ts';
export { fromTable, type RuleTable } from './model/author/from-table.ts';
export { type SocketSet, type SocketTile, sockets } from './model/author/sockets.ts';
export type { TileSymmetry } from './model/author/tile-symmetry.ts';
export { fromPatterns, type PatternOptions } from './model/learn/from-patterns.ts';
export type { LearningOptions } from './model/learn/learning-options.ts';
export { overlapping } from './model/learn/overlapping.ts';
export { type TiledOptions, tiled } from './model/learn/tiled.ts';
export { Model } from './model/model.ts';
export { loadModel, type SavedModel, saveModel } from './model/saved-model.ts';
export type { Values } from './model/selection.ts';
export type { Variant } from './model/variant.ts';
export type { Order } from './search/heuristics/orders.ts';
export type { State } from './search/search.ts';
export type { Statistics } from './search/statistics.ts';
export type { Board } from './solver/board.ts';
export { type Constraint, defineConstraint, type Watcher } from './solver/constraint.ts';
export { type Field, MAYBE, NO, YES } from './solver/field.ts';
export { generate, type Outcome } from './solver/generate.ts';
export { type Pin, type PinResult, Solver, type SolverOptions } from './solver/solver.ts';
export { type CellOptions, createCellNeighborhood } from './topology/cell-neighborhood.ts';
export {
  type Direction,
  Neighborhood,
  type Neighbors,
  type Stagger,
} from './topology/neighborhood.ts';
export { type Fidelity, measureFidelity } from './verify/fidelity.ts';
export type { FidelityOptions } from './verify/value-ids.ts';
export { type VerifyOptions, type Violation, verify } from './verify/verify.ts';
export { type AsyncWorld, type AsyncWorldOptions, asyncWorld } from './world/async-world.ts';
export type { WorldStatistics } from './world/block-store.ts';
export { World, type WorldOptions, world } from './world/world.ts';
