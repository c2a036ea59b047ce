import { getLayerDefinition } from './project.ts';
import type { Layer, Project } from './schema.ts';

/*
 * Resizing a level by a fraction of a cell gives its existing layer instances a pixel offset, which
 * changes their number of columns and rows. A layer that is added later has no offset.
 */

/** The columns and rows of `layer` as LDtk computes them on load, ignoring `__cWid` and `__cHei`. */
export function computeLayerSize(layer: Layer, levelPixelSize: readonly number[]): number[] {
  return getPixelOffset(layer).map((offset, axis) =>
    Math.ceil((levelPixelSize[axis] - offset) / layer.__gridSize),
  );
}

/** The column and row of the cell of `reference` that is nearest to the first cell of `layer`. */
export function getCellOffset(layer: Layer, reference: Layer): number[] {
  return getRelativeOffset(layer, reference).map((offset) => Math.round(offset / layer.__gridSize));
}

/**
 * The pixel offset in a generated level for each of `layers`, the layers of one sample level.
 *
 * Learned layers keep their sub-cell displacement from one another. It is shifted into the range
 * [0, gridSize), in which every layer has exactly as many cells as the generated grid. An auto-layer
 * keeps its displacement from a learned source layer. Other layers are empty and get no offset.
 */
export function computeOutputOffsets(
  project: Project,
  layers: readonly Layer[],
  isLearned: (layer: Layer) => boolean,
): number[][] {
  const learnedLayers = layers.filter(isLearned);
  const [reference] = learnedLayers;
  const gridSize = reference.__gridSize;
  const getSubcellOffset = (layer: Layer) => {
    const cellOffset = getCellOffset(layer, reference);
    return getRelativeOffset(layer, reference).map(
      (offset, axis) => offset - cellOffset[axis] * gridSize,
    );
  };
  const minOffset = [0, 1].map((axis) =>
    Math.min(...learnedLayers.map((layer) => getSubcellOffset(layer)[axis])),
  );
  const getLearnedOffset = (layer: Layer) =>
    getSubcellOffset(layer).map((offset, axis) => offset - minOffset[axis]);
  return layers.map((layer) => {
    if (isLearned(layer)) return getLearnedOffset(layer);
    const sourceUid = getLayerDefinition(project, layer).autoSourceLayerDefUid;
    const source = learnedLayers.find(({ layerDefUid }) => layerDefUid === sourceUid);
    if (!source) return [0, 0];
    const displacement = getRelativeOffset(layer, source);
    // LDtk keeps every instance offset below one cell in magnitude.
    return getLearnedOffset(source).map((offset, axis) => (offset + displacement[axis]) % gridSize);
  });
}

/** A copy of `layer` with the instance offset `[x, y]` and the corresponding total offset. */
export function withPixelOffset(layer: Layer, [x, y]: readonly number[]): Layer {
  const [previousX, previousY] = getPixelOffset(layer);
  return {
    ...layer,
    __pxTotalOffsetX: layer.__pxTotalOffsetX - previousX + x,
    __pxTotalOffsetY: layer.__pxTotalOffsetY - previousY + y,
    pxOffsetX: x,
    pxOffsetY: y,
  };
}

function getPixelOffset({ pxOffsetX = 0, pxOffsetY = 0 }: Layer): number[] {
  return [pxOffsetX, pxOffsetY];
}

function getRelativeOffset(layer: Layer, reference: Layer): number[] {
  const referenceOffset = getPixelOffset(reference);
  return getPixelOffset(layer).map((offset, axis) => offset - referenceOffset[axis]);
}
