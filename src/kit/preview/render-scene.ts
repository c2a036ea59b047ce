import { clamp } from '../../core/clamp.ts';
import { LimitError } from '../../core/errors.ts';
import type { Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { fromRgba } from '../../render/color.ts';
import type { Bounds, MeshPrimitive } from '../mesh-module.ts';
import { listMeshes, type Scene } from '../scene.ts';
import { getDotProduct, normalizeVector, toMatrix } from '../transform.ts';
import { type Camera, createCamera, getViewAxes } from './camera.ts';
import { Rasterizer } from './rasterizer.ts';
import { shadeSurfaces } from './shading.ts';

/** A mesh and its transform: the images of the three axes and of the origin. */
interface Drawable {
  readonly primitives: readonly MeshPrimitive[];
  readonly matrix: readonly number[];
}

const VIEW_DIRECTION: Vector = [0.42, 1.15, 1];
const SUN_DIRECTION = normalizeVector([-0.5, 1, 0.45]);
const PIXELS_PER_CELL = 60;
/** The range of the longer side of a preview, before `scale`. */
const [MIN_SIDE, MAX_SIDE] = [480, 1600];
const MAX_SCALE = 3;
const MARGIN_FRACTION = 0.02;
/** The samples per pixel along each axis, up to a limit on the side of the sample buffer. */
const [SAMPLE_COUNT, MAX_SUPERSAMPLED_SIDE] = [2, 2 * MAX_SIDE];
const MAX_SHADOW_SIDE = 2048;

/** Throws a `LimitError` if a preview could be too large at `scale`. */
export function checkPreviewScale(scale: number): void {
  if (scale <= MAX_SCALE) return;
  throw new LimitError(
    `The \`scale\` of a preview must be at most ${MAX_SCALE}; received ${scale}.`,
  );
}

/**
 * An oblique view of `scene`, with sunlight and shadows, on a transparent background.
 *
 * @param scale Multiplies the resolution. At 1 the longer side has 480 to 1,600 pixels.
 */
export function renderScene(scene: Scene, scale = 1): Art {
  checkPreviewScale(scale);
  const drawables = listDrawables(scene);
  const [viewAxes, sunAxes] = [VIEW_DIRECTION, SUN_DIRECTION].map(getViewAxes);
  const [viewBounds, sunBounds] = [viewAxes, sunAxes].map((axes) => measureBounds(drawables, axes));
  const getExtent = ({ min, max }: Bounds) => Math.max(max[0] - min[0], max[1] - min[1]) || 1;
  const extent = getExtent(viewBounds);
  const side = scale * clamp((PIXELS_PER_CELL * extent) / scene.cellWidth, MIN_SIDE, MAX_SIDE);
  const sampleCount = side > MAX_SUPERSAMPLED_SIDE ? 1 : SAMPLE_COUNT;
  const margin = MARGIN_FRACTION * side * sampleCount;
  const pixelsPerUnit = (side * sampleCount - 2 * margin) / extent;
  const camera = createCamera(viewAxes, viewBounds, pixelsPerUnit, margin, sampleCount);
  const texelsPerUnit = Math.min(
    pixelsPerUnit / sampleCount,
    MAX_SHADOW_SIDE / getExtent(sunBounds),
  );
  const shadowMap = drawAll(drawables, createCamera(sunAxes, sunBounds, texelsPerUnit, 4), false);
  return renderView(drawables, camera, sampleCount, shadowMap);
}

/** The part of a scene within the given bounds of x and z, seen from above. */
export function renderTopView(scene: Scene, { min, max }: Bounds, pixelsPerUnit: number): Art {
  const bounds: Bounds = { min: [min[0], min[2], 0], max: [max[0], max[2], 0] };
  const axes = getViewAxes([0, 1, 0]);
  const camera = createCamera(axes, bounds, SAMPLE_COUNT * pixelsPerUnit, 0, SAMPLE_COUNT);
  return renderView(listDrawables(scene), camera, SAMPLE_COUNT);
}

function listDrawables(scene: Scene): Drawable[] {
  return listMeshes(scene).map((primitives, index) => ({
    primitives,
    matrix: toMatrix(scene.instances[index]),
  }));
}

function renderView(
  drawables: readonly Drawable[],
  camera: Camera,
  sampleCount: number,
  shadowMap?: Rasterizer,
): Art {
  const view = drawAll(drawables, camera, true);
  const rgba = shadeSurfaces(view, shadowMap, SUN_DIRECTION, sampleCount);
  return fromRgba([camera.width / sampleCount, camera.height / sampleCount], rgba);
}

function drawAll(drawables: readonly Drawable[], camera: Camera, hasSurfaces: boolean): Rasterizer {
  const rasterizer = new Rasterizer(camera, hasSurfaces);
  // Later cells are nearer to the viewer, and a hidden pixel is not colored.
  for (const { primitives, matrix } of drawables.toReversed()) {
    for (const primitive of primitives) rasterizer.drawPrimitive(primitive, matrix);
  }
  return rasterizer;
}

/** The range of the vertices along each of `axes`. */
function measureBounds(drawables: readonly Drawable[], axes: readonly Vector[]): Bounds {
  const ranges = axes.map((unit) => {
    let [min, max] = drawables.length > 0 ? [Infinity, -Infinity] : [0, 0];
    // Instances repeat a few meshes in a few orientations.
    const cache = new Map<Drawable['primitives'], Map<string, number[]>>();
    for (const { primitives, matrix } of drawables) {
      const [x, y, z, shift] = [0, 3, 6, 9].map((start) =>
        getDotProduct(unit, matrix.slice(start)),
      );
      const [low, high] = cache
        .getOrInsertComputed(primitives, () => new Map())
        .getOrInsertComputed(`${x},${y},${z}`, () => measureRange(primitives, x, y, z));
      [min, max] = [Math.min(min, low + shift), Math.max(max, high + shift)];
    }
    return [min, max];
  });
  const [min, max] = [0, 1].map((end): Vector => [ranges[0][end], ranges[1][end], ranges[2][end]]);
  return { min, max };
}

function measureRange(primitives: readonly MeshPrimitive[], x: number, y: number, z: number) {
  let [min, max] = [Infinity, -Infinity];
  for (const { POSITION: positions } of primitives.map(({ attributes }) => attributes)) {
    for (let offset = 0; offset < positions.length; offset += 3) {
      const reach = x * positions[offset] + y * positions[offset + 1] + z * positions[offset + 2];
      if (reach < min) min = reach;
      if (reach > max) max = reach;
    }
  }
  return [min, max];
}
