import { InputError } from '../core/errors.ts';
import {
  type CellShape,
  type CellSide,
  FULL_ANGLE,
  listSides,
  SQUARE,
} from '../grid/cell-shape.ts';
import type { Grid } from '../grid/grid.ts';
import { mapPolygon } from '../grid/polygon-mapping.ts';
import {
  listTurns,
  type Symmetry,
  type Transform,
  transformGrid,
  transformsOf,
} from '../grid/symmetry.ts';
import { areVectorsEqual, createVector, formatSize, modulo, type Vector } from '../grid/vector.ts';

/** A named tile in one orientation. */
export interface Variant<T = never> {
  readonly name: string;
  /** Counterclockwise rotations as seen from above: of 90°, or 60° on hexagons and 120° on triangles. */
  readonly turns: number;
  /** Whether east and west are swapped after the rotation. */
  readonly mirrored: boolean;
  /** The tile's art, with the rotation and reflection applied. */
  readonly art?: Grid<T>;
  /**
   * For one cell of a multi-cell module: its offset from the module's anchor, in the original
   * orientation. `art` is then that of this cell.
   */
  readonly part?: Vector;
}

/** `turns`, plus the number of lateral sides if mirrored. On squares, an index into `ORIENTATIONS`. */
export type Orientation = number;

/** The 8 elements of the dihedral group of the square. */
export const ORIENTATIONS = /* @__PURE__ */ transformsOf('all');

/** For each symmetry letter, the orientations under which a square tile of that shape is invariant. */
export const STABILIZER_GROUPS = {
  X: [0, 1, 2, 3, 4, 5, 6, 7],
  I: [0, 2, 4, 6],
  '\\': [0, 2, 5, 7],
  T: [0, 4],
  L: [0, 5],
  S: [0, 2],
  F: [0],
} as const;

export type Shape = keyof typeof STABILIZER_GROUPS;

/** Applies `first` and then `second`. A reflection reverses the direction of later rotations. */
export function composeOrientations(
  first: Orientation,
  second: Orientation,
  { sides: { length } }: CellShape = SQUARE,
): Orientation {
  const turns = modulo(first < length ? first + second : first - second, length);
  return turns + (first < length === second < length ? 0 : length);
}

/** The lowest orientation that is equivalent to `orientation` for a tile with `stabilizers`. */
export function getCanonicalOrientation(
  stabilizers: readonly Orientation[],
  orientation: Orientation,
  shape = SQUARE,
): Orientation {
  return Math.min(
    ...stabilizers.map((stabilizer) => composeOrientations(stabilizer, orientation, shape)),
  );
}

/** The orientations of a symmetry, the identity first. */
export function listOrientations(symmetry: Symmetry, shape = SQUARE): Orientation[] {
  return listTurns(symmetry, shape.sides.length).map((turns) => getOrientation(turns, shape));
}

/** The direction of the side to which `orientation` maps `side`. */
export function transformSide(side: CellSide, orientation: Orientation, shape = SQUARE): number {
  const { angles } = shape;
  const direction = listSides(shape, 3).indexOf(side);
  if (direction >= angles.length) return direction;
  const rotated = angles[direction] + (orientation * FULL_ANGLE) / angles.length;
  const angle = orientation < angles.length ? rotated : FULL_ANGLE / 2 - rotated;
  return angles.indexOf(modulo(angle, FULL_ANGLE));
}

/** Transforms the offset between two squares, or the axial offset between two hexagons. */
export function transformCellOffset(
  [x, y, z]: Vector,
  orientation: Orientation,
  shape = SQUARE,
): Vector {
  const [stepX, stepY] = [0, 1].map((axis) => {
    const direction = shape.offsets.findIndex((step) => step[axis] === 1 && step[1 - axis] === 0);
    return shape.offsets[transformSide(shape.sides[direction], orientation, shape)];
  });
  // `|| 0` normalizes -0.
  return createVector((axis) => (axis === 2 ? z : x * stepX[axis] + y * stepY[axis] || 0));
}

export function isVariant(value: unknown): value is Variant<unknown> {
  return typeof value === 'object' && value !== null && 'name' in value && 'turns' in value;
}

/** Whether `variant` is the one cell of its instance that stands for it: always, for a single cell. */
export function isAnchor({ part }: Pick<Variant, 'part'>): boolean {
  return !part?.some(Boolean);
}

/** The suffix that names the part of `variant`, such as `+1+0`. Empty for a single cell. */
export function formatPart({ part }: Pick<Variant, 'part'>): string {
  const offsets = part?.slice(0, part[2] ? 3 : 2) ?? [];
  return offsets.map((offset) => (offset < 0 ? offset : `+${offset}`)).join('');
}

export function getOrientation(
  { turns, mirrored }: Pick<Variant, 'turns' | 'mirrored'>,
  shape = SQUARE,
): Orientation {
  return turns + (mirrored ? shape.sides.length : 0);
}

/** The inverse of `getOrientation`. */
export function toTurns(
  orientation: Orientation,
  { sides: { length } }: CellShape = SQUARE,
): Pick<Variant, 'turns' | 'mirrored'> {
  return { turns: orientation % length, mirrored: orientation >= length };
}

/** The variant of tile `name` in `orientation`. `art` is in orientation 0. */
export function createVariant<T>(
  name: string,
  orientation: Orientation,
  art?: Grid<T>,
  shape = SQUARE,
): Variant<T> {
  const variant = { name, ...toTurns(orientation, shape) };
  return art ? { ...variant, art: transformArt(art, orientation, shape) } : variant;
}

/** A copy of `art` in `orientation`. Art that is not square is resampled within its polygon. */
export function transformArt<T>(art: Grid<T>, orientation: Orientation, shape: CellShape): Grid<T> {
  if (shape.name === 'square') return transformGrid(art, ORIENTATIONS[orientation]);
  const { turns, mirrored } = toTurns(orientation, shape);
  return transformGrid(
    turns > 0 ? mapPolygon(art, shape, turns) : art,
    ORIENTATIONS[mirrored ? 4 : 0],
  );
}

/** The argument of `transformValue`. Unless the cells are squares, only `turns` and `mirrored` apply. */
export function getCellTransform(orientation: Orientation, shape: CellShape): Transform {
  return {
    ...ORIENTATIONS[shape.name === 'square' ? orientation : 0],
    ...toTurns(orientation, shape),
  };
}

/** Throws unless every variant that has art has art of the same size. */
export function checkArtSizes(variants: readonly Variant<unknown>[]): void {
  const [first, ...others] = variants.flatMap(({ name, art }) => (art ? [{ name, art }] : []));
  const mismatch = others.find(({ art }) => !areVectorsEqual(art.size, first.art.size));
  if (!mismatch) return;
  const [size, mismatchSize] = [first, mismatch].map(({ art }) => formatSize(art.size));
  throw new InputError(
    areVectorsEqual(transformGrid(mismatch.art, ORIENTATIONS[1]).size, first.art.size)
      ? `Tile "${mismatch.name}" is ${mismatchSize} in one variant, among tiles of ${size}. Only square tiles can be rotated.`
      : `Tile "${mismatch.name}" is ${mismatchSize}, but "${first.name}" is ${size}. Tiles must all have the same size.`,
    { code: 'size-mismatch' },
  );
}
