import { InputError } from '../../core/errors.ts';
import { Model } from '../model.ts';
import type { Values } from '../selection.ts';
import { createWeightError } from '../validation.ts';
import { describeValues } from '../value-description.ts';
import { editPairs } from './edit-pairs.ts';
import { excludePairs } from './exclude-pairs.ts';
import { type FactorClasses, scaleFrequencies } from './scale-frequencies.ts';
import { findValueIds } from './value-names.ts';
import { type PairRule, ValuePairs } from './value-pairs.ts';
import { getValueTransforms } from './value-transforms.ts';

export type { PairRule };

type WeightEntry<T> = readonly [values: Values<T>, factor: number];

/** The options of `adjustModel`. */
export interface Adjustments<T> {
  /** Pairs to add. A tile's name denotes its original orientation. Requires a window of 1. */
  allow?: readonly PairRule<T>[] | undefined;
  /** Pairs to remove, even if `allow` has them. A neighbor's name denotes all of its variants. */
  exclude?: readonly PairRule<T>[] | undefined;
  /** Factors for the frequencies of values: by name, or as a list of `[values, factor]`. */
  weight?: Readonly<Record<string, number>> | readonly WeightEntry<T>[] | undefined;
}

/**
 * A copy of any model with more or fewer pairs, or other frequencies. A pair also applies in every
 * rotation and reflection that the model has.
 *
 * @example
 * const castle = adjustModel(model, {
 *   allow: [['ground', 'up', ['wall', 'empty']]],
 *   exclude: [['gate', 'sides', 'gate']],
 *   weight: { turret: 3 },
 * });
 */
export function adjustModel<T>(original: Model<T>, adjustments: Adjustments<T>): Model<T> {
  const { allow = [], exclude = [], weight = [] } = adjustments;
  const transforms = allow.length + exclude.length > 0 ? getValueTransforms(original) : undefined;
  let model = original;
  if (allow.length > 0) {
    checkUnitWindow(model);
    const pairs = ValuePairs.resolve(model, allow, 'allow', transforms);
    const observed = editPairs(model, model.data.observed, pairs, 'add');
    model = new Model({ ...model.data, observed });
  }
  if (exclude.length > 0) {
    const pairs = ValuePairs.resolve(model, exclude, 'exclude', transforms);
    model = new Model(excludePairs(model, pairs));
  }
  const entries = Array.isArray(weight) ? weight : Object.entries(weight);
  const factorClasses = classifyValues(model, entries);
  if (factorClasses.factors.every((factor) => factor === 1)) return model;
  return new Model({ ...model.data, ...scaleFrequencies(model, factorClasses) });
}

/** Values share a class if the same entries select them. Its factor is the product of theirs. */
function classifyValues<T>(model: Model<T>, entries: readonly WeightEntry<T>[]): FactorClasses {
  const entryLists = model.palette.values.map((): number[] => []);
  entries.forEach(([values, factor], entry) => {
    if (!(typeof factor === 'number' && factor >= 0 && factor < Infinity)) {
      throw createWeightError(describeValues(values), factor);
    }
    for (const id of findValueIds(model, values, 'all')) entryLists[id].push(entry);
  });
  const factors: number[] = [];
  const classesByKey = new Map<string, number>();
  const classes = entryLists.map((list) =>
    classesByKey.getOrInsertComputed(
      String(list),
      () => factors.push(list.reduce((product, entry) => product * entries[entry][1], 1)) - 1,
    ),
  );
  return { classes, factors };
}

function checkUnitWindow({ isOverlapping }: Model<unknown>): void {
  if (!isOverlapping) return;
  throw new InputError(
    '`allow` requires a `window` of 1. Larger patterns are adjacent only where they overlap exactly.',
    { code: 'conflicting-options', suggestion: { option: 'window', value: 1 } },
  );
}
