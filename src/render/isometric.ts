import { clamp } from '../core/clamp.ts';
import { Grid } from '../grid/grid.ts';
import {
  getStrides,
  getVolume,
  parseSize,
  toIndex,
  toPosition,
  type Vector,
} from '../grid/vector.ts';
import type { Art } from './art.ts';
import { colorOf, TRANSPARENT } from './color.ts';
import { type IndexedVolume, indexVolume } from './indexed-volume.ts';

/** One pixel of a rasterized cube. */
interface Fragment {
  readonly row: number;
  readonly column: number;
  /** The axis of the normal of the face that the pixel shows. */
  readonly axis: number;
  /** The interpolation weight of each of the 3x3 light cells in front of that face. */
  readonly lightWeights: Float64Array;
}

/** The default image width that the voxel size is chosen to fit. */
const DEFAULT_TARGET_WIDTH = 1280;
/** The maximum of `unit`, which is half the width of a cube in pixels. */
const MAX_UNIT = 16;

/** The light in an empty cell. A solid cell has none, which produces ambient occlusion. */
const SHADOW_LIGHT = 3;
const DIRECT_LIGHT = 5;
/** For the east, south and top faces: the maximum incident light, and the fraction reflected. */
const MAX_FACE_LIGHT = [SHADOW_LIGHT, DIRECT_LIGHT, DIRECT_LIGHT];
const FACE_REFLECTANCE = [0.92, 0.85, 1];
/** The red, green and blue factors at zero light, which tint shadows blue. */
const AMBIENT_LIGHT = [0.3, 0.3, 0.42];
/** Light is quantized to this many steps, so that an image has few distinct colors. */
const LIGHT_STEP_COUNT = 48;

/** Rasterized cubes by `unit`. A tile catalog renders hundreds of volumes with the same one. */
const FRAGMENT_CACHE: Fragment[][] = [];

/**
 * The image size for a volume that is filled to its top. One voxel east is `unit` pixels right and
 * `unit / 2` down. One voxel up is `layerHeight` pixels.
 */
export function getIsometricLayout(
  [width, height, depth]: Vector,
  targetWidth = DEFAULT_TARGET_WIDTH,
) {
  const unit = clamp(2 * Math.floor(targetWidth / 2 / (width + height)), 2, MAX_UNIT);
  const layerHeight = Math.round(1.2 * unit);
  const imageWidth = (width + height) * unit;
  const size = parseSize([imageWidth, imageWidth / 2 + depth * layerHeight], 'preview size');
  return { unit, layerHeight, size };
}

/**
 * Renders `volume` as seen from the southeast and lit from the west, on a transparent background.
 *
 * @param targetWidth Voxels are rendered as large as fits this width, from 4 to 32 pixels wide.
 */
export function isometric(volume: Art, targetWidth = DEFAULT_TARGET_WIDTH): Art {
  const indexedVolume = indexVolume(volume);
  const { ids, colors } = indexedVolume;
  const { width, height } = volume;
  const maxZ = Math.max(0, toPosition(volume.size, ids.findLastIndex(Boolean))[2]);
  const { unit, layerHeight, size } = getIsometricLayout([width, height, maxZ + 1], targetWidth);
  const [imageWidth] = size;
  FRAGMENT_CACHE[unit] ??= rasterizeCube(unit, layerHeight);
  const fragments = FRAGMENT_CACHE[unit];
  const pixelOffsets = fragments.map(({ row, column }) => row * imageWidth + column);

  // Deferred shading: cubes are drawn back to front into these buffers, then shaded per pixel.
  const voxelBuffer = new Int32Array(getVolume(size)).fill(-1);
  const fragmentBuffer = new Uint16Array(getVolume(size));
  for (let z = 0, voxel = 0; z <= maxZ; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++, voxel++) {
        if (ids[voxel] === 0) continue;
        const isInterior = x < width - 1 && y < height - 1 && z < maxZ;
        if (isInterior && ids[voxel + 1] && ids[voxel + width] && ids[voxel + width * height]) {
          continue;
        }
        const row = ((x + y) * unit) / 2 + (maxZ - z) * layerHeight;
        const originPixel = row * imageWidth + (x - y + height - 1) * unit;
        for (let fragment = 0; fragment < fragments.length; fragment++) {
          voxelBuffer[originPixel + pixelOffsets[fragment]] = voxel;
          fragmentBuffer[originPixel + pixelOffsets[fragment]] = fragment;
        }
      }
    }
  }

  const sampleLight = createLightSampler(indexedVolume);
  const shadedColors = colors.map((): string[] => []);
  const firstDrawnPixel = voxelBuffer.findIndex((voxel) => voxel >= 0);
  const firstRow = Math.floor(Math.max(0, firstDrawnPixel) / imageWidth);
  return Grid.from([imageWidth, size[1] - firstRow], (x, y) => {
    const pixel = (firstRow + y) * imageWidth + x;
    const voxel = voxelBuffer[pixel];
    if (voxel < 0) return TRANSPARENT;
    const id = ids[voxel];
    const step = Math.round(
      LIGHT_STEP_COUNT * sampleLight(voxel, fragments[fragmentBuffer[pixel]]),
    );
    shadedColors[id][step] ??= shadeColor(colors[id], step / LIGHT_STEP_COUNT);
    return shadedColors[id][step];
  });
}

