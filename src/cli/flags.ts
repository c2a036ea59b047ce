import { Option } from 'commander';
import { InputError } from '../core/errors.ts';
import { matchesType } from '../core/value-type.ts';
import type { Files } from '../formats/file-system.ts';
import { openRecipe } from '../recipe/open-recipe.ts';
import type { Learning, OutputRecipe, Recipe } from '../recipe/recipe.ts';
import { formatFlagName, listItems } from './flag-formatter.ts';
import { FLAG_SYNTAXES } from './flag-syntax.ts';
import { FLAGS, type Flag } from './flag-table.ts';

/** Parsed flags. Each has the key of its option, except `output`, `pin` and `connected`. */
export interface Flags extends Learning, Omit<OutputRecipe, 'file' | 'pins' | 'constraints'> {
  output?: string;
  pin?: OutputRecipe['pins'];
  connected?: OutputRecipe['constraints'];
  json?: boolean;
}

const HELP_GROUPS = { learning: 'Learning:', output: 'Output:', search: 'Search:' };

/** The flags of a recipe. `verify` accepts them all, so that a command line can be reused whole. */
export function createJobOptions({ isSearching }: { isSearching: boolean }): Option[] {
  return createRecipeOptions((flag) => flag.group === 'search' && !isSearching);
}

/** Flags that do not apply to a world are hidden but parsed, so that the error can say why. */
export function createWorldOptions(): Option[] {
  return [
    createCommandOption('from'),
    createCommandOption('pieces'),
    ...createRecipeOptions((flag) => Boolean(flag.option.requires || flag.isFiniteOnly)),
  ];
}

/** The flag of an option that configures a command, and is not part of a recipe. */
export function createCommandOption(key: string): Option {
  return createOptions(FLAGS.get(key) as Flag)[0];
}

/** The recipe equivalent to a command line. */
export async function buildRecipe(inputs: string[], flags: Flags, files: Files): Promise<Recipe> {
  return applyFlags(await openRecipe(inputs, files), flags);
}

/** A copy of `recipe` in which `flags` override its options, or append to its lists. */
export function applyFlags(recipe: Recipe, flags: Flags): Recipe {
  const sections: Record<'learning' | 'output', Record<string, unknown>> = {
    learning: { ...recipe.learning },
    output: { ...recipe.output },
  };
  for (const flag of FLAGS.values()) {
    let value: unknown = flags[new Option(`--${flag.name}`).attributeName() as keyof Flags];
    // Commander reports an absent negated flag as true.
    if (!flag.section || value === undefined || (flag.isNegatedOnly && value)) continue;
    const section = sections[flag.section];
    if (flag.group === 'command') value = parseArgument(flag, String(value));
    section[flag.key] = flag.isRepeatable ? appendItems(flag, section[flag.key], value) : value;
  }
  const { learning, output } = sections;
  if (output.seed === 'random') output.seed = crypto.getRandomValues(new Uint32Array(1))[0];
  return { ...recipe, learning, output };
}

function createRecipeOptions(isHidden: (flag: Flag) => boolean): Option[] {
  return [...FLAGS.values()].flatMap((flag) => {
    const { section, group } = flag;
    if (!section || group === 'command') return [];
    const heading = HELP_GROUPS[group ?? section];
    return createOptions(flag).map((option) => option.helpGroup(heading).hideHelp(isHidden(flag)));
  });
}

/** One option for a flag with an argument, and one for each form of a boolean flag. */
function createOptions(flag: Flag): Option[] {
  const { name, argument, negatedDescription } = flag;
  if (argument === undefined) {
    return [
      ...(flag.isNegatedOnly ? [] : [new Option(`--${name}`, formatHelp(flag))]),
      ...(negatedDescription ? [new Option(`--no-${name}`, negatedDescription)] : []),
    ];
  }
  const option = new Option(`--${name} <${argument}>`, formatHelp(flag));
  const { type } = flag.option;
  // The choices are for help only, since the parser below replaces Commander's.
  if (type.kind === 'enum' && type.values.length > 1) option.choices(type.values.map(String));
  return [
    option.argParser((text, previous: unknown) =>
      flag.isRepeatable
        ? appendItems(flag, previous, parseArgument(flag, text))
        : parseArgument(flag, text),
    ),
  ];
}

function appendItems(flag: Flag, previous: unknown, value: unknown): unknown {
  return collectItems(flag, [...listItems(previous), ...listItems(value)]);
}

/** The inverse of `listItems`. In a record, a later entry replaces an earlier one. */
function collectItems({ option }: Flag, items: unknown[]): unknown {
  return option.type.kind === 'record' ? Object.fromEntries(items as [string, unknown][]) : items;
}

function formatHelp({
  option,
  description = option.description,
  examples,
  isRepeatable,
}: Flag): string {
  const clauses = [description, examples && `as in ${examples}`, isRepeatable && 'repeatable'];
  return (
    clauses.filter(Boolean).join('; ') + (option.default ? ` (default: ${option.default})` : '')
  );
}

/** Parses `text` as a value of the flag's option, or as a list of one item for a repeatable flag. */
function parseArgument(flag: Flag, text: string): unknown {
  const { type } = flag.option;
  const syntax = FLAG_SYNTAXES[flag.syntax ?? 'text'];
  const item = syntax.parse(text);
  const value = flag.isRepeatable && item ? collectItems(flag, [item]) : item;
  if (matchesType(type, value)) return value;
  throw new InputError(
    `${formatFlagName(flag)} must be ${type.expected ?? syntax.expected}; received "${text}".`,
    { code: 'invalid-option' },
  );
}
