import * as z from 'zod';
import { findClosestMatch } from '../core/closest-match.ts';
import type { Fields, ValueType } from '../core/value-type.ts';
import type { Recipe } from './recipe.ts';
import { RECIPE_TYPE, type RecipeFileData } from './recipe-type.ts';

/** Whether the data to validate can have `key`, at any depth. */
type KeyFilter = (key: string) => boolean;

const ANY_KEY: KeyFilter = () => true;

/**
 * The schema that validates and normalizes the contents of a recipe file. It omits the optional keys
 * that `canOccur` rejects, because building all of it takes longer than a small job.
 */
export function createRecipeSchema(canOccur = ANY_KEY) {
  return (toZodSchema(RECIPE_TYPE, canOccur) as z.ZodType<RecipeFileData>)
    .superRefine(checkTileNames)
    .meta({ title: 'Tilewave recipe' });
}

/** The JSON Schema of recipe files, for editors. */
export function createRecipeJsonSchema(): object {
  return z.toJSONSchema(createRecipeSchema(), { io: 'input', target: 'draft-7' });
}

/** The schema that accepts the values of `type` and normalizes them. */
export function toZodSchema(type: ValueType, canOccur = ANY_KEY): z.ZodType {
  const { normalize, description } = type;
  const validator = createValidator(type, canOccur);
  const schema = normalize ? validator.transform((value) => normalize(value)) : validator;
  return description ? schema.describe(description) : schema;
}

function createValidator(type: ValueType, canOccur: KeyFilter): z.ZodType {
  const toSchema = (part: ValueType) => toZodSchema(part, canOccur);
  const toShape = (fields: Fields, keys = Object.keys(fields)) =>
    Object.fromEntries(keys.map((key) => [key, toSchema(fields[key])]));
  const params = type.expected ? { error: `Expected ${type.expected}` } : undefined;
  switch (type.kind) {
    case 'boolean':
      return z.boolean(params);
    case 'number': {
      let schema = type.isInteger ? z.int(params) : z.number(params);
      if (type.min !== undefined) schema = schema.min(type.min);
      if (type.max !== undefined) schema = schema.max(type.max);
      return type.exclusiveMin === undefined ? schema : schema.gt(type.exclusiveMin);
    }
    case 'string':
    case 'path':
      // Aborting makes an enclosing union report its own `expected`, and not the pattern.
      return type.pattern
        ? z.string(params).regex(type.pattern, { abort: true })
        : type.kind === 'path'
          ? z.string(params).min(1)
          : z.string(params);
    case 'enum':
      return z.literal(type.values, params);
    case 'list': {
      const schema = z.array(toSchema(type.item), params);
      return type.minLength ? schema.min(type.minLength) : schema;
    }
    case 'tuple': {
      const [first, ...rest] = type.items.map((item, index) =>
        index < type.requiredCount ? toSchema(item) : toSchema(item).optional(),
      );
      return z.tuple([first, ...rest], params);
    }
    case 'record':
      return type.keys
        ? z.partialRecord(z.enum(type.keys), toSchema(type.value), params)
        : z.record(z.string(), toSchema(type.value), params);
    case 'object': {
      const optionalShape = toShape(type.optional, Object.keys(type.optional).filter(canOccur));
      const shape = { ...toShape(type.required), ...z.object(optionalShape).partial().shape };
      return z.strictObject(shape, params);
    }
    case 'union':
      return z.union(type.variants.map(toSchema), params);
  }
}

/** The model builders check tile names too, but only here is the location of each name known. */
function checkTileNames({ rules, sockets }: Recipe, context: z.RefinementCtx): void {
  const tileSet = rules ?? sockets;
  if (!tileSet) return;
  const { tiles } = tileSet;
  const tileNames = new Set(Array.isArray(tiles) ? tiles : Object.keys(tiles));
  const checkNames = (value: unknown, ...path: (string | number)[]) => {
    if (typeof value === 'string' && !tileNames.has(value)) {
      const closestName = findClosestMatch(value, tileNames);
      const remedy = closestName ? `The closest is "${closestName}"` : 'Add it to tiles';
      const message = `Unknown tile "${value}". ${remedy}`;
      context.addIssue({ code: 'custom', path: [rules ? 'rules' : 'sockets', ...path], message });
    }
    if (typeof value !== 'object' || value === null) return;
    for (const [key, field] of Object.entries(value)) checkNames(field, ...path, key);
  };
  for (const [index, rule] of (rules?.rules ?? sockets?.exclude ?? []).entries()) {
    for (const end of [0, 2]) checkNames(rule[end], rules ? 'rules' : 'exclude', index, end);
  }
  for (const key of ['borders', 'ground', 'empty', 'subsets'])
    checkNames(Object(tileSet)[key], key);
}
