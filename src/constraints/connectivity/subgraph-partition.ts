import { getLowestBitIndex } from '../../core/bitset.ts';
import type { ConnectivityGraph } from './connectivity-graph.ts';

const UNVISITED = -1;
const GROUPED = -2;

/**
 * A set of nodes of a finished graph, and its partition into the connected or 2-edge-connected
 * components of the subgraph that it induces.
 */
export class SubgraphPartition<T> {
  /** The nodes, in insertion order, up to `nodeCount`. */
  readonly nodes: Int32Array;
  nodeCount = 0;
  /** After `partition`: the nodes, grouped by part. Part `i` ends before `partEnds[i]`. */
  readonly groupedNodes: Int32Array;
  readonly partEnds: number[] = [];
  readonly #graph: ConnectivityGraph<T>;
  readonly #edges: Int32Array;
  /** For each position: 0 outside the set, `UNVISITED`, its preorder number, or `GROUPED`. */
  readonly #marks: Int32Array;
  /** The search stack: each frame is a node, its unexplored edges and its low link. */
  readonly #frames: number[] = [];
  readonly #ungroupedNodes: number[] = [];
  /** The nodes before this index have all their neighbors in the set. */
  #expandedCount = 0;

  /** @param edges For each position, a bit for each direction in which it has an edge. */
  constructor(graph: ConnectivityGraph<T>, edges: Int32Array) {
    this.nodes = new Int32Array(edges.length);
    this.groupedNodes = new Int32Array(edges.length);
    this.#graph = graph;
    this.#edges = edges;
    this.#marks = new Int32Array(edges.length);
  }

  /** Whether no edge leaves the set. */
  get isClosed(): boolean {
    return this.#expandedCount === this.nodeCount;
  }

  clear(): void {
    for (let rank = 0; rank < this.nodeCount; rank++) this.#marks[this.nodes[rank]] = 0;
    this.nodeCount = this.#expandedCount = 0;
  }

  add(index: number): void {
    if (this.#marks[index] !== 0) return;
    this.#marks[index] = UNVISITED;
    this.nodes[this.nodeCount++] = index;
  }

  /** Adds neighbors, breadth first, until there are at least `nodeCount` nodes or none is left. */
  expand(nodeCount: number): void {
    while (this.nodeCount < nodeCount && !this.isClosed) {
      const index = this.nodes[this.#expandedCount++];
      for (let bits = this.#edges[index]; bits !== 0; bits &= bits - 1) {
        this.add(this.#graph.getNeighbor(index, getLowestBitIndex(bits)));
      }
    }
  }

  /** Whether an edge of the node `index` leaves the set. */
  hasOutgoingEdge(index: number): boolean {
    for (let bits = this.#edges[index]; bits !== 0; bits &= bits - 1) {
      if (this.#marks[this.#graph.getNeighbor(index, getLowestBitIndex(bits))] === 0) return true;
    }
    return false;
  }

  partition(isSplitAtBridges: boolean): void {
    const { nodes, nodeCount } = this;
    const marks = this.#marks;
    this.partEnds.length = 0;
    for (let rank = 0; rank < nodeCount; rank++) marks[nodes[rank]] = UNVISITED;
    for (let rank = 0, end = 0; rank < nodeCount; rank++) {
      if (marks[nodes[rank]] !== UNVISITED) continue;
      end = isSplitAtBridges
        ? this.#splitComponent(nodes[rank], end)
        : this.#groupComponent(nodes[rank], end);
    }
    this.#graph.board.addWork(nodeCount * 3 * this.#graph.directionCount);
  }

  /** Appends the connected component of `root` to `groupedNodes` at `start`. Returns its end. */
  #groupComponent(root: number, start: number): number {
    const { groupedNodes } = this;
    const marks = this.#marks;
    let end = start;
    groupedNodes[end++] = root;
    marks[root] = GROUPED;
    for (let head = start; head < end; head++) {
      const index = groupedNodes[head];
      for (let bits = this.#edges[index]; bits !== 0; bits &= bits - 1) {
        const neighbor = this.#graph.getNeighbor(index, getLowestBitIndex(bits));
        if (marks[neighbor] !== UNVISITED) continue;
        marks[neighbor] = GROUPED;
        groupedNodes[end++] = neighbor;
      }
    }
    this.partEnds.push(end);
    return end;
  }

  /** Like `#groupComponent`, but ends a part at each bridge. This is Tarjan's algorithm. */
  #splitComponent(root: number, start: number): number {
    const graph = this.#graph;
    const marks = this.#marks;
    const frames = this.#frames;
    const ungroupedNodes = this.#ungroupedNodes;
    let end = start;
    let preorder = 1;
    marks[root] = preorder;
    frames.push(root, this.#edges[root], preorder);
    ungroupedNodes.push(root);
    while (frames.length > 0) {
      const top = frames.length - 3;
      const index = frames[top];
      const bits = frames[top + 1];
      if (bits !== 0) {
        const direction = getLowestBitIndex(bits);
        const neighbor = graph.getNeighbor(index, direction);
        frames[top + 1] = bits & (bits - 1);
        if (marks[neighbor] > 0) frames[top + 2] = Math.min(frames[top + 2], marks[neighbor]);
        if (marks[neighbor] !== UNVISITED) continue;
        marks[neighbor] = ++preorder;
        frames.push(neighbor, this.#edges[neighbor] & ~(1 << graph.opposites[direction]), preorder);
        ungroupedNodes.push(neighbor);
        continue;
      }
      const lowLink = frames.pop() as number;
      frames.pop();
      frames.pop();
      if (lowLink < marks[index]) {
        frames[top - 1] = Math.min(frames[top - 1], lowLink);
        continue;
      }
      while (marks[index] !== GROUPED) {
        const member = ungroupedNodes.pop() as number;
        marks[member] = GROUPED;
        this.groupedNodes[end++] = member;
      }
      this.partEnds.push(end);
    }
    return end;
  }
}
