import { getVolume, toPosition } from '../../src/grid/vector.ts';
import { Grid } from '../../src/index.ts';
import type { SolverView } from './assembled-output.ts';
import type { CellRenderer } from './cell-renderer.ts';
import type { Renderable } from './renderable.ts';
import { type Shading, sampleColorRamp } from './shading.ts';

export interface ViewOptions {
  readonly shading: Shading;
  /** In 3D, the number of visible layers, counted from the bottom. */
  readonly layerCount: number;
  /** In 3D, whether only the highest visible layer is rendered, as a 2D image. */
  readonly isTopView?: boolean;
}

/** In 3D, `points` marks unassigned cells, with six floats each: x, y, z, red, green, blue. */
export type WaveRenderable = Renderable & { readonly points?: Float32Array };

/** Cells times tiles. Above this, blending is slower than the search, so a flat color is used. */
const MAX_BLEND_SIZE = 2 ** 25;
/** The transparency of a cell with a full domain, which makes the frontier stand out. */
const MAX_TRANSPARENCY = 0.8;
/** With more visible cells than this, points are subsampled by column. */
const MAX_POINT_COUNT = 2 ** 16;
const UNBLENDED_RGB = [128, 128, 150];

/** Renders the current state of `solver`, including its unassigned cells. */
export function renderWave(
  solver: SolverView,
  renderer: CellRenderer,
  { shading, layerCount, isTopView }: ViewOptions,
): WaveRenderable {
  const { size, model } = solver;
  const maxEntropy = Math.log2(model.tileCount);
  /** From 0 for a single candidate to 1 for a full domain. */
  const getUncertainty = (index: number) => {
    const position = toPosition(size, index);
    const bits =
      shading === 'entropy' ? solver.entropy(position) : Math.log2(solver.count(position) || 1);
    return bits / maxEntropy;
  };
  // A masked position has no value although its cell is assigned.
  const isUnassigned = (index: number) => solver.tile(toPosition(size, index)) === undefined;
  const cells = solver.partial();
  const layerArea = size[0] * size[1];
  const endIndex = layerArea * Math.min(layerCount, size[2]);

  if (renderer.is3D && !isTopView) {
    const points: number[] = [];
    cells.values.fill(undefined, endIndex);
    const stride = Math.ceil(Math.sqrt(endIndex / MAX_POINT_COUNT));
    for (let index = 0; index < endIndex; index++) {
      const isSampled =
        (index % size[0]) % stride === 0 &&
        Math.floor((index % layerArea) / size[0]) % stride === 0;
      if (!isSampled || cells.values[index] !== undefined || !isUnassigned(index)) continue;
      const [x, y, z] = toPosition(size, index).map(
        (coordinate, axis) => (coordinate + 0.5) * renderer.cellSize[axis],
      );
      // three.js expects y up and linear color.
      const color = sampleColorRamp(getUncertainty(index)).map((value) => (value / 255) ** 2);
      points.push(x, z, y, ...color);
    }
    return { ...renderer.renderCells(cells), points: Float32Array.from(points) };
  }

  const isBlended =
    shading === 'blend' &&
    solver.state !== 'solved' &&
    getVolume(size) * model.tileCount <= MAX_BLEND_SIZE;
  const blended = isBlended ? solver.blend((value) => renderer.getPixels(value)) : undefined;
  const pixels = new Float32Array(4 * renderer.cellSize[0] * renderer.cellSize[1]);
  const { length } = pixels;
  const startIndex = endIndex - layerArea;
  const layer = new Grid([size[0], size[1]], cells.values.slice(startIndex, endIndex));
  const image = renderer.renderLayer(layer, (indexInLayer) => {
    const index = startIndex + indexInLayer;
    if (!isUnassigned(index)) return undefined;
    const uncertainty = getUncertainty(index);
    const color = [...(shading === 'blend' ? UNBLENDED_RGB : sampleColorRamp(uncertainty)), 255];
    for (let offset = 0; offset < length; offset++) {
      pixels[offset] = blended ? blended[index * length + offset] : color[offset & 3];
      if (shading === 'blend' && offset % 4 === 3) {
        pixels[offset] *= 1 - MAX_TRANSPARENCY * uncertainty;
      }
    }
    return pixels;
  });
  return { image };
}
