import { modulo } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { Canvas, createSprite, type Matrix, type Sprite } from '../../render/canvas.ts';
import { channelsOf, parseColor } from '../../render/color.ts';
import {
  FLIP_DIAGONAL,
  FLIP_HORIZONTAL,
  FLIP_VERTICAL,
  getFlipMatrix,
  ROTATE_120,
} from '../map/flips.ts';
import { findChild, getChildren, getNumber, type TiledElement } from './element.ts';
import { ImageCache } from './image-cache.ts';
import { type Layer, listLayers } from './layers.ts';
import { getOrientation } from './orientation.ts';
import { createProjection, listCellsInRenderOrder } from './projection.ts';
import { resolveGid, type TiledMap } from './tiled-map.ts';

/** `[cosine, sine]` of 0°, 60°, 120° and 180°. */
const HEXAGONAL_ROTATIONS = [
  [1, 0],
  [0.5, Math.sqrt(3) / 2],
  [-0.5, Math.sqrt(3) / 2],
  [-1, 0],
];

/** A tile's sprite and transform. `x` and `y` are the offset from the cell's anchor to its center. */
interface TileSprite {
  readonly sprite: Sprite;
  readonly matrix: Matrix;
  readonly x: number;
  readonly y: number;
}

/** Renders the visible tile and image layers of `map` as Tiled does. */
export async function renderMap(map: TiledMap): Promise<Art> {
  const layers = listLayers(map.root).map((layer) => ({ ...layer, ...computeLayerStyle(layer) }));
  // Each side of the image is extended by the largest layer offset in that direction.
  const getMargin = (axis: number, sign: number) =>
    Math.ceil(Math.max(0, ...layers.map(({ offset }) => sign * offset[axis])));
  const [left, top] = [getMargin(0, -1), getMargin(1, -1)];
  const projection = createProjection(map.root, map.size);
  const width = left + projection.width + getMargin(0, 1);
  const height = top + projection.height + getMargin(1, 1);
  const canvas = new Canvas(width, height);
  const cells = listCellsInRenderOrder(map.root, map.size, projection);
  const images = new ImageCache();

  for (const { element, offset, opacity, tint } of layers.filter(({ isVisible }) => isVisible)) {
    const [originX, originY] = [left + offset[0], top + offset[1]];
    for (const image of getChildren(element, 'image')) {
      if (!image.attributes.source && !findChild(image, 'data')) continue;
      const sprite = createSprite(await images.loadImage(image), tint);
      const xs = listRepeatOffsets(originX, sprite.width, getNumber(element, 'repeatx', 0) * width);
      const ys = listRepeatOffsets(
        originY,
        sprite.height,
        getNumber(element, 'repeaty', 0) * height,
      );
      for (const y of ys) {
        for (const x of xs) {
          const [centerX, centerY] = [x + sprite.width / 2, y + sprite.height / 2];
          canvas.drawSprite(sprite, centerX, centerY, getFlipMatrix(0), opacity);
        }
      }
    }
    const gids = map.gids.get(element) ?? [];
    const tilesByGid = new Map<number, TileSprite>();
    for (const gid of new Set(gids)) {
      if (gid) tilesByGid.set(gid, await createTileSprite(map, gid, images, tint));
    }
    for (const { index, x, y } of cells) {
      const tile = tilesByGid.get(gids[index]);
      if (!tile) continue;
      const centerX = originX + x + tile.x;
      const centerY = originY + y + tile.y;
      canvas.drawSprite(tile.sprite, centerX, centerY, tile.matrix, opacity);
    }
  }
  return canvas.toArt();
}

/** The offset, opacity and tint of a layer, accumulated over its ancestor groups. */
function computeLayerStyle({ ancestors, element }: Layer) {
  const elements = [...ancestors, element];
  // Before Tiled 0.15, an image layer had `x` and `y` instead of `offsetx` and `offsety`.
  const getOffset = (layer: TiledElement, axis: string) =>
    getNumber(layer, `offset${axis}`, layer.name === 'imagelayer' ? getNumber(layer, axis, 0) : 0);
  const offset = ['x', 'y'].map((axis) =>
    elements.reduce((sum, layer) => sum + getOffset(layer, axis), 0),
  );
  const opacity = elements.reduce((product, layer) => product * getNumber(layer, 'opacity', 1), 1);
  const tint = elements.reduce(
    (product, { attributes: { tintcolor = '' } }) => {
      // Tiled writes #AARRGGBB; `parseColor` expects #RRGGBBAA.
      const color = parseColor(tintcolor.replace(/^#(..)(.{6})$/, '#$2$1')) ?? '#ffffff';
      return channelsOf(color).map((value, channel) => (product[channel] * value) / 255);
    },
    [1, 1, 1, 1],
  );
  return { offset, opacity, tint };
}

/** The start offsets of the copies of an image that cover `extent`, or only `start` if it is 0. */
function listRepeatOffsets(start: number, length: number, extent: number): number[] {
  if (extent === 0) return [start];
  const count = Math.ceil(extent / length) + 1;
  return Array.from({ length: count }, (_, index) => modulo(start, length) + (index - 1) * length);
}

async function createTileSprite(
  map: TiledMap,
  gid: number,
  images: ImageCache,
  tint: number[],
): Promise<TileSprite> {
  const { tileset, id, flips } = resolveGid(map, gid);
  const firstFrame = findChild(findChild(tileset.tiles.get(id), 'animation'), 'frame');
  const image = await images.loadTile(tileset, getNumber(firstFrame, 'tileid', id));
  const sprite = createSprite(image, tint);
  const { tilerendersize, fillmode } = tileset.root.attributes;
  const [width, height] =
    tilerendersize === 'grid'
      ? [getNumber(map.root, 'tilewidth'), getNumber(map.root, 'tileheight')]
      : [sprite.width, sprite.height];
  let scales = [width / sprite.width, height / sprite.height];
  if (fillmode === 'preserve-aspect-fit') scales = scales.map(() => Math.min(...scales));
  const isHexagonal = getOrientation(map.root) === 'hexagonal';
  const [boundsWidth, boundsHeight] =
    flips & FLIP_DIAGONAL && !isHexagonal ? [height, width] : [width, height];
  const offset = findChild(tileset.root, 'tileoffset');
  return {
    sprite,
    x: boundsWidth / 2 + getNumber(offset, 'x', 0) * scales[0],
    y: -boundsHeight / 2 + getNumber(offset, 'y', 0) * scales[1],
    matrix: (isHexagonal ? getHexagonalFlipMatrix : getFlipMatrix)(flips, scales[0], scales[1]),
  };
}

function getHexagonalFlipMatrix(flips: number, scaleX: number, scaleY: number): Matrix {
  const [x, , , y] = getFlipMatrix(flips & (FLIP_HORIZONTAL | FLIP_VERTICAL), scaleX, scaleY);
  const [cosine, sine] =
    HEXAGONAL_ROTATIONS[(flips & FLIP_DIAGONAL ? 1 : 0) + (flips & ROTATE_120 ? 2 : 0)];
  return [cosine * x, -sine * y, sine * x, cosine * y];
}
