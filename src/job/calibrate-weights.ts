import { clamp } from '../core/clamp.ts';
import { sumValues, sumValuesAt } from '../core/sum.ts';
import { requiresTopology } from '../graph/requires-topology.ts';
import type { Vector } from '../grid/vector.ts';
import { adjustModel } from '../model/adjust/adjust-model.ts';
import { findValueIds } from '../model/adjust/value-names.ts';
import type { Model } from '../model/model.ts';
import type { Values } from '../model/selection.ts';
import { isHeightRequired } from '../world/world-geometry.ts';
import { solveProbe } from './inference/probe.ts';
import type { LoadedModel } from './inputs.ts';
import { getSampleSize } from './resolve-size.ts';

type WeightEntry = readonly [values: Values<unknown>, factor: number];

/** The side of a probe, by number of dimensions. */
const PROBE_SIDE = { 2: 48, 3: 16 };
const PROBE_SEEDS = [1, 2, 3];
const PROBE_BUDGET = 30_000_000;
const MAX_CORRECTION_COUNT = 3;
/** A value in fewer cells of the probes cannot be measured. */
const MIN_CELL_COUNT = 24;
/** Measured odds within this ratio of the request are as close as a probe can tell. */
const TOLERANCE = 1.2;
/** The bounds of one correction. A frequency that the rules forbid would otherwise diverge. */
const MAX_CORRECTION = 3;
/** A correction is kept only if it divides the error by this much. */
const MIN_IMPROVEMENT = 1.05;

/**
 * `model` with its weights scaled by `entries`. Rules and coherence damp some factors and amplify
 * others, so each is corrected until it multiplies the odds of its values in small outputs.
 */
export function calibrateWeights(loadedModel: LoadedModel, entries: readonly WeightEntry[]) {
  const { model } = loadedModel;
  const size = getProbeSize(loadedModel);
  const applyFactors = (factors: readonly number[]) =>
    adjustModel(model, {
      weight: entries.map(([values], index) => [values, factors[index]] as const),
    });
  let factors = entries.map(([, factor]) => factor);
  let best = applyFactors(factors);
  const baseline = size && best !== model && countValues(model, size);
  if (!baseline) return best;

  const idLists = entries.map(([values]) => findValueIds(model, values, 'all'));
  const expected = baseline.map((count, id) =>
    idLists.reduce(
      (product, ids, index) => product * (ids.includes(id) ? factors[index] : 1),
      count,
    ),
  );
  /** For each entry, its expected odds over its odds in outputs of `candidate`. */
  const measureRatios = (candidate: Model<unknown>) => {
    const counts = countValues(candidate, size);
    return (
      counts &&
      idLists.map((ids, index) =>
        entries[index][1] === 0 || sumValuesAt(baseline, ids) < MIN_CELL_COUNT
          ? 1
          : getOdds(expected, ids) / getOdds(counts, ids),
      )
    );
  };
  let ratios = measureRatios(best);
  for (let count = 0; ratios && count < MAX_CORRECTION_COUNT; count++) {
    const error = getError(ratios);
    if (error < TOLERANCE) break;
    factors = ratios.map((ratio, index) => correctFactor(factors[index], ratio, entries[index][1]));
    const candidate = applyFactors(factors);
    ratios = measureRatios(candidate);
    if (!ratios || getError(ratios) * MIN_IMPROVEMENT > error) break;
    best = candidate;
  }
  return best;
}

/** The result stays on the same side of 1 as `requested`, whatever the noise in `ratio`. */
function correctFactor(factor: number, ratio: number, requested: number): number {
  const corrected = factor * clamp(ratio, 1 / MAX_CORRECTION, MAX_CORRECTION);
  if (requested === 1) return 1;
  return (requested > 1 ? Math.max : Math.min)(corrected, Math.sqrt(factor));
}

/** `undefined` if the model's cells do not form a grid, or if its height is unknown. */
function getProbeSize(loadedModel: LoadedModel): Vector | undefined {
  const { model, is2D } = loadedModel;
  const { dimensions } = model.neighborhood;
  const [, height, depth] = getSampleSize(loadedModel);
  if (requiresTopology(model.neighborhood) || depth === 0) return undefined;
  const side = PROBE_SIDE[dimensions];
  return [side, is2D && isHeightRequired(model) ? height || side : side, depth];
}

/** For each value, its cells in the probes. `undefined` if one is not solved. */
function countValues(model: Model<unknown>, size: Vector): number[] | undefined {
  const counts = model.palette.values.map(() => 0);
  for (const seed of PROBE_SEEDS) {
    const synthesis = { coherence: undefined, refine: undefined };
    const { grid } = solveProbe(model, { size, seed, budget: PROBE_BUDGET, ...synthesis });
    if (!grid) return undefined;
    for (const value of grid.values) counts[model.palette.indexOf(value)]++;
  }
  return counts;
}

/** Smoothed, so that it is finite and positive. */
function getOdds(counts: readonly number[], ids: readonly number[]): number {
  const count = sumValuesAt(counts, ids);
  return (count + 1) / (sumValues(counts) - count + 1);
}

function getError(ratios: readonly number[]): number {
  return Math.max(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}
