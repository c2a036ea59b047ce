import { type Adjustments, adjustModel } from '../model/adjust/adjust-model.ts';
import type { Model } from '../model/model.ts';
import { isVariant } from '../model/variant.ts';
import type { Learning, Names } from '../recipe/recipe.ts';
import { calibrateWeights } from './calibrate-weights.ts';
import type { LoadedModel } from './inputs.ts';
import { resolveValues } from './resolve-values.ts';

/** The model with the `allow`, `exclude` and `weight` of a recipe, whose names it resolves. */
export function adjustLoadedModel(
  loadedModel: LoadedModel,
  { allow, exclude, weight = {} }: Learning,
): Model<unknown> {
  const { model } = loadedModel;
  // `adjustModel` reads the names of variants itself, since a pair depends on their orientation.
  const hasVariants = model.palette.values.every(isVariant);
  const resolve = (names: Names) => (hasVariants ? names : resolveValues(loadedModel, names));
  const resolvePairs = (rules: Learning['allow']): Adjustments<unknown>['allow'] =>
    rules?.map(([names, side, neighbors]) => [resolve(names), side, resolve(neighbors)]);
  const edited = adjustModel(model, { allow: resolvePairs(allow), exclude: resolvePairs(exclude) });
  const entries = Object.entries(weight).map(([name, factor]) => [resolve(name), factor] as const);
  return calibrateWeights({ ...loadedModel, model: edited }, entries);
}
