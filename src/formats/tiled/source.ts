import { InputError } from '../../core/errors.ts';
import type { Transform } from '../../grid/symmetry.ts';
import { UNIT } from '../../grid/vector.ts';
import { type InputFile, withFileContext } from '../file.ts';
import {
  type CellPart,
  EMPTY_CELL,
  formatCell,
  getCellCategory,
  matchesCellName,
  parseCell,
} from '../map/cell.ts';
import { createCellTransformer } from '../map/cell-transform.ts';
import { checkLayerNames, createEmptySampleError } from '../map/layer-selection.ts';
import { memoize } from '../map/memoize.ts';
import type {
  Codec,
  ReadOptions,
  RuleSource,
  SampleSource,
  Source,
  ValueAdapter,
} from '../source.ts';
import { isTilesetFile } from './document.ts';
import { createElement, findChild, getNumber, type TiledElement } from './element.ts';
import { createHexagonFlipper } from './hexagon-flips.ts';
import { listTileLayers } from './layers.ts';
import { MapTemplate } from './map-template.ts';
import { createNeighborhood, getOrientation } from './orientation.ts';
import { createProjection } from './projection.ts';
import { renderMap } from './render.ts';
import { readMap } from './tiled-map.ts';
import { readTileset } from './tileset.ts';
import { toJson } from './to-json.ts';
import { createWangHooks } from './wang-hooks.ts';
import { buildWangModel, selectWangSet } from './wang-model.ts';
import { buildOutputDocument } from './write.ts';
import { toXml } from './xml.ts';

/** The name of the only layer of a map generated from a Wang set. */
const TERRAIN_LAYER_NAME = 'Terrain';

type CellReader = MapTemplate['toCells'];

/**
 * Reads Tiled maps as samples, or the Wang set of one tile set as rules. Tile sets that accompany
 * maps add their rules to those of the maps.
 */
export function readTiled(files: readonly InputFile[], options: ReadOptions): Source<string> {
  const tilesetFiles = files.filter(isTilesetFile);
  const mapFiles = files.filter((file) => !tilesetFiles.includes(file));
  if (mapFiles.length > 0) return readMapSource(mapFiles, tilesetFiles, options);
  return withFileContext(files[0], () => {
    if (files.length === 1) return readWangSource(files[0], options);
    throw new InputError(
      `Without a map, the input must be one tile set; received ${files.length}. ` +
        'Pass one tile set, or add a map that uses them.',
      { code: 'conflicting-options' },
    );
  });
}

function readMapSource(
  files: readonly InputFile[],
  tilesetFiles: readonly InputFile[],
  { layers, subset, regionSize, warn }: ReadOptions,
): SampleSource<string> {
  if (regionSize !== undefined) {
    throw new InputError(
      'A map determines the size of its regions, so `regionSize` does not apply.',
      {
        code: 'inapplicable-option',
        suggestion: { option: 'regionSize', value: null },
      },
    );
  }
  const maps = files.map(readMap);
  const tileLayers = maps.flatMap((map) => listTileLayers(map.root));
  withFileContext(files[0], () => checkLayerNames(tileLayers, layers));
  const template = new MapTemplate(maps[0], layers);
  const samples = maps.map((map, index) =>
    withFileContext(files[index], () => {
      const cells = template.toCells(map, warn);
      if (cells.values.some((cell) => cell !== EMPTY_CELL)) return cells;
      throw createEmptySampleError('tile', layers);
    }),
  );
  return {
    ...createValueAdapter(template),
    ...createWangHooks(template, samples, tilesetFiles, subset),
    samples,
    window: 1,
    getCategory: getCellCategory,
    neighbors: createNeighborhood(template.root),
    transformValue:
      getOrientation(template.root) === 'hexagonal'
        ? createCellTransformer(samples, () => {}, createHexagonFlipper(template, warn))
        : createCellTransformer(samples, (part, transform) =>
            checkTransform(template, part, transform),
          ),
  };
}

