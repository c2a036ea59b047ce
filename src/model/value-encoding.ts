import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';

/**
 * Encodes a model's value as JSON data. Arrays and JSON primitives encode as themselves. Every
 * other value becomes a tagged object, so that no user object can be mistaken for a tag:
 * `{}` for `undefined`, `{ number }` for a non-finite number, `{ size, grid }` and `{ record }`.
 */
export function encodeValue(value: unknown): unknown {
  if (value === undefined) return {};
  if (typeof value === 'number' && !Number.isFinite(value)) return { number: String(value) };
  if (value === null || ['string', 'number', 'boolean'].includes(typeof value)) return value;
  if (Array.isArray(value)) return value.map(encodeValue);
  if (value instanceof Grid) return { size: value.size, grid: value.values.map(encodeValue) };
  if (Object.getPrototypeOf(value) === Object.prototype) {
    return { record: mapRecord(value, encodeValue) };
  }
  throw new InputError(
    `A value of type ${value.constructor?.name} cannot be saved as plain data. ` +
      'Use JSON values, numbers or grids.',
    { code: 'unsupported-feature' },
  );
}

/** The inverse of `encodeValue`. */
export function decodeValue(encoded: unknown): unknown {
  if (typeof encoded !== 'object' || encoded === null) return encoded;
  if (Array.isArray(encoded)) return encoded.map(decodeValue);
  const { number, size, grid, record } = Object(encoded);
  if (grid) return new Grid(size, grid.map(decodeValue));
  return record ? mapRecord(record, decodeValue) : number && Number(number);
}

function mapRecord(record: object, convert: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}
