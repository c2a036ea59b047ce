import type { Model } from '../model/model.ts';
import { createRemedy, type Finding } from './finding.ts';

/** With fewer distinct values, unique patterns indicate a small sample and not noise. */
const MIN_NOISY_VALUE_COUNT = 17;
/** The highest ratio of distinct patterns to counted windows that is not reported. */
const MAX_DISTINCT_RATIO = 0.9;

/** Detects a sample with many values in which nearly every pattern occurs once. */
export function findNoise({ samples, tileCount, palette }: Model<unknown>): Finding[] {
  const windowCount = samples.reduce((sum, { values }) => sum + values.length, 0);
  if (palette.values.length < MIN_NOISY_VALUE_COUNT || windowCount === 0) return [];
  if (tileCount <= MAX_DISTINCT_RATIO * windowCount) return [];
  return [
    {
      kind: 'noisy',
      message: 'Nearly every pattern occurs once, so outputs will be copies of the sample.',
      ...createRemedy('Use a sample with more repetition or, if it is noisy, quantize it.', {
        option: 'colors',
        value: 8,
      }),
      tiles: [],
    },
  ];
}
