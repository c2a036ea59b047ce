import { LimitError } from '../../core/errors.ts';
import type { Box } from '../../grid/box.ts';
import { createVector, getVolume, toIndex, toPosition, type Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { type IndexedVolume, indexVolume } from '../../render/indexed-volume.ts';
import { type ChunkData, writeChunks } from './chunks.ts';

/** Each coordinate within a model is stored in one byte. */
const MAX_MODEL_SIDE_LENGTH = 256;
/** A color index is stored in one byte, and index 0 is the empty voxel. */
const MAX_COLORS = 255;
const NO_ID = -1;

/**
 * Encodes `volume` as a MagicaVoxel file, centered on the ground plane of the scene. A volume with
 * a side longer than 256 is split into adjacent models.
 */
export function writeVox(volume: Art): Uint8Array {
  const indexedVolume = indexVolume(volume);
  const colors = indexedVolume.colors.slice(1);
  if (colors.length > MAX_COLORS) {
    throw new LimitError(
      `A MagicaVoxel file stores at most ${MAX_COLORS} colors; received ${colors.length}. ` +
        'A .glb file has no such limit.',
      { suggestion: { option: 'colors', value: MAX_COLORS } },
    );
  }
  // Unused entries are opaque black.
  const palette = new Uint8Array(4 * (MAX_COLORS + 1)).map((_, index) =>
    index % 4 === 3 ? 255 : 0,
  );
  palette.set(colors.flat());

  const modelBoxes = partitionVolume(volume.size);
  const origin = [volume.width >> 1, volume.height >> 1, 0];
  // Node 0 is the root transform and node 1 its group. Each model has a transform and a shape node.
  const getTransformNodeId = (modelIndex: number) => 2 + 2 * modelIndex;
  return writeChunks([
    ...modelBoxes.flatMap((box): ChunkData[] => {
      const voxels = encodeVoxels(indexedVolume, box);
      return [
        ['SIZE', ...box.size],
        ['XYZI', voxels.length / 4, voxels],
      ];
    }),
    ['nTRN', 0, {}, 1, NO_ID, NO_ID, 1, {}],
    ['nGRP', 1, {}, modelBoxes.length, ...modelBoxes.keys().map(getTransformNodeId)],
    ...modelBoxes.flatMap(({ from, size }, modelIndex): ChunkData[] => {
      const nodeId = getTransformNodeId(modelIndex);
      const center = createVector((axis) => from[axis] + (size[axis] >> 1) - origin[axis]);
      return [
        ['nTRN', nodeId, {}, nodeId + 1, NO_ID, 0, 1, { _t: center.join(' ') }],
        ['nSHP', nodeId + 1, {}, 1, modelIndex, {}],
      ];
    }),
    ['LAYR', 0, {}, NO_ID],
    ['RGBA', palette],
  ]);
}

/** Splits a volume into boxes that each fit in one model. */
function partitionVolume(volumeSize: Vector): Box[] {
  const boxCounts = createVector((axis) => Math.ceil(volumeSize[axis] / MAX_MODEL_SIDE_LENGTH));
  return Array.from({ length: getVolume(boxCounts) }, (_, index) => {
    const from = createVector((axis) => toPosition(boxCounts, index)[axis] * MAX_MODEL_SIDE_LENGTH);
    const size = createVector((axis) =>
      Math.min(MAX_MODEL_SIDE_LENGTH, volumeSize[axis] - from[axis]),
    );
    return { from, size };
  });
}

/** The XYZI records of the solid voxels in `box`. Both are in file coordinates, where y is north. */
function encodeVoxels({ size, ids }: IndexedVolume, box: Box): Uint8Array {
  const { from } = box;
  const [width, height, depth] = box.size;
  const voxels = new Uint8Array(4 * getVolume(box.size));
  let offset = 0;
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const rowStart = toIndex(size, from[0], size[1] - 1 - from[1] - y, from[2] + z);
      for (let x = 0; x < width; x++) {
        if (ids[rowStart + x] === 0) continue;
        voxels[offset++] = x;
        voxels[offset++] = y;
        voxels[offset++] = z;
        voxels[offset++] = ids[rowStart + x];
      }
    }
  }
  return voxels.subarray(0, offset);
}
