import type { PlanePoint } from '../grid/cell-shape.ts';
import { channelsOf } from '../render/color.ts';
import { LINEAR_BY_SRGB } from '../render/srgb.ts';
import type { MeshPrimitive } from './mesh-module.ts';

/** A solid of one `color`. `outline` is convex, in x and z, and counterclockwise from above. */
export function createPrism(
  outline: readonly PlanePoint[],
  bottom: number,
  top: number,
  color: string,
): MeshPrimitive {
  const raise = ([x, z]: PlanePoint, y: number) => [x, y, z];
  const polygons = [
    outline.map((corner) => raise(corner, top)),
    outline.map((corner) => raise(corner, bottom)).reverse(),
    ...outline.map((corner, index) => {
      const next = outline[(index + 1) % outline.length];
      return [raise(corner, bottom), raise(next, bottom), raise(next, top), raise(corner, top)];
    }),
  ];
  const positions = polygons.flatMap((polygon) =>
    polygon.slice(2).flatMap((vertex, index) => [...polygon[0], ...polygon[index + 1], ...vertex]),
  );
  const [red, green, blue, alpha] = channelsOf(color);
  return {
    attributes: { POSITION: Float32Array.from(positions) },
    indices: Uint32Array.from({ length: positions.length / 3 }, (_, index) => index),
    material: {
      baseColor: [LINEAR_BY_SRGB[red], LINEAR_BY_SRGB[green], LINEAR_BY_SRGB[blue], alpha / 255],
      alphaCutoff: 0,
    },
  };
}
