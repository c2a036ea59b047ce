import { InputError } from '../core/errors.ts';
import { getExtension, type InputFile, readText } from '../formats/file.ts';
import type { Files } from '../formats/file-system.ts';
import { isJsonInput } from '../formats/registry.ts';
import { RECIPE_VERSION, type Recipe, YAML_EXTENSIONS } from './recipe.ts';

const RECIPE_KEYS = ['inputs', 'rules', 'sockets', 'learning', 'output'];

/** Reads the recipe file at `paths`, or else returns a recipe with `paths` as its inputs. */
export async function openRecipe(paths: readonly string[], files: Files): Promise<Recipe> {
  const file = paths.map(files.open).find(isRecipeFile);
  if (!file) return { version: RECIPE_VERSION, inputs: paths };
  if (paths.length > 1) {
    throw new InputError(
      `A recipe must be the only input; received ${paths.length} inputs. List the others in its \`inputs\`.`,
      { code: 'conflicting-options', path: file.path },
    );
  }
  // Imported on demand: loading yaml and zod takes longer than a small job.
  return (await import('./recipe-file.ts')).readRecipe(file);
}

function isRecipeFile(file: InputFile): boolean {
  const extension = getExtension(file.path);
  if (extension !== '.json') return YAML_EXTENSIONS.includes(extension);
  const text = readText(file);
  try {
    const data = Object(JSON.parse(text));
    return RECIPE_KEYS.some((key) => key in data) && !isJsonInput(data);
  } catch {
    // `readRecipe` reports malformed JSON with its line number.
    return RECIPE_KEYS.some((key) => text.includes(`"${key}"`));
  }
}
