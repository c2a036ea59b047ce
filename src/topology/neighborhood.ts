import { InputError, LimitError, parseEnum } from '../core/errors.ts';
import { findSideAtOffset, getSideOffset, SIDES } from '../grid/side.ts';
import {
  createVector,
  formatPoint,
  type Point,
  toPosition,
  toVector,
  type Vector,
} from '../grid/vector.ts';

/** A neighborhood's name, or a list of offsets that includes the opposite of each. */
export type Neighbors =
  | 'von-neumann'
  | 'moore'
  | `chebyshev:${number}`
  | `manhattan:${number}`
  | readonly Point[]
  | Neighborhood;

/** A side, the name of a direction in a neighborhood with `labels`, or an offset. */
export type Direction = string | Point;

/**
 * Every other row (axis `y`) or column (axis `x`) is shifted by half a cell, as in hexagonal
 * and staggered maps. Offsets are then axial: with axis `y`, [0, 1] is the cell to the south-east
 * and [-1, 1] the one to the south-west.
 */
export interface Stagger {
  readonly axis: 'x' | 'y';
  readonly shifted: 'odd' | 'even';
}

/** Names for the directions of a neighborhood, which replace those of the sides of a box. */
export interface DirectionLabels {
  readonly names: readonly string[];
  /** For each direction, the direction of the reverse edge. Default: that of the negated offset. */
  readonly opposites?: readonly number[];
}

/** Enough for `chebyshev:2` in 3D and `chebyshev:5` in 2D. */
const MAX_OFFSETS = 128;

/** The offsets at which adjacency rules apply. A direction is an index into `offsets`. */
export class Neighborhood {
  readonly offsets: readonly Vector[];
  /** For each direction, the direction of the reverse edge. */
  readonly opposites: readonly number[];
  readonly stagger: Stagger | undefined;
  readonly labels: DirectionLabels | undefined;
  readonly #directionsByOffset = new Map<string, number>();

  constructor(offsets: readonly Point[], stagger?: Stagger, labels?: DirectionLabels) {
    if (offsets.length === 0) {
      throw new InputError('`neighbors` must contain at least 1 offset; received 0.', {
        code: 'invalid-option',
      });
    }
    if (offsets.length > MAX_OFFSETS && !labels?.opposites) throw createOffsetLimitError();
    this.offsets = offsets.map(toVector);
    this.stagger = stagger;
    this.labels = labels;
    this.offsets.forEach((offset, direction) => {
      if (!offset.every(Number.isInteger))
        throw createOffsetError(offset, 'must consist of integers');
      if (offset.every((component) => component === 0))
        throw createOffsetError(offset, 'must not be zero');
      if (this.indexOf(offset) >= 0) throw createOffsetError(offset, 'is listed twice');
      this.#directionsByOffset.set(offset.join(), direction);
    });
    this.opposites =
      labels?.opposites ??
      this.offsets.map((offset) => {
        const negated = createVector((axis) => -offset[axis]);
        const opposite = this.indexOf(negated);
        if (opposite < 0)
          throw createOffsetError(offset, `has no opposite. Add ${formatPoint(negated)}`);
        return opposite;
      });
  }

  /** Resolves a name such as `moore` or `manhattan:2` in two or three dimensions. */
  static of(neighbors: Neighbors = 'von-neumann', dimensions: 2 | 3 = 2): Neighborhood {
    if (neighbors instanceof Neighborhood) return neighbors;
    if (typeof neighbors !== 'string') return new Neighborhood(neighbors);
    const [name, radius = '1'] = neighbors.split(':');
    const shape = parseEnum('neighbors', name, ['von-neumann', 'moore', 'chebyshev', 'manhattan']);
    if (!/^[1-9]\d*$/.test(radius)) {
      throw new InputError(
        `The radius in \`neighbors\` must be a positive integer; received "${neighbors}".`,
        { code: 'invalid-option' },
      );
    }
    const isManhattan = shape === 'von-neumann' || shape === 'manhattan';
    return new Neighborhood(listOffsetsWithin(Number(radius), isManhattan, dimensions));
  }

  get directionCount(): number {
    return this.offsets.length;
  }

  get dimensions(): 2 | 3 {
    return this.offsets.some((offset) => offset[2] !== 0) ? 3 : 2;
  }

  /** The offsets of the cells that share a side with a cell, whatever offsets the rules use. */
  get touching(): Neighborhood {
    return this.stagger || this.labels ? this : Neighborhood.of('von-neumann', this.dimensions);
  }

  /** Along each axis, the smallest translation that preserves every cell's neighbors. */
  get period(): Vector {
    return createVector((axis) => (this.stagger?.axis === 'xyz'[axis] ? 2 : 1));
  }

  /** The index of a side or offset, or -1 if it is not in this neighborhood. */
  indexOf(direction: Direction): number {
    const names = this.labels?.names;
    if (names && typeof direction === 'string') return names.indexOf(direction);
    const offset =
      typeof direction === 'string'
        ? getSideOffset(parseEnum('side', direction, SIDES))
        : toVector(direction);
    return this.#directionsByOffset.get(offset.join()) ?? -1;
  }

  /** A direction as messages name it: `east`, or `offset 1,-2`. */
  describeDirection(direction: number): string {
    const offset = this.offsets[direction];
    return (
      this.labels?.names[direction] ?? findSideAtOffset(offset) ?? `offset ${formatPoint(offset)}`
    );
  }
}

/** The nonzero offsets within a Manhattan or Chebyshev `radius`, starting with those of `SIDES`. */
function listOffsetsWithin(radius: number, isManhattan: boolean, dimensions: 2 | 3): Vector[] {
  if (4 * radius > MAX_OFFSETS) throw createOffsetLimitError();
  const offsets = SIDES.slice(0, 2 * dimensions).map(getSideOffset);
  const boxSize = createVector((axis) => (axis < dimensions ? 2 * radius + 1 : 1));
  for (let index = 0; index < boxSize[0] * boxSize[1] * boxSize[2]; index++) {
    const position = toPosition(boxSize, index);
    const offset = createVector((axis) => position[axis] - (boxSize[axis] >> 1));
    const distance = offset.reduce((sum, component) => sum + Math.abs(component), 0);
    if (distance > 1 && (!isManhattan || distance <= radius)) offsets.push(offset);
  }
  return offsets;
}

function createOffsetError(offset: Vector, problem: string): InputError {
  return new InputError(`The offset ${formatPoint(offset)} in \`neighbors\` ${problem}.`, {
    code: 'invalid-option',
  });
}

function createOffsetLimitError(): LimitError {
  return new LimitError(
    `\`neighbors\` must contain at most ${MAX_OFFSETS} offsets. Reduce its radius.`,
  );
}
