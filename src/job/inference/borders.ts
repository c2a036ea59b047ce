import { countOccurrences } from '../../core/occurrences.ts';
import { listSideValues } from '../../grid/boundary-values.ts';
import { SIDES } from '../../grid/side.ts';

import type { Model } from '../../model/model.ts';
import type { OutputRecipe } from '../../recipe/recipe.ts';
import { isCoast } from './coast.ts';
import type { InferenceContext } from './context.ts';
import { hasBackground, hasPeriodicOutput, solveProbe } from './probe.ts';
import type { SampleStatistics } from './sample-statistics.ts';

/** A smaller sample is mostly edge. */
const MIN_SAMPLE_SIDE = 6;
/** A margin that fills more of the interior is only the background of scattered objects. */
const MAX_MARGIN_INTERIOR_FRACTION = 0.7;
/** The total variation distance between the values on the edges and inside that makes a frame. */
const MIN_FRAME_DISTANCE = 0.75;
/** A frame repeats its values. In a sample with no repetition, every line differs from the rest. */
const MIN_FRAME_REPETITION = 4;
/** An output of this side has room for an interior, however large the sample is. */
const SUFFICIENT_SIDE = 20;

/**
 * The borders that a 2D level appears to have: `margin` if one value surrounds it and also occurs
 * inside, as walls or a sea do, and `all` if it has a frame or a coast. Images are textures, and
 * have none. See also `canKeepBorders`.
 */
export function inferBorders(context: InferenceContext): 'margin' | 'all' | undefined {
  const { statistics, output, isArt } = context;
  if (isArt || !statistics.is2D || !areEdgesFree(output)) return undefined;
  const { size = Infinity } = output;
  const isTooSmall = (axis: number) =>
    statistics.getMinLength(axis) < MIN_SAMPLE_SIDE ||
    Number(typeof size === 'number' ? size : size[axis]) < getMinOutputLength(statistics, axis);
  if ([0, 1].some(isTooSmall)) return undefined;

  const edgeIds = statistics.samples.flatMap((sample) =>
    SIDES.slice(0, 4).flatMap((side, index) =>
      // The east and west sides omit the corners, which the others list.
      index < 2 ? listSideValues(sample, side).slice(1, -1) : listSideValues(sample, side),
    ),
  );
  const edgeCounts = countOccurrences(edgeIds);
  const getInteriorFraction = (id: number, edgeCount: number) =>
    (statistics.valueCounts[id] - edgeCount) / (statistics.cellCount - edgeIds.length);
  let overlap = 0;
  for (const [id, count] of edgeCounts) {
    overlap += Math.min(count / edgeIds.length, getInteriorFraction(id, count));
  }
  if (edgeCounts.size === 1 && overlap > 0) {
    return overlap <= MAX_MARGIN_INTERIOR_FRACTION ? 'margin' : undefined;
  }
  const hasFrame =
    1 - overlap >= MIN_FRAME_DISTANCE && edgeIds.length >= MIN_FRAME_REPETITION * edgeCounts.size;
  const hasCoast = () => !context.isStaggered && statistics.samples.every(isCoast);
  return hasFrame || hasCoast() ? 'all' : undefined;
}

/** Whether `model`, which keeps borders, has outputs of odd and even sizes, and an endless one. */
export function canKeepBorders(model: Model<unknown>, statistics: SampleStatistics): boolean {
  if (hasBackground(model)) return true;
  const [width, height] = [0, 1].map((axis) => getMinOutputLength(statistics, axis));
  const isSolvable = (growth: number) =>
    solveProbe(model, { size: [width + growth, height + growth] }).state === 'solved';
  return [0, 1].every(isSolvable) && hasPeriodicOutput(model);
}

function getMinOutputLength(statistics: SampleStatistics, axis: number): number {
  return Math.min(statistics.getMinLength(axis), SUFFICIENT_SIDE);
}

/** Whether no option says anything about the edges of the output that borders could contradict. */
function areEdgesFree(output: OutputRecipe): boolean {
  const { wrap = 'none', fill, extend, mask, pins = [], weights = [], constraints = [] } = output;
  return (
    wrap === 'none' &&
    !(fill || extend || mask) &&
    pins.length + weights.length === 0 &&
    constraints.every((entry) => 'connected' in entry && !entry.points)
  );
}
