import type { InferValue, ValueType } from '../core/value-type.ts';

export interface OptionDefinition {
  readonly type: ValueType;
  /** A lower-case phrase, for help and for the JSON Schema. */
  readonly description: string;
  /** What applies when the option is absent, in words. */
  readonly default?: string;
  /** Absent if only a recipe can set the option. */
  readonly flag?: FlagDefinition;
  /** Present if the option does not apply to an endless world. */
  readonly requires?: Requirement;
}

/** What a world lacks: a single search that ends, or a bounded area that a file can cover. */
export type Requirement = 'finite-search' | 'finite-area';

/** How an option is written on the command line. */
export interface FlagDefinition {
  /** Default: the option's key in kebab case. */
  readonly name?: string;
  readonly shortName?: string;
  /** The placeholder of its argument in help. Absent for a boolean option. */
  readonly argument?: string;
  /** How the argument converts to and from a value. Default `text`. */
  readonly syntax?: FlagSyntaxName;
  /** Replaces the option's description in help. */
  readonly description?: string;
  /** Sample arguments, for help. */
  readonly examples?: string;
  /** The help of the negated flag. A boolean option has one only if this is present. */
  readonly negatedDescription?: string;
  /** The option is true by default, so only the negated flag exists. */
  readonly isNegatedOnly?: boolean;
  /** The option is a list or a record, and each occurrence of the flag adds one item. */
  readonly isRepeatable?: boolean;
  /** The heading in help, if not that of its section. With `command`, each command declares it. */
  readonly group?: 'search' | 'command';
  /** The flag expresses only some of the option's values, so messages name the option by its key. */
  readonly isPartial?: boolean;
  /** None of the values that the flag expresses applies to a world, although others do. */
  readonly isFiniteOnly?: boolean;
}

export type FlagSyntaxName =
  | 'text'
  | 'number'
  | 'seed'
  | 'size'
  | 'point'
  | 'list'
  | 'sides'
  | 'pin'
  | 'connected'
  | 'pair'
  | 'factor';

export type OptionTable = Readonly<Record<string, OptionDefinition>>;

/** The object that holds any of the options of `Table`. */
export type InferOptions<Table extends OptionTable> = {
  [Key in keyof Table]?: InferValue<Table[Key]['type']>;
};
