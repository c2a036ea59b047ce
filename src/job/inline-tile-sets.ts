import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Files } from '../formats/file-system.ts';
import { readArt } from '../formats/inputs.ts';
import type { RuleSource } from '../formats/source.ts';
import { inferModuleSizes } from '../formats/tile-set/module-sizes.ts';
import { createVariantSource } from '../formats/tile-set/variant-source.ts';
import type { CellShape } from '../grid/cell-shape.ts';
import { Grid } from '../grid/grid.ts';
import { stitch } from '../grid/slice.ts';
import { UNIT, type Vector } from '../grid/vector.ts';
import { reportFindings } from '../inspect/finding.ts';
import { findLabelProblems } from '../inspect/tile-set-findings.ts';
import { authored } from '../model/author/authored.ts';
import { type Footprint, listModuleCells, splitArt } from '../model/author/footprint.ts';
import { getSetShape, sockets } from '../model/author/sockets.ts';
import { checkArtSizes, createVariant } from '../model/variant.ts';
import { isColorArt, type RuleRecipe, type SocketRecipe } from '../recipe/recipe.ts';
import type { Art } from '../render/art.ts';
import { parseColor, TRANSPARENT } from '../render/color.ts';
import { getSwatchColor } from '../render/false-color.ts';

type SocketEntry = readonly [name: string, tile: SocketRecipe['tiles'][string]];

/** The source of a recipe's `rules`. A tile without art is rendered in a color derived from its name. */
export async function loadRuleSource(
  { tiles: declaredTiles, ...options }: RuleRecipe,
  files: Files,
  warn: Warn,
): Promise<RuleSource<string>> {
  const entries = Array.isArray(declaredTiles)
    ? declaredTiles.map((name) => [name, 1])
    : Object.entries(declaredTiles);
  const tiles: [string, { weight?: number; art?: string }][] = entries.map(([name, tile]) => [
    name,
    typeof tile === 'number' ? { weight: tile } : tile,
  ]);
  const images = await readArtFiles(tiles, files, warn);
  const size = images.values().next().value?.size ?? UNIT;
  const artByName = new Map(
    tiles.map(([name, { art = getSwatchColor(name) }]) => [
      name,
      images.get(name) ?? createColorArt(name, art, size),
    ]),
  );
  checkArtSizes([...artByName].map(([name, art]) => createVariant(name, 0, art)));
  const emptyArt = Grid.from(size, () => TRANSPARENT);
  const weights = Object.fromEntries(tiles.map(([name, { weight = 1 }]) => [name, weight]));
  return {
    kind: 'tile-set',
    model: authored({ ...options, tiles: weights }),
    renderGrid: (grid) => stitch(grid.map((name) => artByName.get(name) ?? emptyArt)),
  };
}

/** The source of a recipe's `sockets`. */
export async function loadSocketSource(recipe: SocketRecipe, files: Files, warn: Warn) {
  const shape = getSetShape(recipe);
  const images = await readArtFiles(Object.entries(recipe.tiles), files, warn);
  const entries = addInferredSizes(Object.entries(recipe.tiles), images, shape, warn);
  const listCells = (name: string, tile: Footprint) => listModuleCells(tile, name, shape);
  const [cellSize = UNIT] = entries.flatMap(([name, tile]) => {
    const image = images.get(name);
    return image ? [splitArt(image, listCells(name, tile), name, shape)[0].size] : [];
  });
  const tiles = entries.map(([name, tile]) => {
    if (!tile.art || images.has(name)) return [name, { ...tile, art: images.get(name) }] as const;
    const block = createColorArt(name, tile.art, cellSize);
    return [name, { ...tile, art: listCells(name, tile).map(() => block) }] as const;
  });
  const tileSet = { ...recipe, tiles: Object.fromEntries(tiles) };
  const model = sockets(tileSet);
  // A typo in a label rarely makes a solve fail: its tile is silently absent from the output.
  reportFindings(findLabelProblems(tileSet, model), warn);
  return { ...createVariantSource(model, recipe.height), tileSet };
}

/** Gives a `size` to each tile that has no footprint and whose art is a multiple of the smallest. */
function addInferredSizes(
  entries: readonly SocketEntry[],
  images: ReadonlyMap<string, Art>,
  shape: CellShape,
  warn: Warn,
): readonly SocketEntry[] {
  if (shape.name !== 'square') return entries;
  const names = new Set(entries.flatMap(([name, it]) => ((it.size ?? it.cells) ? [] : name)));
  const sizes = inferModuleSizes(new Map([...images].filter(([name]) => names.has(name))), warn);
  return entries.map(([name, tile]) => [name, { size: sizes.get(name), ...tile }]);
}

/** The art of the tiles whose `art` is a path, by name. */
async function readArtFiles(
  entries: readonly (readonly [name: string, tile: { art?: string }])[],
  files: Files,
  warn: Warn,
): Promise<Map<string, Art>> {
  const images = new Map<string, Art>();
  for (const [name, { art }] of entries) {
    if (art && !isColorArt(art)) images.set(name, await readArt(files.open(art), warn));
  }
  return images;
}

/** A solid block of the color `text`, for the tile `name`. */
function createColorArt(name: string, text: string, size: Vector): Art {
  const color = parseColorArt(name, text);
  return Grid.from(size, () => color);
}

/** The canonical form of the color `text`, which is the art of the tile `name`. */
export function parseColorArt(name: string, text: string): string {
  const color = parseColor(text);
  if (color) return color;
  throw new InputError(
    `The art of tile "${name}" must be a path or a color such as #ff8800; received "${text}".`,
    { code: 'invalid-recipe' },
  );
}
