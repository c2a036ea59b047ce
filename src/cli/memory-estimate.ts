import type { Warn } from '../core/diagnostic.ts';
import { isImageFile } from '../formats/image-formats.ts';
import { getVolume, type Vector } from '../grid/vector.ts';
import { getOutputCodec } from '../job/encode-output.ts';
import { inferMethod } from '../job/inference/method.ts';
import type { LoadedInputs } from '../job/inputs.ts';
import { measureCellSize } from '../job/resolve-size.ts';
import { estimateBytesPerCell } from '../search/memory.ts';

/** The arrays that hold one pixel, voxel or label while an output is rendered and encoded. */
const BYTES_PER_OUTPUT_VALUE = 32;
const ASSEMBLY_BYTES_PER_CELL = 8;
/** The estimate omits constraints, garbage and the process itself, so the margin is wide. */
const SAFETY_FACTOR = 16;
/** The arrays of a 2D image are of known size. Text, maps and meshes take an amount that varies. */
const IMAGE_SAFETY_FACTOR = 2;
/** Below this estimate the limits are not queried, to keep a small job fast. */
const MIN_SIGNIFICANT_BYTES = 4e6;

/** Whether solving and encoding `size` cells might exhaust the memory of this process. */
export async function isMemoryAtRisk(inputs: LoadedInputs, size: Vector, warn: Warn) {
  const { model, source, output } = inputs;
  const isArt = output.file !== undefined && (await getOutputCodec(inputs, output.file)).isArt;
  // Measuring a cell of a map would decode its tile sheets.
  const mapSize = isArt ? source.getRenderedSize?.(size) : undefined;
  const valueCount = mapSize
    ? getVolume(mapSize) * (output.scale ?? 1) * (output.scale ?? 1)
    : getVolume(size) * getVolume(await measureCellSize(inputs, warn, isArt));
  const isAssembled = (await inferMethod(inputs, size)) === 'assembly';
  const bytesPerCell = isAssembled ? ASSEMBLY_BYTES_PER_CELL : estimateBytesPerCell(model.rules);
  const searchBytes = getVolume(size) * bytesPerCell;
  const outputBytes = valueCount * BYTES_PER_OUTPUT_VALUE;
  if (searchBytes + outputBytes < MIN_SIGNIFICANT_BYTES) return false;
  const isImage =
    isArt && inputs.is2D && isImageFile({ path: output.file ?? '' }) && !output.animate;
  const outputFactor = isImage ? IMAGE_SAFETY_FACTOR : SAFETY_FACTOR;
  const heapLimit = process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit;
  const limits = [heapLimit, process.availableMemory(), process.constrainedMemory() || Infinity];
  return SAFETY_FACTOR * searchBytes + outputFactor * outputBytes > Math.min(...limits);
}
