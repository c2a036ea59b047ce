import { formatDiagnostic, type Warn } from '../../core/diagnostic.ts';
import { InputError, LimitError } from '../../core/errors.ts';
import type { Box } from '../../grid/box.ts';
import { Grid } from '../../grid/grid.ts';
import {
  createVector,
  formatSize,
  getVolume,
  MAX_VOLUME,
  ORIGIN,
  parseSize,
  toIndex,
  type Vector,
} from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { colorOf, TRANSPARENT } from '../../render/color.ts';
import { type InputFile, withFileContext } from '../file.ts';
import { type Chunk, readChunks } from './chunks.ts';
import { applyPose, type Pose, readScene } from './scene.ts';

interface VoxModel {
  readonly size: Vector;
  /** Four bytes per solid voxel: x, y, z and the color index. */
  readonly voxels: Uint8Array;
}

interface ModelInstance extends VoxModel {
  readonly pose: Pose;
}

/** Bounds the work for a scene with many overlapping instances of a model. */
const MAX_INSTANCED_VOXELS = 4 * MAX_VOLUME;

/**
 * Reads a MagicaVoxel file as one volume: the bounding box of its visible models, each transformed
 * as the scene graph specifies.
 *
 * @param warn Receives a message for each kind of content that a volume cannot represent.
 */
export function readVox(bytes: Uint8Array, warn?: (message: string) => void): Art {
  return decodeVolume(bytes, (diagnostic) => warn?.(formatDiagnostic(diagnostic)));
}

/** Like `readVox`, but errors and warnings are diagnostics with the path of `file`. */
export function decodeVox(file: InputFile, warn: Warn): Art {
  return withFileContext(file, () =>
    decodeVolume(file.bytes(), (diagnostic) => warn({ ...diagnostic, path: file.path })),
  );
}

function decodeVolume(bytes: Uint8Array, warn: Warn): Art {
  const chunks = readChunks(bytes);
  const models = readModels(chunks);
  const instances = readInstances(chunks, models);
  const bounds = computeSceneBounds(instances);
  const palette = readPalette(chunks);
  const isColorUsed = new Uint8Array(palette.length);
  const values = new Array<string>(getVolume(bounds.size)).fill(TRANSPARENT);
  for (const instance of instances) {
    const { size, voxels } = instance;
    const { originIndex, strides } = computeIndexMapping(instance, bounds);
    const [strideX, strideY, strideZ] = strides;
    const [width, height, depth] = size;
    for (let offset = 0; offset < voxels.length; offset += 4) {
      const x = voxels[offset];
      const y = voxels[offset + 1];
      const z = voxels[offset + 2];
      if (x >= width || y >= height || z >= depth) {
        throw new InputError(
          `The voxel at ${x},${y},${z} is outside its ${formatSize(size)} model. ` +
            'Export the file again.',
          { code: 'malformed-file' },
        );
      }
      values[originIndex + x * strideX + y * strideY + z * strideZ] = palette[voxels[offset + 3]];
      isColorUsed[voxels[offset + 3]] = 1;
    }
  }

  const omittedCount = models.length - new Set(instances.map(({ voxels }) => voxels)).size;
  if (omittedCount > 0) {
    warn({
      code: 'content-omitted',
      message: `Omitted ${omittedCount} of ${models.length} models: hidden, or in later frames.`,
    });
  }
  if (chunks.some((chunk) => isNonDiffuseMaterial(chunk, isColorUsed))) {
    warn({
      code: 'content-omitted',
      message: 'Glass, metal and emissive materials are read as diffuse colors.',
    });
  }
  return new Grid(bounds.size, values);
}

function readModels(chunks: readonly Chunk[]): VoxModel[] {
  const sizeChunks = chunks.filter(({ id }) => id === 'SIZE');
  return chunks
    .filter(({ id }) => id === 'XYZI')
    .map(({ reader }, modelIndex) => ({
      size: parseSize(
        createVector(() => sizeChunks[modelIndex]?.reader.readInt32()),
        `size of model ${modelIndex + 1}`,
      ),
      voxels: reader.readBytes(4 * reader.readInt32()),
    }));
}

