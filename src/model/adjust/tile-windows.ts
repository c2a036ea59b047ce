import { getVolume, toPosition } from '../../grid/vector.ts';
import type { CenteredWindows, Model } from '../model.ts';

/** The values that each tile covers, whether its window is a box or is centered on a hexagon. */
export function getTileWindows({ data, window, patterns }: Model<unknown>): CenteredWindows {
  return (
    data.windows ?? {
      offsets: Array.from({ length: getVolume(window) }, (_, index) => toPosition(window, index)),
      patterns: Array.from(patterns),
    }
  );
}

/** The weight of each position of the samples, after `update`. A gap stays a gap. */
export function mapSampleWeights(
  { samples, data }: Model<unknown>,
  update: (weight: number, sample: number, index: number) => number,
): number[][] | undefined {
  if (samples.length === 0) return undefined;
  return samples.map(({ values }, sample) =>
    values.map((_, index) => {
      const weight = data.sampleWeights?.[sample][index] ?? 1;
      return weight < 0 ? weight : update(weight, sample, index);
    }),
  );
}
