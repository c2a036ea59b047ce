import type { Grid } from '../../grid/grid.ts';
import type { Model } from '../model.ts';
import { learnModel } from './learner.ts';
import type { LearningOptions } from './learning-options.ts';

/**
 * Learns every pattern of size `window` in the samples. Outputs contain only those patterns.
 *
 * @example
 * const model = overlapping([sample], { window: 3, symmetry: 'all' });
 */
export function overlapping<T>(
  samples: readonly Grid<T>[],
  options: LearningOptions<T> = {},
): Model<T> {
  const window = options.window ?? 3;
  return learnModel(samples, { ...options, window }, { split: (sample) => sample });
}
