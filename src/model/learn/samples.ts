import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';

/** Throws unless `samples` is a non-empty array of grids. For untyped callers. */
export function checkSamples(samples: readonly Grid<unknown>[]): void {
  if (!Array.isArray(samples) || samples.length === 0) {
    throw new InputError('The samples must be a list of at least one Grid, such as [sample].', {
      code: 'invalid-sample',
    });
  }
  if (!samples.every((sample) => sample instanceof Grid)) {
    throw new InputError('Each sample must be a Grid. Create one with Grid.fromRows(rows).', {
      code: 'invalid-sample',
    });
  }
}

/** Whether every sample has a depth of 1. */
export function areSamples2D(samples: readonly Grid<unknown>[]): boolean {
  return samples.every((sample) => sample.depth === 1);
}
