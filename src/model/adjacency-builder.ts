import type { Adjacency } from '../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';

/** Builds a symmetric adjacency: adding a pair also adds its reverse. */
export class AdjacencyBuilder {
  readonly #opposites: readonly number[];
  readonly #rows: Set<number>[][];

  constructor(neighborhood: Neighborhood, tileCount: number, initial?: Adjacency) {
    this.#opposites = neighborhood.opposites;
    this.#rows = neighborhood.offsets.map((_, direction) =>
      Array.from({ length: tileCount }, (_, tile) => new Set(initial?.[direction][tile])),
    );
  }

  /** Allows `neighbor` in `direction` of `tile`. */
  add(tile: number, direction: number, neighbor: number): void {
    this.#rows[direction][tile].add(neighbor);
    this.#rows[this.#opposites[direction]][neighbor].add(tile);
  }

  /** The adjacency, with each row in ascending order. */
  toAdjacency(): Adjacency {
    return this.#rows.map((rows) => rows.map((row) => [...row].sort((a, b) => a - b)));
  }
}
