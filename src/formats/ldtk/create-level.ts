import { Random } from '../../core/random.ts';
import type { Grid } from '../../grid/grid.ts';
import { createUniqueName } from '../map/names.ts';
import { computeAutoTiles } from './auto-tiles.ts';
import { isFieldType } from './field-type.ts';
import { fillLayer } from './layer-cells.ts';
import { getLastWorld, listLevels } from './project.ts';
import type { Level, Project } from './schema.ts';

/** The parameters of the 32-bit FNV-1a hash. */
const [FNV_OFFSET_BASIS, FNV_PRIME] = [0x811c9dc5, 0x01000193];

/**
 * Creates a level that contains `grid`, for the last world of `project`.
 *
 * @param template Supplies the level's settings, fields and layers.
 * @param gridSize The size of a cell of `grid` in pixels.
 * @param outputName The name of the output file. It distinguishes the `iid`s of equal grids.
 */
export function createLevel(
  project: Project,
  template: Level,
  gridSize: number,
  grid: Grid<string>,
  outputName = '',
): Level {
  const uid = project.nextUid;
  // The `iid`s must be reproducible, and must differ between levels that could be merged into one
  // project or loaded by one game.
  const random = new Random(`${project.iid} ${uid} ${outputName} ${computeFingerprint(grid)}`);
  const [pxWid, pxHei] = [grid.width * gridSize, grid.height * gridSize];
  const usedNames = new Set(listLevels(project).map(({ identifier }) => identifier));
  const layerInstances = (template.layerInstances ?? []).map((layer) => ({
    ...fillLayer(project, layer, [pxWid, pxHei], grid),
    iid: createUuid(random),
    levelId: uid,
  }));
  const level = {
    ...template,
    ...findFreeWorldPosition(project),
    identifier: createUniqueName('Generated', (name) => usedNames.has(name), '_'),
    useAutoIdentifier: false,
    iid: createUuid(random),
    uid,
    pxWid,
    pxHei,
    bgRelPath: null,
    bgPos: null,
    __bgPos: null,
    __neighbours: [],
    fieldInstances: template.fieldInstances.map((field) => {
      if (!isFieldType(field.__type, 'Point', 'EntityRef')) return field;
      return { ...field, __value: Array.isArray(field.__value) ? [] : null, realEditorValues: [] };
    }),
    layerInstances,
  };
  for (const layer of layerInstances)
    layer.autoLayerTiles = computeAutoTiles(project, level, layer);
  return level;
}

/** A position one world grid cell east of every level. Linear layouts use -1 and position by order. */
function findFreeWorldPosition(project: Project): Pick<Level, 'worldX' | 'worldY'> {
  const { worldLayout, worldGridWidth, levels } = getLastWorld(project);
  if (worldLayout?.startsWith('Linear')) return { worldX: -1, worldY: -1 };
  const step = worldGridWidth || 1;
  const maxX = levels.reduce((max, level) => Math.max(max, level.worldX + level.pxWid), 0);
  return { worldX: (Math.ceil(maxX / step) + 1) * step, worldY: 0 };
}

/** A string that identifies the contents of `grid`: its size, its palette and a hash of its cells. */
function computeFingerprint({ size, values }: Grid<string>): string {
  const paletteIndices = new Map<string, number>();
  let hash = FNV_OFFSET_BASIS;
  for (const cell of values) {
    hash = Math.imul(hash ^ paletteIndices.getOrInsert(cell, paletteIndices.size), FNV_PRIME);
  }
  return `${size} ${[...paletteIndices.keys()]} ${hash}`;
}

/** A version 4 UUID drawn from `random`. */
function createUuid(random: Random): string {
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () =>
    random.nextInt(16).toString(16),
  );
}
