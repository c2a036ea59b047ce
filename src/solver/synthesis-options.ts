import { clamp } from '../core/clamp.ts';
import { InputError } from '../core/errors.ts';
import { getExemplar } from '../model/build-exemplar.ts';
import type { Model } from '../model/model.ts';
import {
  DEFAULT_COHERENCE,
  DEFAULT_REFINED_CELLS,
  MAX_DEFAULT_PASSES,
  MIN_DEFAULT_PASSES,
} from '../search/parameters.ts';
import type { Synthesis } from '../search/search.ts';

/** How closely an output follows the samples, beyond their rules. */
export interface SynthesisOptions {
  /**
   * From 0 to 1: how strongly tile selection follows the samples' context. 0 selects by weight
   * alone. Default 0.7 for a model learned from volumes, or with a window below 3; otherwise 0.
   */
  coherence?: number;
  /**
   * The number of refinement passes after the first solution; 0 disables them. The default is up
   * to 8 where coherence is on by default and there is no `weight`, and otherwise 0.
   */
  refine?: number;
}

/**
 * Validates `options` and applies their defaults. Returns `undefined` if both are 0, or if the
 * model has no samples.
 *
 * @param hasWeights Whether weights replace the samples' frequencies, which refinement restores.
 */
export function resolveSynthesis(
  model: Model<unknown>,
  options: SynthesisOptions,
  cellCount: number,
  hasWeights: boolean,
): Synthesis | undefined {
  // In 2D a window of 3 already holds most of the context that these add. A volume also gains from
  // the preference for sources at the same height.
  const isOnByDefault = model.windowSide < 3 || model.neighborhood.dimensions === 3;
  const affordablePassCount = Math.round(DEFAULT_REFINED_CELLS / cellCount);
  const {
    coherence = isOnByDefault ? DEFAULT_COHERENCE : 0,
    refine = isOnByDefault && !hasWeights
      ? clamp(affordablePassCount, MIN_DEFAULT_PASSES, MAX_DEFAULT_PASSES)
      : 0,
  } = options;
  if (!(coherence >= 0 && coherence <= 1)) {
    throw new InputError(`\`coherence\` must be from 0 to 1; received ${coherence}.`, {
      code: 'invalid-option',
    });
  }
  if (!Number.isInteger(refine) || refine < 0) {
    throw new InputError(`\`refine\` must be a non-negative integer; received ${refine}.`, {
      code: 'invalid-option',
    });
  }
  const exemplar = coherence > 0 || refine > 0 ? getExemplar(model) : undefined;
  return exemplar && { exemplar, coherence, passCount: refine };
}
