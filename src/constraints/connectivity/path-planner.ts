import { NO, YES } from '../../solver/field.ts';
import { OUTSIDE } from '../../topology/neighbor-table.ts';
import type { ComponentLabels } from './component-labels.ts';
import type { ConnectivityGraph } from './connectivity-graph.ts';

/** The cost of a step along an edge of the solution, and of one that adds an edge. */
const EXISTING_EDGE_COST = 1;
const NEW_EDGE_COST = 4;
/** Added to the cost of a new edge into a position for each failed edit there, up to the maximum. */
const FAILURE_PENALTY = 3;
const MAX_PENALTY = 45;
/** Where cycles are forbidden: added for each node that a new node touches, beyond two. */
const CONTACT_PENALTY = 4;
/** A power of two above the cost of any step. */
const BUCKET_COUNT = 128;

/** The edge from the position `index` in `direction`. */
export interface Step {
  readonly index: number;
  readonly direction: number;
}

export interface PathQuery {
  readonly sources: readonly number[];
  readonly isTarget: (index: number) => boolean;
  /** Whether the edge that is undecided or absent, but not pruned, may be used. */
  readonly isAllowed: (index: number, direction: number) => boolean;
  /** The direction that is tried first, which breaks ties. */
  readonly firstDirection: number;
  readonly maxCost?: number;
}

/** Finds the paths that change a solution least, by Dijkstra's algorithm on a circular bucket queue. */
export class PathPlanner<T> {
  /** The cost of the last path found. */
  pathCost = 0;
  readonly #graph: ConnectivityGraph<T>;
  readonly #labels: ComponentLabels<T>;
  readonly #isContactPenalized: boolean;
  readonly #penalties: Uint8Array;
  readonly #costs: Int32Array;
  readonly #incomingDirections: Uint8Array;
  readonly #buckets = Array.from({ length: BUCKET_COUNT }, (): number[] => []);

  constructor(graph: ConnectivityGraph<T>, labels: ComponentLabels<T>, isAcyclic: boolean) {
    const { length } = graph.board;
    this.#graph = graph;
    this.#labels = labels;
    this.#isContactPenalized = isAcyclic && !graph.hasExitFields;
    this.#penalties = new Uint8Array(length);
    this.#costs = new Int32Array(length);
    this.#incomingDirections = new Uint8Array(length);
  }

  /** Makes later paths avoid a new edge into `index`. */
  penalize(index: number): void {
    this.#penalties[index] = Math.min(this.#penalties[index] + FAILURE_PENALTY, MAX_PENALTY);
  }

  /** The cheapest path from a source to a target, or undefined if there is none. */
  findPath({
    sources,
    isTarget,
    isAllowed,
    firstDirection,
    maxCost = Infinity,
  }: PathQuery): Step[] | undefined {
    const graph = this.#graph;
    const { visitStamps, directionCount } = graph;
    const stamp = ++graph.currentStamp;
    const costs = this.#costs;
    const buckets = this.#buckets;
    for (const source of sources) {
      visitStamps[source] = stamp;
      costs[source] = 0;
      buckets[0].push(source);
    }
    let target = OUTSIDE;
    let lastCost = 0;
    for (let cost = 0; cost <= lastCost; cost++) {
      const bucket = buckets[cost % BUCKET_COUNT];
      while (bucket.length > 0) {
        const index = bucket.pop() as number;
        if (target !== OUTSIDE || costs[index] !== cost || cost > maxCost) continue;
        if (cost > 0 && isTarget(index)) {
          target = index;
          continue;
        }
        graph.board.addWork(4 * directionCount);
        for (let rotation = 0; rotation < directionCount; rotation++) {
          const direction = (firstDirection + rotation) % directionCount;
          const neighbor = graph.getNeighbor(index, direction);
          if (neighbor === OUTSIDE) continue;
          const isVisited = visitStamps[neighbor] === stamp;
          if (isVisited && costs[neighbor] <= cost + EXISTING_EDGE_COST) continue;
          const neighborCost = cost + this.#getStepCost(index, direction, neighbor);
          if ((isVisited && costs[neighbor] <= neighborCost) || !isAllowed(index, direction))
            continue;
          visitStamps[neighbor] = stamp;
          costs[neighbor] = neighborCost;
          this.#incomingDirections[neighbor] = direction;
          buckets[neighborCost % BUCKET_COUNT].push(neighbor);
          lastCost = Math.max(lastCost, neighborCost);
        }
      }
    }
    return target === OUTSIDE ? undefined : this.#tracePath(target);
  }

  #getStepCost(index: number, direction: number, neighbor: number): number {
    const graph = this.#graph;
    if (this.#labels.edges[index] & (1 << direction)) return EXISTING_EDGE_COST;
    const cost = NEW_EDGE_COST + this.#penalties[neighbor];
    if (!this.#isContactPenalized || graph.nodes.states[neighbor] !== NO) return cost;
    let contactCount = 0;
    for (let side = 0; side < graph.directionCount; side++) {
      const other = graph.getNeighbor(neighbor, side);
      if (other !== OUTSIDE && graph.nodes.states[other] === YES) contactCount++;
    }
    return cost + CONTACT_PENALTY * Math.max(0, contactCount - 2);
  }

  #tracePath(target: number): Step[] {
    const graph = this.#graph;
    const steps: Step[] = [];
    this.pathCost = this.#costs[target];
    for (let index = target; this.#costs[index] > 0;) {
      const direction = this.#incomingDirections[index];
      index = graph.getNeighbor(index, graph.opposites[direction]);
      steps.push({ index, direction });
    }
    return steps.reverse();
  }
}
