import { getVolume } from '../../grid/vector.ts';
import { type Field, MAYBE, NO } from '../../solver/field.ts';
import type { ConnectivityGraph } from '../connectivity/connectivity-graph.ts';

/** Multiplies a tile's weight once for each step of the path that the tile would block. */
const BLOCKING_WEIGHT_FACTOR = 1e-12;

/**
 * Paths that are still possible, whose cells the search decides first, before other decisions can
 * block them. It only affects branching and never prunes a domain.
 */
export class PathHint<T> {
  /** For each position that a path search has visited, the direction in which it was entered. */
  readonly incomingDirections: Uint8Array;
  readonly #graph: ConnectivityGraph<T>;
  /** For each position on a path, in path order, the exits that the path requires there. */
  readonly #requiredExits = new Map<number, Set<Field<T>>>();
  /** Whether every step is known to be decided. */
  #isComplete = true;
  /** For the suggested cell, one bitset per step that it covers: the tiles that allow the step. */
  #preferredTileSets: Int32Array[] = [];

  constructor(graph: ConnectivityGraph<T>) {
    this.#graph = graph;
    this.incomingDirections = new Uint8Array(graph.board.length);
  }

  clear(): void {
    this.#requiredExits.clear();
    this.#isComplete = true;
  }

  /** Adds the path from `start` to `goal` that `incomingDirections` records. */
  addPath(start: number, goal: number): void {
    const graph = this.#graph;
    const steps: [index: number, direction: number][] = [];
    for (let index = goal; index !== start;) {
      const forward = this.incomingDirections[index];
      steps.push([index, graph.opposites[forward]]);
      index = graph.getNeighbor(index, graph.opposites[forward]);
      steps.push([index, forward]);
    }
    for (const [index, direction] of steps.reverse()) {
      this.#requiredExits.getOrInsertComputed(index, () => new Set()).add(graph.exits[direction]);
    }
    this.#isComplete = false;
  }

  /** Whether the latest changes made a step impossible. */
  detectBlockedStep(): boolean {
    if (this.#requiredExits.size === 0) return false;
    let isBlocked = false;
    this.#graph.forEachChange((index) => {
      for (const { states } of this.#requiredExits.get(index) ?? []) {
        this.#isComplete = false;
        isBlocked ||= states[index] === NO;
      }
    });
    return isBlocked;
  }

  suggestCell(): number | undefined {
    if (this.#preferredTileSets.length > 0) this.#preferredTileSets = [];
    if (this.#isComplete) return undefined;
    const { board } = this.#graph;
    board.addWork(4 * this.#requiredExits.size);
    for (const [index, exits] of this.#requiredExits) {
      if (![...exits].some(({ states }) => states[index] === MAYBE)) continue;
      const cell = board.cells[index];
      for (let offset = 0; offset < getVolume(board.model.window); offset++) {
        const coveredIndex = board.mapping.getCoveredIndex(cell, offset);
        for (const { selection } of this.#requiredExits.get(coveredIndex) ?? []) {
          this.#preferredTileSets.push(selection.getTiles(offset, true));
        }
      }
      return cell;
    }
    this.#isComplete = true;
    return undefined;
  }

  getWeightFactor(tile: number): number {
    let factor = 1;
    for (const tiles of this.#preferredTileSets) {
      if (!(tiles[tile >> 5] & (1 << tile))) factor *= BLOCKING_WEIGHT_FACTOR;
    }
    return factor;
  }
}
