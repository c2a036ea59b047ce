import { SQUARE } from '../../grid/cell-shape.ts';
import { Grid } from '../../grid/grid.ts';
import { findCellShape } from '../../topology/cell-neighborhood.ts';
import type { Model } from '../model.ts';
import { getCellTransform, listOrientations, transformArt } from '../variant.ts';
import type { ValueTransforms } from './value-pairs.ts';

/** The action on the values of `model` of the symmetry that it was built with, if it has any. */
export function getValueTransforms(model: Model<unknown>): ValueTransforms | undefined {
  const { transforms, learnedWith } = model.data;
  const { symmetry = 'none', transformValue } = learnedWith ?? {};
  if (transforms || symmetry === 'none') return transforms;
  const { palette } = model;
  const shape = findCellShape(model.neighborhood) ?? SQUARE;
  const orientations = listOrientations(symmetry, shape);
  return listOrientations('all', shape).map((orientation) => {
    if (!orientations.includes(orientation)) return palette.values.map(() => -1);
    const transform = getCellTransform(orientation, shape);
    const mapValue = (value: unknown) =>
      orientation > 0 && transformValue ? transformValue(value, transform) : value;
    return palette.values.map((value) =>
      palette.indexOf(
        value instanceof Grid
          ? transformArt(value, orientation, shape).map(mapValue)
          : mapValue(value),
      ),
    );
  });
}
