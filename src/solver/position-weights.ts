import { InputError } from '../core/errors.ts';
import { formatPoint, getVolume, toPosition, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { OutputMapping } from '../model/output-mapping.ts';
import { describeValue } from '../model/value-description.ts';
import type { WeightFactor } from '../search/hooks.ts';
import { NONE } from '../search/propagation/trail.ts';

/** A finite, non-negative factor for the weight of `value` at `position`. */
export type PositionWeight<T> = (value: T, position: Vector) => number;

/** The position that `offset` in the pattern of `cell` covers, if any. */
export type PositionLookup = (cell: number, offset: number) => Vector | undefined;

/**
 * Weights a tile by the product of `weight` over the values of its pattern. A cell's candidates
 * differ only at undetermined positions, so each position's factor affects one decision.
 */
export function createPositionWeightFactor<T>(
  model: Model<T>,
  weight: PositionWeight<T>,
  getPosition: PositionLookup,
): WeightFactor {
  const { patterns, palette } = model;
  const patternLength = getVolume(model.window);
  const getFactor = (tile: number, cell: number) => {
    let product = 1;
    for (let offset = 0; offset < patternLength; offset++) {
      const position = getPosition(cell, offset);
      if (!position) continue;
      const value = palette.values[patterns[tile * patternLength + offset]];
      const factor = weight(value, position);
      if (!(factor >= 0 && factor < Number.POSITIVE_INFINITY)) {
        throw new InputError(
          `\`weight\` must return a finite, non-negative number; received ${factor} for ` +
            `${describeValue(value)} at ${formatPoint(position)}.`,
          { code: 'invalid-weight' },
        );
      }
      product *= factor;
    }
    return product;
  };
  return { getFactor, controlsFrequencies: true };
}

/** The lookup of a finite output. It caches one cell, which a decision queries for each candidate. */
export function createPositionLookup(mapping: OutputMapping): PositionLookup {
  let cachedCell = NONE;
  let positions: (Vector | undefined)[] = [];
  return (cell, offset) => {
    if (cell !== cachedCell) [cachedCell, positions] = [cell, []];
    if (offset === positions.length) {
      const index = mapping.getCoveredIndex(cell, offset);
      positions.push(index < 0 ? undefined : toPosition(mapping.size, index));
    }
    return positions[offset];
  };
}
