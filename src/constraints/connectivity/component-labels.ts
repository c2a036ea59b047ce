import { countBits, getLowestBitIndex } from '../../core/bitset.ts';
import { ChangeSet } from '../../solver/change-set.ts';
import { YES } from '../../solver/field.ts';
import type { ConnectivityGoal } from './connectivity-goal.ts';
import type { ConnectivityGraph } from './connectivity-graph.ts';
import { GROUND, LabelSets, UNLABELED } from './label-sets.ts';
import { SubgraphPartition } from './subgraph-partition.ts';

/** Each local search that is inconclusive is repeated on this many times as many nodes. */
const SEARCH_GROWTH = 3;

/**
 * The components of a finished graph, updated after a local change by a bounded search around it.
 * Where the goal forbids bridges they are the 2-edge-connected components, and an update may miss a
 * merge. Two nodes with the same root label are always in the same component.
 */
export class ComponentLabels<T> {
  sets = new LabelSets();
  /** For each position, a bit for each direction in which it has an edge. */
  readonly edges: Int32Array;
  /** The positions that may have changed since the last commit. */
  readonly changes: ChangeSet;
  nodeCount = 0;
  /** Each edge counts at both of its ends. */
  #edgeEndCount = 0;
  readonly #graph: ConnectivityGraph<T>;
  readonly #goal: ConnectivityGoal;
  readonly #labels: Int32Array;
  readonly #subgraph: SubgraphPartition<T>;
  /** Pairs of a position and its committed edges or label. */
  readonly #edgeLog: number[] = [];
  readonly #labelLog: number[] = [];
  /** The nodes that lost an edge within their component, which may have split between them. */
  readonly #cutNodes: ChangeSet;
  #isGroundCut = false;

  constructor(graph: ConnectivityGraph<T>, goal: ConnectivityGoal) {
    const { length } = graph.board;
    this.edges = new Int32Array(length);
    this.changes = new ChangeSet(length);
    this.#graph = graph;
    this.#goal = goal;
    this.#labels = new Int32Array(length);
    this.#subgraph = new SubgraphPartition(graph, this.edges);
    this.#cutNodes = new ChangeSet(length);
  }

  get hasForbiddenCycle(): boolean {
    // A forest has one edge fewer than nodes in each component.
    return (
      this.#goal.loops === 'none' && this.#edgeEndCount / 2 > this.nodeCount - this.sets.setCount
    );
  }

  /** Whether the goal is satisfied, given that it was at the last commit. */
  get isGoalPreserved(): boolean {
    const { loops, terminals, ground } = this.#goal;
    if (this.hasForbiddenCycle) return false;
    if (!terminals) return this.sets.setCount <= (ground ? 0 : 1);
    if (loops === 'everywhere' && this.#hasNewBridge) return false;
    const label = this.getLabel(terminals[0]);
    return terminals.every((terminal) => this.getLabel(terminal) === label);
  }

  /** Whether an edge that is not yet committed joins two components. */
  get #hasNewBridge(): boolean {
    const log = this.#edgeLog;
    for (let entry = 0; entry < log.length; entry += 2) {
      if (this.getBridges(log[entry]) & ~log[entry + 1]) return true;
    }
    return false;
  }

