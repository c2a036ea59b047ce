import { type Remote, wrap } from 'comlink';
import { InputError } from '../../src/core/errors.ts';
import { registerErrorTransfer } from '../engine/error-transfer.ts';
import type { Session } from '../engine/session.ts';

export type WorkerCall<T> = (session: Remote<Session>) => Promise<T>;

/** A worker that is still busy this long after a cancellation is terminated and replaced. */
const WORKER_TIMEOUT_MS = 120;

registerErrorTransfer();

/** Owns a worker, and runs calls to its `Session` one at a time. */
export class WorkerClient {
  #worker: Worker | undefined;
  #session!: Remote<Session>;
  /** Settles when every queued call has finished. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Settles when the call in progress has finished. */
  #activeCall: Promise<unknown> = Promise.resolve();
  /** Incremented by `cancelCalls`. A call from an earlier generation is canceled. */
  #generation = 0;
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
    this.#startWorker();
  }

  /** Queues `call`. If it is canceled, the returned promise never settles. */
  enqueueCall<T>(call: WorkerCall<T>): Promise<T> {
    const generation = this.#generation;
    const isCurrent = () => generation === this.#generation;
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    this.#queue = this.#queue.then(() => {
      if (!isCurrent()) return;
      this.#activeCall = call(this.#session).then(
        (result) => isCurrent() && resolve(result),
        (error) => isCurrent() && reject(error),
      );
      return this.#activeCall;
    });
    return promise;
  }

  /** Cancels all calls. The worker may be replaced, so the next call must open a project. */
  cancelCalls(): void {
    const generation = ++this.#generation;
    const timeout = new Promise((resolve) => setTimeout(resolve, WORKER_TIMEOUT_MS, true));
    this.#queue = Promise.race([this.#activeCall.then(() => false), timeout]).then(
      (hasTimedOut) => {
        if (hasTimedOut && generation === this.#generation) this.#startWorker();
      },
    );
  }

  terminateWorker(): void {
    this.#worker?.terminate();
  }

  #startWorker(): void {
    this.terminateWorker();
    this.#worker = new Worker(new URL('../engine/worker.ts', import.meta.url), { type: 'module' });
    this.#worker.onerror = (cause) =>
      this.#onError(
        new InputError("The solver's worker failed to load. Reload the page.", {
          code: 'worker-failed',
          cause,
        }),
      );
    this.#session = wrap(this.#worker);
    this.#activeCall = Promise.resolve();
  }
}
