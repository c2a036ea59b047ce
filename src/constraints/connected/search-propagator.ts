import { MAYBE, YES } from '../../solver/field.ts';
import { findBoundedComponents, requireOutgoingEdge } from '../connectivity/bounded-components.ts';
import type { ConnectivityGoal } from '../connectivity/connectivity-goal.ts';
import type { ConnectivityGraph } from '../connectivity/connectivity-graph.ts';
import type { SearchPropagator } from '../connectivity/connectivity-watcher.ts';
import { BridgePropagator, checkAcyclic } from './cycles.ts';
import { PathPropagator } from './path-propagator.ts';

/** Until the graph is complete, a component with more nodes is assumed to be the main one. */
const MAX_EXPLORED_NODES = 2000;
/** Initial components beyond this number are dense enough to connect without path hints. */
const MAX_TERMINALS = 32;

/**
 * The part of `connected` that runs during the search. Every attempt avoids forbidden cycles. After
 * the first, a path is kept between the terminals or the pinned components. Only one that prunes
 * also rejects isolated components and bridges.
 */
export class ConnectedPropagator<T> implements SearchPropagator {
  readonly #graph: ConnectivityGraph<T>;
  readonly #goal: ConnectivityGoal;
  readonly #pathPropagator: PathPropagator<T>;
  readonly #bridgePropagator: BridgePropagator<T>;
  #isPathKept = false;
  #isFirstCheck = true;
  #isPruning = false;

  constructor(graph: ConnectivityGraph<T>, goal: ConnectivityGoal) {
    this.#graph = graph;
    this.#goal = goal;
    this.#pathPropagator = new PathPropagator(graph, goal.terminals ?? []);
    this.#bridgePropagator = new BridgePropagator(graph);
  }

  restart(random: number, isPruning: boolean, restartCount: number): void {
    this.#isPathKept = restartCount > 0;
    this.#isFirstCheck = true;
    this.#isPruning = isPruning;
    this.#pathPropagator.restart(random);
    this.#bridgePropagator.restart();
  }

  resume(): void {
    this.#isFirstCheck = this.#isPathKept = this.#isPruning = false;
  }

  suggestCell(): number | undefined {
    return this.#isPathKept ? this.#pathPropagator.hint.suggestCell() : undefined;
  }

  getWeightFactor(tile: number): number {
    return this.#isPathKept ? this.#pathPropagator.hint.getWeightFactor(tile) : 1;
  }

  check(): void {
    const graph = this.#graph;
    const { loops, terminals } = this.#goal;
    if (this.#isFirstCheck && !terminals) {
      // Pins may have partitioned the output already, which no local search would detect.
      this.#forbidUnreachable(graph.nodes.states.indexOf(YES));
      if (this.#isPathKept) {
        this.#pathPropagator.terminals = this.#listComponentRoots().slice(0, MAX_TERMINALS);
      }
    }
    if (this.#isPathKept || (this.#isFirstCheck && terminals)) this.#pathPropagator.check();
    this.#isFirstCheck = false;
    if (loops === 'none') checkAcyclic(graph);
    if (!this.#isPruning) return;
    if (!terminals) this.#checkSingleComponent();
    if (loops === 'everywhere') this.#bridgePropagator.check();
  }

  #checkSingleComponent(): void {
    const graph = this.#graph;
    const { board, nodes } = graph;
    findBoundedComponents(
      graph,
      (_, nodeCount) => nodeCount > MAX_EXPLORED_NODES,
      (component) => {
        if (component.nodeCount < nodes.totals[YES]) requireOutgoingEdge(graph, component);
        else if (!component.outgoingEdge && nodes.totals[MAYBE] > 0)
          this.#forbidUnreachable(component.start);
      },
    );
    if (graph.isComplete && graph.hasChanged && !board.hasFailed) {
      this.#forbidUnreachable(nodes.states.indexOf(YES));
    }
  }

  /** One node of each connected component of `YES` edges. */
  #listComponentRoots(): number[] {
    const { states } = this.#graph.nodes;
    const isReached = new Uint8Array(states.length);
    const roots: number[] = [];
    for (let index = states.indexOf(YES); index >= 0; index = states.indexOf(YES, index + 1)) {
      if (isReached[index]) continue;
      roots.push(index);
      this.#markReachable(index, YES, isReached);
    }
    return roots;
  }

  #forbidUnreachable(start: number): void {
    if (start < 0) return;
    const { board, nodes } = this.#graph;
    const isReached = new Uint8Array(board.length);
    this.#markReachable(start, MAYBE, isReached);
    board.addWork(isReached.length);
    for (let index = 0; index < isReached.length; index++) {
      if (!isReached[index]) nodes.forbid(index);
    }
  }

  /** Sets `isReached` at each node that edges of at least `minState` connect to `start`. */
  #markReachable(start: number, minState: number, isReached: Uint8Array): void {
    const graph = this.#graph;
    const queue = [start];
    isReached[start] = 1;
    for (const index of queue) {
      for (let direction = 0; direction < graph.directionCount; direction++) {
        const neighbor = graph.getNeighbor(index, direction);
        if (graph.getEdgeState(index, direction) < minState || isReached[neighbor]) continue;
        isReached[neighbor] = 1;
        queue.push(neighbor);
      }
    }
    graph.board.addWork(10 * queue.length);
  }
}
