import { InputError, parseEnum } from '../../core/errors.ts';
import type { InputFile } from '../file.ts';

/**
 * One element of a Tiled document, named as in TMX. JSON documents are parsed into the same tree,
 * and the output is serialized from it, so data that Tilewave does not interpret is preserved.
 */
export interface TiledElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly TiledElement[];
  readonly text: string;
  /** The file that contains the element. Its relative paths resolve against this file. */
  readonly baseFile?: InputFile;
}

export function createElement(
  name: string,
  attributes: TiledElement['attributes'] = {},
  children: readonly TiledElement[] = [],
  text = '',
): TiledElement {
  return { name, attributes, children, text };
}

export function getChildren(parent: TiledElement | undefined, name: string): TiledElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function findChild(
  parent: TiledElement | undefined,
  name: string,
): TiledElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

/** A copy of `element` with `changes` applied. An `undefined` value removes the attribute. */
export function withAttributes(
  element: TiledElement,
  changes: TiledElement['attributes'],
): TiledElement {
  return { ...element, attributes: { ...element.attributes, ...changes } };
}

/** The numeric attribute `key`, which is required unless `fallback` is given. */
export function getNumber(
  element: TiledElement | undefined,
  key: string,
  fallback?: number,
): number {
  const text = element?.attributes[key];
  const value = text ? Number(text) : fallback;
  if (value !== undefined && Number.isFinite(value)) return value;
  throw new InputError(
    `Attribute "${key}" of <${element?.name}> must be a number; received ${text ? `"${text}"` : 'no value'}.`,
    { code: 'malformed-file' },
  );
}

/** Returns `value`, the value of attribute `key`, if it is one of `choices`. */
export function parseEnumAttribute<T extends string>(
  key: string,
  value: string,
  choices: readonly T[],
): T {
  return parseEnum(`Attribute "${key}"`, value, choices, 'unsupported-feature');
}
