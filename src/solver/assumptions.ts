import { type Diagnostic, formatDiagnostic } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { formatPoint, type Point } from '../grid/vector.ts';
import { Selection } from '../model/selection.ts';
import { describeValues } from '../model/value-description.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Wave } from '../search/propagation/wave.ts';
import { Search, type SearchOptions } from '../search/search.ts';
import type { Constraint } from './constraint.ts';
import type { ConstraintDefinition } from './constraint-definition.ts';
import type { ConstraintRuntime } from './constraint-runtime.ts';
import { createRootState } from './create-root-state.ts';
import { explainBudgetExhausted, explainUnsatisfiableRules } from './explain/reasons.ts';
import {
  type Assumption,
  explainRootConflict,
  explainUnsatCore,
  minimizeUnsatCore,
} from './explain/unsat-core.ts';
import { OverlapPropagator } from './overlap-propagator.ts';
import type { Problem } from './problem.ts';

/** Fixes a position to one value, or to any of several. */
export type Pin<T> = { at: Point; value: T } | { at: Point; anyOf: readonly T[] };

/** A rejected pin changes nothing. `reason` is `diagnostic` as text, in the library's terms. */
export type PinResult =
  { accepted: true } | { accepted: false; reason: string; diagnostic: Diagnostic };

type Source<T> = Pin<T> | Constraint<T>;
type SourcedAssumption<T> = Assumption & { readonly source: Source<T> };

/** A search that tests a candidate core gets this multiple of the refutation's work, plus a base. */
const CORE_CHECK_BUDGET_FACTOR = 4;
const CORE_CHECK_BASE_BUDGET = 1_000_000;

/** A search under pins and constraints, and the explanation of its failure in terms of them. */
export class Assumptions<T> {
  readonly search: Search;
  readonly #problem: Problem<T>;
  readonly #options: SearchOptions;
  readonly #accepted: SourcedAssumption<T>[] = [];
  /** The first of the initial assumptions that contradicted the root state. */
  #rejected: Assumption | undefined;
  #runtime: ConstraintRuntime<T> | undefined;
  /** By value. Thousands of pins often share a few selections. */
  #selections: Map<unknown, Selection<T>> | undefined;
  /** Computed on first use, because it takes further searches. */
  #impossibility: Diagnostic | undefined;

  /** Applies `sources` in order. If one contradicts the root state, the search is `impossible`. */
  constructor(problem: Problem<T>, options: SearchOptions, sources: readonly Source<T>[]) {
    this.#problem = problem;
    this.#options = options;
    const root = createRootState(problem.model, problem.topology);
    for (const source of sources) {
      const assumption = this.#createAssumption(source);
      if (root.conflictCell !== NONE) break;
      root.requireRestriction(
        'start' in source ? (wave) => this.#startConstraint(source, wave) : assumption.restriction,
      );
      if (root.conflictCell !== NONE) {
        this.#rejected = assumption;
        break;
      }
      this.#accepted.push(assumption);
    }
    const hooks = this.#runtime?.createHooks();
    const { model, links } = problem;
    const propagators = [
      ...(links.length > 0 ? [new OverlapPropagator(model, links)] : []),
      ...(hooks?.propagators ?? []),
    ];
    const weightFactors = [...(hooks?.weightFactors ?? []), ...problem.weightFactors];
    this.search = new Search(
      root,
      options,
      { ...hooks, propagators, weightFactors },
      problem.synthesis,
    );
  }

  /** Why there is no output, if the state is `impossible` or `gave-up`. */
  get diagnostic(): Diagnostic | undefined {
    const { state } = this.search;
    if (state === 'impossible') return this.#explainImpossibility();
    if (state !== 'gave-up') return undefined;
    const constraint = this.#runtime?.lastViolatedConstraint;
    const constraintName = constraint && describeConstraint(constraint);
    return explainBudgetExhausted(this.#problem, this.search, constraintName);
  }

  addPin(pin: Pin<T>): PinResult {
    const assumption = this.#createAssumption(pin);
    if (this.search.state === 'impossible') {
      return createRejection(() => this.#explainImpossibility());
    }
    const { cell } = this.#problem.mapping.locate(pin.at);
    if (this.search.addRestriction(assumption.restriction, cell) !== NONE) {
      const acceptedCount = this.#accepted.length;
      return createRejection(() =>
        explainRootConflict(this.#problem, this.#accepted.slice(0, acceptedCount), assumption),
      );
    }
    this.#accepted.push(assumption);
    return { accepted: true };
  }

  /** A constraint's restriction starts it on a temporary runtime, so it can be applied repeatedly. */
  #createAssumption(source: Source<T>): SourcedAssumption<T> {
    if ('start' in source) {
      if (!source.Runtime) {
        throw new InputError(
          `The constraint "${source.name}" was not created by defineConstraint. Pass it to that function.`,
          { code: 'invalid-constraint' },
        );
      }
      return {
        source,
        name: describeConstraint(source),
        restriction: (wave) => new source.Runtime(this.#problem, wave).startConstraint(source),
      };
    }
    const { model, mapping, maskedPositions } = this.#problem;
    const { cell, offset } = mapping.locate(source.at);
    const isMasked = maskedPositions?.[mapping.indexOf(source.at)];
    const values = 'anyOf' in source ? source.anyOf : [source.value];
    this.#selections ??= new Map();
    const selection = this.#selections.getOrInsertComputed(
      values.length === 1 ? values[0] : values,
      () => new Selection(model, values),
    );
    return {
      source,
      name: `the pin of ${describeValues(values)} at ${formatPoint(source.at)}`,
      restriction: (wave) =>
        isMasked || wave.intersectDomain(cell, selection.getTiles(offset, true)) ? NONE : cell,
    };
  }

  #startConstraint(constraint: Constraint<T>, rootWave: Wave): number {
    this.#runtime ??= new constraint.Runtime(this.#problem, rootWave);
    return this.#runtime.startConstraint(constraint);
  }

  #explainImpossibility(): Diagnostic {
    this.#impossibility ??= this.#rejected
      ? explainRootConflict(this.#problem, this.#accepted, this.#rejected)
      : this.#explainRefutation();
    return this.#impossibility;
  }

  #explainRefutation(): Diagnostic {
    const budget = CORE_CHECK_BUDGET_FACTOR * this.search.stats.work + CORE_CHECK_BASE_BUDGET;
    const core = minimizeUnsatCore(this.#accepted, (subset) => {
      const sources = subset.map(({ source }) => source);
      const { search } = new Assumptions(this.#problem, { ...this.#options, budget }, sources);
      return search.run() === 'impossible';
    });
    return core.length > 0 ? explainUnsatCore(core) : explainUnsatisfiableRules(this.#problem);
  }
}

function describeConstraint<T>({ name, description }: ConstraintDefinition<T>): string {
  return `the constraint ${description ? `that ${description}` : `"${name}"`}`;
}

/** Explaining costs far more than rejecting, so `explain` runs only when its result is read. */
function createRejection(explain: () => Diagnostic): PinResult {
  let diagnostic: Diagnostic | undefined;
  const getDiagnostic = () => {
    diagnostic ??= { ...explain(), code: 'pin-rejected' };
    return diagnostic;
  };
  return {
    accepted: false,
    get reason() {
      return formatDiagnostic(getDiagnostic());
    },
    get diagnostic() {
      return getDiagnostic();
    },
  };
}
