import { getExtension } from '../../src/formats/file.ts';
import { listReadableExtensions, MESH_EXTENSIONS } from '../../src/formats/registry.ts';
import { openRecipe } from '../../src/recipe/open-recipe.ts';
import { YAML_EXTENSIONS } from '../../src/recipe/recipe.ts';
import { createProjectFiles } from '../engine/project-files.ts';
import type { Project } from './project.ts';

/** A file references only files of later groups, so the first non-empty group is the input. */
const EXTENSION_GROUPS = [
  YAML_EXTENSIONS,
  listReadableExtensions('map'),
  listReadableExtensions('grid'),
  listReadableExtensions('tile-set'),
  MESH_EXTENSIONS,
  listReadableExtensions('image', 'volume'),
];

/** Infers a project from `files`, which may hold a recipe, a map, a tile set or samples. */
export async function createProject(files: Project['files']): Promise<Project> {
  const paths = Object.keys(files).sort();
  const groups = EXTENSION_GROUPS.map((group) =>
    paths.filter((path) => group.includes(getExtension(path))),
  );
  const inputs = groups.find((group) => group.length > 0) ?? paths;
  const directory = inputs === groups.at(-1) && /^(.+)\//.exec(inputs[0])?.[1];
  if (!directory) {
    return { recipe: await openRecipe(inputs, createProjectFiles(files)), files, strokes: [] };
  }
  // Images numbered from zero are the layers of a volume. Any other directory is a tile set.
  const learning = /\/0+\.\w+$/.test(inputs[0]) ? {} : { match: 'edges' as const };
  return { recipe: { version: 1, inputs: [directory], learning }, files, strokes: [] };
}
