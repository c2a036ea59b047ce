import { InputError, parseEnum } from '../core/errors.ts';
import { CELL_SHAPES } from '../grid/cell-shape.ts';
import { getBoundaryFlags } from '../grid/side.ts';
import { type Extent, getVolume, isWrapped, modulo, parseSize, type Wrap } from '../grid/vector.ts';
import { createPlanarNormals, type Surface } from '../topology/surface.ts';
import { CellGraph, LATERAL_FLAGS } from './cell-graph.ts';
import { allocateNeighbors, checkCellCount } from './edge-table.ts';

/** The options of `createTriangleTopology`. */
export interface TriangleOptions {
  /** The number of triangles in a row, of rows, and of layers. */
  size: Extent;
  /** `x`, `y` or `xy`: the axes along which the output tiles. Their lengths must be even. */
  wrap?: Wrap;
}

/** With these, the centers of adjacent triangles are 1 apart. */
const HALF_SIDE = Math.sqrt(3) / 2;
const ROW_HEIGHT = 1.5;

/**
 * Rows of equilateral triangles, for a model whose `cell` is `triangle`. The cell at x, y points
 * north if `x + y` is even. Otherwise it points south, and its tile is rotated by 180°.
 *
 * @example
 * generate(model, { topology: createTriangleTopology({ size: [48, 24] }) });
 */
export function createTriangleTopology(options: TriangleOptions): CellGraph {
  const size = parseSize(options.size);
  const wrap = parseEnum('wrap', options.wrap ?? 'none', ['none', 'x', 'y', 'xy']);
  checkCellCount(getVolume(size));
  for (const [axis, name] of ['width', 'height'].entries()) {
    if (!isWrapped(wrap, axis) || size[axis] % 2 === 0) continue;
    throw new InputError(
      `Triangles that wrap along ${'xy'[axis]} must have an even ${name}; received ${size[axis]}.`,
      { code: 'size-mismatch' },
    );
  }
  const [width, height] = size;
  const [wrapsX, wrapsY] = [isWrapped(wrap, 0), isWrapped(wrap, 1)];
  const shape = CELL_SHAPES.triangle;
  const neighbors = allocateNeighbors(width * height, 3);
  const boundaryFlags = new Uint8Array(width * height);
  for (let y = 0, face = 0; y < height; y++) {
    for (let x = 0; x < width; x++, face++) {
      const sign = (x + y) & 1 ? -1 : 1;
      for (let side = 0; side < 3; side++) {
        const toX = x + sign * shape.offsets[side][0];
        const toY = y + sign * shape.offsets[side][1];
        if (!wrapsX && (toX < 0 || toX === width)) continue;
        if (!wrapsY && (toY < 0 || toY === height)) continue;
        neighbors[3 * face + side] = modulo(toX, width) + width * modulo(toY, height);
      }
      if (x === 0 || y === 0 || x === width - 1 || y === height - 1) {
        boundaryFlags[face] = getBoundaryFlags(size, x, y, 0) & LATERAL_FLAGS;
      }
    }
  }
  const directions = shape.sides.map((_, side) => ({ side, opposite: side }));
  return new CellGraph({
    name: 'triangle',
    size,
    wrap,
    cells: { surface: createSurface(width, height), shape },
    boundaryFlags,
    labelEdges: () => ({ directions, neighbors }),
  });
}

/** A line between rows has a vertex at every other multiple of half a side: odd ones if it is even. */
function createSurface(width: number, height: number): Surface {
  const stride = (width + 3) >> 1;
  const positions = new Float64Array(3 * stride * (height + 1));
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const line = Math.floor(vertex / stride);
    positions[3 * vertex] = HALF_SIDE * Math.min(width + 1, 2 * (vertex % stride) + 1 - (line & 1));
    positions[3 * vertex + 2] = ROW_HEIGHT * line;
  }
  const corners = new Int32Array(3 * width * height);
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pointsSouth = (x + y) & 1;
      const baseStart = (y + 1 - pointsSouth) * stride + (x >> 1);
      corners[index++] = baseStart + pointsSouth;
      corners[index++] = baseStart + 1 - pointsSouth;
      corners[index++] = (y + pointsSouth) * stride + ((x + 1) >> 1);
    }
  }
  const normals = createPlanarNormals(positions);
  return { sideCount: 3, faceCount: width * height, positions, normals, corners, cellWidth: 1 };
}
