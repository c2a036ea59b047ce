import type { Diagnostic } from '../../src/core/diagnostic.ts';
import { createVector, getVolume, toVector } from '../../src/grid/vector.ts';
import { Grid, type Model, type Point, type Solver, type Vector } from '../../src/index.ts';
import type { Plan } from '../../src/job/resolve-plan.ts';
import { runAssembly } from '../../src/job/run-assembly.ts';
import type { Statistics } from '../../src/search/statistics.ts';

/** The members of a `Solver` that the views read. */
export type SolverView = Pick<
  Solver<unknown>,
  | ('model' | 'size' | 'state' | 'stats' | 'decided' | 'cellCount' | 'diagnostic' | 'lastDecision')
  | ('tile' | 'candidates' | 'count' | 'entropy' | 'blend' | 'partial' | 'result')
>;

/** Why a stroke does not apply to an assembled output. */
export const STROKE_DIAGNOSTIC: Diagnostic = {
  code: 'conflicting-options',
  message: 'An assembled output cannot be painted or erased.',
  suggestion: { option: 'method', value: 'search' },
};

/** The output of a plan whose method is assembly, presented as a search that is solved. */
export class AssembledOutput implements SolverView {
  readonly state = 'solved';
  readonly diagnostic = undefined;
  readonly lastDecision = undefined;
  readonly model: Model<unknown>;
  readonly size: Vector;
  readonly stats: Statistics;
  readonly cellCount: number;
  readonly decided: number;
  readonly #grid: Grid<unknown>;

  constructor(plan: Plan) {
    ({ grid: this.#grid, stats: this.stats } = runAssembly(plan));
    this.model = plan.inputs.model;
    this.size = this.#grid.size;
    this.cellCount = this.decided = getVolume(this.size);
  }

  tile(position: Point): number | undefined {
    return this.candidates(position)[0];
  }

  candidates(position: Point): number[] {
    const { model, size } = this;
    const corner = createVector((axis) =>
      Math.min(toVector(position)[axis], size[axis] - model.window[axis]),
    );
    const { values } = this.#grid.crop(corner, model.window);
    return [...model.weights.keys()].filter((tile) =>
      values.every((value, offset) => model.valueAt(tile, offset) === value),
    );
  }

  count(): number {
    return 1;
  }

  entropy(): number {
    return 0;
  }

  blend(getChannels: (value: unknown) => ArrayLike<number>): Float32Array {
    return Float32Array.from(this.#grid.values.flatMap((value) => Array.from(getChannels(value))));
  }

  partial(): Grid<unknown> {
    return new Grid(this.size, [...this.#grid.values]);
  }

  result(): Grid<unknown> {
    return this.#grid;
  }
}
