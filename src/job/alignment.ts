import { InputError } from '../core/errors.ts';
import type { Vector } from '../grid/vector.ts';
import type { LoadedModel } from './inputs.ts';

/**
 * Rejects an offset that is not a multiple of the neighborhood's period. A file placed there would
 * have the wrong rows or columns staggered.
 *
 * @param subject What the message calls `offset`.
 */
export function checkAlignment(
  { model }: Pick<LoadedModel, 'model'>,
  offset: Vector,
  subject: string,
): void {
  const { period } = model.neighborhood;
  const axis = period.findIndex((step, index) => offset[index] % step !== 0);
  if (axis < 0) return;
  throw new InputError(
    `On a staggered map, ${subject} must be a multiple of ${period[axis]} along ${'xyz'[axis]}; ` +
      `received ${offset[axis]}.`,
    { code: 'invalid-option' },
  );
}
