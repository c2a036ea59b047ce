import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import type { Extent, Point } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { Pool, type SpawnWorker, type Thread } from '../workers/pool.ts';
import { snapshotMessage } from '../workers/snapshot-message.ts';
import {
  createWorkerSetup,
  type IndexedRegion,
  type RegionRequest,
  type RemoteOptions,
} from './remote.ts';

export interface AsyncWorldOptions<T> extends RemoteOptions<T> {
  /** The number of workers that serve reads. Each has its own cache. Default 1. */
  workers?: number;
}

/** A world that is solved in workers. Its values equal those of `world` with the same options. */
export interface AsyncWorld<T> {
  /** Like `World.read`. Reads start in the order in which they are requested. The arguments are copied. */
  read(from: Point, size: Extent): Promise<Grid<T>>;
  /** Terminates the workers, and rejects the unfinished reads. */
  close(): void;
}

interface WebWorker extends Thread {
  onmessage(event: { data: unknown }): void;
  onerror(event: { message?: string }): void;
}

declare const Worker: new (url: URL, options: { type: 'module' }) => WebWorker;

/**
 * Creates a world that is solved in web workers. In Node, use the one in `tilewave/node`.
 *
 * @example
 * const terrain = await asyncWorld(model, { seed: 7 });
 * const chunk = await terrain.read([-64, 96], 32);
 */
export function asyncWorld<T>(model: Model<T>, options: AsyncWorldOptions<T> = {}) {
  return createAsyncWorld(spawnWebWorker, model, options);
}

const spawnWebWorker: SpawnWorker = (onMessage, onError) => {
  if (typeof Worker === 'undefined') {
    throw new InputError(
      "This environment has no web workers. In Node, import asyncWorld from 'tilewave/node'.",
      { code: 'unsupported-feature' },
    );
  }
  // Bundlers detect a worker by exactly this expression.
  const worker = new Worker(new URL('./web-worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => onError(new Error(message ?? 'The worker failed to load.'));
  return worker;
};

/** `asyncWorld`, on the workers that `spawn` starts. */
export async function createAsyncWorld<T>(
  spawn: SpawnWorker,
  model: Model<T>,
  { workers = 1, ...options }: AsyncWorldOptions<T>,
): Promise<AsyncWorld<T>> {
  if (!Number.isInteger(workers) || workers < 1) {
    throw new InputError(`\`workers\` must be a positive integer; received ${workers}.`, {
      code: 'invalid-option',
    });
  }
  const setup = snapshotMessage(createWorkerSetup(model, options));
  const values = [...model.palette.values];
  const pool = new Pool<RegionRequest, IndexedRegion>(spawn, workers, setup);
  await pool.ready;
  return {
    read: async (from, size) =>
      decodeRegion(await pool.runTask(snapshotMessage({ from, size })), values),
    close: () => pool.close(),
  };
}

function decodeRegion<T>({ size, ids }: IndexedRegion, paletteValues: readonly T[]): Grid<T> {
  const values = new Array<T>(ids.length);
  for (let index = 0; index < ids.length; index++) values[index] = paletteValues[ids[index]];
  return new Grid(size, values);
}
