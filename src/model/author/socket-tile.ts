import { InputError } from '../../core/errors.ts';
import { CELL_SIDES, type CellShape, type CellSide, listSides } from '../../grid/cell-shape.ts';
import { Grid } from '../../grid/grid.ts';
import type { Vector } from '../../grid/vector.ts';
import { createWeightError } from '../validation.ts';
import { type Footprint, isWide, listModuleCells, listOuterCells, splitArt } from './footprint.ts';
import type { LabeledTile } from './socket-keys.ts';
import { parseTileSymmetry, type TileSymmetry } from './tile-symmetry.ts';
import type { Module } from './variant-table.ts';

/** A side of a cell, or `sides` for all but `up` and `down`. */
export type Faces = CellSide | 'sides';

/** One label for every outer face on a side, or one for each: x fastest, then y, then z. */
type Labels = string | number | readonly (string | number)[];

/**
 * A tile in its original orientation, with a label per face. Faces match when labels are equal.
 *
 * An asymmetric label lists the segments of the face, west to east or north to south: `land/sea`.
 * A directional up or down label has a rotation index, in counterclockwise turns: `stairs@1`.
 * With `size` or `cells` it is a multi-cell module, which is placed whole.
 */
export interface SocketTile<T = never> extends Partial<Record<Faces, Labels>>, Footprint {
  /** The art of the whole tile, or that of each cell in order. */
  art?: Grid<T> | readonly Grid<T>[];
  /** Defaults to the set's `symmetry`. */
  symmetry?: TileSymmetry;
  /** Divided among the variants. Default 1. */
  weight?: number;
}

/** What a tile's declaration depends on in its set. */
export interface TileContext {
  readonly shape: CellShape;
  readonly dimensions: 2 | 3;
  readonly defaultSymmetry: TileSymmetry | undefined;
  /** A ground tile never has a neighbor below it, so its down label is optional. */
  readonly isGround: boolean;
}

/** A validated declaration, with the labels of each of its cells. */
export interface ParsedTile<T> extends Module<T> {
  readonly labeledCells: readonly LabeledTile[];
}

/** Validates the declaration of the tile `name`, and applies its defaults. */
export function parseSocketTile<T>(
  name: string,
  tile: SocketTile<T>,
  context: TileContext,
): ParsedTile<T> {
  const { shape, dimensions } = context;
  const { weight = 1, symmetry = context.defaultSymmetry ?? 'none' } = tile;
  const { orientations, stabilizers } = parseTileSymmetry(symmetry, `tile "${name}"`, shape);
  if (!(weight >= 0 && weight < Infinity)) throw createWeightError(`tile "${name}"`, weight);
  const cells = listModuleCells(tile, name, shape);
  if (dimensions === 2 && cells.some((cell) => cell[2] !== 0)) {
    throw createRuleError(name, 'has several layers in a 2D set. Add up and down labels');
  }
  const art = tile.art instanceof Grid ? splitArt(tile.art, cells, name, shape) : tile.art;
  if (art && art.length !== cells.length) {
    throw createRuleError(name, `must have art for ${cells.length} cells; received ${art.length}`);
  }
  // A transform moves the cells of a wide module, so its symmetry is not that of any one cell.
  const cellStabilizers = isWide(cells) ? [0] : stabilizers;
  const labeledCells = listCellLabels(name, tile, cells, context).map((labels) => ({
    name,
    symmetry,
    stabilizers: cellStabilizers,
    labels,
  }));
  return { name, cells, art, orientations, stabilizers, weight, labeledCells };
}

/** For each of `cells`, its label in each direction. That of an inner face is empty. */
function listCellLabels(
  name: string,
  tile: SocketTile<unknown>,
  cells: readonly Vector[],
  { shape, dimensions, isGround }: TileContext,
): string[][] {
  const foreignSide = CELL_SIDES.find(
    (side) => tile[side] !== undefined && !listSides(shape, 3).includes(side),
  );
  if (foreignSide) {
    throw createRuleError(
      name,
      `has a label for ${foreignSide}, but the sides of a ${shape.name} cell are ` +
        `${shape.sides.join(', ')}. Rename the side, or change "cell"`,
    );
  }
  const labelsBySide = listSides(shape, dimensions).map((side, direction) => {
    const isOptional = side === 'down' && isGround;
    const isLateral = direction < shape.sides.length;
    const declared = tile[side] ?? (isLateral ? tile.sides : isOptional ? '' : undefined);
    if (declared === undefined) throw createRuleError(name, `has no label for ${side}. Add one`);
    const outerCells = listOuterCells(cells, direction, shape);
    const labels = typeof declared === 'object' ? declared : outerCells.map(() => declared);
    if (labels.length !== outerCells.length) {
      throw createRuleError(
        name,
        `has ${outerCells.length} outer ${side} faces, so it must have one label or a list of ` +
          `${outerCells.length} there; received ${labels.length}`,
      );
    }
    return new Map(outerCells.map((cell, index) => [cell, String(labels[index])]));
  });
  return cells.map((cell) => labelsBySide.map((labels) => labels.get(cell) ?? ''));
}

function createRuleError(name: string, problem: string): InputError {
  return new InputError(`Tile "${name}" ${problem}.`, { code: 'invalid-rule' });
}
