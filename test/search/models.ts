import { expect } from 'vitest';
import { fromTable, Grid, generate, overlapping, verify } from '../../src/index.ts';

export const createRange = (length) => Array.from({ length }, (_, index) => index);

export const checkerboard = fromTable({
  weights: [1, 1],
  allowed: { east: [[1], [0]], south: [[1], [0]] },
});

/** A model that allows every pair of tiles. */
export function createFreeModel(weights, sides = ['east', 'south']) {
  const rows = weights.map(() => createRange(weights.length));
  return fromTable({ weights, allowed: Object.fromEntries(sides.map((side) => [side, rows])) });
}

/** Wang tiles, each given as its east, west, south and north labels. Adjacent labels are equal. */
export function createWangModel(tiles, tableOptions = {}) {
  const listRows = (side) =>
    tiles.map((tile) =>
      createRange(tiles.length).filter((other) => tiles[other][side + 1] === tile[side]),
    );
  const weights = tiles.map(() => 1);
  return fromTable({
    weights,
    allowed: { east: listRows(0), south: listRows(2) },
    ...tableOptions,
  });
}

/** Graph coloring: neighbors differ. With three colors, bounded lookahead causes many conflicts. */
export function createColoringModel(colorCount) {
  const rows = createRange(colorCount).map((tile) =>
    createRange(colorCount).filter((other) => other !== tile),
  );
  return fromTable({ weights: rows.map(() => 1), allowed: { east: rows, south: rows } });
}

export const dominoes = createWangModel(['x...', '.x..', '..x.', '...x']);

/** Nested closed curves: over a hundred patterns, and many conflicts. */
export const rings = overlapping(
  [
    Grid.fromRows([
      '.............',
      '.#########...',
      '.#ooooooo#...',
      '.#o+++++o###.',
      '.#o+...+ooo#.',
      '.#o+...+++o#.',
      '.#o+.....+o#.',
      '.#o+++++++o#.',
      '.#ooooooooo#.',
      '.###########.',
      '.............',
    ]),
  ],
  { symmetry: 'all' },
);

/** Generates an output, and asserts that it is solved and that `verify` accepts it. */
export function solveAndVerify(model, options) {
  const outcome = generate(model, options);
  expect(outcome.state).toBe('solved');
  expect(verify(outcome.grid, model, options)).toEqual([]);
  return outcome;
}

/** The domain of every cell, as a string. */
export function captureDomains(solver) {
  return Grid.from(solver.size, (x, y, z) => solver.candidates([x, y, z]).join()).values;
}