/** The visible instances of `models`, of which there is at least one. */
function readInstances(chunks: readonly Chunk[], models: readonly VoxModel[]): ModelInstance[] {
  const instances = readScene(chunks).map(({ modelIndex, pose }) => {
    if (models[modelIndex]) return { ...models[modelIndex], pose };
    throw new InputError(
      `The scene references model ${modelIndex + 1}, but the file contains ${models.length}. ` +
        'Export the file again.',
      { code: 'malformed-file' },
    );
  });
  if (instances.length === 0) {
    throw new InputError('Every model is hidden. Make at least one visible.', {
      code: 'invalid-sample',
    });
  }
  const voxelCount = instances.reduce((sum, { voxels }) => sum + voxels.length / 4, 0);
  if (voxelCount > MAX_INSTANCED_VOXELS) {
    throw new LimitError(
      `A scene may instantiate at most ${MAX_INSTANCED_VOXELS.toLocaleString('en')} voxels; ` +
        `found ${voxelCount.toLocaleString('en')}. Hide some models.`,
    );
  }
  return instances;
}

/** The bounding box of `instances`, in scene coordinates. */
function computeSceneBounds(instances: readonly ModelInstance[]): Box {
  const corners = instances.flatMap((instance) => [
    toScenePosition(instance, ORIGIN),
    toScenePosition(
      instance,
      createVector((axis) => instance.size[axis] - 1),
    ),
  ]);
  const min = corners.reduce((a, b) => createVector((axis) => Math.min(a[axis], b[axis])));
  const max = corners.reduce((a, b) => createVector((axis) => Math.max(a[axis], b[axis])));
  const size = createVector((axis) => max[axis] - min[axis] + 1);
  return { from: min, size: parseSize(size, 'scene size') };
}

/**
 * The index of a voxel in the decoded volume is an affine function of its position in the model:
 * `originIndex` plus the dot product with `strides`. The volume's y axis is the scene's reversed.
 */
function computeIndexMapping(instance: ModelInstance, { from, size }: Box) {
  const toVolumeIndex = (position: Vector) => {
    const [x, y, z] = toScenePosition(instance, position);
    return toIndex(size, x - from[0], size[1] - 1 - (y - from[1]), z - from[2]);
  };
  const originIndex = toVolumeIndex(ORIGIN);
  const strides = createVector(
    (strideAxis) =>
      toVolumeIndex(createVector((axis) => Number(axis === strideAxis))) - originIndex,
  );
  return { originIndex, strides };
}

/** The scene cell of the voxel at `position`. The pivot is the lattice point `floor(size / 2)`. */
function toScenePosition({ size, pose }: ModelInstance, position: Vector): Vector {
  const center = createVector((axis) => position[axis] + 0.5 - (size[axis] >> 1));
  const sceneCenter = applyPose(center, pose);
  return createVector((axis) => Math.floor(sceneCenter[axis]));
}

/** The color of each color index. Index 0 is the empty voxel. */
function readPalette(chunks: readonly Chunk[]): string[] {
  const reader = chunks.find(({ id }) => id === 'RGBA')?.reader;
  if (!reader) return [TRANSPARENT, ...createDefaultColors()];
  const colors = Array.from({ length: 255 }, () => {
    const [red, green, blue, alpha] = reader.readBytes(4);
    // Every listed voxel is solid, although some exporters write an alpha of 0.
    return colorOf(red, green, blue, alpha || 255);
  });
  return [TRANSPARENT, ...colors];
}

/** The web-safe colors except black, then red, green, blue and gray ramps of the other values. */
function createDefaultColors(): string[] {
  const webSafeValues = [0xff, 0xcc, 0x99, 0x66, 0x33, 0];
  const rampValues = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
  const webSafeColors = webSafeValues.flatMap((red) =>
    webSafeValues.flatMap((green) => webSafeValues.map((blue) => colorOf(red, green, blue))),
  );
  const createRamp = (red: number, green: number, blue: number) =>
    rampValues.map((value) => colorOf(red * value, green * value, blue * value));
  return [
    ...webSafeColors.slice(0, -1),
    ...createRamp(1, 0, 0),
    ...createRamp(0, 1, 0),
    ...createRamp(0, 0, 1),
    ...createRamp(1, 1, 1),
  ];
}

function isNonDiffuseMaterial({ id, reader }: Chunk, isColorUsed: Uint8Array): boolean {
  if (id !== 'MATL' || !isColorUsed[reader.readInt32()]) return false;
  return (reader.readAttributes()._type ?? '_diffuse') !== '_diffuse';
}
