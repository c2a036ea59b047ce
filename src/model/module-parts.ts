import { listSides, SQUARE } from '../grid/cell-shape.ts';
import { createVector, type Vector } from '../grid/vector.ts';
import { findCellShape } from '../topology/cell-neighborhood.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';
import { getOrientation, isVariant, transformSide, type Variant } from './variant.ts';

export type Part = Variant<unknown> & { readonly part: Vector };

export function isPart(value: unknown): value is Part {
  return isVariant(value) && value.part !== undefined;
}

/** The shapes of multi-cell modules, as the `part` of their variants implies. It reads no rules. */
export class ModuleParts {
  readonly #shape;
  readonly #keys: ReadonlySet<string>;
  readonly #innerSides = new Map<unknown, ReadonlyMap<string, Vector>>();

  /** `undefined` if none of `values` is a part. `neighborhood` is that of their model. */
  static of(values: readonly unknown[], neighborhood: Neighborhood): ModuleParts | undefined {
    const parts = values.filter(isPart);
    return parts.length > 0 ? new ModuleParts(parts, neighborhood) : undefined;
  }

  private constructor(parts: readonly Part[], neighborhood: Neighborhood) {
    this.#shape = findCellShape(neighborhood.touching) ?? SQUARE;
    this.#keys = new Set(parts.map(({ name, part }) => `${part} ${name}`));
  }

  /** The sides of the cell of `value` that are inside its module, and the part across each. */
  getInnerSides(value: unknown): ReadonlyMap<string, Vector> {
    return this.#innerSides.getOrInsertComputed(value, () => {
      if (!isPart(value)) return new Map();
      const shape = this.#shape;
      const sides = listSides(shape, 3);
      const steps = [...shape.offsets, [0, 0, 1], [0, 0, -1]];
      const entries = sides.map((side, direction) => {
        const part = createVector((axis) => value.part[axis] + steps[direction][axis]);
        return [sides[transformSide(side, getOrientation(value, shape), shape)], part] as const;
      });
      return new Map(entries.filter(([, part]) => this.#keys.has(`${part} ${value.name}`)));
    });
  }

  /**
   * The cells of the instance that covers `start`.
   *
   * @param neighbors The neighbor table of a topology whose directions leave a cell by `sides`.
   */
  listInstanceCells(
    start: number,
    neighbors: Int32Array,
    sides: readonly string[],
    getValue: (cell: number) => unknown,
  ): Set<number> {
    const cells = new Set([start]);
    for (const cell of cells) {
      const value = getValue(cell);
      if (!isPart(value)) continue;
      sides.forEach((side, direction) => {
        const neighbor = neighbors[cell * sides.length + direction];
        if (neighbor < 0 || !this.getInnerSides(value).has(side)) return;
        if (Object(getValue(neighbor)).name === value.name) cells.add(neighbor);
      });
    }
    return cells;
  }
}
