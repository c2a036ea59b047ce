import { isHexagonName } from '../../grid/cell-shape.ts';
import type { Recipe } from '../../recipe/recipe.ts';
import { findHexagonGrid } from '../../topology/cell-neighborhood.ts';
import type { LoadedInputs } from '../inputs.ts';
import { resolveSize } from '../resolve-size.ts';
import { inferMethod } from './method.ts';

/** `recipe` with its inferred learning options and method filled in, for a saved recipe. */
export async function resolveRecipe(recipe: Recipe, inputs: LoadedInputs): Promise<Recipe> {
  const { trainingData, inferredLearning, sockets, model, source, is2D } = inputs;
  if (sockets && recipe.inputs) {
    // The sockets of a mesh kit replace its files, and the options that they were derived with.
    const { version, output } = recipe;
    const {
      edgeTolerance: _tolerance,
      symmetry: _symmetry,
      ...learning
    } = { ...recipe.learning, ...inferredLearning };
    const hasLearning = Object.keys(learning).length > 0;
    return { version, sockets, ...(hasLearning && { learning }), ...(output && { output }) };
  }
  const learning = trainingData?.learning ?? { ...recipe.learning, ...inferredLearning };
  const resolved = Object.keys(learning).length > 0 ? { ...recipe, learning } : recipe;
  const isVolume = !is2D && model.samples.length > 0;
  if (isVolume && (await inferMethod(inputs, await resolveSize(inputs, () => {}))) === 'assembly') {
    return { ...resolved, output: { ...recipe.output, method: 'assembly' } };
  }
  const cell = findHexagonGrid(model.neighborhood)?.shape.name;
  // The shape of tile images is inferred from their footprint.
  if (!isHexagonName(cell) || !recipe.inputs || source.kind !== 'tile-set') return resolved;
  return { ...resolved, output: { ...recipe.output, topology: cell } };
}
