/** An option to set that is likely to resolve a diagnostic. */
export interface Suggestion {
  /** The option's key in the library and in recipes, such as `wrapSample`. */
  readonly option: string;
  /** The value to set. Absent when the user must choose it, and `null` to remove the option. */
  readonly value?: unknown;
}

/** An error, a warning or the reason for a failed search, as plain data. */
export interface Diagnostic {
  /** A stable kebab-case identifier, such as `unknown-value`. */
  readonly code: string;
  /** Complete sentences. An option's key is written in backticks, for a front end to substitute. */
  readonly message: string;
  /** The file that it concerns. */
  readonly path?: string;
  /** The line in `path` that it concerns, counted from 1. */
  readonly line?: number;
  readonly suggestion?: Suggestion;
}

/** Receives a warning, or the announcement of an inferred default. */
export type Warn = (diagnostic: Diagnostic) => void;

/** How one front end refers to options: by key, by flag or by the label of a control. */
export interface OptionFormatter {
  /** The front end's name for an option, or `undefined` if it has none. */
  formatOption(option: string): string | undefined;
  /** A complete sentence, or `undefined` to use the library's wording. */
  formatSuggestion(suggestion: Suggestion): string | undefined;
}

/**
 * A diagnostic as one string. Without `formatter`, options are named as in the library. The suggestion
 * of an `inferred-` code is worded as an optional override.
 *
 * @example
 * formatDiagnostic({ code: 'impossible', message: 'No output.', suggestion: { option: 'size' } });
 * // 'No output. Set `size`.'
 */
export function formatDiagnostic(diagnostic: Diagnostic, formatter?: OptionFormatter): string {
  const { code, message, suggestion } = diagnostic;
  const text = message.replace(/`(\w+)`/g, (key, option) => formatter?.formatOption(option) ?? key);
  let remedy =
    suggestion && (formatter?.formatSuggestion(suggestion) ?? formatSuggestion(suggestion));
  if (remedy && code.startsWith('inferred-')) {
    remedy = `To override, ${remedy[0].toLowerCase()}${remedy.slice(1)}`;
  }
  return `${formatLocation(diagnostic)}${text}${remedy ? ` ${remedy}` : ''}`;
}

/** The prefix `path: ` or `path:line: `, or an empty string if there is no path. */
export function formatLocation({ path, line }: Pick<Diagnostic, 'path' | 'line'>): string {
  if (path === undefined) return '';
  return line === undefined ? `${path}: ` : `${path}:${line}: `;
}

/** A suggestion as one sentence, with the option named as in the library. */
export function formatSuggestion({ option, value }: Suggestion): string {
  if (value === null) return `Remove \`${option}\`.`;
  return `Set \`${option}\`${value === undefined ? '' : ` to ${JSON.stringify(value)}`}.`;
}
