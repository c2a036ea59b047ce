import type { Warn } from '../core/diagnostic.ts';
import type { ValueType } from '../core/value-type.ts';
import type { Transform } from '../grid/symmetry.ts';
import type { Point, Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { Constraint } from '../solver/constraint.ts';
import type { CheckedOutput, Violations } from './checked-output.ts';
import type { Names } from './field-types.ts';

/**
 * Links the three forms of a built-in constraint on values of type `T`:
 *
 * - an `Entry` of a recipe's `output.constraints`, which refers to values and files by name;
 * - a `Demand`, which is plain data with those names resolved, and which `verify` checks;
 * - a `Constraint`, which the solver enforces.
 */
export interface ConstraintDefinition<T, Demand, Entry = never> {
  /** The key that identifies its entries and demands. No other constraint may have such a key. */
  readonly name: keyof Demand & string;
  /** Absent if a recipe cannot list the constraint. */
  readonly recipe?: {
    readonly entryType: ValueType<Entry>;
    resolveEntry(entry: Entry, context: ResolveContext<T>): Demand | Promise<Demand>;
  };
  createConstraint(demand: Demand): Constraint<T>;
  checkDemand(output: CheckedOutput, demand: Demand): Violations;
}

/** What a job provides to resolve the names and files in a recipe entry. */
export interface ResolveContext<T> {
  readonly model: Model<T>;
  readonly pins: readonly { readonly at: Point; readonly anyOf: readonly T[] }[];
  readonly warn: Warn;
  /** How the source's values change under a transform, if they have an orientation. */
  readonly transformValue?: (value: T, transform: Transform) => T;
  /** The distinct values of `model` that `names` refer to. Throws if a name matches none. */
  resolveValues(names: Names): readonly T[];
  /** The name of one of the source's values, for messages. */
  getLabel(value: T): string;
  /** Reads the mask image at `path`, scaled to the output, as a predicate on positions. */
  readRegion(path: string): Promise<(position: Vector) => boolean>;
}
