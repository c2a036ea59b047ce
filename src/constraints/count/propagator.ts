import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import type { Values } from '../../model/selection.ts';
import { describeValues } from '../../model/value-description.ts';
import type { RepairContext } from '../../search/hooks.ts';
import { PROOF_ATTEMPT_INTERVAL } from '../../search/parameters.ts';
import type { Board } from '../../solver/board.ts';
import type { Constraint, Watcher } from '../../solver/constraint.ts';
import { type Field, MAYBE, NO, YES } from '../../solver/field.ts';
import { SolutionEditor } from '../../solver/solution-editor.ts';
import { selectOnePart } from '../board-modules.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import type { CountDemand } from './check.ts';
import type { Amount, CountOptions } from './options.ts';
import { CountSchedule } from './schedule.ts';

/** An output with at most this many undecided positions is always searched with pruning. */
const MAX_PRUNED_POSITION_COUNT = 64;
/** An upper bound is *low* up to this fraction of the undecided positions. */
const MAX_LOW_FRACTION = 0.01;
/** With a low bound, the first attempts' edits get this multiple of the search's work, plus a base. */
const EDIT_WORK_FACTOR = 2;
const BASE_EDIT_WORK = 1_000_000;
/** The positions that a scan of the field's states covers in one unit of work. */
const POSITIONS_PER_SCAN_WORK = 32;
/** The search restarts after this many consecutive edits that bring the count no closer. */
const MAX_FAILED_EDIT_COUNT = 400;
/** The random positions that are tried when looking for one to edit. */
const MAX_PROBE_COUNT = 1000;
/** After a successful edit the margin shrinks by this, since a narrower edit is cheaper. */
const MARGIN_DECREMENT = 0.25;
/** The largest margin of an edit, by dimensions. */
const MAX_EDIT_MARGINS = { 2: 16, 3: 6 };

/**
 * A count's edit may move no count farther from its bounds, so that several converge. The edit of
 * another constraint may, since it could rarely keep an exact count. The count then repairs itself.
 */
const boardsInCountEdit = new WeakSet<object>();

/**
 * Bounds the number of positions that hold `values`, and distributes them over the whole output.
 * A multi-cell module counts once.
 *
 * @example
 * count('boss', { exactly: 1 });
 * count(WATER, { atMost: '20%' });
 */
export function count<T>(values: Values<T>, options: CountOptions): Constraint<T> {
  const { exactly, atLeast = exactly, atMost = exactly } = options;
  const bounds = Object.entries({
    exactly,
    'at least': options.atLeast,
    'at most': options.atMost,
  })
    .filter(([, amount]) => amount !== undefined)
    .map((bound) => bound.join(' '));
  if (bounds.length === 0 || (exactly !== undefined && bounds.length > 1)) {
    throw new InputError(
      'A count constraint requires either `exactly`, or one or both of `atLeast` and `atMost`; ' +
        `received ${bounds.join(' and ') || 'none'}.`,
      { code: 'invalid-constraint' },
    );
  }
  // Validated here because `verify` never calls `start`.
  for (const amount of [atLeast, atMost]) resolveAmount(amount ?? 0, 0, Math.round);
  return defineBuiltInConstraint<T>({
    name: 'count',
    description: `${bounds.join(' and ')} of the output is ${describeValues(values)}`,
    createDemand: (resolveValues): CountDemand<T> => ({
      count: resolveValues(values),
      exactly,
      atLeast: options.atLeast,
      atMost: options.atMost,
    }),
    start(board) {
      let total = 0;
      for (let index = 0; index < board.length; index++) total += Number(board.includes(index));
      const isExact = exactly !== undefined;
      const min = resolveAmount(atLeast ?? 0, total, isExact ? Math.round : Math.ceil);
      const max = resolveAmount(atMost ?? total, total, isExact ? Math.round : Math.floor);
      return new CountPropagator(board, board.watch(selectOnePart(board, values)), min, max);
    },
  });
}

function resolveAmount(amount: Amount, total: number, round: (value: number) => number): number {
  const percent = /^(\d+(?:\.\d+)?)%$/.exec(String(amount))?.[1];
  if (percent !== undefined && Number(percent) <= 100) {
    return round((Number(percent) * total) / 100);
  }
  if (typeof amount === 'number' && Number.isInteger(amount) && amount >= 0) return amount;
  throw new InputError(
    'The amount of a count constraint must be a non-negative integer or a percentage from 0% to ' +
      `100%; received ${amount}.`,
    { code: 'invalid-constraint' },
  );
}

/**
 * Steers the count during the search, then corrects the remainder with local edits of the complete
 * output. Pruning alone would detect a shortfall only in the last cells, which cannot make it up.
 * It is used for small outputs, in proof attempts, as a fallback, and once the bounds hold.
 */
class CountPropagator<T> implements Watcher {
  /**
   * True in the fallback for a low bound whose values edits cannot remove, such as the corners of
   * rooms. It prunes, and does not reweight, which would keep demanding the rest of those rooms.
   */
  controlsFrequencies = false;
  readonly #board: Board<T>;
  readonly #field: Field<T>;
  readonly #min: number;
  readonly #max: number;
  readonly #schedule: CountSchedule<T>;
  #random = new Random(0);
  #isPruning = true;
  #editor: SolutionEditor<T> | undefined;
  /** The distance from the bounds at the last check outside an edit. */
  #committedDistance = 0;
  #hasEditLimit = false;
  /** Whether this attempt's last edit left the count above its upper bound. */
  #hasSurplus = false;
  #startWork = 0;
  #maxWork = 0;
  #failedEditCount = 0;
  #editMargin = 0;

