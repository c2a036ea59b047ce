/*
 * Runtime descriptions of JSON values, as plain data. One description gives the TypeScript type,
 * the zod schema of a recipe file, the validation of a flag and the location of every path.
 */

/** Whether a job reads or writes the file at a path. */
export type PathAccess = 'read' | 'write';

/** The types of an object's values, by key. */
export type Fields = Readonly<Record<string, ValueType>>;

type Structure =
  | { kind: 'boolean' }
  | { kind: 'number'; isInteger?: boolean; min?: number; max?: number; exclusiveMin?: number }
  | { kind: 'string'; pattern?: RegExp }
  | { kind: 'path'; access: PathAccess; pattern?: RegExp }
  | { kind: 'enum'; values: readonly (string | number)[] }
  | { kind: 'list'; item: ValueType; minLength?: number }
  | { kind: 'tuple'; items: readonly ValueType[]; requiredCount: number }
  | { kind: 'record'; value: ValueType; keys?: readonly string[] }
  | { kind: 'object'; required: Fields; optional: Fields }
  | { kind: 'union'; variants: readonly ValueType[] };

/** A set of JSON values, which have the TypeScript type `T` once they are normalized. */
export type ValueType<T = unknown> = Structure & {
  /** Documentation for the JSON Schema. */
  description?: string;
  /** A noun phrase for the valid values, for error messages. */
  expected?: string;
  /** Converts a valid value that was read from a file to its canonical form. */
  normalize?(value: unknown): T;
};

/** The TypeScript type of the values of a `ValueType`. */
export type InferValue<Type> = Type extends { normalize?(value: unknown): infer T } ? T : never;

type InferFields<F> = { -readonly [Key in keyof F]: InferValue<F[Key]> };

export const BOOLEAN: ValueType<boolean> = { kind: 'boolean' };
export const STRING: ValueType<string> = { kind: 'string' };
export const NUMBER: ValueType<number> = { kind: 'number' };
export const INTEGER: ValueType<number> = { kind: 'number', isInteger: true };
export const NON_NEGATIVE_NUMBER: ValueType<number> = { kind: 'number', min: 0 };
export const FRACTION: ValueType<number> = {
  kind: 'number',
  min: 0,
  max: 1,
  expected: 'a number from 0 to 1',
};
export const NON_NEGATIVE_INTEGER: ValueType<number> = {
  kind: 'number',
  isInteger: true,
  min: 0,
  expected: 'an integer of 0 or more',
};
export const POSITIVE_INTEGER: ValueType<number> = {
  kind: 'number',
  isInteger: true,
  min: 1,
  expected: 'an integer of 1 or more',
};
export const INPUT_PATH: ValueType<string> = { kind: 'path', access: 'read', expected: 'a path' };
export const OUTPUT_PATH: ValueType<string> = { kind: 'path', access: 'write', expected: 'a path' };

export function defineEnum<const T extends string | number>(values: readonly T[]): ValueType<T> {
  return { kind: 'enum', values, expected: `one of ${values.join(', ')}` };
}

export function defineList<T>(item: ValueType<T>, minLength?: number): ValueType<readonly T[]> {
  return { kind: 'list', item, minLength };
}

export function defineTuple<const Items extends readonly ValueType[]>(
  ...items: Items
): ValueType<Readonly<InferFields<Items>>> {
  return { kind: 'tuple', items, requiredCount: items.length };
}

/** An object with values of one type, and with any keys or any subset of `keys`. */
export function defineRecord<T>(
  value: ValueType<T>,
  keys?: readonly string[],
): ValueType<Record<string, T>> {
  return { kind: 'record', value, keys };
}

/** An object that has every key of `required`, any keys of `optional`, and no others. */
export function defineObject<R extends Fields, O extends Fields = Record<never, never>>(
  required: R,
  optional?: O,
): ValueType<InferFields<R> & Partial<InferFields<O>>> {
  return { kind: 'object', required, optional: optional ?? {} };
}

/** A value has the type of the first of `variants` that it matches. */
export function defineUnion<const Variants extends readonly ValueType[]>(
  expected: string,
  ...variants: Variants
): ValueType<InferValue<Variants[number]>> {
  return { kind: 'union', variants, expected };
}

export function addDescription<T>(type: ValueType<T>, description: string): ValueType<T> {
  return { ...type, description };
}

/** Whether `value` is one of the values of `type`. It agrees with the zod schema of `type`. */
export function matchesType(type: ValueType, value: unknown): boolean {
  switch (type.kind) {
    case 'boolean':
      return typeof value === 'boolean';
    case 'number':
      return (
        typeof value === 'number' &&
        (type.isInteger ? Number.isSafeInteger(value) : Number.isFinite(value)) &&
        value >= (type.min ?? value) &&
        value <= (type.max ?? value) &&
        value > (type.exclusiveMin ?? Number.NEGATIVE_INFINITY)
      );
    case 'string':
      return typeof value === 'string' && (type.pattern?.test(value) ?? true);
    case 'path':
      return typeof value === 'string' && value !== '' && (type.pattern?.test(value) ?? true);
    case 'enum':
      return type.values.some((choice) => choice === value);
    case 'list':
      return (
        Array.isArray(value) &&
        value.length >= (type.minLength ?? 0) &&
        value.every((item) => matchesType(type.item, item))
      );
    case 'tuple':
      return (
        Array.isArray(value) &&
        value.length <= type.items.length &&
        type.items.every(
          (itemType, index) =>
            (index >= type.requiredCount && value[index] === undefined) ||
            matchesType(itemType, value[index]),
        )
      );
    case 'record':
    case 'object':
      return (
        isPlainObject(value) &&
        (type.kind === 'record' ||
          Object.keys(type.required).every((key) => value[key] !== undefined)) &&
        Object.entries(value).every(([key, field]) => {
          const fieldType = findFieldType(type, key);
          return fieldType && (field === undefined || matchesType(fieldType, field));
        })
      );
    case 'union':
      return type.variants.some((variant) => matchesType(variant, value));
  }
}

/** The type of the value at `key` in an object or array of `type`, if it allows that key. */
export function findFieldType(type: ValueType, key: string): ValueType | undefined {
  switch (type.kind) {
    case 'list':
      return type.item;
    case 'tuple':
      return type.items[Number(key)];
    case 'record':
      return (type.keys?.includes(key) ?? true) ? type.value : undefined;
    case 'object':
      return [type.required, type.optional].find((fields) => Object.hasOwn(fields, key))?.[key];
    default:
      return undefined;
  }
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
