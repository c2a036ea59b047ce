import { InputError } from '../core/errors.ts';
import { SQUARE } from '../grid/cell-shape.ts';
import { getValueTransforms } from '../model/adjust/value-transforms.ts';
import type { Model } from '../model/model.ts';
import { transformSide } from '../model/variant.ts';
import type { Adjacency } from '../search/propagation/compiled-rules.ts';
import type { EdgeDirection } from './edge-table.ts';

type Row = readonly number[];

/**
 * The compatible tiles across each of `directions`. Where the neighbor's frame is rotated, its tile
 * is compatible if the rotated tile would be in the cell's own frame.
 *
 * @param topologyName Names the topology in the error for rules that rotation changes.
 */
export function deriveAdjacency(
  model: Model<unknown>,
  directions: readonly EdgeDirection[],
  topologyName: string,
): Adjacency {
  const { allowed } = model;
  if (directions.every(({ turns }) => !turns)) return directions.map(({ side }) => allowed[side]);
  const rotateRow = createRowRotator(model, topologyName);
  return directions.map(({ side, turns = 0 }) =>
    allowed[side].map((row) => {
      let rotated = row;
      for (let count = (4 - turns) % 4; count > 0; count--) rotated = rotateRow(rotated);
      return rotated;
    }),
  );
}

/**
 * A function that turns each tile of a row by 90°. A tile that has no rotated variant stays
 * itself, which is valid only if its rules are invariant under rotation. Throws otherwise.
 */
function createRowRotator(model: Model<unknown>, topologyName: string): (row: Row) => Row {
  const { allowed, patterns, weights } = model;
  const rotatedIds = getValueTransforms(model)?.[1];
  const tilesById = new Map(weights.map((_, tile) => [patterns[tile], tile]));
  const variants = weights.map((_, tile) => tilesById.get(rotatedIds?.[patterns[tile]] ?? -1));
  const rotateTile = (tile: number) => variants[tile] ?? tile;
  // Tiles that share a row still share one.
  const rotatedRows = new Map<Row, Row>();
  const rotateRow = (row: Row) =>
    rotatedRows.getOrInsertComputed(row, () => row.map(rotateTile).sort((a, b) => a - b));

  const { fixedTiles = [] } = model.data;
  if (fixedTiles.length > 0) throw createRotationError(model, fixedTiles, variants, topologyName);
  SQUARE.sides.forEach((side, direction) => {
    const rotatedRules = allowed[transformSide(side, 1)];
    checkRows(allowed[direction], rotatedRules);
  });
  for (const rows of allowed.slice(4)) checkRows(rows, rows);
  return rotateRow;

  function checkRows(rows: readonly Row[], rotatedRules: readonly Row[]): void {
    rows.forEach((row, tile) => {
      const [expected, actual] = [rotateRow(row), rotatedRules[rotateTile(tile)]];
      if (expected.length === actual.length && expected.every((it, rank) => it === actual[rank])) {
        return;
      }
      const neighbors = new Set(expected).symmetricDifference(new Set(actual));
      throw createRotationError(model, [tile, ...neighbors], variants, topologyName);
    });
  }
}

/** Blames the one of `tiles` with no rotated variant whose rules differ most between its sides. */
function createRotationError(
  model: Model<unknown>,
  tiles: readonly number[],
  variants: readonly (number | undefined)[],
  topologyName: string,
): InputError {
  const countDistinctRows = (tile: number) =>
    variants[tile] === undefined
      ? new Set(model.allowed.slice(0, 4).map((rows) => String(rows[tile]))).size
      : 0;
  const tile = tiles.reduce((a, b) => (countDistinctRows(b) > countDistinctRows(a) ? b : a));
  return new InputError(
    `The cells of \`topology\` ${topologyName} have no common north, so the rules must stay ` +
      `the same under a rotation by 90°. Those of ${model.describeTile(tile)} do not. ` +
      'Give it all of its rotations, with the symmetry "rotate" or "all".',
    { code: 'not-rotation-invariant' },
  );
}