  /** The root label of the component at `index`, or `UNLABELED`. */
  getLabel(index: number): number {
    return this.sets.findRoot(this.#labels[index]);
  }

  /** The bits of `edges[index]` that lead to another component. */
  getBridges(index: number): number {
    const label = this.getLabel(index);
    let bridges = 0;
    for (let bits = this.edges[index]; bits !== 0; bits &= bits - 1) {
      const neighbor = this.#graph.getNeighbor(index, getLowestBitIndex(bits));
      if (this.getLabel(neighbor) !== label) bridges |= bits & -bits;
    }
    return bridges;
  }

  /** Labels the whole graph exactly, and commits. */
  labelAll(): void {
    const graph = this.#graph;
    const subgraph = this.#subgraph;
    const { states } = graph.nodes;
    const { ground, loops } = this.#goal;
    this.commit();
    this.sets = new LabelSets();
    this.#labels.fill(UNLABELED);
    this.edges.fill(0);
    this.#edgeEndCount = 0;
    subgraph.clear();
    for (let index = 0; index < states.length; index++) {
      if (states[index] !== YES) continue;
      this.edges[index] = graph.getEdgeBits(index);
      this.#edgeEndCount += countBits(this.edges[index]);
      subgraph.add(index);
    }
    this.nodeCount = subgraph.nodeCount;
    subgraph.partition(loops === 'everywhere');
    const { groupedNodes, partEnds } = subgraph;
    for (let part = 0, start = 0; part < partEnds.length; start = partEnds[part++]) {
      const end = partEnds[part];
      const isGrounded = ground && groupedNodes.subarray(start, end).some(ground.isAdjacent);
      const label = isGrounded ? GROUND : this.sets.createLabel();
      this.sets.addToSize(label, end - start);
      for (let rank = start; rank < end; rank++) this.#labels[groupedNodes[rank]] = label;
    }
    this.sets.commit();
  }

  /**
   * Applies `changes` if a search of at most about `maxExtraNodes` other nodes determines the new
   * components and `isAcceptable` holds for them. The caller must then commit or roll back.
   *
   * @param seeds Positions from which to search besides the changed ones.
   */
  tryUpdate(seeds: readonly number[], maxExtraNodes: number, isAcceptable: () => boolean): boolean {
    const subgraph = this.#subgraph;
    const { states } = this.#graph.nodes;
    const isSplitAtBridges = this.#goal.loops === 'everywhere';
    this.#updateEdges();
    if (subgraph.nodeCount === 0 && !this.#hasRemovedNode()) return true;
    for (const index of seeds) if (states[index] === YES) subgraph.add(index);
    const maxNodeCount = subgraph.nodeCount + maxExtraNodes;
    for (;;) {
      subgraph.partition(isSplitAtBridges);
      const isConclusive = this.#updateLabels();
      if (isConclusive && isAcceptable()) return true;
      this.#rollBackLabels();
      // Only a 2-edge-connected component can grow when more of the graph is searched.
      if (isConclusive && !isSplitAtBridges) return false;
      if (subgraph.isClosed || subgraph.nodeCount >= maxNodeCount) return false;
      subgraph.expand(Math.min(SEARCH_GROWTH * subgraph.nodeCount, maxNodeCount));
    }
  }

  commit(): void {
    this.changes.clear();
    this.sets.commit();
    while (this.#edgeLog.length > 0) this.#edgeLog.pop();
    while (this.#labelLog.length > 0) this.#labelLog.pop();
  }

  /** Undoes `tryUpdate`, and retains `changes`. */
  rollBack(): void {
    const log = this.#edgeLog;
    this.#rollBackLabels();
    while (log.length > 0) {
      const bits = log.pop() as number;
      this.#setEdges(log.pop() as number, bits);
    }
  }

  #hasRemovedNode(): boolean {
    const { states } = this.#graph.nodes;
    return this.changes.list.some(
      (index) => states[index] !== YES && this.#labels[index] !== UNLABELED,
    );
  }

  /** Updates `edges`, and starts the subgraph with each node that is new or whose edges changed. */
  #updateEdges(): void {
    const graph = this.#graph;
    const { states } = graph.nodes;
    this.#subgraph.clear();
    this.#cutNodes.clear();
    this.#isGroundCut = false;
    for (const index of this.changes.list) {
      const isNode = states[index] === YES;
      const wasNode = this.#labels[index] !== UNLABELED;
      if (isNode && !wasNode) this.#subgraph.add(index);
      if (wasNode && !isNode && this.#goal.ground?.isAdjacent(index)) this.#isGroundCut = true;
      const toggledBits = (isNode ? graph.getEdgeBits(index) : 0) ^ this.edges[index];
      for (let bits = toggledBits; bits !== 0; bits &= bits - 1) {
        const direction = getLowestBitIndex(bits);
        const neighbor = graph.getNeighbor(index, direction);
        const isCut =
          (this.edges[index] & (1 << direction)) !== 0 &&
          this.getLabel(index) === this.getLabel(neighbor);
        this.#toggleEdgeEnd(index, direction, isCut);
        this.#toggleEdgeEnd(neighbor, graph.opposites[direction], isCut);
      }
    }
    graph.board.addWork(this.changes.list.length * 2 * graph.directionCount);
  }

  #toggleEdgeEnd(index: number, direction: number, isCut: boolean): void {
    this.#edgeLog.push(index, this.edges[index]);
    this.#setEdges(index, this.edges[index] ^ (1 << direction));
    if (this.#graph.nodes.states[index] !== YES) return;
    this.#subgraph.add(index);
    if (isCut) this.#cutNodes.add(index);
  }

  #setEdges(index: number, bits: number): void {
    this.#edgeEndCount += countBits(bits) - countBits(this.edges[index]);
    this.edges[index] = bits;
  }

  /**
   * Labels the parts of the subgraph. A closed part is a whole component, and gets a new label. An
   * open part unites the components that it touches. Returns false if the cut nodes of one component
   * are in two open parts, which may or may not be connected further away.
   */
  #updateLabels(): boolean {
    const { states } = this.#graph.nodes;
    const { groupedNodes, partEnds } = this.#subgraph;
    if (!this.#areCutsResolved()) return false;
    for (const index of this.changes.list) {
      if (states[index] !== YES) this.#setLabel(index, UNLABELED);
    }
    for (let part = 0, start = 0; part < partEnds.length; start = partEnds[part++]) {
      const end = partEnds[part];
      const isGrounded = this.#isGrounded(start, end);
      let label = isGrounded ? GROUND : UNLABELED;
      if (isGrounded || this.#isOpen(start, end)) {
        for (let rank = start; rank < end; rank++) {
          const other = this.getLabel(groupedNodes[rank]);
          if (other !== UNLABELED)
            label = label === UNLABELED ? other : this.sets.uniteRoots(label, other);
        }
      }
      if (label === UNLABELED) label = this.sets.createLabel();
      for (let rank = start; rank < end; rank++) this.#setLabel(groupedNodes[rank], label);
    }
    return true;
  }

  #areCutsResolved(): boolean {
    const { groupedNodes, partEnds } = this.#subgraph;
    if (this.#cutNodes.list.length === 0) return true;
    // The part that holds a component's cut nodes. The grounded parts count as one, -1.
    const partsByLabel = new Map<number, number>();
    if (this.#isGroundCut) partsByLabel.set(GROUND, -1);
    for (let part = 0, start = 0; part < partEnds.length; start = partEnds[part++]) {
      const end = partEnds[part];
      let key: number | undefined;
      for (let rank = start; rank < end; rank++) {
        if (!this.#cutNodes.has(groupedNodes[rank])) continue;
        key ??= this.#isGrounded(start, end) ? -1 : this.#isOpen(start, end) ? part : undefined;
        if (key === undefined) break;
        if (partsByLabel.getOrInsert(this.getLabel(groupedNodes[rank]), key) !== key) return false;
      }
    }
    return true;
  }

  /** Whether the component of the part from `start` to `end` may extend beyond it. */
  #isOpen(start: number, end: number): boolean {
    const subgraph = this.#subgraph;
    if (this.#goal.loops === 'everywhere') return true;
    for (let rank = end - 1; rank >= start; rank--) {
      if (subgraph.hasOutgoingEdge(subgraph.groupedNodes[rank])) return true;
    }
    return false;
  }

  #isGrounded(start: number, end: number): boolean {
    const { ground } = this.#goal;
    return (
      ground !== undefined &&
      this.#subgraph.groupedNodes.subarray(start, end).some(ground.isReachable)
    );
  }

  /** @param label A root, or `UNLABELED`. */
  #setLabel(index: number, label: number): void {
    const previousLabel = this.getLabel(index);
    if (previousLabel === label) return;
    if (previousLabel !== UNLABELED) this.sets.addToSize(previousLabel, -1);
    if (label !== UNLABELED) this.sets.addToSize(label, 1);
    this.nodeCount += Math.sign(label) - Math.sign(previousLabel);
    this.#labelLog.push(index, this.#labels[index]);
    this.#labels[index] = label;
  }

  #rollBackLabels(): void {
    const log = this.#labelLog;
    while (log.length > 0) {
      const label = log.pop() as number;
      const index = log.pop() as number;
      this.nodeCount += Math.sign(label) - Math.sign(this.#labels[index]);
      this.#labels[index] = label;
    }
    this.sets.rollBack();
  }
}
