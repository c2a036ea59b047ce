import { listSideValues } from '../../grid/boundary-values.ts';
import type { Grid } from '../../grid/grid.ts';
import { getOppositeSide, type Side } from '../../grid/side.ts';
import { isWrapped } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import type { InferenceContext } from './context.ts';
import { solveProbe } from './probe.ts';
import { findMode } from './sample-statistics.ts';
import { MIN_DEFAULT_SIDE } from './size.ts';

/** The fraction of the bottom row that the top row must lack. The rest can be pits. */
const MIN_FLOOR_FRACTION = 0.6;
/** The fraction of the top row, and of the top half, that the sky must fill. */
const MIN_SKY_FRACTION = 0.6;
/** A bottom value that fills more of the top third is the background of a top-down map. */
const MAX_RAISED_FLOOR_FRACTION = 0.4;

/**
 * Whether the samples appear to have a ground: volumes and side views do, unless the options wrap
 * or rotate the vertical axis. See also `canGrowVertically`.
 */
export function inferGround(context: InferenceContext): boolean {
  const { learning, output, statistics, isArt, isStaggered } = context;
  const { symmetry, wrapSample } = learning;
  const verticalAxis = statistics.is2D ? 1 : 2;
  if ([output.wrap, wrapSample].some((wrap) => wrap && isWrapped(wrap, verticalAxis))) return false;
  if (!statistics.is2D) return true;
  if (symmetry === 'rotate' || symmetry === 'all' || isStaggered) return false;
  return statistics.samples.every((sample) => hasFloorAndSky(sample, isArt));
}

/** Whether a 2D model with ground has outputs taller than its sample. A gradient has none. */
export function canGrowVertically(model: Model<unknown>): boolean {
  const rows = model.samples[0].rows().map(String);
  // The rows between two equal rows of patterns can be repeated, so no solve is needed.
  if (new Set(rows).size < rows.length) return true;
  const height = Math.max(MIN_DEFAULT_SIDE[2], 2 * rows.length);
  return solveProbe(model, { size: [1, height] }).state !== 'impossible';
}

function hasFloorAndSky(sample: Grid<number>, isArt: boolean): boolean {
  const isFloor = (side: Side) => getExclusiveFraction(sample, side) >= MIN_FLOOR_FRACTION;
  // If the left and right edges differ as much, the sample is one cell of a lattice, or a corner.
  if (!isFloor('south') || isFloor('east') || isFloor('west')) return false;
  const sky = findMode(listSideValues(sample, 'north'));
  const floor = findMode(listSideValues(sample, 'south'));
  if (getTopFraction(sample, floor.id, 3) > MAX_RAISED_FLOOR_FRACTION) return false;
  const hasPlainTop = sky.fraction >= MIN_SKY_FRACTION;
  if (floor.fraction === 1) return hasPlainTop || isArt;
  return hasPlainTop && getTopFraction(sample, sky.id, 2) >= MIN_SKY_FRACTION;
}

/** The fraction of cells that hold `id`, in the top one of `bandCount` horizontal bands. */
function getTopFraction(
  { values, width, height }: Grid<number>,
  id: number,
  bandCount: number,
): number {
  const band = values.slice(0, width * Math.max(1, Math.floor(height / bandCount)));
  return band.filter((value) => value === id).length / band.length;
}

/** The fraction of the values on `side` that occur nowhere on the opposite side. */
function getExclusiveFraction(sample: Grid<number>, side: Side): number {
  const ids = listSideValues(sample, side);
  const oppositeIds = new Set(listSideValues(sample, getOppositeSide(side)));
  return ids.filter((id) => !oppositeIds.has(id)).length / ids.length;
}
