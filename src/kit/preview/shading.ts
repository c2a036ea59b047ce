import type { Vector } from '../../grid/vector.ts';
import { encodeSrgb, LINEAR_BY_SRGB } from '../../render/srgb.ts';
import { getDotProduct } from '../transform.ts';
import type { Rasterizer } from './rasterizer.ts';

/** Linear colors. On a horizontal surface their sum is about white, which keeps the kit's colors. */
const SUN_COLOR = [0.7, 0.66, 0.56];
const SKY_COLOR = [0.44, 0.48, 0.58];
/** The fraction of the sky's light that a surface loses by facing down. */
const SKY_FALLOFF = 0.3;
/** In texels: how far a point moves along its normal, so that it does not shadow itself. */
const SHADOW_BIAS = 1.8;

/**
 * Lights the surfaces of `view`, and averages each block of `sampleCount` pixels squared.
 *
 * @param shadowMap The depths as seen from the sun, which is in `sunDirection`.
 * @returns Four bytes per pixel. The background is transparent.
 */
export function shadeSurfaces(
  view: Rasterizer,
  shadowMap: Rasterizer | undefined,
  sunDirection: Vector,
  sampleCount: number,
): Uint8Array {
  const { depths, colors, normals, camera } = view;
  const [width, height] = [camera.width / sampleCount, camera.height / sampleCount];
  const getExposure = shadowMap && createShadowTest(view, shadowMap);
  const depthAxis = camera.matrix.slice(8, 11);
  const rgba = new Uint8Array(4 * width * height);
  const sum = new Float64Array(3);
  const normal = new Float64Array(3);
  for (let target = 0; target < width * height; target++) {
    let coveredCount = 0;
    sum.fill(0);
    for (let sample = 0; sample < sampleCount * sampleCount; sample++) {
      const column = (target % width) * sampleCount + (sample % sampleCount);
      const row = Math.floor(target / width) * sampleCount + Math.floor(sample / sampleCount);
      const pixel = column + row * camera.width;
      if (depths[pixel] === Infinity) continue;
      coveredCount++;
      for (let axis = 0; axis < 3; axis++) normal[axis] = normals[3 * pixel + axis] / 127;
      // A back face is lit like a front face.
      if (getDotProduct(normal, depthAxis) > 0) {
        for (let axis = 0; axis < 3; axis++) normal[axis] = -normal[axis];
      }
      let sun = Math.max(0, getDotProduct(normal, sunDirection));
      if (sun > 0 && getExposure) sun *= getExposure(column, row, depths[pixel], normal);
      const sky = 1 - (SKY_FALLOFF * (1 - normal[1])) / 2;
      for (let channel = 0; channel < 3; channel++) {
        const light = sun * SUN_COLOR[channel] + sky * SKY_COLOR[channel];
        sum[channel] += light * LINEAR_BY_SRGB[colors[3 * pixel + channel]];
      }
    }
    if (coveredCount === 0) continue;
    for (let channel = 0; channel < 3; channel++) {
      rgba[4 * target + channel] = encodeSrgb(sum[channel] / coveredCount);
    }
    rgba[4 * target + 3] = (255 * coveredCount) / (sampleCount * sampleCount);
  }
  return rgba;
}

/** The result gives the fraction of 3x3 texels in which a point of `view` is lit. */
function createShadowTest({ camera }: Rasterizer, { depths, camera: light }: Rasterizer) {
  const [viewRows, lightRows] = [camera, light].map(({ matrix }) =>
    [0, 4, 8].map((start) => matrix.slice(start, start + 4)),
  );
  // Both projections are similarities, so the inverse of one is its scaled transpose.
  const viewScaleSquared = getDotProduct(viewRows[0], viewRows[0]);
  const toLight = lightRows.map((lightRow) =>
    Float64Array.from(viewRows, (viewRow) => getDotProduct(lightRow, viewRow) / viewScaleSquared),
  );
  const bias = SHADOW_BIAS / Math.sqrt(getDotProduct(lightRows[0], lightRows[0]));
  const [point, projected] = [new Float64Array(3), new Float64Array(3)];
  return (column: number, row: number, depth: number, normal: Float64Array): number => {
    point[0] = column + 0.5 - viewRows[0][3];
    point[1] = row + 0.5 - viewRows[1][3];
    point[2] = depth - viewRows[2][3];
    for (let axis = 0; axis < 3; axis++) {
      projected[axis] =
        getDotProduct(toLight[axis], point) +
        bias * getDotProduct(lightRows[axis], normal) +
        lightRows[axis][3];
    }
    const center = Math.floor(projected[0]) + Math.floor(projected[1]) * light.width;
    let litCount = 0;
    for (let texel = center - light.width; texel <= center + light.width; texel += light.width) {
      for (let step = -1; step <= 1; step++) {
        if (!(depths[texel + step] < projected[2])) litCount++;
      }
    }
    return litCount / 9;
  };
}
