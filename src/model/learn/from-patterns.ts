import { InputError, parseEnum } from '../../core/errors.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { type Symmetry, transformGrid, transformsOf } from '../../grid/symmetry.ts';
import { areVectorsEqual, formatSize } from '../../grid/vector.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import { Model } from '../model.ts';
import { createWeightError } from '../validation.ts';
import { matchOverlaps } from './overlap-matching.ts';
import { PatternCounter } from './pattern-counter.ts';
import { areSamples2D, checkSamples } from './samples.ts';

/** The options of `fromPatterns`. */
export interface PatternOptions {
  /** `counted` (default) weights by occurrences, `uniform` equally, and a list by entry. */
  weights?: 'counted' | 'uniform' | readonly number[];
  /** Adds mirrored and rotated copies, which share the weight of the original. */
  symmetry?: Symmetry;
}

/** An overlapping model from a list of patterns of one size. Duplicates are merged. */
export function fromPatterns<T>(
  patterns: readonly Grid<T>[],
  { weights = 'counted', symmetry = 'none' }: PatternOptions = {},
): Model<T> {
  checkSamples(patterns);
  const neighborhood = Neighborhood.of('von-neumann', areSamples2D(patterns) ? 2 : 3);
  const entryWeights = resolveWeights(patterns, weights);
  const window = patterns[0].size;
  const transforms = transformsOf(symmetry);
  const counter = new PatternCounter<T>(window);
  patterns.forEach((pattern, index) => {
    const weight = entryWeights[index];
    if (!(weight >= 0 && weight < Infinity)) throw createWeightError(`pattern ${index}`, weight);
    for (const transform of transforms) {
      const copy = transformGrid(pattern, transform);
      if (!areVectorsEqual(copy.size, window)) {
        throw new InputError(
          `Pattern ${index} is ${formatSize(copy.size)}${transform.turns ? ' when rotated' : ''}, ` +
            `but the first is ${formatSize(window)}. Patterns must all have the same size.`,
          { code: 'size-mismatch' },
        );
      }
      counter.count(copy, 'none', weight / transforms.length);
    }
  });
  return new Model({
    values: counter.palette.values,
    window,
    patterns: counter.patterns,
    weights: counter.weights,
    neighborhood,
    observed: matchOverlaps(counter.patterns, window, neighborhood),
  });
}

/** The weight of each entry in the list. Under `uniform`, a duplicate has weight 0. */
function resolveWeights<T>(
  patterns: readonly Grid<T>[],
  weights: Required<PatternOptions>['weights'],
): readonly number[] {
  if (typeof weights !== 'string') {
    if (weights.length === patterns.length) return weights;
    throw new InputError(
      `\`weights\` must have ${patterns.length} entries, one per pattern; received ${weights.length}.`,
      { code: 'size-mismatch' },
    );
  }
  if (parseEnum('weights', weights, ['counted', 'uniform']) === 'counted') {
    return patterns.map(() => 1);
  }
  const distinctPatterns = new Palette<Grid<T>>();
  return patterns.map((pattern) =>
    distinctPatterns.values.length === distinctPatterns.add(pattern) ? 1 : 0,
  );
}
