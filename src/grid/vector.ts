import { formatSubject, InputError, LimitError } from '../core/errors.ts';

/** A position, offset or size. x runs east, y south and z up. */
export type Vector = readonly [x: number, y: number, z: number];

/** A position or offset, with an optional z. */
export type Point = readonly [x: number, y: number, z?: number];

/** A size, with an optional depth. A single number means a square, or a cube in 3D. */
export type Extent = number | readonly [width: number, height: number, depth?: number];

/** The axes along which a grid is periodic. */
export type Wrap = 'none' | 'x' | 'y' | 'z' | 'xy' | 'xz' | 'yz' | 'xyz';

export const WRAPS: readonly Wrap[] = ['none', 'x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz'];
export const ORIGIN: Vector = [0, 0, 0];
export const UNIT: Vector = [1, 1, 1];

/** The maximum number of positions in a grid. Engines do not store longer arrays densely. */
export const MAX_VOLUME = 2 ** 25;

/** Builds a vector by calling `getComponent` for axes 0, 1 and 2. */
export function createVector(getComponent: (axis: number) => number): Vector {
  return [getComponent(0), getComponent(1), getComponent(2)];
}

export function toVector(point: Point): Vector {
  return [point[0], point[1], point[2] ?? 0];
}

/**
 * Validates a size and converts it to a vector.
 *
 * @param subject What an error calls the size: an option's key, or a noun phrase.
 * @param depth The depth of the result when `extent` is a single number.
 */
export function parseSize(extent: Extent, subject = 'size', depth = 1): Vector {
  const lengths = typeof extent === 'number' ? [extent, extent, depth] : [...(extent ?? [])];
  const size = createVector((axis) => lengths[axis] ?? (axis === 2 ? 1 : 0));
  if (lengths.length > 3 || !size.every((length) => Number.isInteger(length) && length >= 1)) {
    const received = typeof extent === 'number' ? extent : lengths.join('x') || 'nothing';
    throw new InputError(
      `${formatSubject(subject)} must be 2 or 3 positive integers; received ${received}.`,
      { code: 'invalid-option' },
    );
  }
  if (getVolume(size) > MAX_VOLUME) {
    const limit = MAX_VOLUME.toLocaleString('en');
    throw new LimitError(
      `${formatSubject(subject)} must have at most ${limit} positions; received ${formatSize(size)}. Reduce it.`,
    );
  }
  return size;
}

/** The number of positions in a grid of `size`. */
export function getVolume(size: Vector): number {
  return size[0] * size[1] * size[2];
}

export function areVectorsEqual(a: Vector, b: Vector): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

/** Whether `position` has integer coordinates within a grid of `size`. */
export function containsPosition(size: Vector, position: Vector): boolean {
  return position.every(
    (coordinate, axis) =>
      Number.isInteger(coordinate) && coordinate >= 0 && coordinate < size[axis],
  );
}

export function isWrapped(wrap: Wrap, axis: number): boolean {
  return wrap.includes('xyz'[axis]);
}

/** The flat index of a position: x varies fastest, then y, then z. */
export function toIndex(size: Vector, x: number, y: number, z: number): number {
  return x + size[0] * (y + size[1] * z);
}

/** The inverse of `toIndex`. */
export function toPosition(size: Vector, index: number): Vector {
  const row = Math.floor(index / size[0]);
  return [index % size[0], row % size[1], Math.floor(row / size[1])];
}

/** The Euclidean remainder, in `[0, period)`. */
export function modulo(value: number, period: number): number {
  return ((value % period) + period) % period;
}

/** `64x48`, or `32x32x12` when the depth exceeds 1. */
export function formatSize(size: Vector): string {
  return (size[2] === 1 ? size.slice(0, 2) : size).join('x');
}

/** `3,4`, or `3,4,1` when z is nonzero. */
export function formatPoint(point: Point): string {
  return (point[2] ? point : point.slice(0, 2)).join(',');
}

/** The difference in flat index between adjacent positions along each axis. */
export function getStrides([width, height]: Vector): Vector {
  return [1, width, width * height];
}
