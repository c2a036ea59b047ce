import { availableParallelism } from 'node:os';
import type { Diagnostic } from '../core/diagnostic.ts';
import { getVolume } from '../grid/vector.ts';
import { resolvePlan } from '../job/resolve-plan.ts';
import { resolveSize } from '../job/resolve-size.ts';
import { type Result, type RunOptions, runPlan } from '../job/run-plan.ts';
import { createThreadSpawner } from '../node/threads.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { Pool } from '../workers/pool.ts';
import type { JobContext } from './job-context.ts';
import { createTaskHandlers, type TaskHandlers } from './task-handlers.ts';

/** The solve time of a cell is estimated as `CELL_COST_NS + TILE_COST_NS * tileCount`. */
const CELL_COST_NS = 300;
const TILE_COST_NS = 4;
/** A worker must load the job and warm up, so by default it is started only for this much work. */
const MIN_WORK_PER_WORKER_NS = 3e8;

type TaskKind = keyof TaskHandlers;
type Task<Kind extends TaskKind> = Parameters<TaskHandlers[Kind]>[0];
type TaskResult<Kind extends TaskKind> = Awaited<ReturnType<TaskHandlers[Kind]>>;

/** The first message to a worker. */
export interface WorkerSetup {
  readonly recipe: Recipe;
  readonly taskKind: TaskKind;
}

export interface WorkerReply<T> {
  readonly result: T;
  /** The worker's warnings since its previous reply. */
  readonly warnings: readonly Diagnostic[];
}

/** Runs the tasks of a job, in this thread or in worker threads. */
export class TaskRunner {
  readonly #context: JobContext;
  readonly #requestedThreadCount: number | undefined;

  /** @param requestedThreadCount The value of `--workers`, if it was passed. */
  constructor(context: JobContext, requestedThreadCount: number | undefined) {
    this.#context = context;
    this.#requestedThreadCount = requestedThreadCount;
  }

  /** The number of threads for `taskCount` tasks that solve `cellCount` cells in total. */
  chooseThreadCount(taskCount: number, cellCount: number): number {
    const { tileCount } = this.#context.inputs.model;
    const estimatedNs = cellCount * (CELL_COST_NS + TILE_COST_NS * tileCount);
    const threadCount =
      this.#requestedThreadCount ??
      Math.min(availableParallelism(), Math.floor(estimatedNs / MIN_WORK_PER_WORKER_NS));
    return Math.max(1, Math.min(threadCount, taskCount));
  }

  /** Yields the results in the order of `tasks`. A `threadCount` of 1 starts no worker. */
  async *runTasks<Kind extends TaskKind>(
    taskKind: Kind,
    tasks: Iterable<Task<Kind>>,
    threadCount: number,
  ): AsyncGenerator<TaskResult<Kind>> {
    if (threadCount === 1) {
      const handleTask = createTaskHandlers(this.#context)[taskKind];
      for (const task of tasks) yield (await handleTask(task as never)) as TaskResult<Kind>;
      return;
    }
    const { recipe, warn } = this.#context;
    const setup: WorkerSetup = { recipe, taskKind };
    const spawn = createThreadSpawner('cli/worker.js');
    const pool = new Pool<unknown, WorkerReply<TaskResult<Kind>>>(spawn, threadCount, setup);
    try {
      for await (const { result, warnings } of pool.mapTasks(tasks)) {
        for (const warning of warnings) warn(warning);
        yield result;
      }
    } finally {
      pool.close();
    }
  }

  /** Resolves and runs the job's plan. Results from workers have no `grid` and report no progress. */
  async *runVariations(options: RunOptions): AsyncGenerator<Result> {
    const { inputs, warn } = this.#context;
    const { count = 1 } = inputs.output;
    const cellCount = count * getVolume(await resolveSize(inputs, warn));
    const threadCount = this.chooseThreadCount(count, cellCount);
    if (threadCount === 1) return yield* runPlan(await resolvePlan(inputs, warn), warn, options);
    for await (const result of this.runTasks('runVariation', Array(count).keys(), threadCount)) {
      yield result;
      if (result.state === 'impossible') return;
    }
  }
}
