import { getVolume } from '../grid/vector.ts';
import type { Exemplar } from '../search/synthesis/exemplar.ts';
import type { Model } from './model.ts';

/** The magnitude of weights from 1 to 3. Commoner tiles are controlled well enough one by one. */
const RAREST_MAGNITUDE = Math.clz32(1) >> 1;

/** Tiles share a group if they have one category and their weights are in the same power of 4. */
export function assignTileGroups(
  model: Model<unknown>,
): Pick<Exemplar, 'groups' | 'isDetailGroup'> {
  const { data, patterns, window, weights } = model;
  const categories = weights.map(
    (_, tile) => data.categories?.[patterns[tile * getVolume(window)]] ?? 0,
  );
  const categoryWeights: number[] = [];
  categories.forEach((category, tile) => {
    categoryWeights[category] = (categoryWeights[category] ?? 0) + weights[tile];
  });
  const mainCategory = categoryWeights.indexOf(Math.max(...categoryWeights.filter(Boolean)));

  const groupsByKey = new Map<number, number>();
  const isDetailGroup: boolean[] = [];
  const groups = Int32Array.from(categories, (category, tile) => {
    const magnitude = Math.clz32(Math.ceil(weights[tile])) >> 1;
    const group = groupsByKey.getOrInsert(32 * category + magnitude, groupsByKey.size);
    isDetailGroup[group] = category !== mainCategory && magnitude === RAREST_MAGNITUDE;
    return group;
  });
  return { groups, isDetailGroup };
}
