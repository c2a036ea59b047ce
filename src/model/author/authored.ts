import { InputError } from '../../core/errors.ts';
import type { Side } from '../../grid/side.ts';
import { type Direction, Neighborhood, type Neighbors } from '../../topology/neighborhood.ts';
import { AdjacencyBuilder } from '../adjacency-builder.ts';
import { Model } from '../model.ts';
import { getDirectionIndex } from '../validation.ts';
import { createDeclaredBorders } from './declared-borders.ts';
import { createUnknownTileError, type TileNames } from './tile-names.ts';

/** Allows each of `neighbors` in `direction` of each of `tiles`. The reverse pairs are implied. */
export type Rule = readonly [tiles: TileNames, direction: Direction | 'any', neighbors: TileNames];

/** The options of `authored`. */
export interface AuthoredOptions {
  /** Tile names, or a weight for each name. */
  tiles: readonly string[] | Readonly<Record<string, number>>;
  rules: readonly Rule[];
  /** Default `von-neumann`. */
  neighbors?: Neighbors;
  /** Default 3 if a rule points up or down, and otherwise 2. */
  dimensions?: 2 | 3;
  /** The only tiles allowed on each given side of the output. */
  borders?: Partial<Record<Side, TileNames>>;
  /** The only tiles allowed on the bottom side (south in 2D, down in 3D), and allowed only there. */
  ground?: TileNames;
  /** A tile with no rule in some direction allows every tile there. */
  widen?: boolean;
}

/**
 * A model from named tiles and explicit adjacency rules.
 *
 * @example
 * const model = authored({
 *   tiles: { sea: 4, sand: 1, grass: 4 },
 *   rules: [
 *     ['sea', 'any', ['sea', 'sand']],
 *     ['grass', 'any', ['grass', 'sand']],
 *   ],
 * });
 */
export function authored(options: AuthoredOptions): Model<string> {
  const { tiles, rules, borders = {}, ground } = options;
  const entries = isNameList(tiles)
    ? tiles.map((name) => [name, 1] as const)
    : Object.entries(tiles);
  const names = entries.map(([name]) => name);
  const ids = new Map(names.map((name, tile) => [name, tile]));
  const duplicateName = names.find((name, tile) => ids.get(name) !== tile);
  if (duplicateName !== undefined) {
    throw new InputError(`Tile "${duplicateName}" is listed twice. Tile names must be unique.`, {
      code: 'invalid-rule',
    });
  }
  const getTileIds = (tileNames: TileNames) =>
    [tileNames].flat().map((name) => {
      const tile = ids.get(name);
      if (tile === undefined) throw createUnknownTileError(name, names);
      return tile;
    });

  const dimensions = options.dimensions ?? (rules.some(isVertical) ? 3 : 2);
  const neighborhood = Neighborhood.of(options.neighbors, dimensions);
  const pairs = new AdjacencyBuilder(neighborhood, names.length);
  for (const [ruleTiles, ruleDirection, ruleNeighbors] of rules) {
    const directions =
      ruleDirection === 'any'
        ? [...neighborhood.offsets.keys()]
        : [getDirectionIndex(neighborhood, ruleDirection)];
    const neighborIds = getTileIds(ruleNeighbors);
    for (const tile of getTileIds(ruleTiles)) {
      for (const direction of directions) {
        for (const neighbor of neighborIds) pairs.add(tile, direction, neighbor);
      }
    }
  }

  const tilesBySide = Object.entries(borders).map(([side, tileNames]) => [
    side,
    getTileIds(tileNames),
  ]);
  const model = new Model({
    values: names,
    weights: entries.map(([, weight]) => weight),
    neighborhood,
    observed: pairs.toAdjacency(),
    borders: createDeclaredBorders(
      neighborhood,
      Object.fromEntries(tilesBySide),
      ground === undefined ? undefined : getTileIds(ground),
    ),
  });
  return options.widen ? model.widen() : model;
}

function isNameList(tiles: AuthoredOptions['tiles']): tiles is readonly string[] {
  return Array.isArray(tiles);
}

function isVertical([, direction]: Rule): boolean {
  return typeof direction === 'string' ? ['up', 'down'].includes(direction) : !!direction[2];
}
