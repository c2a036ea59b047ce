import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import {
  containsPosition,
  createVector,
  formatPoint,
  formatSize,
  getVolume,
  isWrapped,
  type Point,
  toIndex,
  toPosition,
  toVector,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';

/**
 * Maps output positions to wave cells. A position reads offset 0 of the pattern in the cell with
 * the same coordinates. On a non-wrapping axis the last `window - 1` positions have no such cell
 * and read later offsets of the last pattern, so every window of the output is a cell's pattern.
 */
export class OutputMapping {
  /** The size of the output. */
  readonly size: Vector;
  /** The size of the wave, in cells. */
  readonly waveSize: Vector;
  readonly wrap: Wrap;
  readonly #window: Vector;
  readonly #slots: readonly number[] | undefined;

  /** @param slots For a masked output, `cell * patternLength + offset` for each position. */
  constructor(size: Vector, window: Vector, wrap: Wrap, slots?: readonly number[]) {
    this.size = size;
    this.wrap = wrap;
    this.#window = window;
    this.#slots = slots;
    this.waveSize = createVector((axis) =>
      isWrapped(wrap, axis) ? size[axis] : Math.max(1, size[axis] - window[axis] + 1),
    );
  }

  /** The flat output index of `point`. Throws if it is out of bounds. */
  indexOf(point: Point): number {
    const position = toVector(point);
    if (!containsPosition(this.size, position)) {
      throw new InputError(
        `The position ${formatPoint(point)} is outside the ${formatSize(this.size)} output. ` +
          'Coordinates start at 0.',
        { code: 'out-of-bounds' },
      );
    }
    return toIndex(this.size, ...position);
  }

  /** The cell that determines the value at `point`, and the offset into its pattern. */
  locate(point: Point): { cell: number; offset: number } {
    const position = toPosition(this.size, this.indexOf(point));
    return this.#readPosition(...position, (cell, offset) => ({ cell, offset }));
  }

  /** The flat output index covered by `offset` of the pattern in `cell`, or -1 if it is cropped. */
  getCoveredIndex(cell: number, offset: number): number {
    const { size, waveSize } = this;
    const window = this.#window;
    let index = 0;
    for (
      let axis = 0, stride = 1, cellQuotient = cell, offsetQuotient = offset;
      axis < 3;
      stride *= size[axis++]
    ) {
      const coordinate = (cellQuotient % waveSize[axis]) + (offsetQuotient % window[axis]);
      if (coordinate >= size[axis] && !isWrapped(this.wrap, axis)) return -1;
      index += (coordinate % size[axis]) * stride;
      cellQuotient = Math.floor(cellQuotient / waveSize[axis]);
      offsetQuotient = Math.floor(offsetQuotient / window[axis]);
    }
    return index;
  }

  /** Builds the output by calling `read` with the cell and pattern offset of each position. */
  render<T>(read: (cell: number, offset: number) => T): Grid<T> {
    return Grid.from(this.size, (x, y, z) => this.#readPosition(x, y, z, read));
  }

  #readPosition<T>(x: number, y: number, z: number, read: (cell: number, offset: number) => T): T {
    if (this.#slots) {
      const slot = this.#slots[toIndex(this.size, x, y, z)];
      const length = getVolume(this.#window);
      return read(Math.floor(slot / length), slot % length);
    }
    const { waveSize } = this;
    const cellX = Math.min(x, waveSize[0] - 1);
    const cellY = Math.min(y, waveSize[1] - 1);
    const cellZ = Math.min(z, waveSize[2] - 1);
    return read(
      toIndex(waveSize, cellX, cellY, cellZ),
      toIndex(this.#window, x - cellX, y - cellY, z - cellZ),
    );
  }
}
