import { MAYBE, YES } from '../../solver/field.ts';
import type { ConnectivityGraph } from '../connectivity/connectivity-graph.ts';

/** While the graph is incomplete, a search that expands this many nodes is assumed to succeed. */
const MAX_INCREMENTAL_EXPANSIONS = 200;

/** Reports a conflict where a new edge closes a cycle. */
export function checkAcyclic<T>(graph: ConnectivityGraph<T>): void {
  graph.forEachChange((index) => {
    for (let direction = 0; direction < graph.directionCount; direction++) {
      if (graph.getEdgeState(index, direction) !== YES) continue;
      if (hasAlternatePath(graph, index, direction, YES)) graph.board.fail(index);
    }
  });
}

/** Reports a conflict at any bridge: a `YES` edge that can lie on no cycle. */
export class BridgePropagator<T> {
  readonly #graph: ConnectivityGraph<T>;
  /** Where the last full scan found a conflict. The next starts there, as earlier indices passed. */
  #scanIndex = 0;

  constructor(graph: ConnectivityGraph<T>) {
    this.#graph = graph;
  }

  restart(): void {
    this.#scanIndex = 0;
  }

  check(): void {
    const graph = this.#graph;
    const { board } = graph;
    graph.forEachAffectedNode((index) => this.#checkEdges(index, MAX_INCREMENTAL_EXPANSIONS));
    if (!graph.isComplete) return;
    for (let remaining = board.length; remaining > 0 && !board.hasFailed; remaining--) {
      this.#checkEdges(this.#scanIndex, Number.POSITIVE_INFINITY);
      if (!board.hasFailed) this.#scanIndex = (this.#scanIndex + 1) % board.length;
    }
  }

  #checkEdges(index: number, maxExpansions: number): void {
    const graph = this.#graph;
    graph.board.addWork(graph.directionCount);
    for (let direction = 0; direction < graph.directionCount; direction++) {
      if (graph.getEdgeState(index, direction) !== YES) continue;
      if (!hasAlternatePath(graph, index, direction, MAYBE, maxExpansions)) graph.board.fail(index);
    }
  }
}

/**
 * Whether other edges of at least `minState` connect the two ends of an edge. The search is
 * bidirectional, so a negative result costs only as much as the smaller side. Returns true after
 * `maxExpansions` nodes.
 */
function hasAlternatePath<T>(
  graph: ConnectivityGraph<T>,
  index: number,
  edgeDirection: number,
  minState: number,
  maxExpansions = Number.POSITIVE_INFINITY,
): boolean {
  const { visitStamps, directionCount, opposites, board } = graph;
  const queues = [[index], [graph.getNeighbor(index, edgeDirection)]];
  const excludedDirections = [edgeDirection, opposites[edgeDirection]];
  const stamps = [++graph.currentStamp, ++graph.currentStamp];
  visitStamps[queues[0][0]] = stamps[0];
  visitStamps[queues[1][0]] = stamps[1];
  for (let step = 0; step < maxExpansions; step++) {
    const side = step & 1;
    const queue = queues[side];
    if (step >> 1 === queue.length) return false;
    const node = queue[step >> 1];
    board.addWork(3 * directionCount);
    for (let direction = 0; direction < directionCount; direction++) {
      const isExcluded = step < 2 && direction === excludedDirections[side];
      if (isExcluded || graph.getEdgeState(node, direction) < minState) continue;
      const neighbor = graph.getNeighbor(node, direction);
      if (visitStamps[neighbor] === stamps[1 - side]) return true;
      if (visitStamps[neighbor] !== stamps[side]) queue.push(neighbor);
      visitStamps[neighbor] = stamps[side];
    }
  }
  return true;
}
