import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import type { CellGraph } from '../../graph/cell-graph.ts';
import type { PlanePoint } from '../../grid/cell-shape.ts';
import { Grid } from '../../grid/grid.ts';
import { areVectorsEqual, getVolume, isWrapped, type Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { TRANSPARENT } from '../../render/color.ts';
import { type PixelSources, SurfaceProjection } from '../../render/surface-projection.ts';
import type { Surface } from '../../topology/surface.ts';
import { renderValue, type ValueAdapter } from '../source.ts';

/** Flat art is enlarged to at least this width, so that warping it does not drop thin lines. */
const MIN_ART_WIDTH = 24;
/** It is not enlarged beyond an image of about this many pixels. */
const MAX_ENLARGED_PIXEL_COUNT = 2 ** 23;

/**
 * `source`, which draws each value as a block, with the art of an output warped to the cells of
 * `topology`. A source that cannot draw `sampleValue` is returned unchanged.
 */
export async function addSurfaceRendering<S extends ValueAdapter<unknown>>(
  source: S,
  sampleValue: unknown,
  topology: CellGraph,
  warn: Warn,
): Promise<S> {
  const { renderGrid } = source;
  const artSize = await measureArt(source, sampleValue, warn);
  if (!renderGrid || !artSize) return source;
  const { faceCount } = topology;
  let projection: SurfaceProjection | undefined;
  let sources: PixelSources | undefined;
  const getProjection = () => {
    projection ??= createProjection(topology, artSize);
    return projection;
  };
  const getRenderedSize = (): Vector => {
    const [width, height] = getProjection().size;
    return [width, height, topology.size[2] * artSize[2]];
  };
  return {
    ...source,
    getRenderedSize,
    async renderGrid(grid: Grid<unknown>, renderWarn: Warn) {
      // Reports draw single values.
      if (!areVectorsEqual(grid.size, topology.size)) return renderGrid(grid, renderWarn);
      const artByValue = new Map<unknown, Art>();
      for (const value of new Set(grid.values)) {
        artByValue.set(value, await renderValue(source, value, renderWarn));
      }
      const cellColors = grid.values.map((value) => (artByValue.get(value) as Art).values);
      sources ??= getProjection().locatePixels(artSize, listArtCorners(topology, artSize));
      const { faces, offsets } = sources;
      const size = getRenderedSize();
      const colors = new Array<string>(getVolume(size));
      for (let z = 0, index = 0; z < size[2]; z++) {
        const firstCell = Math.floor(z / artSize[2]) * faceCount;
        const firstOffset = (z % artSize[2]) * artSize[0] * artSize[1];
        for (let pixel = 0; pixel < faces.length; pixel++) {
          const face = faces[pixel];
          colors[index++] =
            face < 0 ? TRANSPARENT : cellColors[firstCell + face][firstOffset + offsets[pixel]];
        }
      }
      return new Grid(size, colors);
    },
  };
}

/** Undefined for tiles without art, which still have table outputs. */
async function measureArt(source: ValueAdapter<unknown>, value: unknown, warn: Warn) {
  try {
    return (await renderValue(source, value, warn)).size;
  } catch (error) {
    if (error instanceof InputError && error.code === 'missing-art') return undefined;
    throw error;
  }
}

function createProjection(topology: CellGraph, [artWidth, , artDepth]: Vector): SurfaceProjection {
  const { name, size, wrap, faceCount } = topology;
  const surface = topology.surface as Surface;
  const isFlat = artDepth * size[2] === 1;
  const maxFactor = Math.floor(Math.sqrt(MAX_ENLARGED_PIXEL_COUNT / faceCount) / artWidth);
  const factor = isFlat ? Math.max(1, Math.min(Math.ceil(MIN_ART_WIDTH / artWidth), maxFactor)) : 1;
  // The side of a triangle is as wide as its art, and adjacent triangles overlap by half of it.
  const sideLength = surface.sideCount === 3 ? Math.sqrt(3) : 1;
  const period = isWrapped(wrap, 0) ? (size[0] * sideLength) / 2 : undefined;
  const projection = new SurfaceProjection(surface, (factor * artWidth) / sideLength, period);
  if (isFlat || projection.isLevel) return projection;
  throw new InputError(
    `Voxels and layers of images cannot be drawn on \`topology\` ${name}, which is curved. ` +
      'Give the tiles meshes as art, or write a .json file.',
    { code: 'unsupported-format' },
  );
}

/** The corners of a cell in its art. A triangle's are inset, because its slopes cut through pixels. */
function listArtCorners({ surface }: CellGraph, [width, height]: Vector): PlanePoint[] {
  if (surface?.sideCount === 4)
    return [
      [0, height],
      [width, height],
      [width, 0],
      [0, 0],
    ];
  const inset = Math.min(1, width / 8);
  return [
    [inset, height],
    [width - inset, height],
    [width / 2, (2 * inset * height) / width],
  ];
}
