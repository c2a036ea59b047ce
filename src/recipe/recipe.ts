import { InputError } from '../core/errors.ts';
import type { CellSize } from '../kit/mesh-kit.ts';
import type { AuthoredOptions } from '../model/author/authored.ts';
import type { SocketSet, SocketTile } from '../model/author/sockets.ts';
import type { InferOptions } from './option-definition.ts';
import type { LEARNING_OPTIONS, OUTPUT_OPTIONS } from './options.ts';

export type { Names } from '../constraints/field-types.ts';
export type { ConstraintRecipe } from '../constraints/registry.ts';

export const RECIPE_VERSION = 1;

/** A file with one of these extensions is always a recipe. A `.json` file may be one. */
export const YAML_EXTENSIONS: readonly string[] = ['.yaml', '.yml'];

/** Art that matches this is a color. Any other art is a path. */
export const COLOR_ART_PATTERN = /^#|^transparent$/;

/**
 * A whole job as plain data. Flags, recipe files and share links all convert to it. Its tiles come
 * from one of `inputs`, `rules` and `sockets`. The JSON Schema describes each key.
 */
export interface Recipe {
  version: typeof RECIPE_VERSION;
  inputs?: readonly string[];
  rules?: RuleRecipe;
  sockets?: SocketRecipe;
  learning?: Learning;
  output?: OutputRecipe;
}

/** Named tiles and their adjacency rules. */
export interface RuleRecipe extends Omit<AuthoredOptions, 'tiles' | 'widen'> {
  /** A list of names, or for each name a weight, or a weight and art. */
  tiles: readonly string[] | Record<string, number | { weight?: number; art?: string }>;
  cellSize?: CellSize;
}

/** Tiles whose adjacency follows from the labels of their faces. */
export interface SocketRecipe extends Omit<SocketSet, 'tiles'> {
  /** Art is a color, or the path of an image, a voxel model, a directory of layers or a mesh. */
  tiles: Record<
    string,
    Omit<SocketTile, 'art'> & { art?: string; terrain?: string | readonly string[] }
  >;
  cellSize?: CellSize;
  /** The labels that form lines, such as roads and rivers. */
  networks?: readonly string[];
}

/** How a model is built from the inputs. */
export type Learning = InferOptions<typeof LEARNING_OPTIONS>;

/** What to generate, how to search for it and where to write it. */
export type OutputRecipe = InferOptions<typeof OUTPUT_OPTIONS>;

/** The name and the art of each tile that has art. */
export function listTileArt({ tiles }: RuleRecipe | SocketRecipe): [name: string, art: string][] {
  return Object.entries(tiles).flatMap(([name, tile]) => (tile.art ? [[name, tile.art]] : []));
}

/** Whether the set has terrains or networks, which outputs arrange in regions and routes. */
export function isPlanned({ tiles, networks = [] }: SocketRecipe): boolean {
  return networks.length > 0 || Object.values(tiles).some(({ terrain }) => terrain !== undefined);
}

export function isColorArt(art: string): boolean {
  return COLOR_ART_PATTERN.test(art);
}

/** Throws unless `path` is undefined or names an HTML file. */
export function checkReportName(path: string | undefined): void {
  if (path === undefined || /\.html?$/i.test(path)) return;
  throw new InputError('The name of a report must end in .html.', {
    code: 'unsupported-format',
    path,
  });
}
