import { sumValues } from '../../core/sum.ts';
import { Grid } from '../../grid/grid.ts';
import { createVector } from '../../grid/vector.ts';
import { MAX_SAMPLE_WEIGHT, type Model, type ModelData } from '../model.ts';
import { fitFactors } from './fit-factors.ts';
import { getTileWindows, mapSampleWeights } from './tile-windows.ts';

/** The values of a model, grouped by the factor of their frequency. */
export interface FactorClasses {
  /** For each palette id, an index into `factors`. */
  readonly classes: readonly number[];
  readonly factors: readonly number[];
}

/** The side of the windows that refinement counts in a model with a window of 1. */
const CONTEXT_SIDE = 3;
/**
 * Sample weights are integers with this mean. So only positions with under half the mean weight can
 * round to 0, which stops patches of a sample from being copied across them.
 */
const MEAN_SAMPLE_WEIGHT = 2;

/**
 * The weights under which the frequency of each value is multiplied by its factor.
 *
 * Coherent selection and refinement copy the samples, and would undo a change to the tiles' weights
 * alone. So the positions of the samples are weighted too, by the values in the window at each.
 */
export function scaleFrequencies<T>(
  model: Model<T>,
  factorClasses: FactorClasses,
): Pick<ModelData<T>, 'weights' | 'sampleWeights'> {
  const { classes, factors } = factorClasses;
  const { weights, samples } = model;
  const { offsets, patterns } = getTileWindows(model);
  const { length } = offsets;
  const positionWeights = (mapSampleWeights(model, (weight) => weight) ?? [])
    .flat()
    .map((weight) => Math.max(0, weight));
  const countClasses = (itemCount: number, listValueIds: (item: number) => readonly number[]) => {
    const counts = factors.map(() => new Array<number>(itemCount).fill(0));
    for (let item = 0; item < itemCount; item++) {
      for (const id of listValueIds(item)) if (id >= 0) counts[classes[id]][item]++;
    }
    return counts;
  };
  const counts = countClasses(weights.length, (tile) =>
    Array.from({ length }, (_, offset) => patterns[tile * length + offset]),
  );
  const tileFactors = fitFactors({ weights, counts, adjacency: model.allowed }, factors);
  const fitWindows = () => {
    const windows = samples.flatMap(listWindows);
    return fitFactors(
      {
        weights: positionWeights,
        counts: countClasses(windows.length, (it) => windows[it].map((tile) => patterns[tile])),
      },
      factors,
    );
  };
  const positionFactors = model.isOverlapping
    ? samples.flatMap(({ values }) => values.map((it) => tileFactors[it]))
    : fitWindows();
  return {
    weights: weights.map((weight, tile) => weight * tileFactors[tile]),
    sampleWeights: roundSampleWeights(
      model,
      positionWeights.map((weight, index) => weight * positionFactors[index]),
    ),
  };
}

/** The window at each position. Windows wrap, so that every position is in as many. */
function listWindows(sample: Grid<number>): number[][] {
  const size = createVector((axis) => Math.min(CONTEXT_SIDE, sample.size[axis]));
  return Grid.from(sample.size, (...position) => sample.crop(position, size).values).values;
}

/** Rounds `weights`, which run over the positions of all samples, by error diffusion. */
function roundSampleWeights(model: Model<unknown>, weights: readonly number[]) {
  const scale = Math.min(
    (MEAN_SAMPLE_WEIGHT * weights.length) / sumValues(weights),
    (MAX_SAMPLE_WEIGHT - 1) / weights.reduce((max, weight) => Math.max(max, weight), 0),
  );
  const starts = [0];
  for (const { values } of model.samples) starts.push(starts[starts.length - 1] + values.length);
  let remainder = 0;
  return mapSampleWeights(model, (_, sample, index) => {
    remainder += weights[starts[sample] + index] * scale || 0;
    const rounded = Math.floor(remainder);
    remainder -= rounded;
    return rounded;
  });
}
