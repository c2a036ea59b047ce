import { deserializeError, type SerializedError, serializeError } from './error-transfer.ts';

/** A worker's end of its channel: a web worker's global scope, or Node's `parentPort`. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: object) => void): void;
}

/** A worker, as seen by the thread that started it. */
export interface Thread {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

/** Starts a worker that calls `serve`, and forwards its messages and its fatal error. */
export type SpawnWorker = (
  onMessage: (message: unknown) => void,
  onError: (error: Error) => void,
) => Thread;

type Reply<Result> = { result: Result } | { error: SerializedError };

interface PendingTask<Result> {
  readonly message: unknown;
  resolve(result: Result): void;
  reject(error: Error): void;
}

/** Workers that all receive the same setup message, then take tasks from a FIFO queue. */
export class Pool<Task, Result> {
  /** Settles when every worker has finished its setup. Tasks may be submitted before that. */
  readonly ready: Promise<unknown>;
  /** Each worker's current task, or `undefined` if it is idle. */
  readonly #activeTasks = new Map<Thread, PendingTask<Result> | undefined>();
  readonly #queue: PendingTask<Result>[] = [];
  #closeReason: Error | undefined;

  constructor(spawn: SpawnWorker, workerCount: number, setup: unknown) {
    const startWorker = () =>
      new Promise<Result>((resolve, reject) => {
        const thread: Thread = spawn(
          (reply) => this.#handleReply(thread, reply as Reply<Result>),
          (error) => this.close(error),
        );
        this.#dispatchTask(thread, { message: setup, resolve, reject });
      });
    this.ready = Promise.all(Array.from({ length: workerCount }, startWorker));
    this.ready.catch((error) => this.close(error));
  }

  /** Runs `task` on the first worker that is idle. The caller must not modify it afterwards. */
  runTask(task: Task): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#closeReason) return reject(this.#closeReason);
      const pendingTask = { message: task, resolve, reject };
      const idleThread = this.#activeTasks.keys().find((thread) => !this.#activeTasks.get(thread));
      if (idleThread) this.#dispatchTask(idleThread, pendingTask);
      else this.#queue.push(pendingTask);
    });
  }

  /** Yields the results in task order. About two per worker are pending, which bounds memory. */
  async *mapTasks(tasks: Iterable<Task>): AsyncGenerator<Result> {
    const pendingResults: Promise<Result>[] = [];
    for (const task of tasks) {
      const result = this.runTask(task);
      // A rejection is thrown when its result is yielded, and must not be unhandled until then.
      result.catch(() => {});
      if (pendingResults.push(result) > 2 * this.#activeTasks.size) {
        yield* pendingResults.splice(0, 1);
      }
    }
    yield* pendingResults;
  }

  /** Terminates the workers, and rejects every unfinished task with `reason`. */
  close(reason = new Error('The workers have been closed.')): void {
    this.#closeReason ??= reason;
    for (const task of [...this.#activeTasks.values(), ...this.#queue.splice(0)]) {
      task?.reject(reason);
    }
    for (const thread of this.#activeTasks.keys()) thread.terminate();
    this.#activeTasks.clear();
  }

  #dispatchTask(thread: Thread, task: PendingTask<Result> | undefined): void {
    this.#activeTasks.set(thread, task);
    if (!task) return;
    try {
      thread.postMessage(task.message);
    } catch (error) {
      // The worker received nothing and will not reply, so it takes the next task.
      task.reject(error as Error);
      this.#dispatchTask(thread, this.#queue.shift());
    }
  }

  #handleReply(thread: Thread, reply: Reply<Result>): void {
    const task = this.#activeTasks.get(thread);
    if (!task) return;
    if ('result' in reply) task.resolve(reply.result);
    else task.reject(deserializeError(reply.error));
    this.#dispatchTask(thread, this.#queue.shift());
  }
}

/** The worker's side of a pool. The first message is the setup, and each later one is a task. */
export function serveTasks<Setup, Task>(
  port: Port,
  createHandler: (setup: Setup) => Promise<(task: Task) => unknown>,
): void {
  let handler: ReturnType<typeof createHandler> | undefined;
  const handleMessage = async (data: Setup & Task) => {
    if (handler) return (await handler)(data);
    handler = createHandler(data);
    await handler;
    return undefined;
  };
  port.addEventListener('message', (event) => {
    handleMessage(Object(event).data)
      .then((result) => port.postMessage({ result }))
      .catch((error) => port.postMessage({ error: serializeError(error) }));
  });
}
