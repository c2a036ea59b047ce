import { expect } from 'vitest';
import { InputError } from '../../src/index.ts';

/** The diagnostic of the `InputError` with which `operation` throws or rejects. */
export async function catchDiagnostic(operation) {
  const error = await Promise.try(operation).then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.diagnostic;
}

/** Matches a diagnostic with `code`, whose message names `value`, a string or a pattern. */
export function matchDiagnostic(code, value, path) {
  const message =
    value instanceof RegExp ? expect.stringMatching(value) : expect.stringContaining(value);
  return expect.objectContaining({ code, message, ...(path && { path }) });
}
