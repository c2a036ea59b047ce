import { InputError } from '../../core/errors.ts';
import type { CellShape } from '../../grid/cell-shape.ts';
import { Grid } from '../../grid/grid.ts';
import { getBoundaryFlags, getSideAxis, type Side, toBoundaryFlags } from '../../grid/side.ts';
import {
  createVector,
  isWrapped,
  modulo,
  ORIGIN,
  toIndex,
  toPosition,
  type Vector,
  type Wrap,
} from '../../grid/vector.ts';
import { fromAxial, toAxial } from '../../topology/axial.ts';
import { OUTSIDE } from '../../topology/neighbor-table.ts';
import type { Stagger } from '../../topology/neighborhood.ts';
import { type Orientation, toTurns, transformCellOffset } from '../variant.ts';

/** What `HexagonCopy.listNeighbors` has for a position beyond a side that has a border rule. */
export const BEYOND_SIDE = -2;

/** The boundary flags of east, west, south and north. */
const LATERAL_FLAGS = 0b1111;

/** How the samples of a hexagonal model are read. */
export interface HexagonLattice {
  readonly shape: CellShape;
  readonly stagger: Stagger;
  readonly wrap: Wrap;
  readonly borderSides: readonly Side[];
}

/**
 * A rotated or mirrored view of a sample's cells, which keep their indices. After 60° the sample is
 * not a rectangle, so offsets are transformed in its place.
 */
export class HexagonCopy {
  readonly #size: Vector;
  readonly #lattice: HexagonLattice;
  readonly #orientation: Orientation;
  /** Along x and y, whether the copy reverses that axis. `undefined` if it is oblique to both. */
  readonly #reversals: readonly boolean[] | undefined;
  /** The sides of the sample that become sides of the copy with a border rule. */
  readonly #borderFlags: number;
  readonly #wraps: readonly boolean[];

  constructor(size: Vector, orientation: Orientation, lattice: HexagonLattice) {
    const { shape, stagger, wrap, borderSides } = lattice;
    const { turns, mirrored } = toTurns(orientation, shape);
    this.#size = size;
    this.#lattice = lattice;
    this.#orientation = orientation;
    this.#reversals = turns % 3 === 0 ? [turns > 0 !== mirrored, turns > 0] : undefined;
    this.#borderFlags = this.#transformFlags(toBoundaryFlags(borderSides));
    this.#wraps = [0, 1, 2].map(
      (axis) => isWrapped(wrap, axis) && !borderSides.some((side) => getSideAxis(side) === axis),
    );
    const lineAxis = stagger.axis === 'x' ? 0 : 1;
    if (this.#wraps[lineAxis] && size[lineAxis] % 2 === 1) {
      throw new InputError(
        `A hexagonal sample that wraps along ${stagger.axis} must have an even ` +
          `${lineAxis === 0 ? 'width' : 'height'}; received ${size[lineAxis]}.`,
        { code: 'size-mismatch', suggestion: { option: 'wrapSample', value: 'none' } },
      );
    }
  }

  /** For each cell, the cell at `offset` in the copy, or `OUTSIDE`, or `BEYOND_SIDE`. */
  listNeighbors(offset: Vector): Int32Array {
    const size = this.#size;
    const { shape, stagger } = this.#lattice;
    // A reflection is its own inverse.
    const inverse = this.#orientation < 6 ? modulo(-this.#orientation, 6) : this.#orientation;
    const sampleOffset = transformCellOffset(offset, inverse, shape);
    // In rows and columns, the step depends only on the parity of the line that it starts from.
    const steps = [ORIGIN, stagger.axis === 'x' ? ([1, 0, 0] as const) : ([0, 1, 0] as const)].map(
      (start) => {
        const axial = toAxial(start, stagger);
        const end = fromAxial(
          createVector((axis) => axial[axis] + sampleOffset[axis]),
          stagger,
        );
        return createVector((axis) => end[axis] - start[axis]);
      },
    );
    let crossedFlags = 0;
    const move = (coordinate: number, axis: number) => {
      if (coordinate >= 0 && coordinate < size[axis]) return coordinate;
      if (!this.#wraps[axis]) crossedFlags |= (coordinate < 0 ? 2 : 1) << (2 * axis);
      return modulo(coordinate, size[axis]);
    };
    const neighbors = Grid.from(size, (x, y, z) => {
      const step = steps[(stagger.axis === 'x' ? x : y) & 1];
      crossedFlags = 0;
      const neighbor = toIndex(
        size,
        move(x + step[0], 0),
        move(y + step[1], 1),
        move(z + step[2], 2),
      );
      if (crossedFlags === 0) return neighbor;
      return crossedFlags & ~this.#borderFlags ? OUTSIDE : BEYOND_SIDE;
    });
    return Int32Array.from(neighbors.values);
  }

  /** The sides of the copy that `cell` is on. */
  getBoundaryFlags(cell: number): number {
    return this.#transformFlags(getBoundaryFlags(this.#size, ...toPosition(this.#size, cell)));
  }

  /** Whether `cell` is part of a frame that an oblique copy would move into the interior. */
  isDisplacedBorder(cell: number): boolean {
    if (this.#reversals || !(toBoundaryFlags(this.#lattice.borderSides) & LATERAL_FLAGS))
      return false;
    return (getBoundaryFlags(this.#size, ...toPosition(this.#size, cell)) & LATERAL_FLAGS) !== 0;
  }

  /**
   * The smallest grid that holds the transformed cells that have a tile, with -1 elsewhere.
   *
   * @param tiles By cell. At least one is not -1.
   */
  arrange(tiles: readonly number[]): Grid<number> {
    const { shape, stagger } = this.#lattice;
    const cells = [...tiles.keys()].filter((cell) => tiles[cell] >= 0);
    const positions = cells.map((cell) => {
      const axial = toAxial(toPosition(this.#size, cell), stagger);
      return fromAxial(transformCellOffset(axial, this.#orientation, shape), stagger);
    });
    const from = createVector((axis) => {
      const min = positions.reduce((least, position) => Math.min(least, position[axis]), Infinity);
      // An odd shift would exchange the shifted and unshifted lines.
      return stagger.axis === 'xyz'[axis] ? min & ~1 : min;
    });
    const size = createVector((axis) =>
      positions.reduce((max, position) => Math.max(max, position[axis] - from[axis] + 1), 0),
    );
    const grid = Grid.from(size, () => -1);
    positions.forEach(([x, y, z], index) => {
      grid.set(x - from[0], y - from[1], z - from[2], tiles[cells[index]]);
    });
    return grid;
  }

  /** Maps boundary flags from the sample to the copy, or back. An oblique copy has no lateral sides. */
  #transformFlags(flags: number): number {
    return (this.#reversals ?? []).reduce((result, isReversed, axis) => {
      const pair = (flags >> (2 * axis)) & 3;
      return result | ((isReversed && pair % 3 ? pair ^ 3 : pair) << (2 * axis));
    }, flags & ~LATERAL_FLAGS);
  }
}
