import { describe, expect, it } from 'vitest';
import { formatDiagnostic } from '../../src/core/diagnostic.ts';
import { formatSubject, InputError } from '../../src/core/errors.ts';

describe('formatDiagnostic', () => {
  const suggestion = { option: 'ground', value: false };

  it('prefixes the path and line', () => {
    const diagnostic = { code: 'invalid-recipe', message: 'Text.' };
    expect(formatDiagnostic(diagnostic)).toBe('Text.');
    expect(formatDiagnostic({ ...diagnostic, path: 'a.yaml' })).toBe('a.yaml: Text.');
    expect(formatDiagnostic({ ...diagnostic, path: 'a.yaml', line: 5 })).toBe('a.yaml:5: Text.');
  });

  it('substitutes only the options that the formatter knows', () => {
    const formatter = {
      formatOption: (option) => (option === 'size' ? 'Size' : undefined),
      formatSuggestion: () => undefined,
    };
    const diagnostic = { code: 'impossible', message: '`size`, `stride`.', suggestion };
    expect(formatDiagnostic(diagnostic, formatter)).toBe('Size, `stride`. Set `ground` to false.');
  });

  it('words the suggestion of an inferred default as an override', () => {
    expect(formatDiagnostic({ code: 'inferred-ground', message: 'Text.', suggestion })).toBe(
      'Text. To override, set `ground` to false.',
    );
  });
});

describe('InputError.attachPath', () => {
  it('keeps a line that belongs to the attached path', () => {
    const error = new InputError('Text.', { code: 'malformed-file', line: 2 });
    error.attachPath('a.tmx');
    expect(error.diagnostic).toMatchObject({ path: 'a.tmx', line: 2, message: 'Text.' });
  });

  it('moves the location in another file into the message', () => {
    const error = new InputError('Text.', { code: 'malformed-file', path: 'b.tsx', line: 2 });
    error.attachPath('a.tmx');
    expect(error.message).toBe('a.tmx: b.tsx:2: Text.');
  });
});

it.each([
  ['window', '`window`'],
  ['grid size', 'The grid size'],
  ['the grid size', 'The grid size'],
  ['Each side', 'Each side'],
])('formatSubject formats %j', (subject, expected) => {
  expect(formatSubject(subject)).toBe(expected);
});
