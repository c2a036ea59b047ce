import { InputError } from '../core/errors.ts';
import type { SampleSource } from '../formats/source.ts';
import type { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { findValuesByName } from './resolve-values.ts';

/** Applies the options that replace values in the samples: `colors`, then `empty`. */
export async function normalizeSamples(
  source: SampleSource<unknown>,
  { inputs = [], learning = {} }: Recipe,
): Promise<SampleSource<unknown>> {
  let { samples, empty } = source;
  if (learning.colors) {
    if (!source.getCoordinates) {
      throw new InputError('`colors` applies only to samples of colors or numbers.', {
        code: 'inapplicable-option',
        suggestion: { option: 'colors', value: null },
      });
    }
    const { quantizeValues } = await import('./quantize-values.ts');
    samples = quantizeValues(samples, learning.colors, source.getCoordinates);
  }
  if (learning.empty !== undefined) {
    const { values } = new Palette(samples.flatMap((sample) => sample.values));
    const emptyValues = new Palette(findValuesByName(source, learning.empty, values));
    empty ??= emptyValues.values[0];
    samples = samples.map((sample) =>
      sample.map((value) => (emptyValues.indexOf(value) < 0 ? value : empty)),
    );
  }
  if (empty !== undefined && samples.every((sample) => isEmptySample(sample, empty))) {
    throw new InputError('Every cell is empty, so there is nothing to learn.', {
      code: 'invalid-sample',
      path: inputs.join(', '),
    });
  }
  return { ...source, samples, empty };
}

/** Whether every value of `sample` equals `empty`, by the palette's structural equality. */
export function isEmptySample(sample: Grid<unknown>, empty: unknown): boolean {
  const emptyPalette = new Palette([empty]);
  return sample.values.every((value) => emptyPalette.indexOf(value) === 0);
}
