import type { Board } from '../../solver/board.ts';
import { type Field, MAYBE, NO, YES } from '../../solver/field.ts';
import { OUTSIDE } from '../../topology/neighbor-table.ts';
import type { Topology } from '../../topology/topology.ts';

/**
 * The graph of the positions that hold some values. Each node and edge is `NO`, `MAYBE` or `YES`.
 * An edge exists between two neighbors when each has an exit toward the other.
 */
export class ConnectivityGraph<T> {
  readonly board: Board<T>;
  readonly nodes: Field<T>;
  /** For each direction, the positions that have an exit in that direction. */
  readonly exits: readonly Field<T>[];
  readonly opposites: readonly number[];
  readonly directionCount: number;
  /** For each position, the stamp of the last traversal that visited it. Never cleared. */
  readonly visitStamps: Int32Array;
  /** The stamp of the latest traversal. Each traversal increments it. */
  currentStamp = 0;
  readonly #fields: readonly Field<T>[];
  readonly #neighbors: Int32Array;

  /** Without `exits`, every node has an exit in every direction. */
  constructor(board: Board<T>, topology: Topology, nodes: Field<T>, exits?: Field<T>[]) {
    this.board = board;
    this.nodes = nodes;
    this.exits = exits ?? topology.opposites.map(() => nodes);
    this.opposites = topology.opposites;
    this.directionCount = topology.directionCount;
    this.visitStamps = new Int32Array(board.length);
    this.#fields = [nodes, ...new Set(exits)];
    this.#neighbors = topology.neighbors;
  }

  /** Whether no node or edge is `MAYBE`. */
  get isComplete(): boolean {
    return this.#fields.every(({ totals }) => totals[MAYBE] === 0);
  }

  get hasExitFields(): boolean {
    return this.#fields.length > 1;
  }

  get hasChanged(): boolean {
    return this.#fields.some(({ changes }) => changes.list.length > 0);
  }

  getNeighbor(index: number, direction: number): number {
    return this.#neighbors[index * this.directionCount + direction];
  }

  getEdgeState(index: number, direction: number): number {
    const neighbor = this.getNeighbor(index, direction);
    if (neighbor === OUTSIDE || neighbor === index) return NO;
    return Math.min(
      this.exits[direction].states[index],
      this.exits[this.opposites[direction]].states[neighbor],
    );
  }

  /** A bit for each direction in which the edge of `index` has at least `minState`. */
  getEdgeBits(index: number, minState = YES): number {
    let bits = 0;
    for (let direction = 0; direction < this.directionCount; direction++) {
      if (this.getEdgeState(index, direction) >= minState) bits |= 1 << direction;
    }
    return bits;
  }

  requireEdge(index: number, direction: number): void {
    this.exits[direction].require(index);
    this.exits[this.opposites[direction]].require(this.getNeighbor(index, direction));
  }

  /** Visits each position whose state has changed. Stops at a conflict. */
  forEachChange(visit: (index: number) => void): void {
    for (const { changes } of this.#fields) {
      for (const index of changes.list) if (!this.board.hasFailed) visit(index);
    }
  }

  /** Visits each `YES` node that has changed or is adjacent to a change. Stops at a conflict. */
  forEachAffectedNode(visit: (index: number) => void): void {
    const { states } = this.nodes;
    const { hasExitFields } = this;
    this.forEachChange((index) => {
      if (states[index] === YES) visit(index);
      // Without exits, a new node merges the adjacent components, so its own visit covers them.
      if (!hasExitFields && states[index] !== NO) return;
      for (let direction = 0; direction < this.directionCount; direction++) {
        const neighbor = this.getNeighbor(index, direction);
        if (neighbor !== OUTSIDE && states[neighbor] === YES && !this.board.hasFailed)
          visit(neighbor);
      }
      this.board.addWork(this.directionCount);
    });
  }
}
