import { checkGrid } from '../../graph/check-grid.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { SIDES, type Side } from '../../grid/side.ts';
import { transformGrid } from '../../grid/symmetry.ts';
import { createVector, formatPoint, toIndex, toPosition } from '../../grid/vector.ts';
import {
  composeOrientations,
  getOrientation,
  isVariant,
  ORIENTATIONS,
  transformSide,
  type Variant,
} from '../../model/variant.ts';
import { type CheckedOutput, createViolation, type Violations } from '../checked-output.ts';
import { checkMirrorAxis } from './check-axis.ts';
import type { MirrorOptions } from './options.ts';

export interface MirroredDemand<T> extends MirrorOptions<T> {
  mirrored: 'x' | 'y';
}

/** Reports each pair of opposite positions whose values are not mirror images. */
export function* checkSymmetry<T>(
  output: CheckedOutput,
  { mirrored, transformValue }: MirroredDemand<T>,
): Violations {
  checkGrid(output, 'mirrored');
  checkMirrorAxis(output.neighborhood);
  const { size, values, isIncluded } = output;
  const mirrorAxis = 'xy'.indexOf(mirrored);
  const reflection = ORIENTATIONS.findIndex(
    ({ axes, signs }) => axes[0] === 0 && signs[mirrorAxis] < 0 && signs[1 - mirrorAxis] > 0,
  );
  const transform = ORIENTATIONS[reflection];
  const ids = new Palette();
  const listInnerSides = (part: unknown) => [
    ...(output.modules?.parts.getInnerSides(part).keys() ?? []),
  ];
  const haveMirroredJoints = (value: unknown, image: unknown) =>
    `${listInnerSides(value)
      .map((side) => SIDES[transformSide(side as Side, reflection)])
      .sort()}` === `${listInnerSides(image).sort()}`;
  // A symmetric module has no mirrored variants: its image is a rotation, with other parts.
  const isMirroredPart = (value: Variant<unknown>, image: Variant<unknown>): boolean =>
    composeOrientations(getOrientation(value), reflection) === getOrientation(image)
      ? `${value.part}` === `${image.part}`
      : !value.art || isMirrorImage(value.art, image.art);
  const isMirrorImage = (value: unknown, image: unknown): boolean => {
    if (isVariant(value) && isVariant(image)) {
      if (value.name !== image.name) return false;
      if (value.part) return haveMirroredJoints(value, image) && isMirroredPart(value, image);
      return (
        composeOrientations(getOrientation(value), reflection) === getOrientation(image) ||
        isMirrorImage(value.art ?? getOrientation(value), image.art ?? getOrientation(image))
      );
    }
    const reflected = value instanceof Grid ? transformGrid(value, transform) : value;
    return ids.add(transformValue?.(value as T, transform) ?? reflected) === ids.add(image);
  };
  for (const [index, value] of values.entries()) {
    const position = toPosition(size, index);
    const opposite = createVector((axis) =>
      axis === mirrorAxis ? size[axis] - 1 - position[axis] : position[axis],
    );
    const oppositeIndex = toIndex(size, ...opposite);
    if (oppositeIndex < index || !isIncluded[index] || !isIncluded[oppositeIndex]) continue;
    if (isMirrorImage(value, values[oppositeIndex])) continue;
    yield createViolation(output, index, `does not mirror that at ${formatPoint(opposite)}`);
  }
}
