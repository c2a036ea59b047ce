import { getLowestBitIndex } from '../../core/bitset.ts';
import type { Random } from '../../core/random.ts';
import { type Field, NO, YES } from '../../solver/field.ts';
import type { SolutionEditor } from '../../solver/solution-editor.ts';
import type { ComponentLabels } from './component-labels.ts';
import type { ConnectivityGoal } from './connectivity-goal.ts';
import type { ConnectivityGraph } from './connectivity-graph.ts';
import { UNLABELED } from './label-sets.ts';
import { PathPlanner, type Step } from './path-planner.ts';

/** The number of times that a path is planned again within one edit, for each step of its margin. */
const REPLANS_PER_MARGIN = 2;
/** When an edit this wide fails, a parallel path would too, so its whole region is avoided. */
const MIN_PENALIZED_MARGIN = 14;
/** A second path may cost this much more than twice the first. */
const MAX_DETOUR_COST = 60;

export interface EditorContext<T> {
  readonly graph: ConnectivityGraph<T>;
  readonly goal: ConnectivityGoal;
  readonly labels: ComponentLabels<T>;
  readonly editor: SolutionEditor<T>;
  readonly random: Random;
  /** For each position, a bit for each direction in which the root state allows an edge. */
  readonly possibleEdges: Int32Array;
}

/** The edits that join and remove components. Each returns whether it was accepted. */
export class ComponentEditor<T> {
  /** The positions on the paths of the open edit. */
  readonly pathPositions: number[] = [];
  readonly #context: EditorContext<T>;
  readonly #planner: PathPlanner<T>;
  readonly #isEdgePossible: (index: number, direction: number) => boolean;

  constructor(context: EditorContext<T>) {
    const { graph, labels, goal, possibleEdges } = context;
    this.#context = context;
    this.#planner = new PathPlanner(graph, labels, goal.loops === 'none');
    this.#isEdgePossible = (index, direction) => (possibleEdges[index] & (1 << direction)) !== 0;
  }

  /** The nodes of the component at `start`. */
  listNodes(start: number): number[] {
    const { graph, labels } = this.#context;
    const label = labels.getLabel(start);
    const stamp = ++graph.currentStamp;
    const nodes = [start];
    graph.visitStamps[start] = stamp;
    for (const index of nodes) {
      for (let bits = labels.edges[index]; bits !== 0; bits &= bits - 1) {
        const neighbor = graph.getNeighbor(index, getLowestBitIndex(bits));
        if (graph.visitStamps[neighbor] === stamp || labels.getLabel(neighbor) !== label) continue;
        graph.visitStamps[neighbor] = stamp;
        nodes.push(neighbor);
      }
    }
    graph.board.addWork(nodes.length * graph.directionCount);
    return nodes;
  }

  /** The cheapest path that the root state allows, from one of `sources` to a target. */
  findPath(sources: readonly number[], isTarget: (index: number) => boolean): Step[] | undefined {
    return this.#findPath(sources, isTarget, this.#isEdgePossible);
  }

