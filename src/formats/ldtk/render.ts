import { Grid } from '../../grid/grid.ts';
import type { Art } from '../../render/art.ts';
import { Canvas, createSprite } from '../../render/canvas.ts';
import { parseColor, TRANSPARENT } from '../../render/color.ts';
import { readPicture } from '../image-formats.ts';
import { getFlipMatrix } from '../map/flips.ts';
import { memoize } from '../map/memoize.ts';
import { FLIPS_BY_LDTK_BITS } from './layer-cells.ts';
import {
  findTileset,
  getLayerDefinition,
  getTilePixelPosition,
  type LoadedProject,
} from './project.ts';
import type { Level } from './schema.ts';

/**
 * Renders the visible layers of `level` over its background color. An IntGrid layer without tiles
 * is rendered in the colors of its values.
 */
export async function renderLevel(
  { project, baseFile }: LoadedProject,
  level: Level,
): Promise<Art> {
  const { pxWid: width, pxHei: height } = level;
  const canvas = new Canvas(width, height);
  const getPixelSprite = memoize((color: string) =>
    createSprite(new Grid(1, [parseColor(color) ?? TRANSPARENT])),
  );
  const background = getPixelSprite(level.__bgColor);
  canvas.drawSprite(background, width / 2, height / 2, getFlipMatrix(0, width, height), 1);
  // LDtk lists layers from top to bottom.
  for (const layer of level.layerInstances?.filter(({ visible }) => visible).reverse() ?? []) {
    const { __pxTotalOffsetX: left, __pxTotalOffsetY: top } = layer;
    const { __gridSize: cellSize, __opacity: opacity } = layer;
    const { intGridValues, tilePivotX, tilePivotY } = getLayerDefinition(project, layer);
    const tileset = findTileset(project, layer);
    const tiles = [...layer.gridTiles, ...layer.autoLayerTiles];
    if (tileset?.relPath && tiles.length > 0) {
      const sheet = await readPicture(baseFile.openSibling(tileset.relPath));
      const tileSize = tileset.tileGridSize;
      const getTileSprite = memoize((id: number) => {
        const [x, y] = getTilePixelPosition(tileset, id);
        return createSprite(sheet.crop([x, y], tileSize));
      });
      const [centerX, centerY] = [tilePivotX, tilePivotY].map(
        (pivot) => tileSize / 2 + pivot * (cellSize - tileSize),
      );
      for (const { px, t: id, f: flipBits, a: alpha = 1 } of tiles) {
        const [x, y] = [left + px[0] + centerX, top + px[1] + centerY];
        const matrix = getFlipMatrix(FLIPS_BY_LDTK_BITS[flipBits]);
        canvas.drawSprite(getTileSprite(id), x, y, matrix, alpha * opacity);
      }
      continue;
    }
    const colors = new Map(intGridValues.map(({ value, color }) => [value, color]));
    const cellMatrix = getFlipMatrix(0, cellSize, cellSize);
    layer.intGridCsv.forEach((value, cellIndex) => {
      if (!value) return;
      const x = left + ((cellIndex % layer.__cWid) + 0.5) * cellSize;
      const y = top + (Math.floor(cellIndex / layer.__cWid) + 0.5) * cellSize;
      canvas.drawSprite(getPixelSprite(colors.get(value) ?? ''), x, y, cellMatrix, opacity);
    });
  }
  return canvas.toArt();
}
