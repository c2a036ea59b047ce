import {
  createElement,
  findChild,
  getChildren,
  type TiledElement,
  withAttributes,
} from './element.ts';
import { parseWangId } from './wang-set.ts';

/** A copy of `tileset` with terrains and Wang sets from before Tiled 1.5 in the current format. */
export function upgradeLegacyTerrains(tileset: TiledElement): TiledElement {
  const wangSets = getChildren(findChild(tileset, 'wangsets'), 'wangset').map(mergeColorLists);
  const terrains = getChildren(findChild(tileset, 'terraintypes'), 'terrain');
  if (terrains.length > 0) wangSets.push(convertTerrains(terrains, getChildren(tileset, 'tile')));
  if (wangSets.length === 0) return tileset;
  const otherChildren = tileset.children
    .filter(({ name }) => name !== 'wangsets' && name !== 'terraintypes')
    .map((child) => withAttributes(child, { terrain: undefined }));
  return { ...tileset, children: [...otherChildren, createElement('wangsets', {}, wangSets)] };
}

/** Concatenates a legacy set's edge and corner color lists, and drops its flipped tiles. */
function mergeColorLists(wangSet: TiledElement): TiledElement {
  const edgeColors = getChildren(wangSet, 'wangedgecolor');
  const cornerColors = getChildren(wangSet, 'wangcornercolor');
  if (edgeColors.length + cornerColors.length === 0) return wangSet;
  const colors = [...edgeColors, ...cornerColors].map((color) => ({ ...color, name: 'wangcolor' }));
  const isFlipped = ({ attributes }: TiledElement) =>
    ['hflip', 'vflip', 'dflip'].some((key) => /1|true/.test(`${attributes[key]}`));
  const tiles = getChildren(wangSet, 'wangtile')
    .filter((tile) => !isFlipped(tile))
    .map((tile) => {
      const wangId = parseWangId(tile).map((color, index) =>
        color && index % 2 ? color + edgeColors.length : color,
      );
      return createElement('wangtile', { tileid: tile.attributes.tileid, wangid: wangId.join() });
    });
  let type = 'mixed';
  if (cornerColors.length === 0) type = 'edge';
  if (edgeColors.length === 0) type = 'corner';
  return {
    ...withAttributes(wangSet, { type }),
    children: [...getChildren(wangSet, 'properties'), ...colors, ...tiles],
  };
}

/** Converts `<terrain>` elements and the `terrain` attributes of `tiles` to a corner Wang set. */
function convertTerrains(
  terrains: readonly TiledElement[],
  tiles: readonly TiledElement[],
): TiledElement {
  const colors = terrains.map((terrain) => ({
    ...withAttributes(terrain, { color: '#ff0000', probability: '1' }),
    name: 'wangcolor',
  }));
  const wangTiles = tiles.flatMap(({ attributes: { id, terrain } }) => {
    if (!terrain) return [];
    const [topLeft, topRight, bottomLeft, bottomRight] = terrain
      .split(',')
      .map((index) => (index ? Number(index) + 1 : 0));
    const wangid = [0, topRight, 0, bottomRight, 0, bottomLeft, 0, topLeft].join();
    return [createElement('wangtile', { tileid: id, wangid })];
  });
  const attributes = { name: 'Terrains', type: 'corner', tile: '-1' };
  return createElement('wangset', attributes, [...colors, ...wangTiles]);
}
