import { Grid } from '../grid/grid.ts';

const MAX_LISTED_VALUES = 4;

/** Formats one value for a message. */
export function describeValue(value: unknown): string {
  if (value instanceof Grid) return 'a tile';
  if (hasName(value)) return JSON.stringify(value.name);
  return typeof value === 'string' || Array.isArray(value) ? JSON.stringify(value) : String(value);
}

/** Formats a value, a list of values or a predicate for a message. */
export function describeValues(values: unknown): string {
  if (typeof values === 'function') return 'the chosen values';
  const names = [...new Set([values].flat().map(describeValue))];
  const omittedCount = names.length - MAX_LISTED_VALUES;
  const suffix = omittedCount > 0 ? ` or ${omittedCount} more` : '';
  return names.slice(0, MAX_LISTED_VALUES).join(' or ') + suffix;
}

/** Whether `value` has a string `name`, as a variant does. */
export function hasName(value: unknown): value is { name: string } {
  return typeof Object(value).name === 'string';
}
