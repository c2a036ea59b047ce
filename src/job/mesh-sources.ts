import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { formatQuotedList } from '../core/quoted-list.ts';
import { type InputFile, withFileContext } from '../formats/file.ts';
import type { Files } from '../formats/file-system.ts';
import { parseMeshPath } from '../formats/gltf/mesh-path.ts';
import { ModuleReader } from '../formats/gltf/module-reader.ts';
import { readKitModules } from '../formats/gltf/read-kit.ts';
import { createSceneAdapter } from '../formats/gltf/scene-codecs.ts';
import type { RuleSource } from '../formats/source.ts';
import { SQUARE } from '../grid/cell-shape.ts';
import { detectCell, findFilledCells } from '../kit/cell-frame.ts';
import { type DerivationOptions, deriveSockets } from '../kit/derive/derive-sockets.ts';
import { type CellSize, createMeshKit, type MeshKit } from '../kit/mesh-kit.ts';
import type { MeshModule } from '../kit/mesh-module.ts';
import { getSetShape } from '../model/author/sockets.ts';
import { isColorArt, listTileArt, type RuleRecipe, type SocketRecipe } from '../recipe/recipe.ts';
import { TRANSPARENT } from '../render/color.ts';
import { loadRuleSource, loadSocketSource, parseColorArt } from './inline-tile-sets.ts';

/** A source whose tiles are drawn as the modules of `kit`. */
export type MeshSource<T> = RuleSource<T> & { readonly kit: MeshKit };

/** Reads the kit in `inputs`, and derives the socket set that a recipe would state for it. */
export async function loadKitSource(
  inputs: readonly InputFile[],
  options: DerivationOptions,
  files: Files,
  warn: Warn,
) {
  const reader = new ModuleReader(files, warn);
  const modules = await readKitModules(inputs, reader);
  const derivation = withFileContext(inputs[0], () => deriveSockets(modules, options, warn));
  const { cell, cellSize, height, networks = [] } = derivation.sockets;
  warn({
    code: 'inferred-sockets',
    message:
      `Derived the sockets of ${height ? 'stacked ' : ''}${cell} cells, ${[cellSize].flat()[0]} wide` +
      `${networks.length > 0 ? `, with routes of ${formatQuotedList(networks)}` : ''}. ` +
      'A saved recipe lists them for editing.',
  });
  return { ...derivation, source: await loadMeshSockets(derivation.sockets, files, warn, reader) };
}

/** The source of a recipe's `sockets`, some of whose art is meshes. */
export async function loadMeshSockets(
  recipe: SocketRecipe,
  files: Files,
  warn: Warn,
  reader = new ModuleReader(files, warn),
) {
  const artByName = await readMeshArt(recipe, reader);
  const modules = [...artByName.values()].filter((art) => typeof art !== 'string');
  const [width = detectCell(modules, SQUARE)?.width] = [recipe.cellSize ?? []].flat();
  const tiles = Object.entries(recipe.tiles).map(([name, { art: _, ...tile }]) => {
    const module = artByName.get(name);
    const isMeasured = getSetShape(recipe) === SQUARE && !(tile.size ?? tile.cells);
    const { span = [1, 1] } =
      (isMeasured &&
        width &&
        typeof module === 'object' &&
        findFilledCells(module, { shape: SQUARE, width })) ||
      {};
    return [name, span[0] * span[1] > 1 ? { ...tile, size: span } : tile];
  });
  const source = await loadSocketSource(
    { ...recipe, tiles: Object.fromEntries(tiles) },
    files,
    warn,
  );
  return addMeshArt(source, artByName, recipe.cellSize);
}

/** The source of a recipe's `rules`, some of whose art is meshes. */
export async function loadMeshRules(recipe: RuleRecipe, files: Files, warn: Warn) {
  const artByName = await readMeshArt(recipe, new ModuleReader(files, warn));
  const tiles = Object.entries(recipe.tiles).map(([name, tile]) => [
    name,
    typeof tile === 'number' ? tile : (tile.weight ?? 1),
  ]);
  const source = await loadRuleSource({ ...recipe, tiles: Object.fromEntries(tiles) }, files, warn);
  return addMeshArt(source, artByName, recipe.cellSize);
}

function addMeshArt<T>(
  source: RuleSource<T>,
  artByName: ReadonlyMap<string, MeshModule | string>,
  cellSize: CellSize | undefined,
): MeshSource<T> {
  const kit = createMeshKit(source.model, artByName, cellSize);
  return { ...source, ...createSceneAdapter(kit), kit };
}

/** The module or the color of each tile that is visible. */
async function readMeshArt(recipe: RuleRecipe | SocketRecipe, reader: ModuleReader) {
  const artByName = new Map<string, MeshModule | string>();
  for (const [name, art] of listTileArt(recipe)) {
    if (parseMeshPath(art)) artByName.set(name, await reader.readModule(art));
    else if (!isColorArt(art)) {
      throw new InputError(
        `Other tiles have meshes, so the art of tile "${name}" must be a mesh or a color; received "${art}".`,
        { code: 'invalid-recipe' },
      );
    } else if (parseColorArt(name, art) !== TRANSPARENT) {
      artByName.set(name, parseColorArt(name, art));
    }
  }
  return artByName;
}
