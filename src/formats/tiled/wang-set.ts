import { InputError } from '../../core/errors.ts';
import { findChild, getChildren, getNumber, type TiledElement } from './element.ts';
import type { WangId } from './wang-id.ts';

/** An assignment of colors (terrains) to the corners and edges of tiles. */
export interface WangSet {
  readonly name: string;
  readonly colors: readonly { readonly name: string; readonly probability: number }[];
  /** Keyed by tile id. */
  readonly wangIds: ReadonlyMap<number, WangId>;
}

/** The Wang sets of `tileset`, which must be a result of `upgradeLegacyTerrains`. */
export function parseWangSets(tileset: TiledElement): WangSet[] {
  return getChildren(findChild(tileset, 'wangsets'), 'wangset').map((wangSet) => {
    const { name = '', type } = wangSet.attributes;
    const colors = getChildren(wangSet, 'wangcolor').map((color) => ({
      name: color.attributes.name ?? '',
      probability: getNumber(color, 'probability', 1),
    }));
    const wangIds = getChildren(wangSet, 'wangtile').map((tile) => {
      const wangId = parseWangId(tile);
      if (wangId.length !== 8 || wangId.some((color) => color !== 0 && !colors[color - 1])) {
        throw new InputError(
          `A wangid in Wang set "${name}" must be 8 integers from 0 to ${colors.length}; ` +
            `received "${tile.attributes.wangid}".`,
          { code: 'malformed-file' },
        );
      }
      // After a set's type changes, the file retains colors at indices that the type does not use.
      const maskedId = wangId.map((color, index) =>
        type === (index % 2 ? 'edge' : 'corner') ? 0 : color,
      );
      return [getNumber(tile, 'tileid'), maskedId] as const;
    });
    return { name, colors, wangIds: new Map(wangIds) };
  });
}

/** Parses the `wangid` of a `<wangtile>`: comma-separated, or hexadecimal before Tiled 1.5. */
export function parseWangId({ attributes: { wangid = '' } }: TiledElement): WangId {
  if (!wangid.startsWith('0x')) return wangid.split(',').map(Number);
  return [...wangid.slice(2).padStart(8, '0')].reverse().map((digit) => Number(`0x${digit}`));
}