/** Intersects the view ray through each pixel with a unit cube. */
function rasterizeCube(unit: number, layerHeight: number): Fragment[] {
  const fragments: Fragment[] = [];
  for (let row = 0; row < unit + layerHeight; row++) {
    for (let column = 0; column < 2 * unit; column++) {
      // The ray crosses the plane of the top face at (x, y). Both decrease equally as it descends.
      const [difference, sum] = [(column + 0.5) / unit - 1, (2 * row + 1) / unit];
      const [x, y] = [(sum + difference) / 2, (sum - difference) / 2];
      const distance = Math.max(0, x - 1, y - 1);
      const hitPoint: Vector = [x - distance, y - distance, 1 - (distance * unit) / layerHeight];
      const axis = distance === 0 ? 2 : Number(y > x);
      if (Math.min(...hitPoint) < 0) continue;
      fragments.push({ row, column, axis, lightWeights: computeLightWeights(hitPoint, axis) });
    }
  }
  return fragments;
}

/** The sampler returns the light from 0 to 1, interpolated over the 3x3 cells in front of a face. */
function createLightSampler({
  size,
  ids,
}: IndexedVolume): (voxel: number, fragment: Fragment) => number {
  const [width, height, depth] = size;
  // A border of directly lit cells makes bounds checks unnecessary.
  const paddedSize: Vector = [width + 2, height + 2, depth + 2];
  const strides = getStrides(paddedSize);
  const light = new Uint8Array(getVolume(paddedSize)).fill(DIRECT_LIGHT);
  // The light source is one cell up and one cell west, so shadows propagate from the top down.
  const lightSourceOffset = strides[2] - 1;
  for (let z = depth - 1; z >= 0; z--) {
    for (let y = 0; y < height; y++) {
      const rowStart = toIndex(size, 0, y, z);
      let cell = toIndex(paddedSize, 1, y + 1, z + 1);
      for (let x = 0; x <= width; x++, cell++) {
        if (x < width && ids[rowStart + x]) light[cell] = 0;
        else if (light[cell + lightSourceOffset] < DIRECT_LIGHT) light[cell] = SHADOW_LIGHT;
      }
    }
  }
  return (voxel, { axis, lightWeights }) => {
    const row = (voxel / width) | 0;
    const z = (row / height) | 0;
    const cell = toIndex(paddedSize, (voxel % width) + 1, (row % height) + 1, z + 1);
    const frontCell = cell + strides[axis];
    const strideU = strides[(axis + 1) % 3];
    const strideV = strides[(axis + 2) % 3];
    let sum = 0;
    for (let u = -1, index = 0; u <= 1; u++) {
      for (let v = -1; v <= 1; v++) {
        const cellLight = light[frontCell + u * strideU + v * strideV];
        sum += lightWeights[index++] * Math.min(MAX_FACE_LIGHT[axis], cellLight);
      }
    }
    return (sum / DIRECT_LIGHT) * FACE_REFLECTANCE[axis];
  };
}

/** The separable 3x3 interpolation kernel at `point` on the face normal to `axis`, u-major. */
function computeLightWeights(point: Vector, axis: number): Float64Array {
  const [u, v] = [point[(axis + 1) % 3], point[(axis + 2) % 3]];
  const weights = new Float64Array(9);
  for (let index = 0; index < 9; index++) {
    weights[index] = getAxisWeight(((index / 3) | 0) - 1, u) * getAxisWeight((index % 3) - 1, v);
  }
  return weights;
}

/** The weight of the cell at `offset` (-1, 0 or 1), at `coordinate` from 0 to 1 across a face. */
function getAxisWeight(offset: number, coordinate: number): number {
  if (offset === 0) return 0.5;
  return (offset > 0 ? coordinate : 1 - coordinate) / 2;
}

function shadeColor(channels: readonly number[], light: number): string {
  const [red, green, blue] = AMBIENT_LIGHT.map((ambient, channel) =>
    Math.round(channels[channel] * (ambient + (1 - ambient) * light)),
  );
  return colorOf(red, green, blue);
}
