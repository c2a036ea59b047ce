import type { Diagnostic } from '../../src/core/diagnostic.ts';
import { containsPosition, formatSize, toVector } from '../../src/grid/vector.ts';
import { type Point, Solver } from '../../src/index.ts';
import type { LoadedInputs } from '../../src/job/inputs.ts';
import { pinNonEmptyCenter } from '../../src/job/pin-non-empty-center.ts';
import type { Plan } from '../../src/job/resolve-plan.ts';
import type { PaintedPin, PinStroke, Stroke } from '../state/project.ts';
import { AssembledOutput, type SolverView, STROKE_DIAGNOSTIC } from './assembled-output.ts';

export interface ConflictMarker {
  readonly position: Point;
  /** The step that produced the conflict. */
  readonly step: number;
  /** Whether the search resolved it by resetting the surrounding domains. */
  isRepair: boolean;
}

export interface PinRejection {
  readonly positions: readonly Point[];
  /** Why the pin at `positions[0]` was rejected. */
  readonly diagnostic: Diagnostic;
}

type PinOutcome = { accepted: true } | { accepted: false; diagnostic: Diagnostic };

const MAX_MARKER_COUNT = 24;

/**
 * One sequence of steps: the initial search, then each stroke and the search that repairs it.
 * A stroke is applied only to a solved output, so the result does not depend on its timing.
 */
export class Playback {
  readonly solver: SolverView;
  /** `solver`, unless the output is assembled. */
  readonly search: Solver<unknown> | undefined;
  strokes: readonly Stroke[];
  stepCount = 0;
  appliedStrokeCount = 0;
  /** The accepted pins of all applied strokes. */
  readonly pins: PaintedPin[] = [];
  /** The latest conflicts, oldest first. */
  readonly markers: ConflictMarker[] = [];
  /** The rejected pins of the latest stroke. */
  rejection: PinRejection | undefined;
  /** Whether the first solution has been checked for being entirely empty. */
  #hasCheckedEmptyOutput: boolean;
  readonly #inputs: LoadedInputs;
  readonly #valueNames: readonly string[];

  /** @param valueNames By palette index, the name that strokes use for the value. */
  constructor(plan: Plan, valueNames: readonly string[], strokes: readonly Stroke[]) {
    const { inputs, method, solverOptions } = plan;
    this.search = method === 'search' ? new Solver(inputs.model, solverOptions) : undefined;
    this.solver = this.search ?? new AssembledOutput(plan);
    this.#hasCheckedEmptyOutput = !this.search;
    this.strokes = strokes;
    this.#inputs = inputs;
    this.#valueNames = valueNames;
  }

  get isFinished(): boolean {
    const { state } = this.solver;
    if (state !== 'solved') return state !== 'running';
    return this.#hasCheckedEmptyOutput && this.appliedStrokeCount === this.strokes.length;
  }

  runStep(): void {
    const solver = this.search;
    this.stepCount++;
    if (!solver) {
      const stroke = this.strokes[this.appliedStrokeCount++];
      const positions = 'erase' in stroke ? [stroke.erase] : stroke.at;
      this.rejection = { positions, diagnostic: STROKE_DIAGNOSTIC };
      return;
    }
    if (solver.state === 'running') this.#stepSolver(solver);
    else this.#applyStroke(solver, this.strokes[this.appliedStrokeCount++]);
    if (solver.state === 'solved' && !this.#hasCheckedEmptyOutput) {
      this.#hasCheckedEmptyOutput = true;
      pinNonEmptyCenter(this.#inputs, solver);
    }
  }

  /** A conflict is resolved in the step after it arises, so its marker is classified then. */
  #stepSolver(solver: Solver<unknown>): void {
    const { markers } = this;
    const previousRepairCount = solver.conflict && solver.stats.repairs;
    solver.step();
    const lastMarker = markers.at(-1);
    if (lastMarker && previousRepairCount !== undefined) {
      lastMarker.isRepair = solver.stats.repairs > previousRepairCount;
    }
    const position = solver.conflict;
    if (!position) return;
    markers.push({ position, step: this.stepCount, isRepair: false });
    if (markers.length > MAX_MARKER_COUNT) markers.shift();
  }

  #applyStroke(solver: Solver<unknown>, stroke: Stroke): void {
    this.rejection = undefined;
    if ('erase' in stroke) solver.erase(stroke.erase, stroke.size);
    else this.#applyPinStroke(solver, stroke);
  }

  #applyPinStroke(solver: Solver<unknown>, { pin: valueName, at: positions }: PinStroke): void {
    const value = this.#inputs.model.palette.values[this.#valueNames.indexOf(valueName)];
    const rejected = positions.flatMap((position) => {
      const outcome = this.#tryPin(solver, position, value, valueName);
      if (!outcome.accepted) return [{ position, outcome }];
      this.pins.push({ at: position, value: valueName });
      return [];
    });
    if (rejected.length === 0) return;
    this.rejection = {
      positions: rejected.map(({ position }) => position),
      // The solver computes a diagnostic on first access, by searching, so only one is read.
      diagnostic: rejected[0].outcome.diagnostic,
    };
  }

  /** The sample or the size may have changed since the stroke was painted. */
  #tryPin(solver: Solver<unknown>, position: Point, value: unknown, valueName: string): PinOutcome {
    if (value === undefined) {
      const message = `The model has no value named "${valueName}".`;
      return { accepted: false, diagnostic: { code: 'unknown-value', message } };
    }
    if (!containsPosition(solver.size, toVector(position))) {
      const message = `Position ${position} is outside the output, whose \`size\` is ${formatSize(solver.size)}.`;
      return { accepted: false, diagnostic: { code: 'out-of-bounds', message } };
    }
    return solver.pin({ at: position, value });
  }
}
