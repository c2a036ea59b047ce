import * as fc from 'fast-check';
import { Grid } from '../../src/index.ts';

/** Parses a grid of characters. `/` separates rows, and `|` separates layers, bottom first. */
export const parseGrid = (source) =>
  Grid.fromLayers(source.split('|').map((rows) => rows.split('/')));

/** Parses one layer, in which `|` is a value. `/` separates rows. */
export const parseLayer = (source) => Grid.fromRows(source.split('/'));

/** Formats a grid in the notation `AB/CD|EF/GH`. */
export const formatGrid = (source) =>
  Array.from({ length: source.depth }, (_, z) =>
    source
      .rows(z)
      .map((row) => row.join(''))
      .join('/'),
  ).join('|');

/** Formats a 2D grid as the contents of a text file. */
export const toText = (grid) =>
  grid
    .rows()
    .map((row) => row.join(''))
    .join('\n');

/** Every position in a box, in the order of a grid's values. */
export const listPositions = (size) => Grid.from(size, (...position) => position).values;

/** `position` plus `offset`, or undefined if that crosses a non-wrapping edge. */
export function translatePosition(size, wrap, position, offset) {
  const target = position.map((start, axis) => {
    const end = start + offset[axis];
    return wrap.includes('xyz'[axis]) ? (end + 100 * size[axis]) % size[axis] : end;
  });
  return target.every((end, axis) => end >= 0 && end < size[axis]) ? target : undefined;
}

export const assertProperty = (property) => fc.assert(property, { seed: 1, numRuns: 150 });

/** Arrays of `length` integers, each uniform from 0 to `max`. */
export const createIntegerArrays = (length, max) =>
  fc.array(fc.noBias(fc.nat(max)), { minLength: length, maxLength: length });

export const createSizeArbitrary = (max, min = 1) =>
  fc.tuple(...Array(3).fill(fc.integer({ min, max })));

export const wrapArbitrary = fc.constantFrom('none', 'x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz');

export const symmetryArbitrary = fc.constantFrom('none', 'mirror', 'rotate', 'all');

/** Grids of the values A, B and C, with sizes drawn from `sizeArbitrary`. */
export const createGridArbitrary = (sizeArbitrary) =>
  sizeArbitrary.chain((size) => {
    const length = size[0] * size[1] * size[2];
    return fc
      .array(fc.constantFrom(...'ABC'), { minLength: length, maxLength: length })
      .map((values) => new Grid(size, values));
  });

/** The copies that a symmetry adds, computed directly from coordinates. */
export function createTransformedCopies(sample, symmetry) {
  const rotateGrid = (source) =>
    Grid.from([source.height, source.width, source.depth], (x, y, z) =>
      source.get(source.width - 1 - y, x, z),
    );
  const mirrorGrid = (source) =>
    Grid.from(source.size, (x, y, z) => source.get(source.width - 1 - x, y, z));
  const copies = [sample];
  while (['rotate', 'all'].includes(symmetry) && copies.length < 4)
    copies.push(rotateGrid(copies.at(-1)));
  return ['mirror', 'all'].includes(symmetry) ? [...copies, ...copies.map(mirrorGrid)] : copies;
}
