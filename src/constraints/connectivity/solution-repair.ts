import { countBits } from '../../core/bitset.ts';
import { ComponentEditor, type EditorContext } from './component-editor.ts';
import { FrequencyRepair } from './frequency-repair.ts';
import { GROUND, UNLABELED } from './label-sets.ts';
import { MarginSchedule } from './margin-schedule.ts';

/** The repair fails after this many rounds that do not reduce the number of stray components. */
const MAX_STALLED_ROUNDS = 6;
/** From this many such rounds, any component that cannot be joined is removed, however large. */
const STALLED_ROUNDS_BEFORE_REMOVAL = 4;
/** Before then, removals may reduce the node count this fraction of the positions below its target. */
const MAX_NODE_DEFICIT = 0.015;
/** A component on a bridge counts as this much larger, since more of the graph depends on it. */
const BRIDGE_SIZE = 200;
/** A decrease of the cost that rounding errors cannot explain. */
const MIN_COST_DECREASE = 1e-6;

/** The measures of a solution that ignored the goal, which the repair preserves. */
export interface RepairTarget {
  readonly nodeCount: number;
  readonly valueCounts: Int32Array;
  /** The work that the solution took, for each cell. */
  readonly workPerCell: number;
}

/** One node of a component that violates the goal, and the component's size. */
interface Stray {
  readonly index: number;
  readonly size: number;
}

/**
 * Makes a solution that ignored the goal satisfy it, with few changes. Each stray component is
 * joined to its nearest neighbor, or removed if the joins have added too many nodes.
 */
export class SolutionRepair<T> {
  readonly editor: ComponentEditor<T>;
  /** Each kind of edit needs its own range of margins. */
  readonly #schedules: Record<'join' | 'removal' | 'frequency', MarginSchedule>;
  readonly #context: EditorContext<T>;
  readonly #target: RepairTarget;
  /** Present once the goal is satisfied. */
  #frequencyRepair: FrequencyRepair<T> | undefined;

