import { findClosestMatch } from '../core/closest-match.ts';
import { InputError } from '../core/errors.ts';
import { formatQuotedList } from '../core/quoted-list.ts';
import { getTextLabel, type ValueAdapter } from '../formats/source.ts';
import type { Grid } from '../grid/grid.ts';
import type { Point } from '../grid/vector.ts';
import type { Names } from '../recipe/recipe.ts';
import type { LoadedInputs, LoadedModel } from './inputs.ts';

const MAX_LISTED_VALUES = 8;

export interface ResolvedPin {
  readonly at: Point;
  readonly anyOf: readonly unknown[];
}

/** Whether `name`, as a user types it, denotes the source value `value`. */
export function matchesName(source: ValueAdapter<unknown>, name: string, value: unknown): boolean {
  return source.matchesText?.(name, value) || getTextLabel(source, value) === name;
}

/** The source values among `values` that `name` denotes. Throws if there are none. */
export function findValuesByName(
  source: ValueAdapter<unknown>,
  name: string,
  values: readonly unknown[],
): unknown[] {
  const matches = values.filter((value) => matchesName(source, name, value));
  if (matches.length > 0) return matches;
  const labels = [...new Set(values.map((value) => getTextLabel(source, value)))];
  const closestLabel = findClosestMatch(name, labels);
  const hint = closestLabel
    ? `Did you mean "${closestLabel}"?`
    : `Expected one of ${formatQuotedList(labels, MAX_LISTED_VALUES)}.`;
  const mapHint =
    source.kind === 'map' ? ' The name of a terrain or a class is also accepted.' : '';
  throw new InputError(`The input has no value "${name}". ${hint}${mapHint}`, {
    code: 'unknown-value',
  });
}

/** The distinct values of the model's palette that one or more names denote. */
export function resolveValues(loadedModel: LoadedModel, names: Names): unknown[] {
  const { source, model, tileSize } = loadedModel;
  const resolveName = (name: string) =>
    tileSize
      ? findTilesByName(loadedModel, name)
      : findValuesByName(source, name, model.palette.values);
  return [...new Set([names].flat().flatMap(resolveName))];
}

/** The recipe's pins, with their value names resolved. */
export function resolvePins(inputs: LoadedInputs): ResolvedPin[] {
  const { pins = [] } = inputs.output;
  return pins.map(({ at, value }) => ({ at, anyOf: resolveValues(inputs, value) }));
}

/**
 * A tile that was cut from a sample is named `tile:N`, by its row-major index in the first sample,
 * or by the source value that fills it.
 */
function findTilesByName({ source, model, sourceValues }: LoadedModel, name: string): unknown[] {
  const index = /^tile:(\d+)$/.exec(name)?.[1];
  const indexedTile = index && model.samples[0]?.values[Number(index)];
  if (typeof indexedTile === 'number') return [model.valueAt(indexedTile)];
  const fillValues = index ? [] : findValuesByName(source, name, sourceValues);
  const tiles = (model.palette.values as Grid<unknown>[]).filter(({ values }) =>
    values.every((value) => fillValues.includes(value)),
  );
  if (tiles.length > 0) return tiles;
  throw new InputError(
    `No tile matches "${name}". Name a tile by its index in the sample, as in tile:0.`,
    { code: 'unknown-tile' },
  );
}
