import { InputError } from '../core/errors.ts';
import {
  type Extent,
  formatSize,
  getVolume,
  modulo,
  type Point,
  parseSize,
  toIndex,
  type Vector,
} from './vector.ts';

/**
 * A dense 3D array of values. A 2D grid has depth 1.
 *
 * @example
 * const sample = Grid.fromRows(['#.#', '...']);
 * sample.get(1, 0); // '.'
 */
export class Grid<T> {
  readonly size: Vector;
  /** In row-major order: x varies fastest, then y, then z. */
  readonly values: T[];

  constructor(size: Extent, values: T[]) {
    this.size = parseSize(size, 'grid size');
    this.values = values;
    if (values.length !== getVolume(this.size)) {
      throw new InputError(
        `A ${formatSize(this.size)} grid must have ${getVolume(this.size)} values; received ${values.length}.`,
        { code: 'size-mismatch' },
      );
    }
  }

  /** Builds a grid by calling `getValue` for each position, in the order of `values`. */
  static from<T>(extent: Extent, getValue: (x: number, y: number, z: number) => T): Grid<T> {
    const size = parseSize(extent, 'grid size');
    const [width, height, depth] = size;
    const values = new Array<T>(getVolume(size));
    let index = 0;
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) values[index++] = getValue(x, y, z);
      }
    }
    return new Grid(size, values);
  }

  /** A 2D grid from its rows, north first. A string is a row of characters. */
  static fromRows<T>(rows: readonly Iterable<T>[]): Grid<T> {
    return Grid.fromLayers([rows]);
  }

  /** A 3D grid from its layers, bottom first, each a list of rows. */
  static fromLayers<T>(layers: readonly (readonly Iterable<T>[])[]): Grid<T> {
    const layerRows = layers.map((rows) => rows.map((row) => [...row]));
    const height = layerRows[0]?.length ?? 0;
    const width = layerRows[0]?.[0]?.length ?? 0;
    layerRows.forEach((rows, z) => {
      if (rows.length !== height) {
        throw new InputError(`Layer ${z + 1} has ${rows.length} rows, but layer 1 has ${height}.`, {
          code: 'size-mismatch',
        });
      }
      const y = rows.findIndex((row) => row.length !== width);
      if (y < 0) return;
      const rowName = layerRows.length > 1 ? `Row ${y + 1} of layer ${z + 1}` : `Row ${y + 1}`;
      throw new InputError(
        `${rowName} has ${rows[y].length} values, but the first row has ${width}.`,
        { code: 'size-mismatch' },
      );
    });
    return Grid.from([width, height, layerRows.length], (x, y, z) => layerRows[z][y][x]);
  }

  get width(): number {
    return this.size[0];
  }

  get height(): number {
    return this.size[1];
  }

  get depth(): number {
    return this.size[2];
  }

  /** The value at a position. Bounds are not checked. */
  get(x: number, y: number, z = 0): T {
    return this.values[toIndex(this.size, x, y, z)];
  }

  /** Replaces the value at a position. Bounds are not checked. */
  set(x: number, y: number, z: number, value: T): void {
    this.values[toIndex(this.size, x, y, z)] = value;
  }

  /** A grid of the same size with `convert` applied to each value. */
  map<U>(convert: (value: T, index: number) => U): Grid<U> {
    return new Grid(this.size, this.values.map(convert));
  }

  /** Copies the box of `size` at a minimum corner. Positions outside the grid wrap around. */
  crop([left, top, bottom = 0]: Point, size: Extent): Grid<T> {
    if (![left, top, bottom].every(Number.isInteger)) {
      throw new InputError(
        `The corner of a crop must have integer coordinates; received ${[left, top, bottom]}.`,
        { code: 'invalid-option' },
      );
    }
    const [width, height, depth] = this.size;
    return Grid.from(size, (x, y, z) =>
      this.get(modulo(left + x, width), modulo(top + y, height), modulo(bottom + z, depth)),
    );
  }

  /** The rows of one layer, north first. */
  rows(z = 0): T[][] {
    return Array.from({ length: this.height }, (_, y) => {
      const start = toIndex(this.size, 0, y, z);
      return this.values.slice(start, start + this.width);
    });
  }
}
