import type { Warn } from '../../core/diagnostic.ts';
import { InputError, parseEnum } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import type { Grid } from '../../grid/grid.ts';
import { getBaseName, type InputFile, withFileContext } from '../file.ts';
import { type CellPart, EMPTY_CELL, getCellCategory, matchesCellName } from '../map/cell.ts';
import { createCellTransformer } from '../map/cell-transform.ts';
import {
  checkLayerNames,
  createEmptySampleError,
  isLayerSelected,
  type SelectableLayer,
} from '../map/layer-selection.ts';
import type { ReadOptions, SampleSource } from '../source.ts';
import { createLevel } from './create-level.ts';
import { readCells } from './layer-cells.ts';
import { computeOutputOffsets, withPixelOffset } from './layer-offsets.ts';
import {
  findTileset,
  getLastWorld,
  getLayerDefinition,
  type LoadedProject,
  loadProject,
} from './project.ts';
import { renderLevel } from './render.ts';
import type { Layer, Level, Project } from './schema.ts';
import { serializeProject } from './write.ts';

/** Reads the levels of an LDtk project as samples. `options.subset` selects one level by name. */
export function readLdtk(files: readonly InputFile[], options: ReadOptions): SampleSource<string> {
  const inputs = files.map(loadProject);
  const otherProject = inputs.find(({ project }) => project.iid !== inputs[0].project.iid);
  if (otherProject) {
    throw new InputError(
      `All inputs must belong to one project; this one differs from ${inputs[0].baseFile.path}.`,
      { code: 'invalid-sample', path: otherProject.baseFile.path },
    );
  }
  const levels = inputs.flatMap((input) => input.levels);
  return withFileContext(files[0], () => createSource({ ...inputs[0], levels }, options));
}

function createSource(
  input: LoadedProject,
  { layers: layerNames, subset, warn }: ReadOptions,
): SampleSource<string> {
  const { project, baseFile } = input;
  const levels = selectLevels(input.levels, subset);
  const learnedLayers = selectLayers(levels, layerNames);
  const gridSize = learnedLayers[0].__gridSize;
  const isLearned = (layer: Layer) =>
    learnedLayers.some((other) => other.layerDefUid === layer.layerDefUid);
  const sampleLevels = levels.filter((level) =>
    listPaintedLayers(level).some((layer) => learnedLayers.includes(layer)),
  );
  const readLevelCells = (level: Level) => {
    const layers = listPaintedLayers(level).filter(isLearned);
    if (layers.length > 0) return readCells(project, level, layers);
    throw new InputError(
      `Level "${level.identifier}" has none of the learned layers: ${formatLayerNames(learnedLayers)}.`,
      { code: 'invalid-sample' },
    );
  };
  const samples = sampleLevels.map(readLevelCells);
  const firstLayers = sampleLevels[0].layerInstances ?? [];
  const offsets = computeOutputOffsets(project, firstLayers, isLearned);
  const template = {
    ...sampleLevels[0],
    layerInstances: firstLayers.map((layer, index) =>
      withPixelOffset(selectTemplateLayer(layer, learnedLayers), offsets[index]),
    ),
  };
  warnAboutOmittedContent(baseFile, levels, isLearned, warn);

  return {
    kind: 'map',
    samples,
    window: getDefaultWindow(learnedLayers),
    empty: EMPTY_CELL,
    getCategory: getCellCategory,
    matchesText: (text, cell) =>
      matchesCellName(text, cell, (part) => getPartNames(project, learnedLayers, part)),
    transformValue: createCellTransformer(samples, ({ layer }, transform) => {
      if (transform.turns % 2 === 0) return;
      throw new InputError(
        `LDtk cannot store the rotated tiles that \`symmetry\` requires on layer "${layer}". ` +
          'Rotation is possible only if `layers` selects only IntGrid layers.',
        {
          code: 'inapplicable-option',
          path: baseFile.path,
          suggestion: { option: 'symmetry', value: 'mirror' },
        },
      );
    }),
    renderGrid: (grid) => renderLevel(input, createLevel(project, template, gridSize, grid)),
    getRenderedSize: ([width, height]) => [width * gridSize, height * gridSize, 1],
    codecs: {
      ldtk: {
        write(grid, target, warn) {
          warnAboutWorldGrid(project, grid, gridSize, warn);
          const level = createLevel(project, template, gridSize, grid, getBaseName(target.path));
          return serializeProject(input, level, target);
        },
        read: (file) =>
          withFileContext(file, () => readLevelCells(loadProject(file).levels.slice(-1)[0])),
      },
    },
  };
}

function selectLevels(levels: readonly Level[], subset: string | undefined): readonly Level[] {
  if (subset === undefined) return levels;
  const names = levels.map(({ identifier }) => identifier);
  const name = parseEnum('subset', subset, names);
  return levels.filter(({ identifier }) => identifier === name);
}

/**
 * The layer instances to learn: those that are selected, are not empty, and have the grid size of
 * the first IntGrid among them, or else of the first tile layer. There is at least one.
 */
