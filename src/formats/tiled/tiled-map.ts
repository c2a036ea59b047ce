import { InputError, LimitError } from '../../core/errors.ts';
import type { Box } from '../../grid/box.ts';
import { formatSize, getVolume, MAX_VOLUME, parseSize, type Vector } from '../../grid/vector.ts';
import { type InputFile, withFileContext } from '../file.ts';
import { readDocument } from './document.ts';
import { findChild, getChildren, getNumber, type TiledElement } from './element.ts';
import { resolveSourceFile } from './file-references.ts';
import { decodeGids, GID_FLIP_MULTIPLIER } from './layer-data.ts';
import { type Layer, listTileLayers } from './layers.ts';
import { markReferencedFiles } from './referenced-files.ts';
import { readTileset, Tileset } from './tileset.ts';

/** The limit on cells summed over all tile layers of a map, which is 512 MB of GIDs. */
const MAX_LAYER_CELL_COUNT = 4 * MAX_VOLUME;

/** A tile set as used by one map. */
export interface TilesetEntry {
  readonly firstGid: number;
  readonly tileset: Tileset;
}

/** A Tiled map with its tile layers decoded. */
export interface TiledMap {
  readonly root: TiledElement;
  /** For an infinite map, the size of the bounding box of its chunks. */
  readonly size: Vector;
  /** Sorted by `firstGid`. */
  readonly tilesets: readonly TilesetEntry[];
  /** For each `<layer>`, the GID of every cell in row-major order. */
  readonly gids: ReadonlyMap<TiledElement, Uint32Array>;
}

export function readMap(file: InputFile): TiledMap {
  return withFileContext(file, () => {
    const root = readDocument(file, 'map');
    markReferencedFiles(root);
    const tilesets = getChildren(root, 'tileset').map((element) => ({
      firstGid: getNumber(element, 'firstgid'),
      tileset: element.attributes.source
        ? readTileset(resolveSourceFile(element))
        : new Tileset(element),
    }));
    tilesets.sort((a, b) => a.firstGid - b.firstGid);
    const layers = listTileLayers(root);
    const bounds = computeMapBounds(root, layers);
    checkLayerCellCount(bounds.size, layers.length);
    const gids = new Map(layers.map((layer) => [layer.element, readLayerGids(layer, bounds)]));
    return { root, size: bounds.size, tilesets, gids };
  });
}

export function checkLayerCellCount(size: Vector, layerCount: number): void {
  if (layerCount * getVolume(size) <= MAX_LAYER_CELL_COUNT) return;
  throw new LimitError(
    `${layerCount} layers of ${formatSize(size)} exceed the limit of ` +
      `${MAX_LAYER_CELL_COUNT.toLocaleString('en')} cells. Reduce the layer count or the map size.`,
  );
}

/** The cells that a `<map>`, `<layer>` or `<chunk>` covers. */
function getElementBounds(element: TiledElement): Box {
  const [x, y] = ['x', 'y'].map((key) => (element.name === 'chunk' ? getNumber(element, key) : 0));
  const size = parseSize([getNumber(element, 'width'), getNumber(element, 'height')], 'map size');
  return { from: [x, y, 0], size };
}

/** The `<chunk>` elements of a layer. In a finite map, the `<layer>` itself is the only chunk. */
function listChunks({ element }: Layer): TiledElement[] {
  const data = findChild(element, 'data');
  const chunks = getChildren(data, 'chunk');
  return chunks.length === 0 && (data?.text.trim() || data?.children.length) ? [element] : chunks;
}

function computeMapBounds(root: TiledElement, layers: readonly Layer[]): Box {
  const boxes = layers.flatMap(listChunks).map(getElementBounds);
  if (boxes.length === 0) return getElementBounds(root);
  // The origin is rounded down to even, which preserves row and column parity in a staggered map.
  const [x, y] = [0, 1].map((axis) =>
    boxes.reduce((min, { from }) => Math.min(min, from[axis] & ~1), Infinity),
  );
  const [width, height] = [x, y].map((origin, axis) =>
    boxes.reduce((max, { from, size }) => Math.max(max, from[axis] + size[axis] - origin), 0),
  );
  return { from: [x, y, 0], size: parseSize([width, height], 'map size') };
}

function readLayerGids(layer: Layer, bounds: Box): Uint32Array {
  const gids = new Uint32Array(getVolume(bounds.size));
  const [data] = getChildren(layer.element, 'data');
  for (const chunk of listChunks(layer)) {
    const { from, size } = getElementBounds(chunk);
    const { text } = chunk === layer.element ? data : chunk;
    const chunkGids = decodeGids(data, text, getVolume(size), layer.path);
    for (let row = 0; row < size[1]; row++) {
      const start = from[0] - bounds.from[0] + (from[1] - bounds.from[1] + row) * bounds.size[0];
      gids.set(chunkGids.subarray(row * size[0], (row + 1) * size[0]), start);
    }
  }
  return gids;
}

/** Splits `gid` into its tile set, its tile id within that set, and its flip flags. */
export function resolveGid(
  map: TiledMap,
  gid: number,
): { tileset: Tileset; id: number; flips: number } {
  const tileNumber = gid % GID_FLIP_MULTIPLIER;
  const entry = map.tilesets.findLast(({ firstGid }) => firstGid <= tileNumber);
  if (!entry) {
    throw new InputError(`GID ${tileNumber} is outside the range of every tile set of the map.`, {
      code: 'malformed-file',
    });
  }
  return {
    tileset: entry.tileset,
    id: tileNumber - entry.firstGid,
    flips: (gid - tileNumber) / GID_FLIP_MULTIPLIER,
  };
}
