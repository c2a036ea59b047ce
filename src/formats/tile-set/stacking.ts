import type { Warn } from '../../core/diagnostic.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import type { Side } from '../../grid/side.ts';
import { adjustModel } from '../../model/adjust/adjust-model.ts';
import { findValueIds } from '../../model/adjust/value-names.ts';
import type { TileNames } from '../../model/author/tile-names.ts';
import { findJoinedTiles } from '../../model/joints.ts';
import { Model } from '../../model/model.ts';
import { TRANSPARENT } from '../../render/color.ts';
import {
  findBareGround,
  findReachable,
  findStackedPairs,
  getFace,
  LATERAL_SIDES,
  type Layers,
  type TileModel,
} from './stacking-pairs.ts';

type NamedPair<S> = readonly [TileNames, S, TileNames];

/** How voxel tiles stand on the ground. Each option is inferred if it is undefined. */
export interface StackingOptions<S> {
  readonly ground?: boolean;
  readonly groundTiles?: TileNames;
  readonly empty?: string;
  readonly borders?: readonly Side[] | 'all' | 'margin';
  readonly allow?: readonly NamedPair<S | 'up'>[];
  readonly exclude?: readonly NamedPair<S | 'up'>[];
}

const MAX_LISTED_PAIRS = 3;
const MAX_LISTED_NAMES = 6;
/** The target frequencies of the ground and the air. Structures get the rest. */
const GROUND_FREQUENCY = 0.125;
const EMPTY_FREQUENCY = 0.7;

/**
 * Infers what equal faces cannot say about voxel tiles: which are the ground and the air, and what
 * stands on a face of another color. Returns `options` with those filled in, and `model` with the
 * border rules. The pairs are left for `adjustModel`.
 */
export function resolveStacking<S extends string>(
  model: TileModel,
  options: StackingOptions<S>,
  warn: Warn,
): { model: TileModel; options: StackingOptions<S> } {
  const findTiles = (names: TileNames) => findValueIds(model, names, 'all');
  const empty = options.empty === undefined ? findEmptyTiles(model) : findTiles(options.empty);
  const { groundTiles, borders } = options;
  const upperParts = findUpperParts(model);
  const inferGround = () => (options.ground === false ? [] : findGroundTiles(model));
  const ground =
    groundTiles === undefined
      ? inferGround()
      : findTiles(groundTiles)
          .filter((tile) => !upperParts.has(tile))
          .sort((a, b) => a - b);
  // Without ground there is no up, as in a set of pipes, so the top is open unless it is requested.
  const isTopRequested = empty.length > 0 && (options.empty ?? borders) !== undefined;
  if (ground.length === 0 && !isTopRequested) return { model, options: {} };

  const isClosed = empty.length > 0 && ground.length > 0;
  const sides = typeof borders === 'object' ? borders : borders || isClosed ? LATERAL_SIDES : [];
  const only = {
    ...Object.fromEntries(sides.map((side) => [side, [...ground, ...empty]])),
    ...(ground.length > 0 && { down: ground }),
    ...(empty.length > 0 && { up: empty }),
  };
  const [groundNames, [emptyName]] = [ground, empty].map((it) => listNames(model, it));
  if (groundTiles === undefined && ground.length > 0) {
    warn({
      code: 'inferred-ground',
      message: `The bottom layer is ${formatQuotedList(groundNames, MAX_LISTED_NAMES)}.`,
      suggestion: { option: 'ground', value: false },
    });
  }
  if (borders === undefined && isClosed) {
    warn({
      code: 'inferred-borders',
      message: `Above the ground, the sides and the top are "${emptyName}", so nothing is cut off.`,
      suggestion: { option: 'borders', value: [] },
    });
  }
  return {
    model: new Model({
      ...model.data,
      weights: isClosed ? weighLayers(model, ground, empty) : model.weights,
      borders: { only, confined: [] },
    }),
    options: {
      ...(ground.length > 0 && { groundTiles: groundNames }),
      ...(empty.length > 0 && { empty: emptyName }),
      borders: sides,
      ...(isClosed && inferPairs(model, options, { ground, empty }, warn)),
    },
  };
}