  constructor(board: Board<T>, field: Field<T>, min: number, max: number) {
    this.#board = board;
    this.#field = field;
    this.#min = min;
    this.#max = max;
    this.#schedule = new CountSchedule(board.model, field, min, max);
  }

  get needsRepair(): boolean {
    return this.#distance > 0;
  }

  /** The amount by which every completion of the wave misses the bounds. */
  get #distance(): number {
    const [, maybeCount, yesCount] = this.#field.totals;
    return Math.max(0, yesCount - this.#max, this.#min - yesCount - maybeCount);
  }

  restart(random: number, restartCount: number): void {
    const [, maybeCount, yesCount] = this.#field.totals;
    this.#random = new Random(`${random}`);
    this.#editor = undefined;
    this.#startWork = this.#board.wave.work;
    this.#failedEditCount = 0;
    this.#editMargin = Math.max(...this.#board.model.window) - 1;
    const isLow = this.#max - yesCount <= MAX_LOW_FRACTION * maybeCount;
    this.#hasEditLimit = isLow && restartCount < PROOF_ATTEMPT_INTERVAL;
    this.#hasSurplus &&= restartCount > 0;
    this.controlsFrequencies = isLow && this.#hasSurplus;
    this.#hasSurplus = false;
    this.#schedule.restart(random, !isLow || this.controlsFrequencies);
    this.#isPruning =
      this.controlsFrequencies ||
      maybeCount <= MAX_PRUNED_POSITION_COUNT ||
      (restartCount + 1) % PROOF_ATTEMPT_INTERVAL === 0 ||
      yesCount >= this.#max ||
      yesCount + maybeCount <= this.#min ||
      this.#min > this.#max;
  }

  adjustFrequencies(frequencies: Float64Array): void {
    this.#schedule.adjustFrequencies(frequencies);
  }

  bias(tile: number): number {
    return this.#schedule.getWeightFactor(tile);
  }

  check(): void {
    const board = this.#board;
    this.#schedule.invalidate();
    if (board.isEditing) {
      this.#isPruning = false;
      if (boardsInCountEdit.has(board) && this.#distance > this.#committedDistance) board.fail(0);
      return;
    }
    this.#committedDistance = this.#distance;
    if (this.#isPruning) this.#prune();
    else if (board.wave.isComplete && !this.needsRepair) this.#isPruning = true;
  }

  /** Flips one position, and solves its surroundings again with as few changes as possible. */
  repairSolution(context: RepairContext): boolean {
    const board = this.#board;
    const field = this.#field;
    const distance = this.#distance;
    const isShort = field.totals[YES] < this.#min;
    const index = this.#findEditableIndex(context, isShort);
    this.#hasSurplus = !isShort;
    if (index === undefined) return false;
    if (!this.#editor) {
      this.#editor = new SolutionEditor(board, context);
      const { work } = context.wave;
      this.#maxWork = work + EDIT_WORK_FACTOR * (work - this.#startWork) + BASE_EDIT_WORK;
    }
    if (this.#hasEditLimit && this.#hasSurplus && context.wave.work > this.#maxWork) return false;
    const editor = this.#editor;
    const maxMargin = MAX_EDIT_MARGINS[board.model.neighborhood.dimensions];
    const extraMargin = this.#random.nextInt(1 + (this.#failedEditCount >> 1));
    const margin = Math.min(maxMargin, Math.floor(this.#editMargin) + extraMargin);
    const tiles = field.selection.getTiles(board.offsets[index], isShort);
    boardsInCountEdit.add(board);
    editor.begin([index], margin);
    editor.finishIf(
      editor.tryRestriction(() => context.wave.intersectDomain(board.cells[index], tiles)),
    );
    boardsInCountEdit.delete(board);
    if (this.#distance < distance) {
      this.#hasSurplus = field.totals[YES] > this.#max;
      this.#failedEditCount = 0;
      this.#editMargin = Math.max(0, margin - MARGIN_DECREMENT);
    }
    return this.#distance < distance || ++this.#failedEditCount < MAX_FAILED_EDIT_COUNT;
  }

  /** A random position whose state is not `isSelected`, but could be. */
  #findEditableIndex({ root }: RepairContext, isSelected: boolean): number | undefined {
    const board = this.#board;
    const { states, selection } = this.#field;
    const state = isSelected ? NO : YES;
    for (let probe = 0; probe < MAX_PROBE_COUNT; probe++) {
      let index = states.indexOf(state, this.#random.nextInt(states.length));
      if (index < 0) index = states.indexOf(state);
      if (!board.includes(index)) continue;
      const tiles = selection.getTiles(board.offsets[index], isSelected);
      const rootWave = root.wave;
      if (rootWave ? rootWave.countCandidatesIn(board.cells[index], tiles) : tiles.some(Boolean))
        return index;
    }
    return undefined;
  }

  #prune(): void {
    const field = this.#field;
    const { states } = field;
    const [, maybeCount, yesCount] = field.totals;
    if (this.#distance > 0 || this.#min > this.#max) {
      this.#board.fail(field.changes.list.at(-1) ?? 0);
    } else if (maybeCount > 0 && (yesCount === this.#max || yesCount + maybeCount === this.#min)) {
      this.#board.addWork(maybeCount + Math.floor(states.length / POSITIONS_PER_SCAN_WORK));
      for (
        let index = states.indexOf(MAYBE);
        index >= 0;
        index = states.indexOf(MAYBE, index + 1)
      ) {
        if (yesCount === this.#max) field.forbid(index);
        else field.require(index);
      }
    }
  }
}
