import type { Box } from '../grid/box.ts';
import { getVolume, modulo, toIndex, type Vector } from '../grid/vector.ts';

/** A box of cells in world coordinates, with their tiles, x fastest. It spans the whole depth. */
export interface Patch extends Box {
  readonly tiles: Uint16Array;
}

/** A patch filled with tile 0. */
export function createPatch({ from, size }: Box): Patch {
  return { from, size, tiles: new Uint16Array(getVolume(size)) };
}

/** The index of `position` in a box that spans the whole depth, or -1 if it is outside. */
export function findCellIndex({ from, size }: Box, position: Vector): number {
  const [x, y] = [position[0] - from[0], position[1] - from[1]];
  const isInside = x >= 0 && x < size[0] && y >= 0 && y < size[1];
  return isInside ? toIndex(size, x, y, position[2]) : -1;
}

/** Copies the tiles in the intersection of two patches. */
export function copyOverlap(source: Patch, target: Patch): void {
  // Coordinates are relative to `target`, so the loops use small integers at any world position.
  const [dx, dy] = [source.from[0] - target.from[0], source.from[1] - target.from[1]];
  const [left, right] = [Math.max(0, dx), Math.min(target.size[0], dx + source.size[0])];
  const [top, bottom] = [Math.max(0, dy), Math.min(target.size[1], dy + source.size[1])];
  if (left >= right) return;
  const [sourceTiles, targetTiles] = [source.tiles, target.tiles];
  for (let z = 0; z < target.size[2]; z++) {
    for (let y = top | 0; y < bottom; y++) {
      const sourceRow = toIndex(source.size, -dx, y - dy, z) | 0;
      const targetRow = toIndex(target.size, 0, y, z);
      for (let x = left | 0; x < right; x++)
        targetTiles[targetRow + x] = sourceTiles[sourceRow + x];
    }
  }
}

/** Fills `target` with the periodic extension of a patch. */
export function fillPeriodic({ from, size, tiles }: Patch, target: Patch): void {
  const getFirstStart = (axis: number) =>
    target.from[axis] - modulo(target.from[axis] - from[axis], size[axis]);
  for (let y = getFirstStart(1); y < target.from[1] + target.size[1]; y += size[1]) {
    for (let x = getFirstStart(0); x < target.from[0] + target.size[0]; x += size[0]) {
      copyOverlap({ from: [x, y, 0], size, tiles }, target);
    }
  }
}
