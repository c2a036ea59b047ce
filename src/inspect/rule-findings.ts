import type { CellGraph } from '../graph/cell-graph.ts';
import { requiresTopology } from '../graph/requires-topology.ts';
import { SIDES } from '../grid/side.ts';
import {
  createVector,
  formatSize,
  getVolume,
  toPosition,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { Solver } from '../solver/solver.ts';
import { createRemedy, type Finding, formatNameList } from './finding.ts';
import { findStripes } from './stripes.ts';
import { findTileComponents } from './tile-components.ts';

/** The input of every check. */
interface CheckContext {
  readonly model: Model<unknown>;
  /** The display name of each tile. */
  readonly names: readonly string[];
  /** The size and wrap of the planned output. */
  readonly size: Vector;
  readonly wrap: Wrap;
  readonly topology: CellGraph | undefined;
  readonly matchesEdges: boolean;
}

/** Propagation is run on at most this length per axis: a longer axis only repeats its interior. */
const MAX_PROPAGATION_LENGTH = 64;

/** The problems that follow from a model's adjacency and weights, the most severe first. */
export function findRuleProblems(context: CheckContext): Finding[] {
  const checks = [
    findPrunedTiles,
    findDeadEnds,
    findIslandsOrStripes,
    findZeroWeights,
    findInventedPairs,
  ];
  return checks.flatMap((check) => [...check(context)]);
}

/** Tiles that propagation removes from every domain before the first decision. */
function* findPrunedTiles({
  model,
  names,
  size: plannedSize,
  wrap,
  topology,
}: CheckContext): Generator<Finding> {
  if (!topology && requiresTopology(model.neighborhood)) return;
  const size = createVector((axis) => Math.min(plannedSize[axis], MAX_PROPAGATION_LENGTH));
  const isClipped = getVolume(size) < getVolume(plannedSize);
  const solver = new Solver(
    model,
    topology ? { topology } : { size, wrap: isClipped ? 'none' : wrap },
  );
  const { state, diagnostic } = solver;
  if (state === 'impossible' && diagnostic) {
    // The first sentence states the result, and the others give its cause and remedy.
    const [message, ...advice] = diagnostic.message.split(/(?<=\.) /);
    const remedy = createRemedy(advice.join(' '), diagnostic.suggestion);
    yield { kind: 'impossible', message, ...remedy, tiles: [] };
    return;
  }
  const prunedTiles = new Set(names.keys());
  const { waveSize } = solver.mapping;
  for (let cell = 0; cell < getVolume(waveSize) && prunedTiles.size > 0; cell++) {
    for (const tile of solver.candidates(toPosition(waveSize, cell))) prunedTiles.delete(tile);
  }
  if (prunedTiles.size === 0) return;
  const tiles = [...prunedTiles];
  yield {
    kind: 'never-appears',
    message: `${formatTiles(tiles, names)} can never appear in a ${formatSize(topology?.extent ?? size)} output.`,
    remedy:
      model.samples.length > 0
        ? 'Add occurrences of them to the interior of the sample, with more neighbors.'
        : 'Give them a neighbor that can appear on every side, or remove them.',
    tiles,
  };
}

/** Tiles that have no allowed neighbor in some direction. */
function* findDeadEnds({ model, names }: CheckContext): Generator<Finding> {
  const { neighborhood, allowed, data } = model;
  for (const [direction, rows] of allowed.entries()) {
    // A tile of a constrained border needs no neighbor beyond that border.
    const directionName = neighborhood.describeDirection(direction);
    // The northeast side of a hexagon is open on both the north and the east border.
    const borderTiles = new Set(
      SIDES.flatMap((side) => (directionName.includes(side) && data.borders?.only[side]) || []),
    );
    const tiles = [...rows.keys()].filter(
      (tile) => rows[tile].length === 0 && !borderTiles.has(tile),
    );
    if (tiles.length === 0) continue;
    yield {
      kind: 'dead-end',
      message:
        `${formatTiles(tiles, names)} can have no neighbor ${directionName}, ` +
        'and so can appear only on that edge.',
      ...createDeadEndRemedy(model),
      tiles,
    };
  }
}

function createDeadEndRemedy({ samples, isOverlapping }: Model<unknown>) {
  const canWiden = !isOverlapping;
  if (samples.length > 0) {
    const advice = canWiden ? 'Allow any neighbor there with `widen`, or wrap the sample.' : '';
    return createRemedy(advice, { option: 'wrapSample', value: 'xy' });
  }
  if (!canWiden) return createRemedy('Add a compatible pattern.');
  return createRemedy('Add a rule or a compatible tile, or allow any neighbor there.', {
    option: 'widen',
    value: true,
  });
}

/** Groups of tiles that are disconnected in every direction (islands) or along one axis (stripes). */
function* findIslandsOrStripes({ model, names, matchesEdges }: CheckContext): Generator<Finding> {
  const [, ...islands] = findTileComponents(model, [...model.neighborhood.offsets.keys()]);
  if (islands.length > 0) {
    const tiles = islands.flatMap((component) => component.tiles);
    yield {
      kind: 'island',
      message: `${formatTiles(tiles, names)} can never be in one output with the other tiles.`,
      remedy: 'Add a tile, a rule or a region of the sample in which the groups are adjacent.',
      tiles,
    };
    return;
  }
  yield* findStripes(model, matchesEdges);
}

function* findZeroWeights({ model: { weights }, names }: CheckContext): Generator<Finding> {
  const tiles = [...weights.keys()].filter((tile) => weights[tile] === 0);
  if (tiles.length === 0) return;
  yield {
    kind: 'zero-weight',
    message: `${formatTiles(tiles, names)} will appear only where pinned or forced, having a weight of 0.`,
    remedy: 'Give a positive weight to each tile that should be selected.',
    tiles,
  };
}

function* findInventedPairs({ model, names }: CheckContext): Generator<Finding> {
  const { observed, invented } = model.pairCounts;
  if (invented === 0) return;
  const tiles = [...new Set(model.data.widened?.flat())];
  yield {
    kind: 'invented',
    message: `Widening invented ${invented} pairs for ${formatTiles(tiles, names)}; the input has ${observed}.`,
    ...createRemedy('Give those tiles a neighbor on every side.', { option: 'widen', value: null }),
    tiles,
  };
}

function formatTiles(tiles: readonly number[], names: readonly string[]): string {
  return formatNameList(tiles.map((tile) => names[tile]));
}
