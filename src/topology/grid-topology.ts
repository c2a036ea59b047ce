import type { Box } from '../grid/box.ts';
import { getBoundaryFlags } from '../grid/side.ts';
import {
  formatPoint,
  getVolume,
  isWrapped,
  toPosition,
  UNIT,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import { listGridReductions } from './grid-reduction.ts';
import { GridRegion } from './grid-region.ts';
import { buildNeighborTable, getSharedNeighborTable, OUTSIDE } from './neighbor-table.ts';
import type { Neighborhood } from './neighborhood.ts';
import type { Mask, Reduction, Region, Topology } from './topology.ts';

/** A square, cubic or staggered grid. Cells are numbered x fastest, then y, then z. */
export class GridTopology implements Topology {
  readonly size: Vector;
  readonly wrap: Wrap;
  readonly neighborhood: Neighborhood;
  readonly isMasked: Mask | undefined;
  readonly cellCount: number;
  readonly directionCount: number;
  readonly dimensions: 2 | 3;
  readonly opposites: readonly number[];
  readonly #isIsolated: Mask | undefined;
  #neighbors: Int32Array | undefined;

  /** @param isIsolated The cells that have no edges. They include the masked cells. */
  constructor(
    size: Vector,
    wrap: Wrap,
    neighborhood: Neighborhood,
    isMasked?: Mask,
    isIsolated = isMasked,
  ) {
    this.size = size;
    this.wrap = wrap;
    this.neighborhood = neighborhood;
    this.isMasked = isMasked;
    this.#isIsolated = isIsolated;
    this.cellCount = getVolume(size);
    this.directionCount = neighborhood.offsets.length;
    this.dimensions = neighborhood.dimensions;
    this.opposites = neighborhood.opposites;
  }

  /** Built on first use, so that memory limits can be checked before it is allocated. */
  get neighbors(): Int32Array {
    this.#neighbors ??= this.#buildNeighbors();
    return this.#neighbors;
  }

  /** An offset is a self-loop if its displacement along each axis is a whole number of wraps. */
  get hasSelfLoops(): boolean {
    const { size, wrap } = this;
    const { offsets, stagger } = this.neighborhood;
    const isNull = (displacement: number, axis: number) =>
      displacement === 0 || (displacement % size[axis] === 0 && isWrapped(wrap, axis));
    return offsets.some(
      ([x, y, z]) =>
        isNull(stagger?.axis === 'y' ? x + y / 2 : x, 0) &&
        isNull(stagger?.axis === 'x' ? y + x / 2 : y, 1) &&
        isNull(z, 2),
    );
  }

  /** The same cells, with the edges of another neighborhood. */
  withNeighborhood(neighborhood: Neighborhood): GridTopology {
    return new GridTopology(this.size, this.wrap, neighborhood, this.isMasked, this.#isIsolated);
  }

  getBoundaryFlags(cell: number): number {
    return getBoundaryFlags(this.size, ...toPosition(this.size, cell));
  }

  /**
   * The Euclidean distance between grid coordinates, or on hexagons the number of steps. It crosses a
   * wrapped edge if that is shorter.
   */
  getDistance(from: number, to: number): number {
    const { size, wrap } = this;
    const [start, end] = [toPosition(size, from), toPosition(size, to)];
    const { stagger } = this.neighborhood;
    const shift = (position: Vector, axis: number) =>
      stagger && stagger.axis === 'yx'[axis]
        ? ((position[1 - axis] + (stagger.shifted === 'odd' ? 0 : 1)) & 1) / 2
        : 0;
    const [x, y, z] = size.map((length, axis) => {
      const direct = Math.abs(end[axis] + shift(end, axis) - start[axis] - shift(start, axis));
      return isWrapped(wrap, axis) ? Math.min(direct, Math.abs(length - direct)) : direct;
    });
    if (!stagger) return Math.sqrt(x * x + y * y + z * z);
    // Each step to another line also moves half a cell along it.
    const [lineCount, along] = stagger.axis === 'y' ? [y, x] : [x, y];
    return Math.max(lineCount, along + lineCount / 2) + z;
  }

  describeCell(cell: number): string {
    return formatPoint(toPosition(this.size, cell));
  }

  getWholeRegion(originCell: number): Region {
    return GridRegion.create(this.size, this.wrap, originCell);
  }

  /** The radius applies along each axis, so the region is a box. */
  getRegionAround(cell: number, radius: number, originCell: number): Region {
    const box = { from: toPosition(this.size, cell), size: UNIT };
    return this.getBoxRegion(box, originCell).expand(radius);
  }

  /** The region of the cells in `box`, ordered from `originCell`. */
  getBoxRegion(box: Box, originCell: number): Region {
    return GridRegion.create(this.size, this.wrap, originCell, box);
  }

  /** A masked or staggered grid has none, because its interior lines are not interchangeable. */
  listReductions(borderFlags: number): Iterable<Reduction> {
    const { wrap, neighborhood } = this;
    if (this.isMasked || neighborhood.stagger) return [];
    const radius = Math.max(...neighborhood.offsets.flat());
    const createTopology = (size: Vector) => new GridTopology(size, wrap, neighborhood);
    return listGridReductions(this.size, radius, borderFlags, createTopology);
  }

  #buildNeighbors(): Int32Array {
    const { directionCount } = this;
    const isIsolated = this.#isIsolated;
    if (!isIsolated) return getSharedNeighborTable(this.size, this.wrap, this.neighborhood);
    const neighbors = buildNeighborTable(this.size, this.wrap, this.neighborhood);
    neighbors.forEach((neighbor, index) => {
      if (neighbor === OUTSIDE) return;
      const cell = Math.floor(index / directionCount);
      if (isIsolated(neighbor) || isIsolated(cell)) neighbors[index] = OUTSIDE;
    });
    return neighbors;
  }
}
