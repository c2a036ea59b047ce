import { expect } from 'vitest';

/**
 * A matcher for `toThrow`: an error with `code`. Its message must name the values in
 * `expectedValues`, a string or a regular expression, and its diagnostic must have `suggestion`.
 */
export function matchError(code, expectedValues = '', suggestion = undefined) {
  return expect.objectContaining({
    code,
    message:
      typeof expectedValues === 'string'
        ? expect.stringContaining(expectedValues)
        : expect.stringMatching(expectedValues),
    ...(suggestion && { diagnostic: expect.objectContaining({ suggestion }) }),
  });
}
