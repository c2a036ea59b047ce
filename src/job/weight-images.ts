import type { Warn } from '../core/diagnostic.ts';
import { readArt } from '../formats/inputs.ts';
import { Palette } from '../grid/palette.ts';
import type { Vector } from '../grid/vector.ts';
import type { LoadedInputs } from './inputs.ts';
import { createPositionSampler, getBrightness } from './mask.ts';
import { resolveValues } from './resolve-values.ts';

export type WeightFunction = (value: unknown, position: Vector) => number;

/** The product of the recipe's weight images over an output of `size`, if it has any. */
export async function resolveWeightImages(
  inputs: LoadedInputs,
  size: Vector,
  warn: Warn,
): Promise<WeightFunction | undefined> {
  const fields = await Promise.all(
    (inputs.output.weights ?? []).map(async ({ values, image, black = 0, white = 1 }) => {
      const art = await readArt(inputs.files.open(image), warn);
      const factors = art.map((color) => black + (white - black) * getBrightness(color));
      const palette = new Palette(resolveValues(inputs, values));
      return { palette, getFactor: createPositionSampler(factors, size, inputs.topology) };
    }),
  );
  if (fields.length === 0) return undefined;
  return (value, position) =>
    fields.reduce(
      (product, { palette, getFactor }) =>
        palette.indexOf(value) < 0 ? product : product * getFactor(position),
      1,
    );
}