function selectLayers(levels: readonly Level[], names: readonly string[] | undefined): Layer[] {
  const paintedLayers = levels.flatMap(listPaintedLayers);
  checkLayerNames(paintedLayers.map(toSelectableLayer), names);
  const layers = paintedLayers.filter(
    (layer) => isLayerSelected(toSelectableLayer(layer), names) && hasCells(layer),
  );
  if (layers.length === 0) throw createEmptySampleError('IntGrid and tile', names);
  const gridSize = (layers.find(({ __type }) => __type === 'IntGrid') ?? layers[0]).__gridSize;
  return layers.filter((layer) => layer.__gridSize === gridSize);
}

/**
 * An IntGrid has few distinct values, so adjacent pairs do not capture its shapes and patterns do.
 * Combined with tile layers, nearly every 3x3 pattern is unique, and outputs would copy the sample.
 */
function getDefaultWindow(layers: readonly Layer[]): number {
  const hasType = (type: string) => layers.some(({ __type }) => __type === type);
  if (!hasType('IntGrid')) return 1;
  return hasType('Tiles') ? 2 : 3;
}

/** The IntGrid and tile layers of `level`. Auto-layers are derived from these. */
function listPaintedLayers({ layerInstances }: Level): Layer[] {
  return layerInstances?.filter(({ __type }) => __type === 'IntGrid' || __type === 'Tiles') ?? [];
}

function toSelectableLayer(layer: Layer): SelectableLayer {
  return { path: layer.__identifier, isVisible: layer.visible };
}

function hasCells({ intGridCsv, gridTiles }: Layer): boolean {
  return gridTiles.length > 0 || intGridCsv.some(Boolean);
}

function formatLayerNames(layers: readonly Layer[]): string {
  return formatQuotedList(layers.map((layer) => layer.__identifier));
}

/**
 * The instance of `layer` whose settings the generated level copies: the first learned one, if any.
 * A tile layer has one tile set, so all its learned instances must use the same.
 */
function selectTemplateLayer(layer: Layer, learnedLayers: readonly Layer[]): Layer {
  const [template = layer, ...others] = learnedLayers.filter(
    (other) => other.layerDefUid === layer.layerDefUid,
  );
  const hasOneTileset = others.every((other) => other.__tilesetDefUid === template.__tilesetDefUid);
  if (layer.__type !== 'Tiles' || hasOneTileset) return template;
  throw new InputError(
    `The levels use different tile sets on layer "${layer.__identifier}"; expected one. Select a single level.`,
    { code: 'invalid-sample', suggestion: { option: 'subset' } },
  );
}

/** The number and identifier of an IntGrid value, or the enum tags of a tile. */
function getPartNames(project: Project, learnedLayers: readonly Layer[], part: CellPart): string[] {
  const layer = learnedLayers.find(({ __identifier }) => __identifier === part.layer);
  if (!layer) return [];
  if (part.tileset === undefined) {
    const { intGridValues } = getLayerDefinition(project, layer);
    const identifier = intGridValues.find(({ value }) => value === part.id)?.identifier;
    return [`${part.id}`, identifier ?? ''].filter(Boolean);
  }
  const tags = findTileset(project, layer)?.enumTags ?? [];
  return tags.filter(({ tileIds }) => tileIds.includes(part.id)).map((tag) => tag.enumValueId);
}

function warnAboutOmittedContent(
  { path }: InputFile,
  levels: readonly Level[],
  isLearned: (layer: Layer) => boolean,
  warn: Warn,
): void {
  const omittedLayers = levels
    .flatMap(({ layerInstances }) => layerInstances ?? [])
    .filter((layer) => layer.entityInstances.length > 0 || (hasCells(layer) && !isLearned(layer)));
  if (omittedLayers.length > 0) {
    warn({
      code: 'content-omitted',
      message:
        `The generated level omits the contents of ${formatLayerNames(omittedLayers)}. Only IntGrid ` +
        'and tile layers of one grid size are learned: the visible ones, or those in `layers`.',
      path,
    });
  }
  if (levels.some(({ bgRelPath }) => bgRelPath)) {
    warn({
      code: 'content-omitted',
      message: 'The generated level omits the background image.',
      path,
    });
  }
}

/** Warns if a GridVania world's cell size does not divide the size of the generated level. */
function warnAboutWorldGrid(
  project: Project,
  grid: Grid<string>,
  gridSize: number,
  warn: Warn,
): void {
  const { worldLayout, worldGridWidth, worldGridHeight } = getLastWorld(project);
  if (worldLayout !== 'GridVania') return;
  const steps = [worldGridWidth, worldGridHeight].map((pixels) => (pixels || gridSize) / gridSize);
  if (steps.every((step, axis) => grid.size[axis] % step === 0)) return;
  warn({
    code: 'size-mismatch',
    message:
      `The generated level is not aligned to the world grid: \`size\` should be a multiple of ` +
      `${steps.join('x')}; received ${grid.width}x${grid.height}.`,
  });
}
