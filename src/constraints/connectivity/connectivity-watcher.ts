import { Random } from '../../core/random.ts';
import type { RepairContext } from '../../search/hooks.ts';
import { PROOF_ATTEMPT_INTERVAL, PROPAGATION_SLICE_WORK } from '../../search/parameters.ts';
import type { Watcher } from '../../solver/constraint.ts';
import { MAYBE } from '../../solver/field.ts';
import { SolutionEditor } from '../../solver/solution-editor.ts';
import { ComponentLabels } from './component-labels.ts';
import type { ConnectivityGoal } from './connectivity-goal.ts';
import type { ConnectivityGraph } from './connectivity-graph.ts';
import { countValues } from './frequency-repair.ts';
import { type RepairTarget, SolutionRepair } from './solution-repair.ts';

/** One repair can fail by chance. After this many, attempts prune, which distorts the output. */
const MAX_FAILED_REPAIRS = 2;

/** The local search after a change visits this many other nodes, plus more for each step of margin. */
const BASE_SEARCH_NODES = 100;
const SEARCH_NODES_PER_MARGIN = 400;

/** Prunes and guides the search for the first solution. */
export interface SearchPropagator {
  /** @param isPruning Whether `check` must reject every finished graph that violates the goal. */
  restart(random: number, isPruning: boolean, restartCount: number): void;
  /** Called when part of a solution has been reset, after any number of unchecked changes. */
  resume?(): void;
  check(): void;
  suggestCell?(): number | undefined;
  getWeightFactor?(tile: number): number;
}

/**
 * Enforces a goal in three stages. The search first finds a solution that may violate it, because
 * enforcing connectivity decision by decision distorts the output. `SolutionRepair` then edits that
 * solution. Afterward, each change is accepted only if a local search proves that the goal holds.
 */
export class ConnectivityWatcher<T> implements Watcher {
  #stage: 'searching' | 'repairing' | 'valid' = 'searching';
  readonly #graph: ConnectivityGraph<T>;
  readonly #goal: ConnectivityGoal;
  readonly #propagator: SearchPropagator;
  readonly #labels: ComponentLabels<T>;
  readonly #possibleEdges: Int32Array;
  #random = new Random(0);
  /** Taken from the attempt's first solution, or in an attempt that prunes from an earlier one. */
  #target: RepairTarget | undefined;
  #repair: SolutionRepair<T> | undefined;
  #repairSteps: Generator<void, boolean> | undefined;
  #attemptStartWork = 0;
  #failedRepairCount = 0;

  constructor(graph: ConnectivityGraph<T>, goal: ConnectivityGoal, propagator: SearchPropagator) {
    this.#graph = graph;
    this.#goal = goal;
    this.#propagator = propagator;
    this.#labels = new ComponentLabels(graph, goal);
    this.#possibleEdges = new Int32Array(graph.board.length);
  }

  get needsRepair(): boolean {
    return this.#stage !== 'valid';
  }

  restart(random: number, restartCount: number): void {
    const graph = this.#graph;
    this.#stage = 'searching';
    this.#random = new Random(Math.floor(random * 2 ** 30));
    if (restartCount === 0) this.#failedRepairCount = 0;
    const isPruning =
      this.#failedRepairCount >= MAX_FAILED_REPAIRS ||
      (restartCount + 1) % PROOF_ATTEMPT_INTERVAL === 0;
    if (!isPruning) this.#target = undefined;
    this.#repair = this.#repairSteps = undefined;
    this.#attemptStartWork = graph.board.wave.work;
    this.#propagator.restart(random, isPruning, restartCount);
    for (let index = 0; index < graph.board.length; index++) {
      this.#possibleEdges[index] = graph.getEdgeBits(index, MAYBE);
    }
  }

  suggestCell(): number | undefined {
    if (this.#stage !== 'searching') {
      // The search decides again only after a pin, an erasure or a conflict has reset some cells.
      this.#stage = 'searching';
      this.#target = this.#repair = this.#repairSteps = undefined;
      this.#propagator.resume?.();
    }
    return this.#propagator.suggestCell?.();
  }

  bias(tile: number): number {
    return this.#stage === 'searching' ? (this.#propagator.getWeightFactor?.(tile) ?? 1) : 1;
  }

  check(): void {
    const { board } = this.#graph;
    const labels = this.#labels;
    if (this.#stage === 'searching') {
      this.#propagator.check();
      return;
    }
    labels.rollBack();
    this.#graph.forEachChange((index) => labels.changes.add(index));
    if (!board.wave.isComplete || labels.changes.list.length === 0) return;
    const repair = this.#repair;
    const maxExtraNodes = BASE_SEARCH_NODES + SEARCH_NODES_PER_MARGIN * (repair?.margin ?? 0);
    // This may reject a valid change. No proof is affected: `repairSolution` ends the exhaustive search.
    if (!labels.tryUpdate(repair?.editor.pathPositions ?? [], maxExtraNodes, this.#isAcceptable)) {
      board.fail(labels.changes.list[0]);
    }
  }

  commit(): void {
    if (this.#stage === 'searching' || !this.#graph.board.wave.isComplete) return;
    this.#labels.commit();
  }

  repairSolution(context: RepairContext): boolean {
    const { wave } = context;
    if (this.#stage === 'searching' && !this.#startRepair(context)) return false;
    const workLimit = wave.work + PROPAGATION_SLICE_WORK;
    while (wave.work < workLimit) {
      const result = this.#repairSteps?.next();
      this.#labels.rollBack();
      if (!result?.done) continue;
      this.#repair = this.#repairSteps = undefined;
      if (result.value) this.#stage = 'valid';
      else this.#failedRepairCount++;
      return result.value;
    }
    return true;
  }

  #startRepair(context: RepairContext): boolean {
    const graph = this.#graph;
    const goal = this.#goal;
    const labels = this.#labels;
    labels.labelAll();
    this.#stage = 'repairing';
    const { wave } = graph.board;
    this.#target ??= {
      nodeCount: labels.nodeCount,
      valueCounts: countValues(graph.board),
      workPerCell: (wave.work - this.#attemptStartWork) / wave.cellCount,
    };
    const editor = new SolutionEditor(graph.board, context);
    this.#repair = new SolutionRepair(
      { graph, goal, labels, editor, random: this.#random, possibleEdges: this.#possibleEdges },
      this.#target,
    );
    this.#repairSteps = this.#repair.run();
    return !labels.hasForbiddenCycle;
  }

  /** Whether the uncommitted update of the labels should be kept. */
  readonly #isAcceptable = (): boolean => {
    return this.#repair ? this.#repair.isImproved : this.#labels.isGoalPreserved;
  };
}
