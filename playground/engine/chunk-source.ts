import type { Warn } from '../../src/core/diagnostic.ts';
import { createWorld } from '../../src/job/create-world.ts';
import type { Plan } from '../../src/job/resolve-plan.ts';
import { isHeightRequired } from '../../src/world/world-geometry.ts';
import type { CellRenderer } from './cell-renderer.ts';
import type { Renderable } from './renderable.ts';

export interface ChunkLayout {
  readonly sizeInCells: readonly [width: number, height: number];
  /** In pixels, or in 3D in voxels. */
  readonly renderedSize: readonly [width: number, height: number];
  /** Whether the world has a bounded height in 2D, and so a single row of chunks. */
  readonly isSideView: boolean;
}

/** An endless world, divided into chunks that are small enough to render quickly. */
export interface ChunkSource {
  readonly layout: ChunkLayout;
  renderChunk(column: number, row: number): Renderable;
}

const MAX_CHUNK_WIDTH_PIXELS = 256;
const MAX_CHUNK_WIDTH_VOXELS = 96;
/** A view is a few chunks wide, so this bounds the number of cells solved to fill it. */
const MAX_CHUNK_WIDTH_CELLS = 64;

export async function createChunkSource(
  { inputs, solverOptions }: Plan,
  renderer: CellRenderer,
  warn: Warn,
): Promise<ChunkSource> {
  const world = await createWorld(inputs, warn);
  const { cellSize, is3D } = renderer;
  const maxRenderedWidth = is3D ? MAX_CHUNK_WIDTH_VOXELS : MAX_CHUNK_WIDTH_PIXELS;
  const powerOfTwoWidth = 2 ** Math.floor(Math.log2(maxRenderedWidth / cellSize[0]));
  const width = Math.min(world.blockSize, MAX_CHUNK_WIDTH_CELLS, Math.max(2, powerOfTwoWidth));
  const isSideView = inputs.is2D && isHeightRequired(inputs.model);
  const height = isSideView ? solverOptions.size[1] : width;
  return {
    layout: {
      sizeInCells: [width, height],
      renderedSize: [width * cellSize[0], height * cellSize[1]],
      isSideView,
    },
    renderChunk: (column, row) =>
      renderer.renderCells(world.read([column * width, row * height], [width, height])),
  };
}
