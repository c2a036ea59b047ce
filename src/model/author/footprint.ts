import { InputError, LimitError } from '../../core/errors.ts';
import { type CellShape, SQUARE } from '../../grid/cell-shape.ts';
import { Grid } from '../../grid/grid.ts';
import {
  createVector,
  type Extent,
  formatPoint,
  formatSize,
  getVolume,
  ORIGIN,
  type Point,
  parseSize,
  toPosition,
  toVector,
  UNIT,
  type Vector,
} from '../../grid/vector.ts';

const MAX_MODULE_CELLS = 1024;

/** The cells that a module covers. With neither key it covers one. */
export interface Footprint {
  /** A box of cells. One number is a square, one layer high. */
  size?: Extent | undefined;
  /** Any connected set of cells. On hexagons the coordinates are axial. */
  cells?: readonly Point[] | undefined;
}

/**
 * The cells of a module, x fastest and then y and z, as offsets from its anchor. The anchor is the
 * cell at the origin, or the first if there is none.
 *
 * @param name The name of the module, for messages.
 */
export function listModuleCells({ size, cells }: Footprint, name = '', shape = SQUARE): Vector[] {
  const createError = (problem: string) =>
    new InputError(`The footprint of tile "${name}" ${problem}.`, { code: 'invalid-rule' });
  if (size !== undefined && cells) throw createError('must have "size" or "cells"; received both');
  const boxSize = parseSize(size ?? UNIT, `size of tile "${name}"`);
  const cellCount = cells?.length ?? getVolume(boxSize);
  if (cellCount > MAX_MODULE_CELLS) {
    throw new LimitError(
      `Tile "${name}" must cover at most ${MAX_MODULE_CELLS} cells; received ${cellCount}.`,
    );
  }
  const positions =
    cells?.map(toVector).sort(compareCells) ??
    Array.from({ length: getVolume(boxSize) }, (_, index) => toPosition(boxSize, index));
  const keys = new Set(positions.map(String));
  if (
    keys.size === 0 ||
    keys.size < positions.length ||
    !positions.flat().every(Number.isInteger)
  ) {
    throw createError('must list one or more distinct cells, in integers');
  }
  const anchor = keys.has(String(ORIGIN)) ? ORIGIN : positions[0];
  const offsets = positions.map((position) => subtractVectors(position, anchor));
  if (shape.name === 'triangle' && offsets.some(([x, y]) => x || y)) {
    throw createError('must be a vertical stack, such as 1x1x2, because the cells are triangles');
  }
  const reached = new Map([[String(anchor), anchor]]);
  for (const position of reached.values()) {
    for (const step of listSteps(shape)) {
      const neighbor = addVectors(position, step);
      if (keys.has(String(neighbor))) reached.set(String(neighbor), neighbor);
    }
  }
  const detached = positions.find((position) => !reached.has(String(position)));
  if (!detached) return offsets;
  throw createError(
    `must be connected, but ${formatPoint(detached)} is not joined to ${formatPoint(anchor)}`,
  );
}

/** The members of `cells` whose face in `direction` is on the outside of the module. */
export function listOuterCells(
  cells: readonly Vector[],
  direction: number,
  shape = SQUARE,
): Vector[] {
  const keys = new Set(cells.map(String));
  const step = listSteps(shape)[direction];
  return cells.filter((cell) => !keys.has(String(addVectors(cell, step))));
}

/** The size of the bounding box of `cells`, in the sizes of one cell's art. */
function measureFootprint(cells: readonly Vector[], shape = SQUARE): Vector {
  const corners = locateCells(cells, shape);
  return createVector((axis) => 1 + Math.max(...corners.map((corner) => corner[axis])));
}

/** Cuts the art of the module `name`, which spans its bounding box, into the art of each cell. */
export function splitArt<T>(
  art: Grid<T>,
  cells: readonly Vector[],
  name: string,
  shape = SQUARE,
): Grid<T>[] {
  if (cells.length === 1) return [art];
  const extent = measureFootprint(cells, shape);
  // Hexagons overlap by a fraction of their size, which the pixels can only approximate.
  const cellSize = createVector((axis) =>
    Number.isInteger(extent[axis])
      ? art.size[axis] / extent[axis]
      : Math.max(1, Math.round(art.size[axis] / extent[axis])),
  );
  if (!cellSize.every(Number.isInteger)) {
    throw new InputError(
      `The art of tile "${name}" must divide into ${formatSize(extent)} cells; its size is ${formatSize(art.size)}.`,
      { code: 'size-mismatch' },
    );
  }
  return locateCells(cells, shape).map((corner) => {
    const from = createVector((axis) =>
      Math.min(Math.round(corner[axis] * cellSize[axis]), art.size[axis] - cellSize[axis]),
    );
    const block = art.crop(from, cellSize);
    const { staggerAxis } = shape;
    if (!staggerAxis) return block;
    // The corners of a hexagon's box hold its neighbors. That of the whole art holds the background.
    return Grid.from(cellSize, (x, y, z) =>
      isInHexagon([x, y], cellSize, staggerAxis) ? block.get(x, y, z) : art.get(0, 0, z),
    );
  });
}

/** Whether a pixel overlaps the hexagon that fills a box of `size`, with corners along `cornerAxis`. */
function isInHexagon(pixel: Point, size: Vector, cornerAxis: 'x' | 'y'): boolean {
  const [x, y] = [0, 1].map((axis) => {
    const distance = Math.abs(Number(pixel[axis]) + 0.5 - size[axis] / 2);
    return Math.max(0, distance - 0.5) / size[axis];
  });
  return cornerAxis === 'y' ? 2 * y + x < 1 : 2 * x + y < 1;
}

/** Whether `cells` span more than one column. */
export function isWide(cells: readonly Vector[]): boolean {
  return cells.some(([x, y]) => x || y);
}

/** Orders cells with x fastest, then y, then z. */
export function compareCells(a: Vector, b: Vector): number {
  return a[2] - b[2] || a[1] - b[1] || a[0] - b[0];
}

export function addVectors(a: Vector, b: Vector): Vector {
  return createVector((axis) => a[axis] + b[axis]);
}

export function subtractVectors(a: Vector, b: Vector): Vector {
  return createVector((axis) => a[axis] - b[axis]);
}

/** The offset of the neighbor in each direction of a prism. */
function listSteps({ offsets }: CellShape): Vector[] {
  return [...offsets, [0, 0, 1], [0, 0, -1]];
}

/** The minimum corner of each cell's art within the module's, in the sizes of one cell's art. */
function locateCells(cells: readonly Vector[], { staggerAxis }: CellShape): Vector[] {
  const corners = cells.map(([x, y, z]): Vector => {
    if (!staggerAxis) return [x, y, z];
    return staggerAxis === 'y' ? [x + y / 2, 0.75 * y, z] : [0.75 * x, y + x / 2, z];
  });
  const min = createVector((axis) => Math.min(...corners.map((corner) => corner[axis])));
  return corners.map((corner) => subtractVectors(corner, min));
}
