import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { renderValue } from '../formats/source.ts';
import {
  createVector,
  type Extent,
  getVolume,
  parseSize,
  UNIT,
  type Vector,
} from '../grid/vector.ts';
import { checkDrawnSize, getUpscaledSize } from '../render/upscale.ts';
import { getOutputCodec } from './encode-output.ts';
import { inferMethod } from './inference/method.ts';
import { inferSize } from './inference/size.ts';
import type { LoadedInputs, LoadedModel } from './inputs.ts';
import { checkOutputBytes } from './output-bytes.ts';

/** `scale` may shrink a default size, but not below this width or height. */
const MIN_SCALED_SIDE = 8;

/**
 * The output size in cells: requested, implied by a file, or else inferred.
 *
 * @param isRendered Whether the output is rendered to pixels or voxels. If so, the size limit
 * applies to the rendered size. For a map, `checkRenderedMapSize` applies it.
 */
export async function resolveSize(
  inputs: LoadedInputs,
  warn: Warn,
  isRendered = false,
): Promise<Vector> {
  const { source, output, partialOutput, topology } = inputs;
  if (topology) return topology.size;
  const cellSize = await measureCellSize(inputs, warn, isRendered);
  const sampleSize = getSampleSize(inputs);
  const requested = output.size ?? getImpliedSize(inputs);
  const depth =
    (typeof requested === 'object' && requested[2]) ||
    Math.max(sampleSize[2], partialOutput?.depth ?? 0);
  if (depth === 0) {
    throw new InputError('This 3D tile set has no height, so `size` must have three dimensions.', {
      code: 'missing-option',
      suggestion: { option: 'size', value: [16, 16, 6] },
    });
  }
  const [width, height] = parseSize(
    requested ?? (await inferScaledSize(inputs, sampleSize, cellSize)),
  );
  const size = parseSize([width, height, depth]);
  // Hexagons and the cells of a map can overlap, so the product would overestimate its rendered size.
  if (!source.getRenderedSize) checkDrawnSize(multiplyVectors(size, cellSize), output.scale);
  return size;
}

/** Rejects an output of `size` cells that is too large for the format of `path`. */
export async function checkOutputSize(
  inputs: LoadedInputs,
  path: string,
  size: Vector,
  warn: Warn,
): Promise<void> {
  const { source, sourceValues, tileSize = UNIT } = inputs;
  const codec = await getOutputCodec(inputs, path);
  if (codec.checkCellCount) return codec.checkCellCount(size);
  const gridSize = parseSize(multiplyVectors(size, tileSize), 'drawn size');
  if (!codec.checkArtSize) return checkOutputBytes(inputs, path, size);
  await codec.checkArtSize(
    source.getRenderedSize?.(gridSize) ??
      multiplyVectors(gridSize, (await renderValue(source, sourceValues[0], warn)).size),
  );
}

/** Rejects a map of `size` cells whose rendering would exceed the size limit. */
export function checkRenderedMapSize(inputs: LoadedInputs, size: Vector): void {
  const { source, output, tileSize = UNIT } = inputs;
  const renderedSize = source.getRenderedSize?.(multiplyVectors(size, tileSize));
  if (renderedSize) checkDrawnSize(getUpscaledSize(renderedSize, output.scale ?? 1), output.scale);
}

/** The size of one cell in the output file: in pixels or voxels if rendered, else in values. */
export async function measureCellSize(
  { source, sourceValues, output, is2D, tileSize = UNIT }: LoadedInputs,
  warn: Warn,
  isRendered = false,
): Promise<Vector> {
  const valueSize = isRendered ? (await renderValue(source, sourceValues[0], warn)).size : UNIT;
  return getUpscaledSize(multiplyVectors(valueSize, tileSize), output.scale ?? 1, !is2D);
}

/** The default size. It exceeds the limit if `scale` leaves no room for `MIN_SCALED_SIDE` cells. */
async function inferScaledSize(inputs: LoadedInputs, sampleSize: Vector, cellSize: Vector) {
  const { model, output, is2D } = inputs;
  const isSearched = (await inferMethod(inputs, sampleSize)) === 'search';
  const size = inferSize(model, sampleSize, getVolume(cellSize), isSearched);
  if (Math.min(size[0], size[1]) >= MIN_SCALED_SIDE) return size;
  const scaleVolume = getVolume(getUpscaledSize(UNIT, output.scale ?? 1, !is2D));
  const unscaledSize = inferSize(model, sampleSize, getVolume(cellSize) / scaleVolume, isSearched);
  return createVector((axis) =>
    Math.max(size[axis], Math.min(unscaledSize[axis], MIN_SCALED_SIDE)),
  );
}

/** The size of the `fill` file, or twice that of the `extend` file, or that of the mask. */
function getImpliedSize({ output, partialOutput, mask }: LoadedInputs): Extent | undefined {
  if (partialOutput && output.fill) return partialOutput.size;
  if (partialOutput) return [2 * partialOutput.width, 2 * partialOutput.height];
  return mask && [mask.width, mask.height];
}

/** The largest sample size along each axis, in cells. A tile set has only a depth, which can be 0. */
export function getSampleSize(loadedModel: LoadedModel): Vector {
  const { source, model, trainingData, is2D, tileSize = UNIT } = loadedModel;
  if (source.sampleSize) return source.sampleSize;
  const sizes =
    trainingData?.samples.map(({ size }) =>
      createVector((axis) => Math.ceil(size[axis] / tileSize[axis])),
    ) ??
    // The samples of a terrain set are synthesized, so their size means nothing to the user.
    (source.kind === 'map' || source.kind === 'tile-set' ? [] : model.samples).map(({ size }) =>
      createVector((axis) => size[axis] + (axis === 2 ? model.window[2] - 1 : 0)),
    );
  const minSize: Vector = [0, 0, is2D ? 1 : (source.depth ?? 0)];
  return createVector((axis) => Math.max(minSize[axis], ...sizes.map((size) => size[axis])));
}

function multiplyVectors(a: Vector, b: Vector): Vector {
  return createVector((axis) => a[axis] * b[axis]);
}