function readWangSource(file: InputFile, options: ReadOptions): RuleSource<string> {
  const tileset = readTileset(file);
  const wangSet = selectWangSet(tileset, options);
  const model = buildWangModel(tileset, wangSet, TERRAIN_LAYER_NAME, options);
  const grid = findChild(tileset.root, 'grid')?.attributes;
  const isometricGrid = grid?.orientation === 'isometric' ? grid : undefined;
  const attributes = {
    orientation: isometricGrid ? 'isometric' : 'orthogonal',
    renderorder: 'right-down',
    tilewidth: isometricGrid?.width ?? tileset.root.attributes.tilewidth,
    tileheight: isometricGrid?.height ?? tileset.root.attributes.tileheight,
    nextlayerid: '2',
    nextobjectid: '1',
  };
  const layer = createElement('layer', { id: '1', name: TERRAIN_LAYER_NAME });
  const root = createElement('map', attributes, [layer]);
  const emptyMap = { root, size: UNIT, tilesets: [{ firstGid: 1, tileset }], gids: new Map() };
  // The model's values name the terrain layer, but a map drawn in Tiled may use any layer name.
  const moveToTerrainLayer = (cell: string) =>
    formatCell(parseCell(cell).map((part) => ({ ...part, layer: TERRAIN_LAYER_NAME })));
  const readCells: CellReader = (map, warn) =>
    new MapTemplate(map, options.layers).toCells(map, warn).map(memoize(moveToTerrainLayer));
  return { ...createValueAdapter(new MapTemplate(emptyMap), readCells), model };
}

function createValueAdapter(
  template: MapTemplate,
  readCells: CellReader = (map, warn) => template.toCells(map, warn),
): ValueAdapter<string> {
  const createCodec = (serialize: (root: TiledElement) => string): Codec<string> => ({
    write: (grid, target) =>
      withFileContext(target, () => [
        { path: target.path, data: serialize(buildOutputDocument(template.toMap(grid), target)) },
      ]),
    read: (file, warn) => withFileContext(file, () => readCells(readMap(file), warn)),
  });
  return {
    kind: 'map',
    empty: EMPTY_CELL,
    matchesText: (text, cell) =>
      matchesCellName(text, cell, (part) => template.getTileset(part).getTileNames(part.id)),
    renderGrid: (grid) => renderMap(template.toMap(grid)),
    getRenderedSize(size) {
      const { width, height } = createProjection(template.root, size);
      return [width, height, 1];
    },
    codecs: {
      tmx: createCodec(toXml),
      tmj: createCodec((root) => `${JSON.stringify(toJson(root))}\n`),
    },
  };
}

/**
 * Throws unless the tile stays aligned with its neighbors under `transform`. Mirroring requires an
 * orthogonal map and a tile as wide as a cell. Rotation also requires that it fill a square cell.
 */
function checkTransform(template: MapTemplate, part: CellPart, transform: Transform): void {
  const createError = (message: string, suggestedSymmetry: 'mirror' | null) =>
    new InputError(message, {
      code: 'inapplicable-option',
      path: template.root.baseFile?.path,
      suggestion: { option: 'symmetry', value: suggestedSymmetry },
    });
  const orientation = getOrientation(template.root);
  if (orientation !== 'orthogonal') {
    throw createError(
      `\`symmetry\` requires an orthogonal or hexagonal map; this map is ${orientation}.`,
      null,
    );
  }
  const cellSize = ['tilewidth', 'tileheight'].map((key) => getNumber(template.root, key));
  const tileset = template.getTileset(part);
  const tileSize =
    tileset.root.attributes.tilerendersize === 'grid' ? cellSize : tileset.getTileSize(part.id);
  const sizes = `tile ${part.tileset}:${part.id} is ${tileSize.join('x')} and cells are ${cellSize.join('x')}`;
  if (tileSize[0] !== cellSize[0]) {
    throw createError(`\`symmetry\` requires tiles as wide as a cell; ${sizes}.`, null);
  }
  if (transform.turns > 0 && (tileSize[1] !== cellSize[1] || cellSize[0] !== cellSize[1])) {
    throw createError(`Rotation requires tiles that fill a square cell; ${sizes}.`, 'mirror');
  }
}
