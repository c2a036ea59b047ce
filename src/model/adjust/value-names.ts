import { findClosestMatch } from '../../core/closest-match.ts';
import { InputError } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import { SQUARE } from '../../grid/cell-shape.ts';
import { findCellShape } from '../../topology/cell-neighborhood.ts';
import { parseOrientation } from '../author/tile-symmetry.ts';
import type { Model } from '../model.ts';
import { Selection, type Values } from '../selection.ts';
import { hasName } from '../value-description.ts';
import { formatPart, getOrientation, isVariant } from '../variant.ts';

const MAX_LISTED_NAMES = 8;

/** Captures a name, an optional orientation or `*`, and an optional part: `house@1+0+1`. */
const QUALIFIED_NAME = /^(.+?)(?:@(\*|\dm?))?((?:[+-]\d+){2,3})?$/s;

/** What the name of a tile denotes when it has no orientation. */
type BareName = 'original' | 'all';

/** The palette ids of `values`. Throws, with the closest name, if a name is not in `model`. */
export function findValueIds<T>(model: Model<T>, values: Values<T>, bareName: BareName): number[] {
  const isList = Array.isArray(values) && model.palette.indexOf(values as T) < 0;
  const ids = (isList ? values : [values]).flatMap((value: Values<T>) => {
    if (typeof value === 'string') return findIdsByName(model, value, bareName);
    const { isSelected } = new Selection(model, value);
    return [...isSelected.keys()].filter((id) => isSelected[id]);
  });
  return [...new Set(ids)];
}

function findIdsByName(model: Model<unknown>, text: string, bareName: BareName): number[] {
  const { palette, neighborhood, data } = model;
  if (palette.indexOf(text) >= 0) return [palette.indexOf(text)];
  const names = palette.values.map((value) =>
    hasName(value) ? value.name : typeof value === 'object' ? undefined : String(value),
  );
  const [, name, suffix, part] = names.includes(text)
    ? [text, text]
    : (QUALIFIED_NAME.exec(text) ?? []);
  const namedIds = [...names.keys()].filter((id) => {
    const value = palette.values[id];
    return names[id] === name && (!part || (isVariant(value) && formatPart(value) === part));
  });
  if (namedIds.length === 0) throw createUnknownNameError(text, names);
  if (suffix === '*' || (!suffix && bareName === 'all')) return namedIds;

  const shape = findCellShape(neighborhood) ?? SQUARE;
  const originalIds = namedIds.filter((id) => {
    const value = palette.values[id];
    return !isVariant(value) || getOrientation(value, shape) === 0;
  });
  const orientation = parseOrientation(suffix ?? '0', shape) ?? -1;
  const ids = originalIds.map((id) =>
    orientation === 0 ? id : (data.transforms?.[orientation]?.[id] ?? -1),
  );
  if (ids.length > 0 && !ids.includes(-1)) return ids;
  throw new InputError(`The symmetry of tile "${name}" does not include the variant "${text}".`, {
    code: 'unknown-value',
  });
}

function createUnknownNameError(text: string, values: readonly (string | undefined)[]): InputError {
  const names = [...new Set(values.filter((value) => value !== undefined))];
  const closestName = findClosestMatch(text.replace(/@(\*|\dm?)$/, ''), names);
  const hint = closestName
    ? ` Did you mean "${closestName}"?`
    : names.length > 0 && ` Expected one of ${formatQuotedList(names, MAX_LISTED_NAMES)}.`;
  return new InputError(`The model has no value "${text}".${hint || ''}`, {
    code: 'unknown-value',
  });
}
