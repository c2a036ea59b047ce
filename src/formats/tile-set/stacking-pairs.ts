import { listSideValues } from '../../grid/boundary-values.ts';
import { SIDES, type Side } from '../../grid/side.ts';
import { adjustModel } from '../../model/adjust/adjust-model.ts';
import type { Model } from '../../model/model.ts';
import { formatPart, type Variant } from '../../model/variant.ts';
import type { Art } from '../../render/art.ts';
import { TRANSPARENT } from '../../render/color.ts';
import { formatVariantName } from './variant-source.ts';

export type TileModel = Model<Variant<string>>;

/** Names of tiles, and of those that may stand on them. */
export type StackedPair = readonly [below: string[], side: 'up', above: string[]];

/** The tiles of the bottom layer, and those of the air. */
export interface Layers {
  readonly ground: readonly number[];
  readonly empty: readonly number[];
}

export const LATERAL_SIDES = SIDES.slice(0, 4);
/** A tile stands on every face that it covers, down to this fraction of the largest. */
const MIN_AREA_RATIO = 0.75;

/** Pairs for the top and bottom faces of voxel tiles that match nothing, or lead to no air. */
export function findStackedPairs(matched: TileModel, layers: Layers): StackedPair[] {
  const { ground, empty } = layers;
  const tiles = [...matched.weights.keys()].filter((tile) => !ground.includes(tile));
  // A tile that stacks on itself, such as a wall, has to start somewhere.
  const standing = tiles.filter((tile) => matched.allows(tile, 'up', tile));
  const capPairs: StackedPair[] = [];
  for (const tile of tiles.filter((it) => matched.neighborsOf(it, 'down').length === 0)) {
    const { name, turns, mirrored, part } = matched.valueAt(tile);
    const bases = part ? [] : findCoveredTiles(matched, tile, empty[0]);
    if (bases.length === 0) standing.push(tile);
    else if (turns === 0 && !mirrored) {
      capPairs.push([bases.map((it) => formatVariantName(matched.valueAt(it))), 'up', [name]]);
    }
  }

  const model = adjustModel(matched, { allow: capPairs });
  const bareGround = findBareGround(model, layers);
  const floors = bareGround.filter((tile) => !getFace(model, tile, 'up').includes(TRANSPARENT));
  const peaks = [...model.weights.keys()].filter(
    (tile) => !floors.includes(tile) && model.neighborsOf(tile, 'up').length === 0,
  );
  const listParts = (members: readonly number[]) => [
    ...new Set(members.map((it) => model.valueAt(it)).map((it) => it.name + formatPart(it))),
  ];
  const pairs: StackedPair[] = [
    [listParts(floors), 'up', listParts(standing)],
    ...capPairs,
    [listParts(peaks), 'up', listParts(empty)],
  ];
  return pairs.filter(([below]) => below.length > 0);
}

/**
 * The ground tiles from which no column leads up to air. If every column that does has a structure,
 * such as a hill of the same color, the plain ground is bare too: it needs to be left open.
 */
export function findBareGround(model: TileModel, { ground, empty }: Layers): number[] {
  const belowAir = findReachable(model, empty, ['down']);
  const hasOpenGround = ground.some((tile) => empty.some((air) => model.allows(tile, 'up', air)));
  const isPlain = (tile: number) =>
    !model.valueAt(tile).part && LATERAL_SIDES.every((side) => model.allows(tile, side, tile));
  return ground.filter((tile) => !belowAir.has(tile) || (!hasOpenGround && isPlain(tile)));
}

/**
 * The tiles whose top the bottom of `tile` covers, as a roof covers a wall. Both must continue into
 * the same neighbors, so the end of a roof is on the end of a wall.
 */
function findCoveredTiles(model: TileModel, tile: number, emptyTile: number): number[] {
  const bottom = getFace(model, tile, 'down');
  const areas = model.weights.map((_, other) => {
    const art = model.valueAt(other).art as Art;
    const top = art.crop([0, 0, art.depth - 1], [art.width, art.height, 1]);
    const solidIndices = [...top.values.keys()].filter((it) => top.values[it] !== TRANSPARENT);
    const isCovered = solidIndices.every((index) => bottom[index] !== TRANSPARENT);
    // A face of the same color is another stage of the same roof, which would match if it were next.
    const isOtherColor = solidIndices.some((index) => bottom[index] !== top.values[index]);
    const continuesAlike = LATERAL_SIDES.every(
      (side) =>
        listSideValues(top, side).every((color) => color === TRANSPARENT) ===
        model.allows(tile, side, emptyTile),
    );
    return isCovered && isOtherColor && continuesAlike ? solidIndices.length : 0;
  });
  const minArea = MIN_AREA_RATIO * Math.max(1, ...areas);
  return [...areas.keys()].filter((other) => areas[other] >= minArea);
}

/** `start`, and the tiles that a chain of neighbors on `sides` leads to from there. */
export function findReachable(model: TileModel, start: readonly number[], sides: readonly Side[]) {
  const reached = new Set(start);
  for (const tile of reached) {
    for (const side of sides) for (const other of model.neighborsOf(tile, side)) reached.add(other);
  }
  return reached;
}

export function getFace(model: TileModel, tile: number, side: Side): string[] {
  return listSideValues(model.valueAt(tile).art as Art, side);
}
