import { type Diagnostic, formatDiagnostic, formatLocation } from './diagnostic.ts';

export type InputErrorOptions = Partial<Omit<Diagnostic, 'message'>> & ErrorOptions;

/** Invalid input or usage. `message` is `diagnostic` in the library's terms. */
export class InputError extends Error {
  override name = 'InputError';
  diagnostic: Diagnostic;

  constructor(message: string, { cause, code = 'invalid-input', ...rest }: InputErrorOptions = {}) {
    const diagnostic = { ...rest, code, message };
    super(formatDiagnostic(diagnostic), cause === undefined ? {} : { cause });
    this.diagnostic = diagnostic;
  }

  get code(): string {
    return this.diagnostic.code;
  }

  /** Attributes the error to the file at `path`, keeping any other location in the message. */
  attachPath(path: string): void {
    const { path: innerPath = path, line, ...rest } = this.diagnostic;
    this.diagnostic =
      innerPath === path
        ? { ...this.diagnostic, path }
        : { ...rest, path, message: formatLocation({ path: innerPath, line }) + rest.message };
    this.message = formatDiagnostic(this.diagnostic);
  }
}

/** Well-formed input that exceeds a documented limit. The message states what to reduce. */
export class LimitError extends InputError {
  override name = 'LimitError';

  constructor(message: string, options?: InputErrorOptions) {
    super(message, { code: 'limit-exceeded', ...options });
  }
}

/**
 * Returns `value` if it is one of `choices`. For options that arrive from untyped callers.
 *
 * @param subject What the message calls the value: an option's key, or a noun phrase.
 */
export function parseEnum<T extends string>(
  subject: string,
  value: string,
  choices: readonly T[],
  code = 'invalid-option',
): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new InputError(
    `${formatSubject(subject)} must be one of ${choices.join(', ')}; received "${value}".`,
    { code },
  );
}

/**
 * Formats the subject of a message's first sentence. One word is an option's key and is put in
 * backticks. A noun phrase in lower case is given the article `The`.
 */
export function formatSubject(subject: string): string {
  return /^\w+$/.test(subject) ? `\`${subject}\`` : subject.replace(/^(the )?(?=[a-z])/, 'The ');
}
