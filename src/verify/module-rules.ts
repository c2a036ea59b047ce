import type { CheckedOutput, Violations } from '../constraints/checked-output.ts';
import { areVectorsEqual, formatPoint, isWrapped, toPosition } from '../grid/vector.ts';
import { isPart, type ModuleParts } from '../model/module-parts.ts';
import { getNeighborTable } from '../topology/connected-components.ts';

/** For each position, the lowest index of a position in the same instance of a module. */
export function findInstances(output: CheckedOutput, parts: ModuleParts): Int32Array {
  const { values, isIncluded } = output;
  const neighbors = getNeighborTable(output);
  const sides = listDirectionSides(output);
  const getValue = (index: number) => (isIncluded[index] ? values[index] : undefined);
  const instances = new Int32Array(values.length).fill(-1);
  for (const index of instances.keys()) {
    if (instances[index] >= 0) continue;
    for (const other of parts.listInstanceCells(index, neighbors, sides, getValue)) {
      instances[other] = index;
    }
  }
  return instances;
}

/** Reports each part of a module whose next part is missing. It uses the shapes, and not the rules. */
export function* checkModules(output: CheckedOutput): Violations {
  const { values, isIncluded, size, endless, graph, neighborhood, modules } = output;
  if (!modules) return;
  const neighbors = getNeighborTable(output);
  const sides = listDirectionSides(output);
  for (const [index, value] of values.entries()) {
    if (!isIncluded[index] || !isPart(value)) continue;
    for (const [side, part] of modules.parts.getInnerSides(value)) {
      const direction = sides.findIndex(
        (name, it) => name === side && neighbors[index * sides.length + it] >= 0,
      );
      // A region of a world continues beyond its edges.
      const offset = neighborhood.offsets[sides.indexOf(side)] ?? [];
      const isContinued = offset.some((step, axis) => step !== 0 && isWrapped(endless, axis));
      if (direction < 0 && isContinued) continue;
      const neighbor = direction < 0 ? -1 : neighbors[index * sides.length + direction];
      const other = isIncluded[neighbor] ? values[neighbor] : undefined;
      // The faces of a mesh have their own frames, in which turns and symmetric parts differ.
      const isJoined =
        isPart(other) &&
        other.name === value.name &&
        other.mirrored === value.mirrored &&
        (graph
          ? modules.parts.getInnerSides(other).has(sides[neighborhood.opposites[direction]])
          : other.turns === value.turns && areVectorsEqual(other.part, part));
      if (isJoined) continue;
      const at = toPosition(size, index);
      yield {
        at,
        message: `The module "${value.name}" is cut on the ${side} side of ${formatPoint(at)}.`,
      };
    }
  }
}

function listDirectionSides({ graph, neighborhood }: CheckedOutput): readonly string[] {
  return graph?.sides ?? neighborhood.offsets.map((_, it) => neighborhood.describeDirection(it));
}
