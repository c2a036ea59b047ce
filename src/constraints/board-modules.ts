import { isPart, ModuleParts } from '../model/module-parts.ts';
import type { Values } from '../model/selection.ts';
import type { Board } from '../solver/board.ts';

/** The shapes of the board's multi-cell modules, if it has any. */
export function getModuleParts<T>({ model, graph }: Board<T>): ModuleParts | undefined {
  return ModuleParts.of(model.palette.values, graph?.originalNeighborhood ?? model.neighborhood);
}

/** The members of `values` that `predicate` accepts. */
export function filterValues<T>(
  board: Board<T>,
  values: Values<T>,
  predicate: (value: T) => boolean,
): Values<T> {
  const { isSelected } = board.select(values);
  const accepted = new Set(
    board.model.palette.values.filter((it, id) => isSelected[id] && predicate(it)),
  );
  return (value) => accepted.has(value);
}

/** `values` with only one part of each module, so that an instance has one position. */
export function selectOnePart<T>(board: Board<T>, values: Values<T>): Values<T> {
  if (!board.model.data.joints) return values;
  const partsByName = new Map<string, string>();
  return filterValues(
    board,
    values,
    (value) =>
      !isPart(value) || partsByName.getOrInsert(value.name, `${value.part}`) === `${value.part}`,
  );
}

/** Lists the positions of the instance at an assigned position, at a fixed point of propagation. */
export function createInstanceLister<T>(board: Board<T>, parts: ModuleParts) {
  const { model, graph, topology } = board;
  const { touching } = model.neighborhood;
  const sides = graph?.sides ?? touching.offsets.map((_, it) => touching.describeDirection(it));
  const getValue = (index: number) =>
    board.wave.assignments[index] < 0 ? undefined : model.valueAt(board.wave.assignments[index]);
  return (index: number) => parts.listInstanceCells(index, topology.neighbors, sides, getValue);
}
