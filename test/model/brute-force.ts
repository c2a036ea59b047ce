import { Grid } from '../../src/index.ts';
import { formatGrid, listPositions, translatePosition } from '../grid/grids.ts';

/** Every window of a grid, as text, including duplicates. */
export function listWindows(source, window, wrap = 'none') {
  return listPositions(source.size).flatMap((position) => {
    const cells = listPositions(window).map((offset) =>
      translatePosition(source.size, wrap, position, offset),
    );
    if (cells.includes(undefined)) return [];
    const values = cells.map((cell) => source.get(...cell));
    return [formatGrid(new Grid(window, values))];
  });
}

export const listTiles = (model) => [...model.weights.keys()];

/** A tile's pattern as text. For a model of blocks, the block. */
export function formatTile(model, tile) {
  const value = model.valueAt(tile);
  return formatGrid(value instanceof Grid ? value : model.tile(tile));
}

/** The weight of each pattern, keyed by its text. */
export const getWeightsByPattern = (model) =>
  Object.fromEntries(
    listTiles(model).map((tile) => [formatTile(model, tile), model.weights[tile]]),
  );

/** The sorted pairs `tile>neighbor` that a model allows in one direction. */
export const listPairs = (model, direction) =>
  listTiles(model)
    .flatMap((tile) =>
      model
        .neighborsOf(tile, direction)
        .map((other) => `${formatTile(model, tile)}>${formatTile(model, other)}`),
    )
    .sort();

/** Whether `other`, translated by `shift`, equals `block` wherever the two overlap. */
export const areOverlapsEqual = (block, shift, other) =>
  listPositions(other.size).every((position) => {
    const blockPosition = translatePosition(block.size, 'none', position, shift);
    return !blockPosition || block.get(...blockPosition) === other.get(...position);
  });
