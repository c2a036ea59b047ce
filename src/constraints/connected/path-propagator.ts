import { isWrapped, toPosition } from '../../grid/vector.ts';
import { NO, YES } from '../../solver/field.ts';
import type { ConnectivityGraph } from '../connectivity/connectivity-graph.ts';
import { PathHint } from './path-hint.ts';

/** The direction that breaks ties is rehashed each time the distance to the goal falls this much. */
const SEGMENT_LENGTH = 7;

/**
 * Connects some terminals by maintaining a possible path from each to the first. Reports a
 * conflict when there is none.
 */
export class PathPropagator<T> {
  /** Position indices. They may be replaced between a restart and the next check. */
  terminals: readonly number[];
  readonly hint: PathHint<T>;
  readonly #graph: ConnectivityGraph<T>;
  #hasPaths = false;
  #salt = 0;

  constructor(graph: ConnectivityGraph<T>, terminals: readonly number[]) {
    this.hint = new PathHint(graph);
    this.#graph = graph;
    this.terminals = terminals;
  }

  restart(random: number): void {
    this.#salt = Math.floor(random * 2 ** 30);
    this.#hasPaths = false;
  }

  check(): void {
    if (this.#hasPaths && !this.hint.detectBlockedStep()) return;
    this.hint.clear();
    this.#hasPaths = this.terminals.slice(1).every((terminal) => this.#findPath(terminal));
  }

  /** Greedy best-first search toward the first terminal, which follows `YES` edges first. */
  #findPath(start: number): boolean {
    const graph = this.#graph;
    const { visitStamps, directionCount, board } = graph;
    const [goal] = this.terminals;
    const stamp = ++graph.currentStamp;
    // A bucket queue: bucket 0 holds nodes reached by a `YES` edge, and bucket d + 1 other nodes at
    // distance d from the goal.
    const buckets: number[][] = [[start]];
    let minPriority = 0;
    let nearest = start;
    visitStamps[start] = stamp;
    while (visitStamps[goal] !== stamp && minPriority < buckets.length) {
      const index = buckets[minPriority]?.pop();
      if (index === undefined) {
        minPriority++;
        continue;
      }
      const distance = this.#getStepCount(index, goal);
      if (distance < this.#getStepCount(nearest, goal)) nearest = index;
      const hash = Math.imul(Math.floor(distance / SEGMENT_LENGTH) + this.#salt, 0x9e3779b1) >>> 8;
      board.addWork(30 * directionCount);
      for (let step = 0; step < directionCount; step++) {
        const direction = (hash + step) % directionCount;
        const state = graph.getEdgeState(index, direction);
        const neighbor = graph.getNeighbor(index, direction);
        if (state === NO || visitStamps[neighbor] === stamp) continue;
        const priority = state === YES ? 0 : 1 + this.#getStepCount(neighbor, goal);
        visitStamps[neighbor] = stamp;
        this.hint.incomingDirections[neighbor] = direction;
        buckets[priority] ??= [];
        buckets[priority].push(neighbor);
        minPriority = Math.min(minPriority, priority);
      }
    }
    const isFound = visitStamps[goal] === stamp;
    if (isFound) this.hint.addPath(start, goal);
    else board.fail(nearest);
    return isFound;
  }

  /** The bucket queue needs an integer metric, which `Topology.getDistance` is only on a graph. */
  #getStepCount(from: number, to: number): number {
    const { size, wrap, graph } = this.#graph.board;
    // Between components the distance is `cellCount`, and the remainder keeps the queue short.
    if (graph) return graph.topology.getDistance(from, to) % graph.topology.cellCount;
    const target = toPosition(size, to);
    return toPosition(size, from).reduce((sum, coordinate, axis) => {
      const delta = Math.abs(coordinate - target[axis]);
      return sum + (isWrapped(wrap, axis) ? Math.min(delta, size[axis] - delta) : delta);
    }, 0);
  }
}
