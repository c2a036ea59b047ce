import { type Box, expandBox } from '../grid/box.ts';
import {
  createVector,
  getVolume,
  isWrapped,
  modulo,
  toPosition,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import type { Region } from './topology.ts';

/**
 * A grid in coordinates centered on an origin cell. A wrapped axis is cut opposite the origin, so
 * each cell has one position in `bounds`, and its offset from `origin` is the shortest one.
 */
interface CenteredGrid {
  readonly bounds: Box;
  readonly origin: Vector;
  readonly wrap: Wrap;
}

/** The coordinates from `first` up or down to `end`, which is excluded. */
interface Span {
  readonly first: number;
  readonly end: number;
  readonly step: 1 | -1;
}

/** Consecutive spans, indexed by their distance from the origin. */
interface Ray {
  readonly spans: readonly Span[];
  /** 1 if the span at distance 0 belongs to the opposite ray. */
  readonly firstIndex: number;
}

/** A box of grid cells. Along a wrapped axis it may extend past the edge of the grid. */
export class GridRegion implements Region, Box {
  readonly from: Vector;
  readonly size: Vector;
  readonly #grid: CenteredGrid;

  private constructor(grid: CenteredGrid, from: Vector, size: Vector) {
    this.from = from;
    this.size = size;
    this.#grid = grid;
  }

  /** The cells of `box`, or by default all cells, in a grid of `size`. */
  static create(size: Vector, wrap: Wrap, originCell: number, box?: Box): GridRegion {
    const origin = toPosition(size, originCell);
    const from = createVector((axis) =>
      isWrapped(wrap, axis) ? origin[axis] - (size[axis] >> 1) : 0,
    );
    const grid = { bounds: { from, size }, origin, wrap };
    if (!box) return new GridRegion(grid, from, size);
    const corner = createVector(
      (axis) => from[axis] + modulo(box.from[axis] - from[axis], size[axis]),
    );
    return new GridRegion(grid, corner, box.size);
  }

  get cellCount(): number {
    return getVolume(this.size);
  }

  get diameter(): number {
    return Math.max(this.size[0], this.size[1], this.size[2]);
  }

  /** Lists blocks in the order of `partition`, so the front is a diamond. */
  listCells(blockSize = this.diameter): number[] {
    const [width, height, depth] = this.#grid.bounds.size;
    const cells = new Array<number>(this.cellCount);
    let cellCount = 0;
    this.#forEachBlock(blockSize, (columns, rows, layers) => {
      for (let z = layers.first; z !== layers.end; z += layers.step) {
        for (let y = rows.first; y !== rows.end; y += rows.step) {
          const rowStart = width * (wrapOnce(y, height) + height * wrapOnce(z, depth));
          for (let x = columns.first; x !== columns.end; x += columns.step) {
            cells[cellCount++] = rowStart + wrapOnce(x, width);
          }
        }
      }
    });
    return cells;
  }

  /** Clips at the edges that do not wrap. Along a wrapped axis, no cell is included twice. */
  expand(margin: number): GridRegion {
    const { bounds, wrap } = this.#grid;
    const { from, size } = expandBox(this, [margin, margin, margin]);
    const start = createVector((axis) => {
      if (!isWrapped(wrap, axis)) return Math.max(from[axis], 0);
      return size[axis] < bounds.size[axis] ? from[axis] : bounds.from[axis];
    });
    const clippedSize = createVector((axis) =>
      isWrapped(wrap, axis)
        ? Math.min(size[axis], bounds.size[axis])
        : Math.min(from[axis] + size[axis], bounds.size[axis]) - start[axis],
    );
    return new GridRegion(this.#grid, start, clippedSize);
  }

  partition(blockSize: number): GridRegion[] {
    const blocks: GridRegion[] = [];
    this.#forEachBlock(blockSize, (...spans) => {
      const from = createVector((axis) => Math.min(spans[axis].first, spans[axis].end + 1));
      const size = createVector((axis) => Math.abs(spans[axis].end - spans[axis].first));
      blocks.push(new GridRegion(this.#grid, from, size));
    });
    return blocks.reverse();
  }

  /**
   * Visits blocks by their Manhattan distance from the origin. Where two parts of such a front
   * meet, around a wrap, they close like a wedge, and enclose no narrow channel.
   */
  #forEachBlock(blockSize: number, visit: (columns: Span, rows: Span, layers: Span) => void): void {
    const [xRays, yRays, zRays] = [0, 1, 2].map((axis) => this.#listRays(axis, blockSize));
    const getReach = (rays: Ray[]) => Math.max(...rays.map(({ spans }) => spans.length - 1));
    const maxDistance = getReach(xRays) + getReach(yRays) + getReach(zRays);
    for (let distance = 0; distance <= maxDistance; distance++) {
      for (const { spans: layers, firstIndex: firstZ } of zRays) {
        for (const { spans: rows, firstIndex: firstY } of yRays) {
          for (const { spans: columns, firstIndex: firstX } of xRays) {
            for (let z = firstZ; z < layers.length && z <= distance; z++) {
              const endY = Math.min(rows.length, distance - z - firstX + 1);
              for (let y = Math.max(firstY, distance - z - columns.length + 1); y < endY; y++) {
                visit(columns[distance - z - y], rows[y], layers[z]);
              }
            }
          }
        }
      }
    }
  }

  /** The spans along `axis`, upward and downward from the one nearest to the origin. */
  #listRays(axis: number, blockSize: number): Ray[] {
    const start = this.from[axis];
    const end = start + this.size[axis];
    const origin = this.#grid.origin[axis];
    const nearest = Math.max(start, origin < end ? origin : end - blockSize);
    const upward: Span[] = [];
    for (let first = nearest; first < end; first += blockSize) {
      upward.push({ first, end: Math.min(end, first + blockSize), step: 1 });
    }
    const downward = [upward[0]];
    for (let first = nearest - 1; first >= start; first -= blockSize) {
      downward.push({ first, end: Math.max(start - 1, first - blockSize), step: -1 });
    }
    const rays = [
      { spans: upward, firstIndex: 0 },
      { spans: downward, firstIndex: 1 },
    ];
    return downward.length > 1 ? rays : rays.slice(0, 1);
  }
}

/** `coordinate` modulo `length`. A region extends less than two lengths past an edge. */
function wrapOnce(coordinate: number, length: number): number {
  if (coordinate < 0) return coordinate + (coordinate < -length ? 2 * length : length);
  return coordinate < length ? coordinate : coordinate % length;
}
