import { InputError, parseEnum } from '../core/errors.ts';
import { Random, type Seed } from '../core/random.ts';
import type { Region } from '../topology/topology.ts';
import { Attempt, type StepResult } from './attempt.ts';
import { AttemptSchedule } from './attempt-schedule.ts';
import { createOrder, ORDERS, type Order } from './heuristics/orders.ts';
import { WeightedTileSelector } from './heuristics/weighted-tile-selector.ts';
import { multiplyFactors, type SearchHooks } from './hooks.ts';
import { computeInitialWeights, LargeNeighborhoodSearch } from './large-neighborhood-search.ts';
import { selectOriginCell } from './origin-cell.ts';
import { MIN_CONSTRAINED_RESTARTS, PROOF_ATTEMPT_INTERVAL } from './parameters.ts';
import { type Profile, selectProfile } from './profile.ts';
import { propagateFully } from './propagation/propagate.ts';
import { NONE } from './propagation/trail.ts';
import { Wave } from './propagation/wave.ts';
import type { Restriction, RootState } from './root-state.ts';
import { SearchPolicy } from './search-policy.ts';
import { createStatistics, type Statistics } from './statistics.ts';
import { CoherentTileSelector } from './synthesis/coherent-tile-selector.ts';
import type { Exemplar } from './synthesis/exemplar.ts';
import { Refinement } from './synthesis/refinement.ts';

/** `impossible` is proved. `gave-up` means only that the budget is exhausted. */
export type State = 'running' | 'solved' | 'impossible' | 'gave-up';

export interface SearchOptions {
  /** The same seed gives the same output. Default 1. */
  seed?: Seed;
  /** Which cell is decided next. Default `auto`. */
  order?: Order;
  /** `full` maintains arc consistency, as the textbook algorithm does. Default `auto`. */
  lookahead?: 'auto' | 'full';
  /** The work after which the state becomes `gave-up`. The default grows with the size. */
  budget?: number;
}

/** How a search uses the samples of its model. */
export interface Synthesis {
  readonly exemplar: Exemplar;
  /** From 0, which selects tiles by weight alone, to 1. */
  readonly coherence: number;
  /** The number of refinement passes over the first solution. */
  readonly passCount: number;
}

/** Runs attempts from one root state until one succeeds, one is a refutation or the budget ends. */
export class Search {
  readonly wave: Wave;
  #state: State;
  #mostRepairedCell = NONE;
  #stats = createStatistics();
  #random: Random;
  /** Created by the first step after a start or restart, so that pins before it cost little. */
  #attempt: Attempt | undefined;
  readonly #schedule: AttemptSchedule;
  /** Present from the first solution until its refinement ends or is interrupted. */
  #refinement: Refinement | undefined;
  /** Once set, later pins and erasures change only their surroundings. */
  #isRefined = false;
  readonly #synthesis: Synthesis | undefined;
  readonly #root: RootState;
  readonly #hooks: Required<Omit<SearchHooks, 'getFrequencies'>>;
  readonly #order: Order;
  readonly #profile: Profile;
  readonly #isFullLookahead: boolean;

