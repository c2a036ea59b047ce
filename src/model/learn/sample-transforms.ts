import { InputError } from '../../core/errors.ts';
import type { Grid } from '../../grid/grid.ts';
import { getSideAxis, type Side } from '../../grid/side.ts';
import { type Transform, transformGrid } from '../../grid/symmetry.ts';
import { isWrapped, type Wrap } from '../../grid/vector.ts';
import type { Stagger } from '../../topology/neighborhood.ts';
import type { LearningOptions } from './learning-options.ts';

/** Applies `transform` to the positions of `sample`, and `transformValue` to its values. */
export function transformSample<T>(
  sample: Grid<T>,
  transform: Transform,
  transformValue: LearningOptions<T>['transformValue'],
): Grid<T> {
  if (transform.turns === 0 && !transform.mirrored) return sample;
  const copy = transformGrid(sample, transform);
  return transformValue ? copy.map((value) => transformValue(value, transform)) : copy;
}

/** The periodic axes of a transformed sample, excluding any axis normal to one of `borderSides`. */
export function transformWrap(wrap: Wrap, { axes }: Transform, borderSides: readonly Side[]): Wrap {
  const hasBorder = (axis: number) => borderSides.some((side) => getSideAxis(side) === axis);
  const axisNames = [...'xyz'].filter((_, axis) => isWrapped(wrap, axes[axis]) && !hasBorder(axis));
  return (axisNames.join('') || 'none') as Wrap;
}

/**
 * The stagger of a transformed sample. Mirroring inverts the parity of shifted rows, and that of
 * shifted columns when `width` is even.
 */
export function transformStagger(
  stagger: Stagger | undefined,
  { turns, mirrored }: Transform,
  width: number,
): Stagger | undefined {
  if (stagger && turns > 0) {
    throw new InputError('A staggered grid cannot be rotated by 90 degrees.', {
      code: 'conflicting-options',
      suggestion: { option: 'symmetry', value: 'mirror' },
    });
  }
  if (!stagger || !mirrored || (stagger.axis === 'x' && width % 2 === 1)) return stagger;
  return { axis: stagger.axis, shifted: stagger.shifted === 'odd' ? 'even' : 'odd' };
}
