import type { Disk } from '../node/disk.ts';
import { openRecipe } from '../recipe/open-recipe.ts';
import { listWrittenPaths } from '../recipe/options.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { applyFlags, type Flags } from './flags.ts';
import { OutputWriter } from './output-writer.ts';

/** A command line that writes the outputs of a recipe. */
export interface CommandLine {
  readonly recipe: Recipe;
  /** The recipe file, if the input is one. */
  readonly recipePath: string | undefined;
  readonly writer: OutputWriter;
}

/** Like `buildRecipe`, with a writer that distinguishes the recipe's paths from those of flags. */
export async function openCommandLine(
  inputPaths: string[],
  flags: Flags & { force?: boolean; saveRecipe?: string; saveModel?: string },
  disk: Disk,
): Promise<CommandLine> {
  const baseRecipe = await openRecipe(inputPaths, disk.files);
  const recipe = applyFlags(baseRecipe, flags);
  const recipePath =
    baseRecipe.inputs === inputPaths ? undefined : disk.files.open(inputPaths[0]).path;
  const flagPaths = [
    ...listWrittenPaths(applyFlags({ version: recipe.version }, flags).output),
    flags.saveRecipe,
    flags.saveModel,
  ].filter((path) => path !== undefined);
  const paths = listWrittenPaths(recipe.output).filter((path) => !flagPaths.includes(path));
  const recipeOutputs = recipePath && !flags.force ? { recipePath, paths, flagPaths } : undefined;
  return { recipe, recipePath, writer: new OutputWriter(disk, recipeOutputs) };
}
