import type { Grid } from '../grid/grid.ts';
import { getVolume } from '../grid/vector.ts';
import type { Fidelity } from '../verify/fidelity.ts';
import type { FidelityOptions } from '../verify/value-ids.ts';
import type { LoadedInputs } from './inputs.ts';

/**
 * Whether the inputs show an arrangement of cells. Separate tile images do not, and the samples of
 * a set of terrains are synthesized.
 */
export function hasSamples({ model, trainingData, source }: LoadedInputs): boolean {
  if (!trainingData && (source.kind === 'map' || source.kind === 'tile-set')) return false;
  return model.samples.some(({ values }) => values.length * getVolume(model.window) > 1);
}

/** Whether tiles are adjacent where their edges match, and not as a sample or a rule specifies. */
export function matchesEdges({ trainingData, source }: LoadedInputs): boolean {
  if (!trainingData) return source.kind === 'tile-set' && !source.tileSet;
  const { match, stride } = trainingData.options;
  return match ? match === 'edges' : stride !== undefined;
}

/** The fidelity of a grid of cells, or `undefined` if the job has no samples. */
export async function measureOutputFidelity(
  inputs: LoadedInputs,
  cells: Grid<unknown>,
  mask?: FidelityOptions<unknown>['mask'],
): Promise<Fidelity | undefined> {
  if (!hasSamples(inputs)) return undefined;
  const { measureFidelity } = await import('../verify/fidelity.ts');
  const { model, trainingData, tileSize } = inputs;
  // The model's samples are already cut into tiles.
  const against = trainingData && !tileSize ? trainingData.samples : model;
  return measureFidelity(cells, against, { ...trainingData?.options, mask });
}
