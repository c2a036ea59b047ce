import { batch, signal } from '@preact/signals';
import type { ViewOptions } from '../engine/render-wave.ts';
import type { Frame, ProjectSummary } from '../engine/session.ts';
import type { Project, Stroke } from './project.ts';
import { type WorkerCall, WorkerClient } from './worker-client.ts';

/** The approximate duration of a whole search at speed 1. */
const BASE_DURATION_MS = 4500;
/** One step may assign many cells. The delay that compensates for it is capped at this. */
const MAX_PACING_DELAY_MS = 200;

/** Plays a project in a worker, and publishes the playback state as signals. */
export class Player {
  readonly summary = signal<ProjectSummary>();
  readonly frame = signal<Frame>();
  readonly isPlaying = signal(false);
  readonly isLoading = signal(false);
  readonly speed = signal(1);
  readonly viewOptions = signal<ViewOptions>({ shading: 'blend', layerCount: Infinity });
  readonly #client: WorkerClient;
  readonly #onError: (error: unknown) => void;
  /** The files of the open project. Opening different files makes every layer visible. */
  #files: Project['files'] | undefined;
  /** Incremented to stop the running `play` loop. */
  #playGeneration = 0;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
    this.#client = new WorkerClient(onError);
  }

  /** Queues `call`. If another project is opened first, the returned promise never settles. */
  callWorker<T>(call: WorkerCall<T>): Promise<T> {
    return this.#client.enqueueCall(call);
  }

  /** Cancels any running work, and publishes the first frame of `project`. */
  async openProject(project: Project): Promise<void> {
    this.#client.cancelCalls();
    this.pause();
    this.isLoading.value = true;
    if (project.files !== this.#files) {
      this.viewOptions.value = { shading: this.viewOptions.value.shading, layerCount: Infinity };
    }
    this.#files = project.files;
    const [summary, frame] = await this.callWorker(async (session) => {
      await session.openProject(project);
      return [
        await session.getSummary(),
        await session.renderFrame(this.viewOptions.value),
      ] as const;
    });
    batch(() => {
      this.summary.value = summary;
      this.frame.value = frame;
      this.isLoading.value = false;
    });
  }

  /** Plays until finished or paused. `speedOverride` takes precedence over the `speed` signal. */
  async play(speedOverride?: number): Promise<void> {
    const generation = ++this.#playGeneration;
    this.isPlaying.value = true;
    // A token bucket, in cells. It is negative after a step that overshot its target.
    let budget = 1;
    let previousTime = performance.now();
    while (generation === this.#playGeneration && this.frame.value?.isFinished === false) {
      const speed = speedOverride ?? this.speed.value;
      const cellsPerMs = (this.frame.value.cellCount * speed) / BASE_DURATION_MS;
      const now = performance.now();
      budget =
        cellsPerMs === Infinity
          ? Infinity
          : Math.max(budget, -MAX_PACING_DELAY_MS * cellsPerMs) + cellsPerMs * (now - previousTime);
      previousTime = now;
      if (budget >= 1) {
        const target = budget;
        const progress = await this.#callAndRender((session) => session.advancePlayback(target));
        budget = Math.min(0, target - (progress ?? 0));
      }
      await new Promise(requestAnimationFrame);
    }
    if (generation === this.#playGeneration) this.isPlaying.value = false;
  }

  pause(): void {
    this.#playGeneration++;
    this.isPlaying.value = false;
  }

  async togglePlayback(): Promise<void> {
    if (this.isPlaying.value) return this.pause();
    if (this.frame.value?.isFinished) await this.seekToStart();
    await this.play();
  }

  seekToStart(): Promise<unknown> {
    this.pause();
    return this.#callAndRender((session) => session.seekToStep(0));
  }

  stepForward(): Promise<unknown> {
    this.pause();
    return this.#callAndRender((session) => session.advancePlayback(1));
  }

  stepBackward(): Promise<unknown> {
    this.pause();
    return this.#callAndRender((session) =>
      session.seekToStep((this.frame.value?.stepCount ?? 0) - 1),
    );
  }

  async addStroke(stroke: Stroke): Promise<void> {
    const generation = ++this.#playGeneration;
    this.isPlaying.value = true;
    await this.#callAndRender((session) => session.addStroke(stroke));
    if (generation === this.#playGeneration) await this.play();
  }

  async updateViewOptions(changes: Partial<ViewOptions>): Promise<void> {
    const viewOptions = { ...this.viewOptions.value, ...changes };
    this.viewOptions.value = viewOptions;
    // Waits for the queue to drain, so that a burst of changes renders only the last.
    await this.callWorker(async () => undefined);
    if (viewOptions === this.viewOptions.value) await this.#callAndRender(async () => undefined);
  }

  dispose(): void {
    this.pause();
    this.#client.terminateWorker();
  }

  /** Runs `call` and publishes the resulting frame. On an error, pauses and reports it. */
  async #callAndRender<T>(call: WorkerCall<T>): Promise<T | undefined> {
    try {
      const [result, frame] = await this.callWorker(
        async (session) =>
          [await call(session), await session.renderFrame(this.viewOptions.value)] as const,
      );
      this.frame.value = frame;
      return result;
    } catch (error) {
      this.pause();
      this.#onError(error);
    }
  }
}
