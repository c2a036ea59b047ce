import { InputError, parseEnum } from '../core/errors.ts';
import {
  CELL_NAMES,
  CELL_SHAPES,
  type CellName,
  type CellShape,
  getOppositeDirection,
  listSides,
} from '../grid/cell-shape.ts';
import { getSideOffset } from '../grid/side.ts';
import type { Vector } from '../grid/vector.ts';
import { Neighborhood, type Neighbors, type Stagger } from './neighborhood.ts';

/** The options of `createCellNeighborhood`. */
export interface CellOptions {
  /** 3 stacks prisms, which adds `up` and `down`. Default 2. */
  readonly dimensions?: 2 | 3;
  /** On hexagons, the rows or columns that are shifted by half a cell. Default `odd`. */
  readonly shifted?: Stagger['shifted'] | undefined;
}

/**
 * The neighborhood of the cells that share a side with a cell of the shape `name`.
 *
 * @example
 * const model = learnHexagons([sample], { neighbors: createCellNeighborhood('hex') });
 */
export function createCellNeighborhood(
  name: CellName,
  { dimensions = 2, shifted }: CellOptions = {},
): Neighborhood {
  const shape = CELL_SHAPES[parseEnum('cell', name, CELL_NAMES)];
  const axis = shape.staggerAxis;
  if (shifted !== undefined && !axis) {
    throw new InputError(`\`shifted\` applies only to hexagons; the cells are ${name}s.`, {
      code: 'inapplicable-option',
    });
  }
  if (name === 'square') return Neighborhood.of('von-neumann', dimensions);
  const names = listSides(shape, dimensions);
  return new Neighborhood(
    [...shape.offsets, getSideOffset('up'), getSideOffset('down')].slice(0, names.length),
    axis && { axis, shifted: parseEnum('shifted', shifted ?? 'odd', ['odd', 'even']) },
    { names, opposites: names.map((_, direction) => getOppositeDirection(shape, direction)) },
  );
}

/** The shape whose sides are the first directions of `neighborhood`, if there is one. */
export function findCellShape(neighborhood: Neighborhood): CellShape | undefined {
  const { offsets, opposites, stagger, labels } = neighborhood;
  return Object.values(CELL_SHAPES).find(
    (shape) =>
      shape.staggerAxis === stagger?.axis &&
      shape.offsets.every(
        (offset, direction) =>
          String(offset) === String(offsets[direction]) &&
          opposites[direction] === getOppositeDirection(shape, direction) &&
          (!labels || labels.names[direction] === shape.sides[direction]),
      ),
  );
}

/** A grid of hexagons, or of hexagonal prisms. */
export interface HexagonGrid {
  readonly neighborhood: Neighborhood;
  readonly shape: CellShape;
  readonly stagger: Stagger;
}

/** The grid of `neighbors`, if they are those of hexagons or of their prisms and no others. */
export function findHexagonGrid(neighbors: Neighbors | undefined): HexagonGrid | undefined {
  if (!(neighbors instanceof Neighborhood)) return undefined;
  const { stagger, directionCount, dimensions } = neighbors;
  const shape = stagger && directionCount === 2 + 2 * dimensions && findCellShape(neighbors);
  return shape ? { neighborhood: neighbors, shape, stagger } : undefined;
}

/** The neighborhood of the cells that share a face, an edge or a corner with a cell. */
export function getContactNeighborhood(neighborhood: Neighborhood): Neighborhood {
  const { shape, stagger } = findHexagonGrid(neighborhood) ?? {};
  if (!shape) return Neighborhood.of('moore', neighborhood.dimensions);
  if (neighborhood.dimensions === 2) return neighborhood;
  const diagonals = [1, -1].flatMap((z) => shape.offsets.map(([x, y]): Vector => [x, y, z]));
  return new Neighborhood([...neighborhood.offsets, ...diagonals], stagger);
}
