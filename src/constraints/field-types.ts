import {
  defineEnum,
  defineList,
  defineUnion,
  INTEGER,
  NUMBER,
  POSITIVE_INTEGER,
  STRING,
  type ValueType,
} from '../core/value-type.ts';
import { parseExtent } from '../grid/parse-extent.ts';
import { SIDES } from '../grid/side.ts';
import type { Extent, Point } from '../grid/vector.ts';

/* The types of recipe fields that constraints and options have in common. */

/** The name of one value as a user types it, or a list of names. */
export type Names = string | readonly string[];

/** YAML parses an unquoted name such as `7` as a number. */
export const NAME: ValueType<string> = {
  ...defineUnion('a name', STRING, NUMBER),
  normalize: String,
};

export const NAMES: ValueType<Names> = defineUnion(
  'a name, or a list of names',
  NAME,
  defineList(NAME),
);

export const SIDE = defineEnum(SIDES);

export const POINT: ValueType<Point> = {
  kind: 'tuple',
  items: [INTEGER, INTEGER, INTEGER],
  requiredCount: 2,
};

const DIMENSIONS: ValueType<Extent> = {
  kind: 'tuple',
  items: [POSITIVE_INTEGER, POSITIVE_INTEGER, POSITIVE_INTEGER],
  requiredCount: 2,
};

const EXTENT_TEXT: ValueType<Extent> = {
  kind: 'string',
  pattern: /^[1-9]\d*(x[1-9]\d*){0,2}$/,
  normalize: (text) => parseExtent(String(text)) as Extent,
};

export const EXTENT: ValueType<Extent> = defineUnion(
  'a size in integers of 1 or more, such as 64, 64x48 or 32x32x12',
  POSITIVE_INTEGER,
  DIMENSIONS,
  EXTENT_TEXT,
);
