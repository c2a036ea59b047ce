import { findFieldType, matchesType, type PathAccess, type ValueType } from '../core/value-type.ts';
import type { Recipe } from './recipe.ts';
import { RECIPE_TYPE } from './recipe-type.ts';

/** Returns the replacement of a path, or `undefined` to remove the key that holds it. */
type PathMapper = (path: string, access: PathAccess) => string | undefined;

/** A deep copy of `recipe` with every path replaced, as when it moves to another directory. */
export function mapPaths(recipe: Recipe, mapPath: PathMapper): Recipe {
  return mapValuePaths(RECIPE_TYPE, recipe, mapPath) as Recipe;
}

/** A copy of `recipe` that writes no file. */
export function omitWrittenPaths(recipe: Recipe): Recipe {
  return mapPaths(recipe, (path, access) => (access === 'write' ? undefined : path));
}

function mapValuePaths(type: ValueType | undefined, value: unknown, mapPath: PathMapper): unknown {
  if (type?.kind === 'path' && typeof value === 'string') return mapPath(value, type.access);
  if (type?.kind === 'union') {
    return mapValuePaths(
      type.variants.find((variant) => matchesType(variant, value)),
      value,
      mapPath,
    );
  }
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value)
    .map(
      ([key, field]) =>
        [key, mapValuePaths(type && findFieldType(type, key), field, mapPath)] as const,
    )
    .filter(([, field]) => field !== undefined);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