  /** Adds the edges of `path`, the last one found from `nodes`, and a second path if one is needed. */
  joinComponent(nodes: readonly number[], path: readonly Step[], margin: number): boolean {
    const { graph, goal, labels, editor } = this.#context;
    const secondPath = goal.loops === 'everywhere' ? this.#findSecondPath(nodes, path) : [];
    if (!secondPath) return false;
    const steps = [...path, ...secondPath];
    const positions: number[] = [];
    for (const step of steps) {
      const end = this.getEnd(step);
      this.pathPositions.push(step.index, end);
      if (labels.edges[step.index] & (1 << step.direction)) continue;
      if (graph.exits[step.direction].states[step.index] !== YES) positions.push(step.index);
      if (graph.exits[graph.opposites[step.direction]].states[end] !== YES) positions.push(end);
    }
    const lastEnd = this.getEnd(path[path.length - 1]);
    editor.begin(positions, margin);
    const isRequired =
      editor.tryRestriction(() => steps.every((step) => this.#requireStep(step))) ||
      (margin > 0 && secondPath.length === 0 && this.#requireAdaptivePath(path, lastEnd, margin));
    if (isRequired && margin > 0 && goal.loops !== 'none') this.#tryKeepNodes();
    const isAccepted = editor.finishIf(isRequired);
    while (this.pathPositions.length > 0) this.pathPositions.pop();
    if (isAccepted) return true;
    for (const step of steps) this.#planner.penalize(this.getEnd(step));
    if (margin >= MIN_PENALIZED_MARGIN && secondPath.length === 0)
      for (const index of editor.positions) this.#planner.penalize(index);
    return false;
  }

  removeComponent(nodes: readonly number[], margin: number): boolean {
    const { graph, editor } = this.#context;
    const forbidNode = (index: number) => this.#restrictPosition(graph.nodes, index, false);
    editor.begin(nodes, margin);
    return editor.finishIf(editor.tryRestriction(() => nodes.every(forbidNode)));
  }

  getEnd({ index, direction }: Step): number {
    return this.#context.graph.getNeighbor(index, direction);
  }

  #findPath(
    sources: readonly number[],
    isTarget: (index: number) => boolean,
    isAllowed: (index: number, direction: number) => boolean,
    maxCost = Number.POSITIVE_INFINITY,
  ): Step[] | undefined {
    const { graph, random } = this.#context;
    const firstDirection = random.nextInt(graph.directionCount);
    return this.#planner.findPath({ sources, isTarget, isAllowed, firstDirection, maxCost });
  }

  /** A path from `nodes` to the component at the end of `path` that shares no edge with `path`. */
  #findSecondPath(nodes: readonly number[], path: readonly Step[]): Step[] | undefined {
    const { graph, labels } = this.#context;
    const targetLabel = labels.getLabel(this.getEnd(path[path.length - 1]));
    // No shortest path returns to a position, so the direction in which it leaves each one is unique.
    const usedDirections = new Map(path.map(({ index, direction }) => [index, direction]));
    return this.#findPath(
      nodes,
      (index) => labels.getLabel(index) === targetLabel,
      (index, direction) =>
        this.#isEdgePossible(index, direction) &&
        usedDirections.get(index) !== direction &&
        usedDirections.get(graph.getNeighbor(index, direction)) !== graph.opposites[direction],
      2 * this.#planner.pathCost + MAX_DETOUR_COST,
    );
  }

  /**
   * Requires the steps of `path` in order. Where the rules reject one, as they do a turn that is too
   * sharp, continues on the cheapest path that the remaining domains allow.
   */
  #requireAdaptivePath(path: readonly Step[], target: number, margin: number): boolean {
    const { graph, labels, editor } = this.#context;
    const targetLabel = labels.getLabel(target);
    const isTarget = (index: number) =>
      index === target || (targetLabel !== UNLABELED && labels.getLabel(index) === targetLabel);
    const sources = [path[0].index];
    const rejectedEdges = new Set<number>();
    const isAllowed = (index: number, direction: number) =>
      graph.getEdgeState(index, direction) !== NO &&
      !rejectedEdges.has(index * graph.directionCount + direction);
    let steps: readonly Step[] | undefined = path;
    for (let replanCount = 0; steps && replanCount <= REPLANS_PER_MARGIN * margin; replanCount++) {
      const rejectedStep: Step | undefined = steps.find((step) => {
        const isRequired = editor.tryRestriction(() => this.#requireStep(step));
        if (isRequired) sources.push(this.getEnd(step));
        return !isRequired;
      });
      if (!rejectedStep) return true;
      rejectedEdges.add(rejectedStep.index * graph.directionCount + rejectedStep.direction);
      steps = this.#findPath(
        sources,
        isTarget,
        isAllowed,
        2 * this.#planner.pathCost + MAX_DETOUR_COST,
      );
    }
    return false;
  }

  /** Requires the region's previous nodes if the rules allow it, so that no component is cut. */
  #tryKeepNodes(): void {
    const { graph, labels, editor } = this.#context;
    editor.tryRestriction(() =>
      editor.positions.every(
        (index) =>
          labels.getLabel(index) === UNLABELED || this.#restrictPosition(graph.nodes, index, true),
      ),
    );
  }

  #requireStep(step: Step): boolean {
    const { exits, opposites } = this.#context.graph;
    return (
      this.#restrictPosition(exits[step.direction], step.index, true) &&
      this.#restrictPosition(exits[opposites[step.direction]], this.getEnd(step), true)
    );
  }

  /** Unlike `Field.require`, it reports a conflict to the caller only. */
  #restrictPosition({ selection }: Field<T>, index: number, isSelected: boolean): boolean {
    const { wave, cells, offsets } = this.#context.graph.board;
    return wave.intersectDomain(cells[index], selection.getTiles(offsets[index], isSelected));
  }
}
