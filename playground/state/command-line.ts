import { formatArguments, quoteForShell } from '../../src/cli/flag-formatter.ts';
import type { Recipe } from '../../src/recipe/recipe.ts';

/**
 * The command that is equivalent to `recipe` and writes `outputPath`. If flags cannot express the
 * recipe, the command reads it from `tilewave.yaml`.
 */
export function formatCommandLine(recipe: Recipe, outputPath: string): string {
  const { file: _, ...output } = recipe.output ?? {};
  const flags = Object.entries({ ...recipe.learning, ...output }).map(([key, value]) =>
    formatArguments(key, value),
  );
  const words =
    recipe.inputs && flags.every((words) => words !== undefined)
      ? [...recipe.inputs.map((path) => path.replace(/^-/, './-')), ...flags.flat()]
      : ['tilewave.yaml'];
  return ['tilewave', 'generate', ...words, '-o', outputPath].map(quoteForShell).join(' ');
}
