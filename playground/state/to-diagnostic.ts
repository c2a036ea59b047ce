import type { Diagnostic } from '../../src/core/diagnostic.ts';
import { InputError } from '../../src/core/errors.ts';

/** The diagnostic of an `InputError`. Any other thrown value gets the code `unexpected-error`. */
export function toDiagnostic(error: unknown): Diagnostic {
  if (error instanceof InputError) return error.diagnostic;
  const message = error instanceof Error ? error.message : String(error);
  return { code: 'unexpected-error', message };
}
