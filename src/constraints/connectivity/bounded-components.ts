import { NONE } from '../../search/propagation/trail.ts';
import { NO, YES } from '../../solver/field.ts';
import type { ConnectivityGraph } from './connectivity-graph.ts';

/** A connected component of `YES` edges that has at most one outgoing `MAYBE` edge. */
export interface BoundedComponent {
  /** A node that is adjacent to the latest change. */
  readonly start: number;
  readonly nodeCount: number;
  readonly outgoingEdge: readonly [index: number, direction: number] | undefined;
}

/** Given a node and the number of nodes reached so far, whether their component is exempt. */
type AnchorPredicate = (index: number, nodeCount: number) => boolean;

/**
 * Finds the bounded components adjacent to the latest changes. Each breadth-first search stops at
 * the second outgoing edge, which is nearly always close to its start. The cost is therefore
 * independent of the output's size, and there is no state to restore after backtracking.
 */
export function findBoundedComponents<T>(
  graph: ConnectivityGraph<T>,
  isAnchor: AnchorPredicate,
  onComponent: (component: BoundedComponent) => void,
): void {
  const baseStamp = graph.currentStamp;
  graph.forEachAffectedNode((start) => {
    if (graph.visitStamps[start] > baseStamp) return;
    const component = exploreComponent(graph, start, baseStamp, isAnchor);
    if (component) onComponent(component);
  });
}

/** Forces the component's only outgoing edge, or reports a conflict if it has none. */
export function requireOutgoingEdge<T>(
  graph: ConnectivityGraph<T>,
  { start, outgoingEdge }: BoundedComponent,
): void {
  if (outgoingEdge) graph.requireEdge(...outgoingEdge);
  else graph.board.fail(start);
}

/** @param baseStamp Greater stamps belong to the current call of `findBoundedComponents`. */
function exploreComponent<T>(
  graph: ConnectivityGraph<T>,
  start: number,
  baseStamp: number,
  isAnchor: AnchorPredicate,
): BoundedComponent | undefined {
  const { visitStamps, directionCount, exits, nodes, board } = graph;
  const stamp = ++graph.currentStamp;
  const queue = [start];
  visitStamps[start] = stamp;
  let outgoingEdge: BoundedComponent['outgoingEdge'];
  let outgoingTarget = NONE;
  for (const index of queue) {
    board.addWork(3 * directionCount);
    if (isAnchor(index, queue.length)) return undefined;
    for (let direction = 0; direction < directionCount; direction++) {
      const state = graph.getEdgeState(index, direction);
      if (state === NO) continue;
      const neighbor = graph.getNeighbor(index, direction);
      if (state !== YES) {
        // Without exits, all edges to one position count as a single outgoing edge.
        if (outgoingEdge && (neighbor !== outgoingTarget || exits[direction] !== nodes))
          return undefined;
        outgoingEdge = [index, direction];
        outgoingTarget = neighbor;
      } else if (visitStamps[neighbor] <= baseStamp) {
        visitStamps[neighbor] = stamp;
        queue.push(neighbor);
      } else if (visitStamps[neighbor] !== stamp) {
        // A previous search of this call reached the same component and found it unbounded.
        return undefined;
      }
    }
  }
  return { start, nodeCount: queue.length, outgoingEdge };
}
