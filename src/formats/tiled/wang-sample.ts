import { Random } from '../../core/random.ts';
import type { Grid } from '../../grid/grid.ts';
import { Model } from '../../model/model.ts';
import { generate } from '../../solver/generate.ts';
import { getSampleSide, UNUSED_COUNT } from '../terrain-regions.ts';
import { matchWangIds, UNMARKED, UNMARKED_WANG_ID, type WangId } from './wang-id.ts';
import { createLineLayout } from './wang-line-layout.ts';
import { createRegionLayout } from './wang-region-layout.ts';
import type { WangSet } from './wang-set.ts';
import { ANY_COLOR, findTerrains, type Layout } from './wang-terrains.ts';
import type { WangTile } from './wang-tiles.ts';

/** Multiplies the weight of a Wang ID for each corner or edge that differs from the layout. */
const MISMATCH_FACTOR = 1e-6;
/** A sample in which one Wang ID exceeds this fraction is blank: the set cannot form the layout. */
const MAX_UNIFORM_FRACTION = 0.98;

export interface SynthesizedSample {
  /** Indices into the tiles. The index after the last tile denotes an empty cell. */
  readonly sample: Grid<number>;
  /** For each index, its expected count in the sample. */
  readonly weights: number[];
}

/**
 * Arranges `tiles` in regions, or for an edge set in lines around blocks, that are about
 * `regionSize` tiles wide. The result depends on no seed. `undefined` if the set has only one
 * terrain, or lacks the tiles to enclose one in another.
 */
export function synthesizeSample(
  wangSet: WangSet,
  tiles: readonly WangTile[],
  regionSize: number,
): SynthesizedSample | undefined {
  // As in Tiled, an unmarked corner or edge is a transition to no tile.
  const hasUnmarkedTile = tiles.some(({ wangId }) => wangId.every((color) => color === UNMARKED));
  const candidates = [
    ...tiles,
    ...(hasUnmarkedTile ? [] : [{ wangId: UNMARKED_WANG_ID, weight: 1 }]),
  ];
  const groups = [
    ...Map.groupBy(candidates.keys(), (tile) => `${candidates[tile].wangId}`).values(),
  ];
  const terrains = findTerrains(
    wangSet,
    tiles.map(({ wangId }) => wangId),
  );
  if (!terrains) return undefined;
  if (!hasUnmarkedTile && !terrains.colors.includes(UNMARKED)) groups.pop();

  const random = new Random('terrain');
  const side = getSampleSide(regionSize);
  const createLayout = terrains.kind === 'edge' ? createLineLayout : createRegionLayout;
  const wangIds = groups.map(([tile]) => candidates[tile].wangId);
  const groupGrid = fitLayout(wangIds, createLayout(terrains, side, regionSize, random));
  if (!groupGrid) return undefined;
  const counts = groups.map(() => 0);
  for (const group of groupGrid.values) counts[group]++;
  if (Math.max(...counts) > MAX_UNIFORM_FRACTION * side * side) return undefined;

  const totals = groups.map((group) =>
    group.reduce((sum, tile) => sum + candidates[tile].weight, 0),
  );
  const weights: number[] = [];
  groups.forEach((group, index) => {
    const count = counts[index] || UNUSED_COUNT;
    for (const tile of group) weights[tile] = (count * candidates[tile].weight) / totals[index];
  });
  const sample = groupGrid.map((index) => {
    let remainder = random.next() * totals[index];
    for (const tile of groups[index]) {
      remainder -= candidates[tile].weight;
      if (remainder < 0) return tile;
    }
    return groups[index][0];
  });
  return { sample, weights };
}

/** A valid grid of indices into `wangIds` that follows `layout` wherever the set has the tiles. */
function fitLayout(wangIds: readonly WangId[], layout: Layout): Grid<number> | undefined {
  const factorsByTarget = new Map<string, number[]>();
  const factors = layout.map((target) =>
    factorsByTarget.getOrInsertComputed(`${target}`, () =>
      wangIds.map((wangId) =>
        target.reduce(
          (factor, color, index) =>
            color === ANY_COLOR || color === wangId[index] ? factor : factor * MISMATCH_FACTOR,
          1,
        ),
      ),
    ),
  );
  const model = new Model({
    values: [...wangIds.keys()],
    weights: wangIds.map(() => 1),
    ...matchWangIds(wangIds),
  });
  return generate(model, {
    size: layout.size,
    weight: (index, [x, y]) => factors.values[x + y * layout.width][index],
  }).grid;
}