  /** The search takes ownership of `root`: restrict it afterward only through the search. */
  constructor(
    root: RootState,
    options: SearchOptions,
    hooks: SearchHooks = {},
    synthesis?: Synthesis,
  ) {
    const { seed = 1, order = 'auto', lookahead = 'auto', budget } = options;
    const { propagators = [], branchingHints = [], weightFactors = [] } = hooks;
    const { rules, topology } = root;
    if (budget !== undefined && !(budget > 0)) {
      throw new InputError(`\`budget\` must be a positive number; received ${budget}.`, {
        code: 'invalid-option',
      });
    }
    this.#order = parseEnum('order', order, ORDERS);
    this.#isFullLookahead = parseEnum('lookahead', lookahead, ['auto', 'full']) === 'full';
    this.#profile = selectProfile({
      tileCount: rules.tileCount,
      isCoherent: !!synthesis?.coherence,
      hasPropagators: propagators.length > 0,
      areConflictsCostly: topology.dimensions === 3 || this.#order !== 'auto',
    });
    this.#random = new Random(seed);
    this.#root = root;
    this.#synthesis = synthesis;
    this.#hooks = { propagators, branchingHints, weightFactors };
    this.wave = new Wave(rules, topology.neighbors, root.wave, hooks.getFrequencies);
    this.#schedule = new AttemptSchedule(this.wave, this.#profile, budget);
    this.#state = root.conflictCell === NONE ? 'running' : 'impossible';
  }

  get state(): State {
    return this.#state;
  }

  get stats(): Statistics {
    return { ...this.#stats, work: this.wave.work };
  }

  /** The cell at which the last step, or the root state, failed. Otherwise `NONE`. */
  get conflictCell(): number {
    return this.#attempt?.conflictCell ?? this.#root.conflictCell;
  }

  /** The most repaired cell of the last abandoned attempt that had repairs, or `NONE`. */
  get mostRepairedCell(): number {
    return this.#mostRepairedCell;
  }

  step(): State {
    if (this.#state !== 'running') return this.#state;
    if (this.#refinement) return this.#refine(this.#refinement);
    this.#attempt ??= this.#createAttempt();
    const result = this.#attempt.step();
    // Nearly every step ends here, which keeps this method small enough to inline.
    if (result === 'running' && this.wave.work <= this.#schedule.nextLimitWork) return 'running';
    return this.#handleStepResult(this.#attempt, result);
  }

  /** Ends the search, starts refinement or restarts, as `result` and the work limits require. */
  #handleStepResult(attempt: Attempt, result: StepResult): State {
    const schedule = this.#schedule;
    if (result === 'solved' && schedule.rejectSolution()) {
      this.#restart();
    } else if (result === 'solved' && this.#synthesis?.passCount && !this.#isRefined) {
      const { exemplar, passCount } = this.#synthesis;
      this.#refinement = new Refinement(attempt, exemplar, passCount, this.#random);
    } else if (result === 'solved' || result === 'impossible') {
      this.#state = result;
    } else if (result === 'stalled' || schedule.isOverLimit(attempt.conflictCell !== NONE)) {
      const { mostRepairedCell } = attempt.context.policy;
      if (mostRepairedCell !== NONE) this.#mostRepairedCell = mostRepairedCell;
      // A search that gives up keeps its partial output.
      if (schedule.abandonAttempt()) this.#restart();
      else this.#state = 'gave-up';
    }
    return this.#state;
  }

  /** Steps until the state is not `running`. */
  run(): State {
    while (this.step() === 'running');
    return this.#state;
  }

  /** Undoes the last decision. Returns false if the trail holds none. */
  undoDecision(): boolean {
    if (!this.#attempt?.undoDecision()) return false;
    this.#refinement = undefined;
    this.#state = 'running';
    return true;
  }

  /** Returns to the root state and clears the statistics. Without `seed`, randomness continues. */
  reset(seed?: Seed): void {
    if (this.#root.conflictCell !== NONE) return;
    if (seed !== undefined) this.#random = new Random(seed);
    this.#restart();
    this.#stats = createStatistics();
    this.wave.resetWork();
    this.#schedule.reset();
    this.#mostRepairedCell = NONE;
    this.#state = 'running';
  }

  /**
   * Starts another problem on the same topology, reusing the allocations. `restrict` narrows the
   * root and propagates with any lookahead, and returns false on a conflict.
   */
  replaceRestrictions(seed: Seed, restrict: (rootWave: Wave) => boolean): void {
    const isConsistent = this.#root.replaceRestrictions(restrict);
    this.reset(seed);
    if (!isConsistent) this.#state = 'impossible';
  }

  /**
   * Permanently restricts the root, resets the conflicting assignments around `cell` and returns
   * `NONE`. If the restriction contradicts the root, changes nothing and returns the conflict cell.
   */
  addRestriction(restriction: Restriction, cell: number): number {
    const { wave } = this;
    const conflictCell = this.#root.tryRestriction(restriction);
    if (conflictCell !== NONE) return conflictCell;
    this.#refinement = undefined;
    if (!this.#attempt) {
      // This only copies what the root has propagated, so it is not charged to the budget.
      const { work } = wave;
      this.#root.applyRestrictionTo(wave);
      propagateFully(wave, 1);
      wave.trail.commit();
      wave.resetWork(work);
    } else if (!this.#attempt.applyRootRestriction(cell)) {
      this.#restart();
    }
    this.#schedule.renewBudget();
    if (!this.#attempt || this.#hooks.propagators.length > 0 || !wave.isComplete) {
      this.#state = 'running';
    }
    return NONE;
  }

  /** Resets the domains of a region, which `getRegion` orders from the attempt's origin cell. */
  eraseRegion(getRegion: (originCell: number) => Region): void {
    const attempt = this.#attempt;
    if (!attempt || this.#state === 'impossible') return;
    this.#refinement = undefined;
    if (!attempt.eraseRegion(getRegion(attempt.context.originCell))) this.#restart();
    this.#schedule.renewBudget();
    this.#state = 'running';
  }

  /** The output is valid throughout, so the end of the budget ends refinement and not the search. */
  #refine(refinement: Refinement): State {
    if (refinement.step() && this.#schedule.remainingWork >= 0) return 'running';
    this.#refinement = undefined;
    this.#isRefined = true;
    this.#state = 'solved';
    return this.#state;
  }

  #createAttempt(): Attempt {
    const { wave } = this;
    const { rules, topology } = this.#root;
    const { propagators, branchingHints, weightFactors } = this.#hooks;
    const random = this.#random;
    const restartCount = this.#stats.restarts;
    const originCell = selectOriginCell(this.#root, random, restartCount);
    const wholeRegion = topology.getWholeRegion(originCell);
    const schedule = this.#schedule;
    schedule.startAttempt(propagators.length === 0 || restartCount >= MIN_CONSTRAINED_RESTARTS);
    const policy = new SearchPolicy(wave, {
      dimensions: topology.dimensions,
      restartCount,
      isFullLookahead: this.#isFullLookahead,
      profile: this.#profile,
    });
    for (const propagator of propagators) propagator.onAttemptStart(wave, random, restartCount);

    const synthesis = this.#synthesis;
    // A proof attempt accepts any output. The first one still aims at the target frequencies,
    // because an easy problem can reach it by chance.
    const isFirstRound = restartCount < PROOF_ATTEMPT_INTERVAL;
    const isReweighted =
      (schedule.isLnsAttempt || !policy.isProofAttempt || isFirstRound) &&
      !weightFactors.some((factor) => factor.controlsFrequencies);
    const getFactor = multiplyFactors(weightFactors);
    const createSelector = (fixedWeights: Float64Array | undefined) =>
      new WeightedTileSelector(wave, random, getFactor, fixedWeights);
    const baseSelector = createSelector(isReweighted ? undefined : rules.targetFrequencies);
    const tileSelector = synthesis?.coherence
      ? new CoherentTileSelector(wave, random, {
          ...synthesis,
          baseSelector,
          getFactor,
          isReweighted,
        })
      : baseSelector;
    return new Attempt({
      wave,
      root: this.#root,
      topology,
      originCell,
      policy,
      cellOrder: createOrder(this.#order, random, { wave, wholeRegion, policy, tileSelector }),
      tileSelector,
      propagators,
      branchingHints,
      stats: this.#stats,
      lns: schedule.isLnsAttempt
        ? new LargeNeighborhoodSearch(
            wholeRegion,
            createSelector(computeInitialWeights(rules, schedule.excludedFills)),
            weightFactors.length === 0 ? wave : undefined,
            schedule.lnsWorkLimit,
          )
        : undefined,
    });
  }

  #restart(): void {
    this.#stats.restarts++;
    this.#attempt = undefined;
    this.#refinement = undefined;
    this.#isRefined = false;
    this.wave.resetTo(this.#root.wave);
  }
}
