import { toBitset } from '../core/bitset.ts';
import { InputError } from '../core/errors.ts';
import { getVolume } from '../grid/vector.ts';
import type { Model } from './model.ts';
import { describeValue } from './value-description.ts';

/** A value, a list of values or a predicate. A tile name matches every variant of that tile. */
export type Values<T> = T | string | readonly (T | string)[] | ((value: T) => boolean);

/** A subset of a model's values, and the tiles whose patterns contain them. */
export class Selection<T> {
  /** Indexed by palette id. */
  readonly isSelected: readonly boolean[];
  readonly #model: Model<T>;
  /** The cached results of `getTiles`, indexed by `2 * offset + Number(isSelected)`. */
  readonly #bitsets: Int32Array[] = [];

  constructor(model: Model<T>, values: Values<T>) {
    const { palette } = model;
    this.#model = model;
    if (typeof values === 'function') {
      this.isSelected = palette.values.map((value) =>
        Boolean((values as (value: T) => boolean)(value)),
      );
      return;
    }
    const isList = Array.isArray(values) && palette.indexOf(values as T) < 0;
    const ids = new Set(
      (isList ? values : [values]).flatMap((value) => findValueIds(model, value)),
    );
    this.isSelected = palette.values.map((_, id) => ids.has(id));
  }

  /** The bitset of tiles whose value at pattern offset `offset` has the given selection state. */
  getTiles(offset: number, isSelected: boolean): Int32Array {
    const { patterns, window, weights, rules } = this.#model;
    const key = 2 * offset + Number(isSelected);
    this.#bitsets[key] ??= toBitset(
      [...weights.keys()].filter(
        (tile) => this.isSelected[patterns[tile * getVolume(window) + offset]] === isSelected,
      ),
      rules.wordCount,
    );
    return this.#bitsets[key];
  }

  /** For each tile, the number of selected values in its pattern. */
  countSelectedPerTile(): number[] {
    const { patterns, window, weights } = this.#model;
    const length = getVolume(window);
    const counts = weights.map(() => 0);
    for (let index = 0; index < patterns.length; index++) {
      if (this.isSelected[patterns[index]]) counts[Math.floor(index / length)]++;
    }
    return counts;
  }
}

/** The palette id of `value` or, failing that, the ids of all values with that name. */
function findValueIds<T>({ palette }: Model<T>, value: unknown): number[] {
  const id = palette.indexOf(value as T);
  if (id >= 0) return [id];
  const hasName = (other: T) => typeof value === 'string' && Object(other).name === value;
  const namedIds = palette.values.flatMap((other, otherId) => (hasName(other) ? [otherId] : []));
  if (namedIds.length > 0) return namedIds;
  throw new InputError(`The model has no value ${describeValue(value)}.`, {
    code: 'unknown-value',
  });
}
