import type { Warn } from '../../core/diagnostic.ts';
import type { Transform } from '../../grid/symmetry.ts';
import type { CellPart } from '../map/cell.ts';
import { transformHexagonFlips } from '../map/flips.ts';
import { findChild, getNumber } from './element.ts';
import type { MapTemplate } from './map-template.ts';
import { getStagger } from './orientation.ts';

/** The bounds on the length of a cell, corner to corner, over its breadth. A regular one has 1.15. */
const [MIN_ASPECT_RATIO, MAX_ASPECT_RATIO] = [1, 1.3];
/** In pixels, how far the center of a tile may be from that of its cell. */
const MAX_CENTER_OFFSET = 0.5;

/**
 * Creates the function that gives the flags of a tile in a transformed copy of a hexagonal map.
 * Tiled flips and rotates a tile about the center of its image, so a tile that would then leave its
 * cell is not transformed with the map.
 */
export function createHexagonFlipper(template: MapTemplate, warn: Warn) {
  const cellSize = ['tilewidth', 'tileheight'].map((key) => getNumber(template.root, key));
  const [length, breadth] =
    getStagger(template.root)?.axis === 'x' ? cellSize : cellSize.toReversed();
  const isRegular = length >= MIN_ASPECT_RATIO * breadth && length <= MAX_ASPECT_RATIO * breadth;
  const reportedTilesets = new Set<unknown>();
  return (part: CellPart, transform: Transform): number => {
    const tileset = template.getTileset(part);
    const offset = findChild(tileset.root, 'tileoffset');
    const tileSize =
      tileset.root.attributes.tilerendersize === 'grid' ? cellSize : tileset.getTileSize(part.id);
    // A tile is aligned to the bottom-left corner of its cell.
    const [isCenteredX, isCenteredY] = [1, -1].map((sign, axis) => {
      const shift =
        getNumber(offset, 'xy'[axis], 0) + (sign * (tileSize[axis] - cellSize[axis])) / 2;
      return Math.abs(shift) <= MAX_CENTER_OFFSET;
    });
    const { turns, mirrored } = transform;
    const canRotate = isCenteredX && isCenteredY && (isRegular || turns === 3);
    const applied = {
      ...transform,
      turns: canRotate ? turns : 0,
      mirrored: mirrored && isCenteredX,
    };
    if (
      (applied.turns !== turns || applied.mirrored !== mirrored) &&
      !reportedTilesets.has(tileset)
    ) {
      reportedTilesets.add(tileset);
      warn({
        code: 'upright-tiles',
        message:
          `The ${tileSize.join('x')} tiles of "${tileset.name}" would not fit ${cellSize.join('x')} cells when ` +
          'transformed, so `symmetry` moves them and keeps them upright.',
      });
    }
    return transformHexagonFlips(part.flips, applied);
  };
}
