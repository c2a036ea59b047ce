import { Worker } from 'node:worker_threads';
import { LimitError } from '../core/errors.ts';
import type { Model } from '../model/model.ts';
import type { SpawnWorker } from '../workers/pool.ts';
import { type AsyncWorldOptions, createAsyncWorld } from '../world/async-world.ts';

const OUT_OF_MEMORY_MESSAGE = 'A worker ran out of memory. Use fewer workers, or a smaller size.';

/** Creates a function that starts a worker thread on `script`, a path relative to `dist`. */
export function createThreadSpawner(script: string): SpawnWorker {
  // This relative URL is the same from src/node, dist/node and dist/bin.
  const url = new URL(`../../dist/${script}`, import.meta.url);
  // `execArgv` is not inherited, because some of Node's flags, such as input-type, break a worker.
  return (onMessage, onError) =>
    new Worker(url, { execArgv: [] })
      .on('message', onMessage)
      .on('error', (error: NodeJS.ErrnoException) =>
        onError(
          error.code === 'ERR_WORKER_OUT_OF_MEMORY'
            ? new LimitError(OUT_OF_MEMORY_MESSAGE, { cause: error })
            : error,
        ),
      )
      .on('exit', (code) => onError(new Error(`A worker exited unexpectedly with code ${code}.`)));
}

/**
 * A world that is solved in worker threads. They keep the process alive until it is closed.
 *
 * @example
 * const world = await asyncWorld(model, { seed: 7 });
 * const chunk = await world.read([-64, 96], 32);
 * world.close();
 */
export function asyncWorld<T>(model: Model<T>, options: AsyncWorldOptions<T> = {}) {
  return createAsyncWorld(createThreadSpawner('node/world-worker.js'), model, options);
}
