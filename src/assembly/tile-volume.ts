import { getVolume, type Vector } from '../grid/vector.ts';

/** The id of no tile. */
export const NO_TILE = -1;

/** A box of cells, x fastest, that the background continues sideways and upward. */
export interface TileVolume {
  readonly size: Vector;
  readonly tiles: Int16Array;
}

/** A volume of `size` that holds `background[z]` throughout each layer `z`. */
export function createBackgroundVolume(size: Vector, background: Int16Array): TileVolume {
  const tiles = new Int16Array(getVolume(size));
  const area = size[0] * size[1];
  for (let z = 0; z < size[2]; z++) {
    tiles.fill(getBackgroundTile(background, z), z * area, (z + 1) * area);
  }
  return { size, tiles };
}

/** The background of layer `z`. Its last tile continues upward. */
export function getBackgroundTile(background: Int16Array, z: number): number {
  return background[z < background.length ? z : background.length - 1];
}

/** The tile at any position: the background outside `volume`, and `NO_TILE` below it. */
export function readTile(
  { size, tiles }: TileVolume,
  background: Int16Array,
  x: number,
  y: number,
  z: number,
): number {
  if (z < 0) return NO_TILE;
  const isInside = x >= 0 && y >= 0 && x < size[0] && y < size[1] && z < size[2];
  return isInside ? tiles[x + size[0] * (y + size[1] * z)] : getBackgroundTile(background, z);
}
