import { InputError, parseEnum } from '../../core/errors.ts';
import { getOppositeSide, getSideOffset, SIDES, type Side } from '../../grid/side.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import { AdjacencyBuilder } from '../adjacency-builder.ts';
import { Model } from '../model.ts';
import { checkTileIds } from '../validation.ts';
import { createDeclaredBorders } from './declared-borders.ts';

type Rows = readonly (readonly number[])[];

/** The argument of `fromTable`. */
export interface RuleTable {
  /** Indexed by tile id. */
  weights: readonly number[];
  /**
   * For each side and each tile, the compatible neighbors. A side implies its opposite; if both
   * are given they must be symmetric. An omitted axis is unconstrained.
   */
  allowed: Partial<Record<Side, Rows>>;
  /** The only tiles allowed on each given side of the output. */
  borders?: Partial<Record<Side, readonly number[]>>;
  /** The only tile allowed on the bottom side (south in 2D, down in 3D), and allowed only there. */
  ground?: number;
}

/** A model from an adjacency table. Its values are the tile ids. */
export function fromTable({ weights, allowed, borders = {}, ground }: RuleTable): Model<number> {
  const tileCount = weights.length;
  const tables = Object.entries(allowed).map(([name, rows]) => {
    const side = parseEnum('Each key of "allowed"', name, SIDES);
    if (rows.length !== tileCount) {
      throw new InputError(
        `The table for ${side} must have ${tileCount} rows, one per weight; received ${rows.length}.`,
        { code: 'size-mismatch' },
      );
    }
    for (const row of rows) checkTileIds(row, tileCount, `the table for ${side}`);
    return { side, rows };
  });
  for (const { side, rows } of tables)
    checkTableSymmetry(side, rows, allowed[getOppositeSide(side)]);
  const groundTiles = ground === undefined ? undefined : [ground];
  checkTileIds(
    [...Object.values(borders).flat(), ...(groundTiles ?? [])],
    tileCount,
    'the borders or ground',
  );

  const sides = SIDES.filter((side) => side in allowed || getOppositeSide(side) in allowed);
  const neighborhood = new Neighborhood(sides.map(getSideOffset));
  const pairs = new AdjacencyBuilder(neighborhood, tileCount);
  for (const { side, rows } of tables) {
    const direction = sides.indexOf(side);
    rows.forEach((row, tile) => {
      for (const neighbor of row) pairs.add(tile, direction, neighbor);
    });
  }
  return new Model({
    values: weights.map((_, tile) => tile),
    weights: [...weights],
    neighborhood,
    observed: pairs.toAdjacency(),
    borders: createDeclaredBorders(neighborhood, borders, groundTiles),
  });
}

/** Throws if `rows` has a pair whose reverse is missing from the table of the opposite side. */
function checkTableSymmetry(side: Side, rows: Rows, oppositeRows: Rows | undefined): void {
  const oppositeSets = oppositeRows?.map((row) => new Set(row));
  rows.forEach((row, tile) => {
    const neighbor = oppositeSets && row.find((candidate) => !oppositeSets[candidate].has(tile));
    if (neighbor === undefined) return;
    throw new InputError(
      `The table is not symmetric: tile ${neighbor} is allowed ${side} of tile ${tile}, but tile ` +
        `${tile} is not allowed ${getOppositeSide(side)} of tile ${neighbor}. Give only one side of each axis.`,
      { code: 'invalid-rule' },
    );
  });
}
