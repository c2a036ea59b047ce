import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { stitch } from '../../grid/slice.ts';
import { sliceShared } from '../../grid/slice-shared.ts';
import { areVectorsEqual, type Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { TRANSPARENT } from '../../render/color.ts';
import {
  getBaseName,
  type InputFile,
  type OutputFile,
  removeExtension,
  type Target,
} from '../file.ts';
import { encodePng } from '../png/codec.ts';
import { createElement, getNumber, type TiledElement } from '../tiled/element.ts';
import { ImageCache } from '../tiled/image-cache.ts';
import { GID_FLIP_MULTIPLIER } from '../tiled/layer-data.ts';
import { renderMap } from '../tiled/render.ts';
import { readMap, resolveGid, type TiledMap } from '../tiled/tiled-map.ts';
import { Tileset } from '../tiled/tileset.ts';
import { toJson } from '../tiled/to-json.ts';
import { buildOutputDocument } from '../tiled/write.ts';
import { toXml } from '../tiled/xml.ts';

/* An image of tiles, stored as a Tiled map and a tile sheet. */

const SHEET_SUFFIX = '-tiles.png';
const SERIALIZERS = {
  tmx: toXml,
  tmj: (root: TiledElement) => `${JSON.stringify(toJson(root))}\n`,
};

export type SheetMapFormat = keyof typeof SERIALIZERS;

/**
 * The map of `image`, and beside it the sheet. A transparent tile becomes an empty cell.
 *
 * @param modelTiles The tiles of the sheet, so that all outputs of a model have the same tile ids.
 */
export function writeSheetMap(
  image: Art,
  modelTiles: readonly Art[],
  format: SheetMapFormat,
  target: Target,
): OutputFile[] {
  const { size } = modelTiles[0];
  const emptyTile = Grid.from(size, () => TRANSPARENT);
  // The id of a tile in this palette is its GID.
  const palette = new Palette([emptyTile, ...modelTiles]);
  const gids = sliceShared(image, size).map((tile) => palette.add(tile));
  const tiles = palette.values.slice(1);
  return writeMapWithSheet({ gids, tiles, tileSize: size }, format, target);
}

/** A map with one layer, and the tiles of its one tile set. */
interface SheetMap {
  readonly gids: Grid<number>;
  readonly tiles: readonly Art[];
  readonly tileSize: Vector;
  /** Of the map, whose cells otherwise have the size of a tile. */
  readonly attributes?: Readonly<Record<string, string>>;
  readonly tilesetChildren?: readonly TiledElement[];
}

/** The file of a map, and beside it the sheet of its tiles. */
export function writeMapWithSheet(
  { gids, tiles, tileSize: size, attributes, tilesetChildren = [] }: SheetMap,
  format: SheetMapFormat,
  target: Target,
): OutputFile[] {
  const [width, height] = size;
  const emptyTile = Grid.from(size, () => TRANSPARENT);
  const columnCount = Math.max(1, Math.ceil(Math.sqrt(tiles.length)));
  const rowCount = Math.max(1, Math.ceil(tiles.length / columnCount));
  const sheet = stitch(
    Grid.from([columnCount, rowCount], (x, y) => tiles[x + y * columnCount] ?? emptyTile),
  );
  const sheetPath = `${removeExtension(target.path)}${SHEET_SUFFIX}`;
  const sheetElement = createElement('image', {
    source: getBaseName(sheetPath),
    width: `${sheet.width}`,
    height: `${sheet.height}`,
  });
  const tileSize = { tilewidth: `${width}`, tileheight: `${height}` };
  const tileset = new Tileset(
    createElement('tileset', { name: 'tiles', ...tileSize }, [sheetElement, ...tilesetChildren]),
  );
  const layer = createElement('layer', { id: '1', name: 'Tiles' });
  const map: TiledMap = {
    root: createElement('map', { ...tileSize, ...attributes }, [layer]),
    size: gids.size,
    tilesets: [{ firstGid: 1, tileset }],
    gids: new Map([[layer, Uint32Array.from(gids.values)]]),
  };
  return [
    { path: target.path, data: SERIALIZERS[format](buildOutputDocument(map, target)) },
    { path: sheetPath, data: encodePng(sheet) },
  ];
}

/** The image that the map in `file` shows. */
export async function readSheetMap(file: InputFile): Promise<Art> {
  const map = readMap(file);
  return (await stitchSingleLayer(map)) ?? renderMap(map);
}

/** The image of a map that needs no compositing, which would round translucent and 16-bit colors. */
async function stitchSingleLayer(map: TiledMap): Promise<Art | undefined> {
  const [gids, ...otherLayers] = map.gids.values();
  if (!gids || otherLayers.length > 0) return undefined;
  const cellSize = [getNumber(map.root, 'tilewidth'), getNumber(map.root, 'tileheight')] as const;
  const emptyTile = Grid.from(cellSize, () => TRANSPARENT);
  const images = new ImageCache();
  const tilesByGid = new Map<number, Art>();
  for (const gid of new Set(gids)) {
    if (gid === 0) continue;
    if (gid >= GID_FLIP_MULTIPLIER) return undefined;
    const { tileset, id } = resolveGid(map, gid);
    const tile = await images.loadTile(tileset, id);
    if (!areVectorsEqual(tile.size, emptyTile.size)) return undefined;
    tilesByGid.set(gid, tile);
  }
  const cells = Array.from(gids, (gid) => tilesByGid.get(gid) ?? emptyTile);
  return stitch(new Grid(map.size, cells));
}
