import type { Names } from '../constraints/field-types.ts';
import { CELL_SIDES } from '../grid/cell-shape.ts';
import { parseExtent } from '../grid/parse-extent.ts';
import type { Extent, Point } from '../grid/vector.ts';
import type { FlagSyntaxName } from '../recipe/option-definition.ts';

/** Converts between a flag's argument and a value. The option's type decides what is valid. */
export interface FlagSyntax {
  /** A noun phrase for the valid arguments, where the type's own describes a recipe's notation. */
  readonly expected?: string;
  /** Returns `undefined`, or any invalid value, for malformed text. */
  parse(text: string): unknown;
  /** Returns `undefined` if no argument parses to an equivalent of the valid `value`. */
  format(value: unknown): string | undefined;
}

const formatScalar = (value: unknown) => (typeof value === 'object' ? undefined : String(value));

export const FLAG_SYNTAXES: Readonly<Record<FlagSyntaxName, FlagSyntax>> = {
  text: { parse: (text) => text, format: formatScalar },
  // Other text is passed through, for options that also accept a keyword.
  number: {
    parse: (text) => (Number.isNaN(Number(text)) ? text : Number(text)),
    format: formatScalar,
  },
  // Only a canonical integer is a number, so `007` and `7` are different seeds.
  seed: {
    parse: (text) => (/^-?\d+$/.test(text) && String(Number(text)) === text ? Number(text) : text),
    format: formatScalar,
  },
  size: { parse: parseExtent, format: (size: Extent) => joinNumbers([size].flat(), 'x') },
  point: { expected: 'X,Y or X,Y,Z, in integers', parse: parsePoint, format: formatCoordinates },
  list: { parse: parseList, format: (names: Names) => formatList([names].flat()) },
  sides: {
    parse: (text) =>
      ['all', 'margin'].includes(text) ? text : text === 'none' ? [] : parseList(text),
    format: (sides: Names) => (sides.length === 0 ? 'none' : formatList([sides].flat())),
  },
  pin: {
    expected: "X,Y=VALUE or X,Y,Z=VALUE, such as '3,4=#ff0000'",
    parse(text) {
      const match = /^([^=]+)=(.+)$/s.exec(text);
      return match && { at: parsePoint(match[1]), value: match[2] };
    },
    format: ({ at, value }: { at: Point; value: string }) =>
      value === '' ? undefined : `${formatCoordinates(at)}=${value}`,
  },
  connected: {
    expected: 'VALUES or X,Y:X,Y=VALUES',
    parse: parseConnected,
    format: formatConnected,
  },
  pair: {
    expected: 'VALUES:SIDE:VALUES, such as ground:up:wall,empty',
    parse: parsePair,
    format([values, side, neighbors]: [Names, string, Names]) {
      const pair = [[values].flat(), side, [neighbors].flat()];
      return haveEqualJson(parsePair(pair.join(':')), pair) ? pair.join(':') : undefined;
    },
  },
  factor: {
    expected: 'VALUE=FACTOR with a factor of 0 or more, such as tree=3',
    parse(text) {
      const match = /^(.+)=(\S+)$/s.exec(text);
      return match && [match[1], Number(match[2])];
    },
    format: ([name, factor]: [string, number]) => (name === '' ? undefined : `${name}=${factor}`),
  },
};

function joinNumbers(numbers: readonly (number | undefined)[], separator: string): string {
  return numbers.filter((number) => number !== undefined).join(separator);
}

function parsePoint(text: string): number[] | undefined {
  return /^-?\d+(,-?\d+)*$/.test(text) ? text.split(',').map(Number) : undefined;
}

function formatCoordinates(point: Point): string {
  return joinNumbers(point, ',');
}

function parseList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

function formatList(items: readonly string[]): string | undefined {
  const text = items.join(',');
  return haveEqualJson(parseList(text), items) ? text : undefined;
}

/** A lone space or comma is a value of a text sample, so neither is treated as a separator. */
function parseNames(text: string): string[] {
  return text === ',' ? [text] : text.split(',').map((name) => name.trim() || name);
}

/** A name may contain colons, as `tile:3` does, so the text is split at its side. */
function parsePair(text: string) {
  const match = new RegExp(`^(.+?):(${CELL_SIDES.join('|')}|sides|any):(.+)$`, 's').exec(text);
  return match && [parseNames(match[1]), match[2], parseNames(match[3])];
}

function parseConnected(text: string) {
  const [, points, values = text] = /^(\d+,\d[\d,:]*)=(.+)$/s.exec(text) ?? [];
  const names = parseNames(values);
  return { connected: names, ...(points && { points: points.split(':').map(parsePoint) }) };
}

function formatConnected({
  connected,
  points,
  ...rest
}: {
  connected?: Names;
  points?: readonly Point[];
}) {
  if (connected === undefined || Object.values(rest).some((value) => value !== undefined))
    return undefined;
  const names = [connected].flat();
  const text = `${points ? `${points.map(formatCoordinates).join(':')}=` : ''}${names.join(',')}`;
  return haveEqualJson(parseConnected(text), { connected: names, points }) ? text : undefined;
}

function haveEqualJson(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
