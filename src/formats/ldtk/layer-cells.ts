import { InputError } from '../../core/errors.ts';
import type { Box } from '../../grid/box.ts';
import type { Grid } from '../../grid/grid.ts';
import { formatSize, getVolume, parseSize } from '../../grid/vector.ts';
import { type CellPart, parseCell } from '../map/cell.ts';
import { CellGridBuilder } from '../map/cell-grid-builder.ts';
import { FLIP_HORIZONTAL, FLIP_VERTICAL } from '../map/flips.ts';
import { memoize } from '../map/memoize.ts';
import { computeLayerSize, getCellOffset } from './layer-offsets.ts';
import { findTileset, getTilePixelPosition } from './project.ts';
import type { Layer, Level, Project, Tile } from './schema.ts';

/** `CellPart.flips`, indexed by the `f` of an LDtk tile. */
export const FLIPS_BY_LDTK_BITS = [
  0,
  FLIP_HORIZONTAL,
  FLIP_VERTICAL,
  FLIP_HORIZONTAL | FLIP_VERTICAL,
];

/**
 * Combines `layers`, IntGrid and tile layers of `level` with one grid size, into a grid of cells.
 * Layers with different offsets are aligned to the nearest cell and cropped to their intersection.
 */
export function readCells(project: Project, level: Level, layers: readonly Layer[]): Grid<string> {
  const boxes = layers.map((layer): Box => {
    const [x, y] = getCellOffset(layer, layers[0]);
    const [width, height] = computeLayerSize(layer, [level.pxWid, level.pxHei]);
    return { from: [x, y, 0], size: parseSize([width, height], 'layer size') };
  });
  const [left, top] = [0, 1].map((axis) => Math.max(...boxes.map(({ from }) => from[axis])));
  const [right, bottom] = [0, 1].map((axis) =>
    Math.min(...boxes.map(({ from, size }) => from[axis] + size[axis])),
  );
  const builder = new CellGridBuilder(parseSize([right - left, bottom - top], 'level size'));
  for (const [layerIndex, layer] of layers.entries()) {
    const { __identifier: name, intGridCsv, gridTiles } = layer;
    const { from, size } = boxes[layerIndex];
    const cellCount = getVolume(size);
    const hasWrongLength = layer.__type === 'IntGrid' && intGridCsv.length !== cellCount;
    if (hasWrongLength || gridTiles.some(({ d }) => !(d[0] >= 0 && d[0] < cellCount))) {
      throw new InputError(
        `The data of layer "${name}" does not match its size, ${formatSize(size)}. Save the project again in LDtk.`,
        { code: 'malformed-file' },
      );
    }
    const tileset = layer.__type === 'Tiles' ? findTileset(project, layer)?.identifier : undefined;
    // `key` is the tile id or IntGrid value shifted left by 2, with the flip bits in the low bits.
    const getPart = memoize(
      (key: number): CellPart => ({
        layer: name,
        tileset,
        id: key >> 2,
        flips: FLIPS_BY_LDTK_BITS[key & 3],
      }),
    );
    const addPart = (layerCellIndex: number, key: number) => {
      const x = from[0] + (layerCellIndex % size[0]);
      const y = from[1] + Math.floor(layerCellIndex / size[0]);
      if (x < left || x >= right || y < top || y >= bottom) return;
      builder.addPart(x - left + (y - top) * (right - left), getPart(key));
    };
    intGridCsv.forEach((value, cellIndex) => {
      if (value > 0) addPart(cellIndex, value << 2);
    });
    for (const { d, t, f } of gridTiles) addPart(d[0], (t << 2) | f);
  }
  return builder.toGrid();
}

/** A copy of `layer` for a level of `pixelSize`, containing only the layer's parts in `grid`. */
export function fillLayer(
  project: Project,
  layer: Layer,
  pixelSize: number[],
  grid: Grid<string>,
): Layer {
  const [width, height] = computeLayerSize(layer, pixelSize);
  const intGridCsv = new Array<number>(layer.__type === 'IntGrid' ? width * height : 0).fill(0);
  const gridTiles: Tile[] = [];
  const tileset = findTileset(project, layer);
  const getLayerParts = memoize((cell: string) =>
    parseCell(cell).filter((part) => part.layer === layer.__identifier),
  );
  grid.values.forEach((cell, cellIndex) => {
    for (const { id, flips } of getLayerParts(cell)) {
      if (layer.__type === 'IntGrid') intGridCsv[cellIndex] = id;
      else if (tileset) {
        const position = [cellIndex % width, Math.floor(cellIndex / width)];
        gridTiles.push({
          px: position.map((coordinate) => coordinate * layer.__gridSize),
          src: getTilePixelPosition(tileset, id),
          f: FLIPS_BY_LDTK_BITS.indexOf(flips),
          t: id,
          d: [cellIndex],
          a: 1,
        });
      }
    }
  });
  const clearedFields = { autoLayerTiles: [], entityInstances: [], intGrid: undefined };
  return { ...layer, ...clearedFields, __cWid: width, __cHei: height, intGridCsv, gridTiles };
}
