import { type Transform, transformsOf } from '../../grid/symmetry.ts';
import { transformFlips } from '../map/flips.ts';
import { findChild, getNumber } from './element.ts';
import type { Tileset } from './tileset.ts';
import { transformWangId, type WangId } from './wang-id.ts';
import type { WangSet } from './wang-set.ts';

/** One orientation of a tile of a Wang set. */
export interface WangTile {
  readonly id: number;
  readonly flips: number;
  readonly wangId: WangId;
  /** The product of the tile's probability and that of the color at each corner and edge. */
  readonly weight: number;
}

/**
 * The tiles of `wangSet` whose weight is not 0, in every orientation that the tile set allows. Tiled
 * never selects the others, whereas the solver places a tile of weight 0 wherever it is the only
 * candidate.
 */
export function listWangTiles(tileset: Tileset, wangSet: WangSet): WangTile[] {
  const tiles = [...wangSet.wangIds].map(([id, wangId]) => {
    const weight = wangId.reduce(
      (product, color) => product * (color ? wangSet.colors[color - 1].probability : 1),
      getNumber(tileset.tiles.get(id), 'probability', 1),
    );
    return { id, flips: 0, wangId, weight };
  });
  return listVariants(
    tileset,
    wangSet,
    tiles.filter(({ weight }) => weight !== 0),
  );
}

/**
 * `tiles` with the transformed copies that the tile set allows. With `preferuntransformed`, as in
 * Tiled, a copy is added only if no tile of `wangSet` and no earlier copy has its Wang ID.
 */
function listVariants(tileset: Tileset, wangSet: WangSet, tiles: readonly WangTile[]): WangTile[] {
  const isEnabled = (key: string) =>
    getNumber(findChild(tileset.root, 'transformations'), key, 0) > 0;
  const transforms = listAllowedTransforms(
    isEnabled('hflip'),
    isEnabled('vflip'),
    isEnabled('rotate'),
  );
  const knownWangIds = new Set(wangSet.wangIds.values().map(String));
  return tiles.flatMap((tile) =>
    transforms.flatMap((transform) => {
      const flips = transformFlips(0, transform);
      const wangId = transformWangId(tile.wangId, transform);
      if (flips && isEnabled('preferuntransformed') && knownWangIds.has(`${wangId}`)) return [];
      knownWangIds.add(`${wangId}`);
      return { ...tile, flips, wangId };
    }),
  );
}

/** In Tiled's order of preference: rotations before reflections, and single flips before both. */
function listAllowedTransforms(
  canFlipX: boolean,
  canFlipY: boolean,
  canRotate: boolean,
): Transform[] {
  if (canRotate) return transformsOf(canFlipX || canFlipY ? 'all' : 'rotate');
  return transformsOf('all')
    .filter(
      ({ axes, signs }) =>
        axes[0] === 0 && (canFlipX || signs[0] > 0) && (canFlipY || signs[1] > 0),
    )
    .sort((a, b) => b.signs[1] - a.signs[1] || b.signs[0] - a.signs[0]);
}
