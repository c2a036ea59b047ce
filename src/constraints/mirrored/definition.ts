import {
  addDescription,
  defineEnum,
  defineObject,
  type InferValue,
} from '../../core/value-type.ts';
import { Grid } from '../../grid/grid.ts';
import { type Transform, transformGrid } from '../../grid/symmetry.ts';
import type { ConstraintDefinition } from '../definition.ts';
import { checkSymmetry, type MirroredDemand } from './check.ts';
import { mirrored } from './propagator.ts';

const ENTRY = defineObject({
  mirrored: addDescription(defineEnum(['x', 'y']), 'The axis along which the output is mirrored.'),
});

export function defineMirrored<T>(): ConstraintDefinition<
  T,
  MirroredDemand<T>,
  InferValue<typeof ENTRY>
> {
  return {
    name: 'mirrored',
    recipe: {
      entryType: ENTRY,
      resolveEntry(entry, { model, transformValue }) {
        // A map's values have an orientation, so those inside a cut tile are transformed too.
        const transformTile = (tile: T, transform: Transform) =>
          transformGrid(tile as Grid<T>, transform).map(
            (value) => transformValue?.(value, transform) ?? value,
          ) as T;
        const hasCutTiles = model.palette.values[0] instanceof Grid;
        return { ...entry, transformValue: hasCutTiles ? transformTile : transformValue };
      },
    },
    createConstraint: (demand) => mirrored(demand.mirrored, demand),
    checkDemand: checkSymmetry,
  };
}
