import { transformsOf } from '../../grid/symmetry.ts';
import type { Vector } from '../../grid/vector.ts';
import { AdjacencyBuilder } from '../../model/adjacency-builder.ts';
import { Model } from '../../model/model.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import { type CellPart, formatCell, getCellCategory, parseCell } from '../map/cell.ts';
import { transformFlips } from '../map/flips.ts';
import type { Tileset } from './tileset.ts';
import { getFaceKey, transformWangId, UNMARKED_WANG_ID, type WangId } from './wang-id.ts';
import type { WangSet } from './wang-set.ts';
import { listWangTiles } from './wang-tiles.ts';

/** The weight of a Wang ID that no sample has, where one occurrence in a sample weighs 1. */
const ADDED_WEIGHT = 0.5;

/** A Wang set of a map's tile set, which cells name `tilesetName`. */
export interface MapWangSet {
  readonly tilesetName: string;
  readonly tileset: Tileset;
  readonly wangSet: WangSet;
}

/** A cell, split at one layer. */
interface SplitCell {
  /** `undefined` if the layer holds a tile that is not in the Wang set. */
  readonly wangId: WangId | undefined;
  readonly isEmptyOnLayer: boolean;
  /** The other layers, as a cell. */
  readonly remainder: string;
}

/**
 * A copy of `model`, whose window is 1, with the pairs and tiles of `sets` on each layer that uses
 * them. Existing tiles keep their ids, so the samples remain valid.
 */
export function addWangRules(model: Model<string>, sets: readonly MapWangSet[]): Model<string> {
  const parts = model.palette.values.flatMap(parseCell);
  let extended = model;
  for (const set of sets) {
    const layers = new Set(parts.filter((part) => getWangId(set, part)).map(({ layer }) => layer));
    for (const layer of layers) extended = extendLayer(extended, set, layer);
  }
  return extended;
}

/**
 * Allows two cells to be adjacent if their Wang IDs on `layer` match and their other layers are
 * adjacent somewhere in `model`. The second condition keeps objects of several tiles whole.
 */
function extendLayer(model: Model<string>, set: MapWangSet, layer: string): Model<string> {
  const { neighborhood, tileCount, data } = model;
  const splitCell = (cell: string): SplitCell => {
    const parts = parseCell(cell);
    const part = parts.find((it) => it.layer === layer);
    const remainder = formatCell(parts.filter((it) => it !== part));
    return {
      wangId: part ? getWangId(set, part) : UNMARKED_WANG_ID,
      isEmptyOnLayer: !part,
      remainder,
    };
  };
  const oldValues = model.weights.map((_, tile) => model.valueAt(tile));
  const oldCells = oldValues.map(splitCell);
  const remainderPairs = data.observed.map((rows) => {
    const pairs = new Map<string, Set<string>>();
    rows.forEach((row, tile) => {
      const others = pairs.getOrInsertComputed(oldCells[tile].remainder, () => new Set());
      for (const other of row) others.add(oldCells[other].remainder);
    });
    return pairs;
  });
  const canRepeat = (remainder: string) =>
    remainderPairs.every((pairs) => pairs.get(remainder)?.has(remainder));
  const added = listMissingCells(set, layer, oldCells, model.weights, canRepeat);
  const values = [...oldValues, ...added.keys()];
  const cells = [...oldCells, ...added.keys().map(splitCell)];

  const pairs = new AdjacencyBuilder(
    neighborhood,
    values.length,
    data.observed.map((rows) => values.map((_, tile) => rows[tile] ?? [])),
  );
  const keys = neighborhood.offsets.map((offset) =>
    cells.map(({ wangId }) => wangId && getFaceKey(wangId, toFaceOffset(neighborhood, offset))),
  );
  neighborhood.opposites.forEach((opposite, direction) => {
    const tilesByKey = Map.groupBy(cells.keys(), (tile) => keys[opposite][tile]);
    tilesByKey.delete(undefined);
    cells.forEach((cell, tile) => {
      if (cell.isEmptyOnLayer) return;
      const remainders = remainderPairs[direction].get(cell.remainder);
      for (const other of tilesByKey.get(keys[direction][tile]) ?? []) {
        if (remainders?.has(cells[other].remainder)) pairs.add(tile, direction, other);
      }
    });
  });
  return new Model({
    ...data,
    values,
    patterns: undefined,
    weights: [...model.weights, ...added.values()],
    observed: pairs.toAdjacency(),
    categories: data.categories && extendCategories(model, values.slice(tileCount)),
  });
}

/**
 * The cells to add, with their weights: one for each tile of `set` whose terrains all occur in
 * `cells` but whose Wang ID does not. Their other layers are those most frequent under the set.
 */
function listMissingCells(
  set: MapWangSet,
  layer: string,
  cells: readonly SplitCell[],
  weights: readonly number[],
  canRepeat: (remainder: string) => boolean,
): Map<string, number> {
  const totalsByRemainder = new Map<string, number>();
  cells.forEach(({ wangId, isEmptyOnLayer, remainder }, tile) => {
    if (!wangId || isEmptyOnLayer || !canRepeat(remainder)) return;
    totalsByRemainder.set(remainder, (totalsByRemainder.get(remainder) ?? 0) + weights[tile]);
  });
  if (totalsByRemainder.size === 0) return new Map();
  const [remainder] = [...totalsByRemainder].reduce((best, it) => (it[1] > best[1] ? it : best));
  const usedColors = new Set(cells.flatMap(({ wangId }) => wangId ?? []));
  const knownWangIds = new Set(
    cells.filter((cell) => cell.remainder === remainder).map(({ wangId }) => `${wangId}`),
  );
  const missingTiles = listWangTiles(set.tileset, set.wangSet).filter(
    ({ wangId }) =>
      !knownWangIds.has(`${wangId}`) && wangId.every((color) => usedColors.has(color)),
  );
  const added = new Map<string, number>();
  for (const tiles of Map.groupBy(missingTiles, ({ wangId }) => `${wangId}`).values()) {
    const total = tiles.reduce((sum, { weight }) => sum + weight, 0);
    for (const { id, flips, weight } of tiles) {
      const part = { layer, tileset: set.tilesetName, id, flips };
      added.set(formatCell([...parseCell(remainder), part]), (ADDED_WEIGHT * weight) / total);
    }
  }
  return added;
}

/** The categories of `model`, and for each of `addedValues` that of a cell with the same layers. */
function extendCategories(model: Model<string>, addedValues: readonly string[]): number[] {
  const categories = Array.from(model.data.categories ?? []);
  const idsByName = new Map(
    model.palette.values.map((value, index) => [getCellCategory(value), categories[index]]),
  );
  return [...categories, ...addedValues.map((value) => idsByName.get(getCellCategory(value)) ?? 0)];
}

function getWangId({ tilesetName, wangSet }: MapWangSet, part: CellPart): WangId | undefined {
  const wangId = part.tileset === tilesetName ? wangSet.wangIds.get(part.id) : undefined;
  if (!wangId || part.flips === 0) return wangId;
  const transform = transformsOf('all').find((it) => transformFlips(0, it) === part.flips);
  return transform && transformWangId(wangId, transform);
}

/** On a staggered map, the top edge of a Wang ID is the diamond's north-east side. */
function toFaceOffset({ stagger }: Neighborhood, offset: Vector): Vector {
  const [x, y] = offset;
  return stagger ? [x + y, stagger.axis === 'y' ? -x : y, 0] : offset;
}