  constructor(context: EditorContext<T>, target: RepairTarget) {
    const { model, topology } = context.graph.board;
    this.editor = new ComponentEditor(context);
    const createSchedule = () => new MarginSchedule(model.window, topology.dimensions);
    this.#schedules = {
      join: createSchedule(),
      removal: createSchedule(),
      frequency: createSchedule(),
    };
    this.#context = context;
    this.#target = target;
  }

  /** The margin of the open edit. */
  get margin(): number {
    return this.#context.editor.margin;
  }

  /** Whether the open edit, which is complete and has been applied to the labels, should be kept. */
  get isImproved(): boolean {
    const { labels } = this.#context;
    if (this.#frequencyRepair) return labels.isGoalPreserved && this.#frequencyRepair.isImproved;
    if (labels.hasForbiddenCycle) return false;
    return labels.sets.setCountChange < 0 || labels.sets.costChange < -MIN_COST_DECREASE;
  }

  /** Yields between edits. Returns whether the goal is satisfied. */
  *run(): Generator<void, boolean> {
    const { labels, goal } = this.#context;
    let minStrayCount = Number.POSITIVE_INFINITY;
    let stalledRounds = 0;
    for (let strays = this.#listStrays(); strays.length > 0; strays = this.#listStrays()) {
      stalledRounds =
        strays.length < minStrayCount ? Math.max(0, stalledRounds - 1) : stalledRounds + 1;
      minStrayCount = Math.min(minStrayCount, strays.length);
      if (stalledRounds === MAX_STALLED_ROUNDS) return false;
      for (const { index, size } of strays) {
        const label = labels.getLabel(index);
        // A component that another has joined waits for the next round, when it may be the largest.
        if (label === UNLABELED || label === GROUND || labels.sets.getSize(label) > size) continue;
        yield* this.#resolveStray(index, stalledRounds);
      }
      // Local updates miss the merges that long cycles cause.
      if (goal.loops === 'everywhere') labels.labelAll();
    }
    this.#frequencyRepair = new FrequencyRepair(this.#context, this.#target.valueCounts);
    yield* this.#frequencyRepair.run(this.#schedules.frequency, this.#target.workPerCell);
    return true;
  }

  /** Smallest first. */
  #listStrays(): Stray[] {
    const { graph, labels, goal } = this.#context;
    const { sets } = labels;
    const isListed = new Uint8Array(sets.labelCount);
    const strays: Stray[] = [];
    const addStray = (index: number) => {
      const label = labels.getLabel(index);
      if (label > GROUND && !isListed[label]) strays.push({ index, size: sets.getSize(label) });
      isListed[label] = 1;
    };
    if (!goal.terminals && sets.setCount <= (goal.ground ? 0 : 1)) return strays;
    for (const terminal of goal.terminals ?? []) addStray(terminal);
    if (!goal.terminals || goal.loops === 'everywhere') {
      for (let index = 0; index < graph.board.length; index++) {
        if (!goal.terminals || labels.getBridges(index) !== 0) addStray(index);
      }
      graph.board.addWork(2 * graph.board.length);
    }
    // Shuffled, because in index order each part of the output would get a different treatment.
    for (let rank = 1; rank < strays.length; rank++) {
      const other = this.#context.random.nextInt(rank + 1);
      [strays[rank], strays[other]] = [strays[other], strays[rank]];
    }
    strays.sort((first, second) => first.size - second.size);
    if (!goal.ground) strays.pop();
    return strays;
  }

  *#resolveStray(start: number, stalledRounds: number): Generator<void> {
    const { graph, labels, goal } = this.#context;
    const { editor } = this;
    const label = labels.getLabel(start);
    const nodes = editor.listNodes(start);
    const bridgeCount =
      goal.loops === 'everywhere'
        ? nodes.reduce((sum, index) => sum + countBits(labels.getBridges(index)), 0)
        : 0;
    const terminalLabels = goal.terminals?.map((terminal) => labels.getLabel(terminal));
    const hasTerminal = terminalLabels?.includes(label) ?? false;
    if (terminalLabels && bridgeCount === 0) {
      if (hasTerminal) yield* this.#connectTerminal(nodes, terminalLabels);
      return;
    }
    const isTarget = (index: number) => {
      const other = labels.getLabel(index);
      return other === UNLABELED ? goal.ground?.isAdjacent(index) === true : other !== label;
    };
    // Removing a component between two bridges would disconnect the others.
    const isRemovable = !hasTerminal && (bridgeCount < 2 || stalledRounds > 0);
    const isLastResort = stalledRounds >= STALLED_ROUNDS_BEFORE_REMOVAL;
    const surplus = labels.nodeCount - this.#target.nodeCount;
    const isRemovalPreferred = isRemovable && 2 * surplus > nodes.length;
    const isRemovalTolerable =
      isRemovable &&
      (isLastResort || nodes.length - surplus < MAX_NODE_DEFICIT * graph.board.length);
    const size = nodes.length + BRIDGE_SIZE * Math.sign(bridgeCount);
    const removeComponent = () =>
      this.#schedules.removal.retryEdit(size, (margin) => editor.removeComponent(nodes, margin));
    if (isRemovalPreferred && (yield* removeComponent())) return;
    const result = yield* this.#joinComponent(nodes, isTarget, size);
    if (result === 'joined' || isRemovalPreferred) return;
    if (isRemovalTolerable || result === 'unreachable') yield* removeComponent();
  }

  *#joinComponent(
    sources: readonly number[],
    isTarget: (index: number) => boolean,
    size: number,
  ): Generator<void, 'joined' | 'failed' | 'unreachable'> {
    const { editor } = this;
    let path = editor.findPath(sources, isTarget);
    if (!path) return 'unreachable';
    const isJoined = yield* this.#schedules.join.retryEdit(size, (margin, failureCount) => {
      if (failureCount > 0) path = editor.findPath(sources, isTarget);
      return path !== undefined && editor.joinComponent(sources, path, margin);
    });
    return isJoined ? 'joined' : 'failed';
  }

  /** Joins each pair of consecutive components on the cheapest path to another terminal. */
  *#connectTerminal(nodes: readonly number[], terminalLabels: readonly number[]): Generator<void> {
    const { labels } = this.#context;
    const { editor } = this;
    const otherLabels = new Set(terminalLabels);
    otherLabels.delete(labels.getLabel(nodes[0]));
    const route = editor.findPath(nodes, (index) => otherLabels.has(labels.getLabel(index))) ?? [];
    let source = route[0]?.index;
    for (const step of route) {
      const end = editor.getEnd(step);
      const endLabel = labels.getLabel(end);
      if (endLabel === UNLABELED) continue;
      const sources = [source];
      const sourceLabel = labels.getLabel(source);
      source = end;
      if (sourceLabel === UNLABELED || sourceLabel === endLabel) continue;
      yield* this.#joinComponent(
        sources,
        (index) => labels.getLabel(index) === endLabel,
        this.#target.nodeCount,
      );
    }
  }
}
