import { describe, expect, it } from 'vitest';
import { CONTROL_FORMATTER } from '../../playground/state/control-formatter.ts';
import { formatDiagnostic } from '../../src/core/diagnostic.ts';

describe('CONTROL_FORMATTER', () => {
  it('replaces an option key with its label, and quotes a key that has no control', () => {
    const message = '`wrapSample` conflicts with `trim` and `constructor`.';
    expect(formatDiagnostic({ code: 'conflicting-options', message }, CONTROL_FORMATTER)).toBe(
      '“Sample wraps” conflicts with “trim” and “constructor”.',
    );
  });

  it.each([
    ['ground', false, 'Set “Ground” to “None”.'],
    ['window', 2, 'Set “Window” to “2 × 2”.'],
    ['wrapSample', 'none', 'Set “Sample wraps” to “No”.'],
    ['wrapSample', null, 'Set “Sample wraps” to “Automatic”.'],
    ['wrap', 'none', 'Set “Output wraps” to “No”.'],
    ['symmetry', null, 'Set “Symmetry” to “None”.'],
    ['size', [16, 16, 6], 'Set “Size” to 16x16x6.'],
    ['size', undefined, 'Change “Size”.'],
    ['tile', null, 'Clear “Tile size”.'],
    ['window', 8, 'Set “window” to 8 in a recipe.'],
    ['floating', true, 'Set “floating” to true in a recipe.'],
    ['budget', undefined, 'Set “budget” in a recipe.'],
    ['mask', null, 'Remove “mask” from the recipe.'],
  ])('formats the suggestion %s = %j', (option, value, expected) => {
    expect(CONTROL_FORMATTER.formatSuggestion({ option, value })).toBe(expected);
  });
});
