import type { Grid } from '../grid/grid.ts';
import { createVector, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { getCopiedFraction } from './copied-fraction.ts';
import { type FidelityOptions, getValueIds, type ValueIds } from './value-ids.ts';
import { countIds, growWindows, joinWindows, type WindowIds } from './window-ids.ts';

/** How closely an output resembles its samples. In 3D the windows are cubes. */
export interface Fidelity {
  /** The total variation distance, from 0 to 1, between the frequencies of 2×2 windows. */
  readonly distance2: number;
  /** The same for 3×3 windows. */
  readonly distance3: number;
  /** Of the output's 8×8 windows with at least 4 distinct values, the fraction found in a sample. */
  readonly copiedFraction: number;
  /** The number of adjacent pairs in the output that occur nowhere inside a sample. */
  readonly unseenPairCount: number;
}

/**
 * Compares an output with samples, or with the samples of a model, in linear time. Neither wraps.
 * With samples and `tile`, pass the stitched output, as for `verify`.
 *
 * @example
 * const { distance2, unseenPairCount } = measureFidelity(output, [sample], { symmetry: 'all' });
 */
export function measureFidelity<T>(
  output: Grid<T>,
  against: readonly Grid<T>[] | Model<T>,
  options: FidelityOptions<T> = {},
): Fidelity {
  const values = getValueIds(output, against, options);
  const windows2 = growWindows(values, clipWindowSize(values, 2));
  const distance2 = getDistance(windows2);
  const windows3 = growWindows(windows2, clipWindowSize(values, 3));
  return {
    distance2,
    distance3: getDistance(windows3),
    copiedFraction: getCopiedFraction(values, windows3),
    unseenPairCount: countUnseenPairs(values),
  };
}

/** A window of `length` per axis, shortened along each axis on which it does not fit. */
export function clipWindowSize({ output, samples }: WindowIds, length: number): Vector {
  return createVector((axis) => {
    const sampleLength = samples.reduce((max, { size }) => Math.max(max, size[axis]), 1);
    return Math.min(length, output.size[axis], sampleLength);
  });
}

/** The total variation distance, or 0 if there are no windows to compare. */
export function getDistance({ output, samples, idCount }: WindowIds): number {
  const obtained = countIds([output], idCount);
  const expected = countIds(samples, idCount);
  if (obtained.total === 0 || expected.total === 0) return 0;
  let overlap = 0;
  for (let id = 0; id < idCount; id++) {
    overlap += Math.min(obtained.counts[id] * expected.total, expected.counts[id] * obtained.total);
  }
  return 1 - overlap / (obtained.total * expected.total);
}

function countUnseenPairs(values: ValueIds): number {
  return values.pairOffsets.reduce((sum, offset) => {
    const { output, idCount } = joinWindows(values, offset);
    return sum + countIds([output], idCount).unseenCount;
  }, 0);
}
