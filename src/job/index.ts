export { type Files, memoryFiles } from '../formats/file-system.ts';
export { openRecipe } from '../recipe/open-recipe.ts';
export type { Learning, OutputRecipe, Recipe, RuleRecipe, SocketRecipe } from '../recipe/recipe.ts';
export { readRecipe, writeRecipe } from '../recipe/recipe-file.ts';
export { Job, run, solverOptionsOf, worldOf } from './job.ts';
export type { Result, RunOptions } from './run-plan.ts';
