import { signal } from '@preact/signals';
import type { ChunkLayout } from '../engine/chunk-source.ts';
import type { Renderable } from '../engine/renderable.ts';
import { player, showError } from './store.ts';

export interface Chunk {
  readonly key: string;
  /** The minimum corner, in pixels or voxels. */
  readonly x: number;
  readonly y: number;
}

/** The view that displays loaded chunks. */
export interface ChunkSink {
  addChunk(chunk: Chunk, renderable: Renderable): void;
  removeChunk(key: string): void;
}

type HalfExtent = readonly [x: number, y: number];

/** The number of pending chunks at which the camera moves at half speed. */
const HALF_SPEED_PENDING_COUNT = 5;
/** Chunks stay loaded until they are more than this many chunks outside the view. */
const EVICTION_MARGIN = 1;

/** Loads the chunks in a moving view, nearest first, and evicts those that have left it. */
export class ChunkLoader {
  readonly layout: ChunkLayout;
  /** `x` and `y` are the cell at the center of the view. */
  readonly status = signal({ x: 0, y: 0, loadedCount: 0, pendingCount: 0 });
  readonly #loadedKeys = new Set<string>();
  #isLoading = false;

  constructor(layout: ChunkLayout) {
    this.layout = layout;
  }

  /** A factor in (0, 1] for the camera's speed, so that the camera does not outrun loading. */
  get speedFactor(): number {
    return 1 / (1 + (this.status.value.pendingCount / HALF_SPEED_PENDING_COUNT) ** 2);
  }

  /** Call once per frame with the view's center and half extent, in pixels or voxels. */
  updateView(sink: ChunkSink, x: number, y: number, halfExtent: HalfExtent): void {
    const { renderedSize, sizeInCells } = this.layout;
    const retainedChunks = this.#listChunks(x, y, halfExtent, EVICTION_MARGIN);
    for (const key of this.#loadedKeys.difference(new Set(retainedChunks.map(({ key }) => key)))) {
      this.#loadedKeys.delete(key);
      sink.removeChunk(key);
    }

    const getDistance = (chunk: Chunk) =>
      Math.hypot(chunk.x + renderedSize[0] / 2 - x, chunk.y + renderedSize[1] / 2 - y);
    const pendingChunks = this.#listChunks(x, y, halfExtent, 0)
      .filter(({ key }) => !this.#loadedKeys.has(key))
      .sort((a, b) => getDistance(a) - getDistance(b));
    const [nearest] = pendingChunks;
    if (nearest && !this.#isLoading) this.#loadChunk(nearest, sink).catch(showError);

    const [cellX, cellY] = [x, y].map((coordinate, axis) =>
      Math.floor((coordinate * sizeInCells[axis]) / renderedSize[axis]),
    );
    const status = {
      x: cellX,
      y: cellY,
      loadedCount: this.#loadedKeys.size,
      pendingCount: pendingChunks.length,
    };
    if (JSON.stringify(status) !== JSON.stringify(this.status.value)) this.status.value = status;
  }

  /** After a failure `#isLoading` stays set, so that the failure is reported only once. */
  async #loadChunk(chunk: Chunk, sink: ChunkSink): Promise<void> {
    const [width, height] = this.layout.renderedSize;
    this.#isLoading = true;
    const renderable = await player.callWorker<Renderable>((session) =>
      session.renderChunk(chunk.x / width, chunk.y / height),
    );
    sink.addChunk(chunk, renderable);
    this.#loadedKeys.add(chunk.key);
    this.#isLoading = false;
  }

  /** The chunks that intersect the view, expanded by `margin` chunks on each side. */
  #listChunks(x: number, y: number, halfExtent: HalfExtent, margin: number): Chunk[] {
    const { renderedSize, isSideView } = this.layout;
    const [columns, rows] = [x, y].map((center, axis) => {
      const chunkLength = renderedSize[axis];
      const first = Math.floor((center - halfExtent[axis]) / chunkLength) - margin;
      const last = Math.floor((center + halfExtent[axis]) / chunkLength) + margin;
      return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * chunkLength);
    });
    return (isSideView ? [0] : rows).flatMap((y) =>
      columns.map((x) => ({ key: `${x},${y}`, x, y })),
    );
  }
}
