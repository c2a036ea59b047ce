import type { OptionFormatter } from '../core/diagnostic.ts';
import { isPlainObject } from '../core/value-type.ts';
import { FLAG_SYNTAXES } from './flag-syntax.ts';
import { FLAGS, type Flag } from './flag-table.ts';

/** Names options by their flags. An option that has no flag keeps its key. */
export const FLAG_FORMATTER: OptionFormatter = {
  formatOption(key) {
    const flag = FLAGS.get(key);
    return flag && !flag.isPartial ? formatFlagName(flag) : undefined;
  },
  formatSuggestion({ option: key, value }) {
    const name = FLAG_FORMATTER.formatOption(key);
    if (value === undefined) return name && `Pass ${name}.`;
    const words = value === null ? [] : formatArguments(key, value);
    if (words?.length) return `Pass ${words.map(quoteForShell).join(' ')}.`;
    return words && name && `Remove ${name}.`;
  },
};

/**
 * The command-line arguments that set the option `key` to `value`. They are empty if the value is
 * the default, and `undefined` if only a recipe can express it.
 */
export function formatArguments(key: string, value: unknown): string[] | undefined {
  if (value === undefined) return [];
  const flag = FLAGS.get(key);
  if (!flag) return undefined;
  if (value === true) return flag.isNegatedOnly ? [] : [`--${flag.name}`];
  if (value === false) return flag.negatedDescription ? [`--no-${flag.name}`] : [];
  const words: string[] = [];
  for (const item of flag.isRepeatable ? listItems(value) : [value]) {
    const text = FLAG_SYNTAXES[flag.syntax ?? 'text'].format(item);
    if (text === undefined) return undefined;
    // An argument that starts with a dash is attached, so that it does not read as a flag.
    words.push(
      ...(text.startsWith('-') ? [`--${flag.name}=${text}`] : [formatFlagName(flag), text]),
    );
  }
  return words;
}

/** What each occurrence of a repeatable flag states: an item of a list, or an entry of a record. */
export function listItems(value: unknown): unknown[] {
  return isPlainObject(value) ? Object.entries(value) : [value ?? []].flat();
}

/** The shortest spelling of `flag`, such as `-o`, `--size` or `--no-trim`. */
export function formatFlagName({ name, shortName, isNegatedOnly }: Flag): string {
  return shortName ? `-${shortName}` : `--${isNegatedOnly ? 'no-' : ''}${name}`;
}

/** Quotes `word` for a POSIX shell, if it needs quotes. */
export function quoteForShell(word: string): string {
  return /^[\w./,:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
