import { getVolume } from '../../grid/vector.ts';
import type { Selection } from '../../model/selection.ts';
import type { Board } from '../../solver/board.ts';
import { OUTSIDE } from '../../topology/neighbor-table.ts';
import type { EditorContext } from './component-editor.ts';
import type { MarginSchedule } from './margin-schedule.ts';

/** The total variation distance from the target frequencies that needs no repair. */
const MAX_DISTANCE = 0.035;
/** The edits that are tried at each margin, since most fail for their position. */
const EDITS_PER_MARGIN = 3;
/** The random positions that are examined for one edit. */
const MAX_POSITION_SAMPLES = 64;
/**
 * The work allowed is a base, plus this much for each cell by which the distance has fallen, times
 * the work for each cell of the first solution. The goal may make the targets unreachable.
 */
const BASE_WORK = 10_000_000;
const WORK_PER_CORRECTED_CELL = 200;

/** For each value, the number of cells whose tile has it first. */
export function countValues<T>({ model, wave }: Board<T>): Int32Array {
  const counts = new Int32Array(model.palette.values.length);
  const patternLength = getVolume(model.window);
  for (let tile = 0; tile < model.tileCount; tile++) {
    counts[model.patterns[tile * patternLength]] += wave.tileUseCounts[tile];
  }
  wave.work += model.tileCount;
  return counts;
}

/** Restores the value frequencies that joins and removals have changed, in a valid solution. */
export class FrequencyRepair<T> {
  readonly #context: EditorContext<T>;
  readonly #board: Board<T>;
  readonly #targetCounts: Int32Array;
  readonly #selections = new Map<number, Selection<T>>();
  /** The counts of the last accepted solution. */
  #counts: Int32Array;

  constructor(context: EditorContext<T>, targetCounts: Int32Array) {
    this.#context = context;
    this.#board = context.graph.board;
    this.#targetCounts = targetCounts;
    this.#counts = countValues(this.#board);
  }

  /** Whether the open edit, which is complete, is closer to the targets. */
  get isImproved(): boolean {
    return this.#sumDeficits(countValues(this.#board)) < this.#sumDeficits(this.#counts);
  }

  /** Yields between edits. `workPerCell` is the cost of the first solution. */
  *run(schedule: MarginSchedule, workPerCell: number): Generator<void> {
    const { wave } = this.#board;
    const initialDeficit = this.#sumDeficits(this.#counts);
    const initialWork = wave.work;
    const isFinished = () => {
      const deficit = this.#sumDeficits(this.#counts);
      const allowance =
        BASE_WORK + WORK_PER_CORRECTED_CELL * workPerCell * (initialDeficit - deficit);
      return deficit <= MAX_DISTANCE * wave.cellCount || wave.work - initialWork > allowance;
    };
    for (let failureCount = 0; failureCount < EDITS_PER_MARGIN && !isFinished();) {
      const isDone = yield* schedule.retryEdit(this.#sumDeficits(this.#counts), (margin) => {
        for (let count = 0; count < EDITS_PER_MARGIN; count++)
          if (this.#tryEdit(margin)) return true;
        return isFinished();
      });
      failureCount = isDone ? 0 : failureCount + 1;
    }
  }

  #tryEdit(margin: number): boolean {
    const { editor } = this.#context;
    const { model, wave, cells, offsets } = this.#board;
    const valueId = this.#sampleDeficitValue();
    const index = this.#samplePosition(valueId);
    if (index === OUTSIDE) return false;
    const selection = this.#selections.getOrInsertComputed(valueId, () =>
      this.#board.select((value) => model.palette.indexOf(value) === valueId),
    );
    editor.begin([index], margin);
    const restrict = () =>
      wave.intersectDomain(cells[index], selection.getTiles(offsets[index], true));
    if (!editor.finishIf(editor.tryRestriction(restrict))) return false;
    this.#counts = countValues(this.#board);
    return true;
  }

  /** A value, with a probability proportional to its deficit. */
  #sampleDeficitValue(): number {
    let remaining = this.#context.random.nextInt(this.#sumDeficits(this.#counts));
    return this.#counts.findIndex((count, valueId) => {
      remaining -= Math.max(0, this.#targetCounts[valueId] - count);
      return remaining < 0;
    });
  }

  /** A position whose value is in surplus, preferably adjacent to `valueId`, or `OUTSIDE`. */
  #samplePosition(valueId: number): number {
    const { random, graph } = this.#context;
    const board = this.#board;
    let result = OUTSIDE;
    for (let count = 0; count < MAX_POSITION_SAMPLES; count++) {
      const index = random.nextInt(board.length);
      const currentId = this.#getValueId(index);
      board.addWork(10);
      if (!board.includes(index) || this.#counts[currentId] <= this.#targetCounts[currentId])
        continue;
      result = index;
      const neighbor = graph.getNeighbor(index, random.nextInt(graph.directionCount));
      if (neighbor !== OUTSIDE && this.#getValueId(neighbor) === valueId) break;
    }
    return result;
  }

  #getValueId(index: number): number {
    const { model, wave, cells, offsets } = this.#board;
    return model.patterns[
      wave.assignments[cells[index]] * getVolume(model.window) + offsets[index]
    ];
  }

  #sumDeficits(counts: Int32Array): number {
    return counts.reduce(
      (sum, count, valueId) => sum + Math.max(0, this.#targetCounts[valueId] - count),
      0,
    );
  }
}
