import { LimitError } from '../core/errors.ts';
import { getSideAxis, getSideOffset, SIDES, type Side } from '../grid/side.ts';
import { getStrides, toPosition, type Vector } from '../grid/vector.ts';
import type { IndexedVolume } from './indexed-volume.ts';

/** A rectangle of coplanar voxel faces of one color. */
export interface Quad {
  readonly side: Side;
  /** An index into the volume's `colors`. */
  readonly color: number;
  /** The index of the voxel at the minimum corner. */
  readonly voxel: number;
  /** The extents along axes `(a + 1) % 3` and `(a + 2) % 3`, where `a` is the axis of `side`. */
  readonly lengthU: number;
  readonly lengthV: number;
}

const MAX_QUADS = 2_000_000;

/** Merges the visible faces of `volume` into quads, extending each first along u and then v. */
export function buildGreedyMesh(volume: IndexedVolume): Quad[] {
  const { size, ids } = volume;
  const strides = getStrides(size);
  // A face's bit is cleared when a quad covers it.
  const faceMasks = findVisibleFaces(volume);
  const quads: Quad[] = [];
  for (let voxel = 0; voxel < faceMasks.length; voxel++) {
    while (faceMasks[voxel] !== 0) {
      const sideBit = faceMasks[voxel] & -faceMasks[voxel];
      const side = SIDES[31 - Math.clz32(sideBit)];
      const [u, v] = [(getSideAxis(side) + 1) % 3, (getSideAxis(side) + 2) % 3];
      const position = toPosition(size, voxel);
      const color = ids[voxel];
      const measureRun = (start: number, maxLength: number) => {
        let length = 0;
        for (
          let index = start;
          length < maxLength && faceMasks[index] & sideBit && ids[index] === color;
          index += strides[u]
        ) {
          length++;
        }
        return length;
      };
      const lengthU = measureRun(voxel, size[u] - position[u]);
      let lengthV = 0;
      for (let row = voxel; position[v] + lengthV < size[v]; row += strides[v], lengthV++) {
        if (measureRun(row, lengthU) < lengthU) break;
        for (let step = 0; step < lengthU; step++) faceMasks[row + step * strides[u]] &= ~sideBit;
      }
      if (quads.push({ side, color, voxel, lengthU, lengthV }) > MAX_QUADS) {
        throw new LimitError(
          `The mesh exceeds the limit of ${MAX_QUADS.toLocaleString('en')} quads. ` +
            'Reduce `size`, or write a MagicaVoxel file.',
        );
      }
    }
  }
  return quads;
}

/** The four corners of a quad, counterclockwise as seen from outside the volume. */
export function getQuadCorners({ side, voxel, lengthU, lengthV }: Quad, size: Vector): number[][] {
  const axis = getSideAxis(side);
  const isPositiveSide = getSideOffset(side)[axis] > 0;
  const corners = [0, 1, 2, 3].map((cornerIndex) => {
    const corner = [...toPosition(size, voxel)];
    if (isPositiveSide) corner[axis]++;
    if (cornerIndex === 1 || cornerIndex === 2) corner[(axis + 1) % 3] += lengthU;
    if (cornerIndex >= 2) corner[(axis + 2) % 3] += lengthV;
    return corner;
  });
  // East, south and up form a left-handed coordinate system.
  return isPositiveSide ? corners.reverse() : corners;
}

/**
 * A bitmask per voxel, indexed like `SIDES`. A face is visible if the adjacent voxel is not opaque
 * and has a different color.
 */
function findVisibleFaces({ size, ids, colors }: IndexedVolume): Uint8Array {
  const [width, height, depth] = size;
  const [, rowStride, layerStride] = getStrides(size);
  const isNonOpaque = Uint8Array.from(colors, (color) => Number(color[3] < 255));
  const getFaceBit = (id: number, neighborId: number) =>
    id === neighborId ? 0 : isNonOpaque[neighborId];
  const faceMasks = new Uint8Array(ids.length);
  for (let z = 0, voxel = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++, voxel++) {
        const id = ids[voxel];
        if (id === 0) continue;
        faceMasks[voxel] =
          getFaceBit(id, x < width - 1 ? ids[voxel + 1] : 0) |
          (getFaceBit(id, x > 0 ? ids[voxel - 1] : 0) << 1) |
          (getFaceBit(id, y < height - 1 ? ids[voxel + rowStride] : 0) << 2) |
          (getFaceBit(id, y > 0 ? ids[voxel - rowStride] : 0) << 3) |
          (getFaceBit(id, z < depth - 1 ? ids[voxel + layerStride] : 0) << 4) |
          (getFaceBit(id, z > 0 ? ids[voxel - layerStride] : 0) << 5);
      }
    }
  }
  return faceMasks;
}
