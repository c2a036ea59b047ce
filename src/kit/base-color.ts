import { LINEAR_BY_SRGB } from '../render/srgb.ts';
import { getVertexCount, type MeshPrimitive, type MeshTexture } from './mesh-module.ts';

/**
 * Writes to `color` the linear red, green, blue and alpha at a point of the triangle that starts at
 * `indices[corner]`. `second` and `third` are the barycentric weights of those vertices.
 */
export type ColorSampler = (
  corner: number,
  second: number,
  third: number,
  color: Float64Array,
) => void;

/** Samples the product of the material's factor, its texture and the vertex colors. */
export function createColorSampler(primitive: MeshPrimitive): ColorSampler {
  const { attributes, indices, material } = primitive;
  const { baseColor, texture } = material;
  const vertexColors = attributes.COLOR_0;
  const channelCount = vertexColors ? vertexColors.length / getVertexCount(primitive) : 0;
  const coordinates = texture && attributes[texture.attribute];
  return (corner, second, third, color) => {
    const first = 1 - second - third;
    const a = indices[corner];
    const b = indices[corner + 1];
    const c = indices[corner + 2];
    for (let channel = 0; channel < 4; channel++) {
      color[channel] = baseColor[channel];
      if (!vertexColors || channel >= channelCount) continue;
      color[channel] *=
        first * vertexColors[channelCount * a + channel] +
        second * vertexColors[channelCount * b + channel] +
        third * vertexColors[channelCount * c + channel];
    }
    if (!coordinates) return;
    const offset = getTexelOffset(
      texture,
      first * coordinates[2 * a] + second * coordinates[2 * b] + third * coordinates[2 * c],
      first * coordinates[2 * a + 1] +
        second * coordinates[2 * b + 1] +
        third * coordinates[2 * c + 1],
    );
    for (let channel = 0; channel < 3; channel++) {
      color[channel] *= LINEAR_BY_SRGB[texture.rgba[offset + channel]];
    }
    color[3] *= texture.rgba[offset + 3] / 255;
  };
}

function getTexelOffset(texture: MeshTexture, u: number, v: number): number {
  const { width, height, transform, wrapModes } = texture;
  const x = wrapTexel(transform[0] * u + transform[1] * v + transform[2], width, wrapModes[0]);
  const y = wrapTexel(transform[3] * u + transform[4] * v + transform[5], height, wrapModes[1]);
  return 4 * (x + y * width);
}

function wrapTexel(coordinate: number, size: number, mode: MeshTexture['wrapModes'][0]): number {
  const period = Math.floor(coordinate);
  const fraction = mode === 'clamp' ? coordinate : coordinate - period;
  const position = mode === 'mirror' && period & 1 ? 1 - fraction : fraction;
  return Math.max(0, Math.min(size - 1, position * size)) | 0;
}
