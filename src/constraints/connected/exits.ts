import { InputError, parseEnum } from '../../core/errors.ts';
import type { LabeledGraph } from '../../graph/cell-graph.ts';
import { type CellSide, listSides } from '../../grid/cell-shape.ts';
import type { ModuleParts } from '../../model/module-parts.ts';
import { getOrientation, isVariant, transformSide } from '../../model/variant.ts';
import { findCellShape } from '../../topology/cell-neighborhood.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import type { ConnectedOptions } from './options.ts';

/** Reads `exits` in terms of the sides of one model's cells, or the labels of a graph's edges. */
export class ExitSides {
  /** For each direction of the topology, the name of the side by which it leaves a cell. */
  readonly sides: readonly string[];
  readonly #shape;
  readonly #parts: ModuleParts | undefined;
  readonly #validSides: readonly string[];

  /** @param neighborhood That of the model, which `graph` replaces with its own. */
  constructor(neighborhood: Neighborhood, graph?: LabeledGraph<unknown>, parts?: ModuleParts) {
    this.#parts = parts;
    const original = graph?.originalNeighborhood ?? neighborhood.touching;
    const shape = findCellShape(original);
    if (!shape && original.stagger) {
      throw new InputError(
        '`exits` lists sides, which the cells of a staggered isometric grid do not have. Remove it.',
        { code: 'unsupported-feature' },
      );
    }
    this.#shape = shape;
    this.#validSides = shape
      ? listSides(shape, 3)
      : original.offsets.map((_, direction) => original.describeDirection(direction));
    this.sides = graph?.sides ?? this.#validSides.slice(0, original.directionCount);
  }

  /**
   * The open sides of `value`. Those that are listed by name are transformed with a variant, and
   * those inside a module are always open.
   */
  listExits<T>(exits: NonNullable<ConnectedOptions<T>['exits']>, value: T): string[] {
    const innerSides = this.#parts?.getInnerSides(value).keys() ?? [];
    if (typeof exits === 'function') {
      return [...this.orientSides(exits(value), undefined), ...innerSides];
    }
    const name = isVariant(value) ? value.name : String(value);
    return [
      ...this.orientSides(Object.hasOwn(exits, name) ? exits[name] : [], value),
      ...innerSides,
    ];
  }

  /** Validates `sides`, and transforms them if `value` is a variant. */
  orientSides(sides: readonly string[], value: unknown): string[] {
    const shape = this.#shape;
    return sides.map((name) => {
      const side = parseEnum('side in `exits`', name, this.#validSides) as CellSide;
      if (!shape || !isVariant(value)) return side;
      return this.#validSides[transformSide(side, getOrientation(value, shape), shape)];
    });
  }
}
