import type { Diagnostic } from '../core/diagnostic.ts';
import { InputError, LimitError } from '../core/errors.ts';

/** An error as plain data. Structured cloning would drop its subclass and its diagnostic. */
export interface SerializedError {
  readonly name: string;
  readonly message: string;
  /** The code of a system error, such as `ENOMEM`. */
  readonly code?: string | undefined;
  readonly stack?: string | undefined;
  readonly diagnostic?: Diagnostic | undefined;
  readonly cause?: SerializedError | undefined;
}

/** Bounds a chain of causes, which may be cyclic. */
const MAX_CAUSE_DEPTH = 8;

/** Converts any thrown value to data that `postMessage` accepts. */
export function serializeError(error: unknown, depth = 0): SerializedError {
  if (!(error instanceof Error)) return { name: 'Error', message: String(error) };
  const { name, message, stack, cause } = error;
  const hasCause = cause !== undefined && depth < MAX_CAUSE_DEPTH;
  return {
    name,
    message,
    code: 'code' in error && typeof error.code === 'string' ? error.code : undefined,
    stack,
    diagnostic: error instanceof InputError ? error.diagnostic : undefined,
    cause: hasCause ? serializeError(cause, depth + 1) : undefined,
  };
}

/** Restores an `InputError` or a `LimitError`. Any other error becomes an `Error` of its name. */
export function deserializeError(serialized: SerializedError): Error {
  const { name, message, code, stack, diagnostic, cause } = serialized;
  const options = cause ? { cause: deserializeError(cause) } : {};
  let error: Error;
  if (diagnostic) {
    const { message: text, ...details } = diagnostic;
    error = new (name === 'LimitError' ? LimitError : InputError)(text, { ...details, ...options });
  } else {
    error = Object.assign(new Error(message, options), code && { code });
  }
  error.name = name;
  if (stack !== undefined) error.stack = stack;
  return error;
}
