import type { Grid } from '../grid/grid.ts';
import { toPosition, type Vector, type Wrap } from '../grid/vector.ts';
import { Model } from '../model/model.ts';
import { Solver } from '../solver/solver.ts';

/**
 * Reads a rendering in which values look alike, as the parts of a module often do. Each cell has
 * the `candidates` that render as it does, and the result is a choice of them that obeys the rules.
 * If there is none, it has the first of each. A cell without candidates is `undefined`.
 */
export function chooseValues<T>(
  model: Model<T>,
  candidates: Grid<readonly T[] | undefined>,
  wrap: Wrap | undefined,
): Grid<T | undefined> {
  const { size, values } = candidates;
  const pins = values.flatMap((anyOf, index) =>
    anyOf ? { at: toPosition(size, index), anyOf } : [],
  );
  const mask = (position: Vector) => candidates.get(...position) !== undefined;
  const interior = new Model({ ...model.data, joints: undefined, borders: undefined });
  // The cells without candidates are outside a mask, or gaps. A region of a world has no edges.
  const readings = [
    { model, wrap, mask },
    { model, wrap },
    { model: interior, mask },
  ];
  for (const { model: rules, ...options } of readings) {
    const solver = new Solver(rules, { size, pins, ...options });
    if (solver.run() !== 'solved') continue;
    return solver.result().map((value, index) => values[index] && value);
  }
  return candidates.map((anyOf) => anyOf?.[0]);
}
