import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { InputFile } from '../formats/file.ts';
import type { Files } from '../formats/file-system.ts';
import { isMeshKit, parseMeshPath } from '../formats/gltf/mesh-path.ts';
import { readSource } from '../formats/inputs.ts';
import type { SampleSource, Source } from '../formats/source.ts';
import { isHexagonName } from '../grid/cell-shape.ts';
import { areSamples2D } from '../model/learn/samples.ts';
import {
  isPlanned,
  type Learning,
  listTileArt,
  type Recipe,
  type RuleRecipe,
  type SocketRecipe,
} from '../recipe/recipe.ts';
import { createCellNeighborhood } from '../topology/cell-neighborhood.ts';

export interface LoadedSource {
  readonly source: Source;
  /** The learning options that reading the source has applied. */
  readonly consumedOptions: readonly (keyof Learning)[];
  /** The options that a source with its own rules was read with, if they can be inferred. */
  readonly inferredLearning?: Learning;
  /** The socket set that the recipe states, or that was derived from a mesh kit. */
  readonly sockets?: SocketRecipe;
}

/** Reads whichever of `inputs`, `rules` and `sockets` the recipe has. */
export async function loadSource(recipe: Recipe, files: Files, warn: Warn): Promise<LoadedSource> {
  const { inputs = [], rules, sockets, learning = {} } = recipe;
  const sourceCount = [inputs[0], rules, sockets].filter(Boolean).length;
  if (sourceCount !== 1) {
    throw new InputError(
      `A recipe must have exactly one of "inputs", "rules" and "sockets"; received ${sourceCount}.`,
      { code: 'invalid-recipe' },
    );
  }
  const { topology } = recipe.output ?? {};
  const hexagon = isHexagonName(topology) ? topology : undefined;
  const cell = topology === 'triangle' ? topology : hexagon;
  if (cell && (learning.neighbors ?? rules?.neighbors)) {
    throw new InputError(`A ${cell} cell has its own sides, so \`neighbors\` does not apply.`, {
      code: 'inapplicable-option',
      suggestion: { option: 'neighbors', value: null },
    });
  }
  const getCellNeighbors = (dimensions?: 2 | 3) =>
    cell && createCellNeighborhood(cell, { dimensions });
  if (rules) {
    const loadRuleSource = hasMeshArt(rules)
      ? (await import('./mesh-sources.ts')).loadMeshRules
      : (await import('./inline-tile-sets.ts')).loadRuleSource;
    const isStacked = rules.rules.some(([, side]) => side === 'up' || side === 'down');
    const dimensions = rules.dimensions ?? (isStacked ? 3 : 2);
    const neighbors = getCellNeighbors(dimensions) ?? learning.neighbors ?? rules.neighbors;
    const source = await loadRuleSource({ ...rules, neighbors }, files, warn);
    return { source, consumedOptions: ['neighbors'] };
  }
  if (sockets) {
    const loadSocketSource = hasMeshArt(sockets)
      ? (await import('./mesh-sources.ts')).loadMeshSockets
      : (await import('./inline-tile-sets.ts')).loadSocketSource;
    const subset = learning.subset ?? sockets.subset;
    const source = await loadSocketSource(
      { ...sockets, subset, cell: sockets.cell ?? cell },
      files,
      warn,
    );
    return {
      source,
      sockets,
      consumedOptions: isPlanned(sockets) ? ['subset', 'regionSize'] : ['subset'],
    };
  }
  const inputFiles = inputs.map(files.open);
  if (inputFiles.some(isMeshKit)) {
    const { loadKitSource } = await import('./mesh-sources.ts');
    const [, , layerCount = 1] = [recipe.output?.size].flat();
    const { edgeTolerance, symmetry } = learning;
    const options = { edgeTolerance, symmetry, isStacked: layerCount > 1 };
    const { allow, ...loaded } = await loadKitSource(inputFiles, options, files, warn);
    return {
      ...loaded,
      consumedOptions: ['edgeTolerance', 'symmetry', 'regionSize'],
      ...(allow && { inferredLearning: { allow: [...allow, ...(learning.allow ?? [])] } }),
    };
  }
  const canBeTiles = learning.match === 'edges' || inputFiles.some((file) => file.entries());
  if (hexagon || (canBeTiles && !topology)) {
    const { loadHexagonTiles } = await import('./hexagon-inputs.ts');
    const loaded = await loadHexagonTiles(inputFiles, hexagon, learning, warn);
    if (loaded) return loaded;
  }
  if (canBeTiles) {
    const isQuadMesh = topology !== undefined && topology !== 'square' && !cell;
    const { loadTileDirectories } = await import('./load-tile-directory.ts');
    const loaded = await loadTileDirectories(inputFiles, learning, warn, isQuadMesh);
    if (loaded) return loaded;
  }
  if (learning.groundTiles) {
    throw new InputError('`groundTiles` applies only to a directory of voxel tiles.', {
      code: 'inapplicable-option',
      suggestion: { option: 'groundTiles', value: null },
    });
  }
  const source = await readSource(inputFiles, { ...learning, warn });
  if ('samples' in source && learning.empty === undefined) checkLayersHaveEmpty(source, inputFiles);
  const consumedOptions = ['layers', 'subset', 'regionSize'] as const;
  // A map states its own orientation.
  if (!hexagon || !('samples' in source) || source.kind === 'map')
    return { source, consumedOptions };
  const neighbors = getCellNeighbors(areSamples2D(source.samples) ? 2 : 3);
  return { source: { ...source, neighbors }, consumedOptions };
}

function hasMeshArt(tileSet: RuleRecipe | SocketRecipe): boolean {
  if (listTileArt(tileSet).some(([, art]) => parseMeshPath(art))) return true;
  if (tileSet.cellSize === undefined) return false;
  throw new InputError('"cellSize" applies only to a tile set whose art is meshes. Remove it.', {
    code: 'inapplicable-option',
  });
}

/** A directory of opaque images is either a volume with an unnamed empty color, or a tile set. */
function checkLayersHaveEmpty(source: SampleSource<unknown>, files: readonly InputFile[]): void {
  const directoryIndex = files.findIndex((file) => file.entries());
  if (directoryIndex < 0 || source.samples[directoryIndex].values.includes(source.empty)) return;
  throw new InputError(
    'No layer has a transparent pixel, so the volume has no empty voxel. If the images are ' +
      'tiles, set `match` to edges. If they are layers, `empty` must name the background color.',
    {
      code: 'missing-option',
      path: files[directoryIndex].path,
      suggestion: { option: 'empty', value: '#000000' },
    },
  );
}