/**
 * The weights, scaled by group. With the weight of one tile, air would always exceed its target,
 * and the search would start a structure wherever it could.
 */
function weighLayers({ weights }: TileModel, ground: readonly number[], empty: readonly number[]) {
  const frequencies = [GROUND_FREQUENCY, EMPTY_FREQUENCY, 1 - GROUND_FREQUENCY - EMPTY_FREQUENCY];
  const groups = weights.map((_, tile) =>
    ground.includes(tile) ? 0 : empty.includes(tile) ? 1 : 2,
  );
  const totals = [0, 0, 0];
  groups.forEach((group, tile) => {
    totals[group] += weights[tile];
  });
  return groups.map((group, tile) => (weights[tile] * frequencies[group]) / totals[group]);
}

/** Whether `model` has ground, and tiles above it, but no tile for the air. */
export function lacksEmptyTile(model: TileModel): boolean {
  const { length } = findGroundTiles(model);
  return length > 0 && length < model.tileCount && findEmptyTiles(model).length === 0;
}

function findEmptyTiles(model: TileModel): number[] {
  const isEmpty = (tile: number) =>
    model.valueAt(tile).art?.values.every((it) => it === TRANSPARENT);
  return [...model.weights.keys()].filter((tile) => !model.valueAt(tile).part && isEmpty(tile));
}

function findUpperParts({ data, neighborhood }: TileModel): Set<number> {
  return findJoinedTiles(data.joints, neighborhood.indexOf('down'));
}

/** The tiles of the layers that can have no hole in their floor. */
function findGroundTiles(model: TileModel): number[] {
  const upperParts = findUpperParts(model);
  const hasFloor = (tile: number) =>
    !upperParts.has(tile) && !getFace(model, tile, 'down').includes(TRANSPARENT);
  const tiles = [...model.weights.keys()];
  const others = findReachable(
    model,
    tiles.filter((tile) => !hasFloor(tile)),
    LATERAL_SIDES,
  );
  return tiles.filter((tile) => !others.has(tile));
}

/** `allow` with pairs for the vertical faces that still lead nowhere, and `exclude`. */
function inferPairs<S extends string>(
  matched: TileModel,
  { allow = [], exclude = [] }: StackingOptions<S>,
  layers: Layers,
  warn: Warn,
): StackingOptions<S> {
  const model = adjustModel(matched, { allow });
  const pairs = findStackedPairs(model, layers);
  if (pairs.length > 0) {
    const count =
      adjustModel(model, { allow: pairs }).pairCounts.observed - model.pairCounts.observed;
    const examples = pairs
      .slice(0, MAX_LISTED_PAIRS)
      .map(([below, , above]) =>
        [above, below].map((names) => formatQuotedList(names, MAX_LISTED_NAMES)).join(' on '),
      );
    warn({
      code: 'inferred-pairs',
      message:
        `Some top and bottom faces match no other, so ${count} pairs are added: ` +
        `${examples.join('; ')}${pairs.length > examples.length ? '; and others' : ''}.`,
      suggestion: { option: 'allow' },
    });
  }
  // Ground that matches only ground above it would fill whole layers.
  const solidNames = listNames(
    matched,
    findBareGround(matched, layers).filter((tile) => matched.allows(tile, 'up', tile)),
  );
  const exclusion = [solidNames, 'up', solidNames] as const;
  const isExcluded = solidNames.length === 0 || exclude.some((it) => `${it}` === `${exclusion}`);
  return {
    ...(pairs.length > 0 && { allow: [...allow, ...pairs] }),
    ...(!isExcluded && { exclude: [...exclude, exclusion] }),
  };
}

function listNames(model: TileModel, tiles: readonly number[]): string[] {
  return [...new Set(tiles.map((tile) => model.valueAt(tile).name))];
}
