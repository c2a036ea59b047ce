import { InputError, parseEnum } from '../../core/errors.ts';
import { CELL_NAMES, CELL_SHAPES, type CellName, type CellShape } from '../../grid/cell-shape.ts';
import { SIDES, type Side } from '../../grid/side.ts';
import type { Borders } from '../../search/borders.ts';
import { createCellNeighborhood } from '../../topology/cell-neighborhood.ts';
import type { Stagger } from '../../topology/neighborhood.ts';
import { editPairs } from '../adjust/edit-pairs.ts';
import { ValuePairs } from '../adjust/value-pairs.ts';
import { matchFaces } from '../face-matching.ts';
import { Model, type ModelData } from '../model.ts';
import type { Variant } from '../variant.ts';
import { createDeclaredBorders } from './declared-borders.ts';
import { SocketKeys } from './socket-keys.ts';
import { type Faces, type ParsedTile, parseSocketTile, type SocketTile } from './socket-tile.ts';
import { createUnknownTileError, type TileNames } from './tile-names.ts';
import type { Invariants, TileSymmetry } from './tile-symmetry.ts';
import { VariantTable } from './variant-table.ts';

export type { SocketTile };

/** The argument of `sockets`. */
export interface SocketSet<T = never> {
  /** The set is 3D if any tile has an `up` or `down` label. */
  tiles: Readonly<Record<string, SocketTile<T>>>;
  /** The shape of a cell, which determines the names of its sides. Default `square`. */
  cell?: CellName;
  /** On hexagons, the rows or columns that are shifted by half a cell. Default `odd`. */
  shifted?: Stagger['shifted'];
  /** For labels with a rotation index: the transforms under which that face is invariant. */
  labelSymmetries?: Readonly<Record<string, Invariants>>;
  /** For tiles that declare no symmetry. Default `none`. */
  symmetry?: TileSymmetry;
  /** Forbids every variant of `neighbors` on `side` of `tiles`. `side` rotates with the tile. */
  exclude?: readonly (readonly [tiles: TileNames, side: Faces | 'any', neighbors: TileNames])[];
  /** Named lists of tiles. */
  subsets?: Readonly<Record<string, readonly string[]>>;
  /** Uses only the tiles of this subset. */
  subset?: string;
  /** The only tiles allowed on each given side of the output. */
  borders?: Partial<Record<Side | 'sides', TileNames>>;
  /** The tiles of the bottom side (south in 2D, down in 3D), allowed only there. Required in 3D. */
  ground?: TileNames;
  /** The only tiles allowed in the top layer, so that no structure is truncated. Required in 3D. */
  empty?: TileNames;
  /** The default depth of an output, in layers. Required in 3D. */
  height?: number;
}

/**
 * A model from tiles whose adjacency follows from the labels on their faces.
 *
 * @example
 * const model = sockets({
 *   tiles: {
 *     land: { sides: 'land' },
 *     sea: { sides: 'sea' },
 *     shore: { symmetry: 'T', north: 'land', south: 'sea', sides: 'land/sea' },
 *   },
 * });
 */
export function sockets<T = never>(set: SocketSet<T>): Model<Variant<T>> {
  const dimensions = getSetDimensions(set);
  checkDimensions(set, dimensions === 2);
  const shape = getSetShape(set);
  const neighborhood = createCellNeighborhood(shape.name, { dimensions, shifted: set.shifted });
  const tiles = parseSocketTiles(set);
  const labeledCells = tiles.flatMap((tile) => tile.labeledCells);
  const socketKeys = new SocketKeys(labeledCells, shape, set.labelSymmetries);
  const subsetNames = new Set(getSubsetTileNames(set));
  const modules = tiles
    .filter(({ name }) => subsetNames.has(name))
    .map((tile) => ({
      ...tile,
      getFaceKeys: (cellIndex: number, orientation: number) =>
        socketKeys.getFaceKeys(tile.labeledCells[cellIndex], orientation),
    }));
  const table = new VariantTable(modules, shape, neighborhood);
  const matches = matchFaces(
    neighborhood,
    table.values.length,
    (tile, direction) => table.faceKeys[tile][direction],
    (key, direction) => socketKeys.getMatchingKey(String(key), direction),
  );
  const data = table.toModelData(matches);
  const model = new Model({ ...data, borders: resolveBorders(set, data) });
  if (!set.exclude?.length) return model;

  const listUsedNames = (names: TileNames) =>
    parseTileNames(set, names).filter((name) => subsetNames.has(name));
  const exclusions = set.exclude.map(
    ([names, side, neighbors]) => [listUsedNames(names), side, listUsedNames(neighbors)] as const,
  );
  const pairs = ValuePairs.resolve(model, exclusions, 'exclude', data.transforms);
  return new Model({ ...model.data, observed: editPairs(model, data.observed, pairs, 'remove') });
}

/** Validates the declaration of every tile of `set`, whether or not it is in the subset. */
export function parseSocketTiles<T>(set: SocketSet<T>): ParsedTile<T>[] {
  const context = {
    shape: getSetShape(set),
    dimensions: getSetDimensions(set),
    defaultSymmetry: set.symmetry,
  };
  return Object.entries(set.tiles).map(([name, tile]) =>
    parseSocketTile(name, tile, { ...context, isGround: [set.ground].flat().includes(name) }),
  );
}

function getSetDimensions({ tiles }: SocketSet<unknown>): 2 | 3 {
  return Object.values(tiles).every(({ up, down }) => (up ?? down) === undefined) ? 2 : 3;
}

/** The shape of the cells of `set`. */
export function getSetShape({ cell = 'square' }: Pick<SocketSet, 'cell'>): CellShape {
  return CELL_SHAPES[parseEnum('cell', cell, CELL_NAMES)];
}

/** Throws unless `set` has exactly the keys that its number of dimensions requires. */
function checkDimensions(set: SocketSet<unknown>, is2D: boolean): void {
  if (is2D) {
    if ((set.height ?? set.empty) === undefined) return;
    throw new InputError(
      'Only a 3D set has "height" and "empty". Add up and down labels, or remove those keys.',
      { code: 'inapplicable-option' },
    );
  }
  if (!Number.isInteger(set.height) || Number(set.height) < 1) {
    throw new InputError(
      `A 3D set requires "height", a positive integer number of layers; received ${set.height ?? 'nothing'}.`,
      { code: set.height === undefined ? 'missing-option' : 'invalid-option' },
    );
  }
  for (const [key, layer] of [['ground', 'bottom'] as const, ['empty', 'top'] as const]) {
    if (set[key] !== undefined) continue;
    throw new InputError(
      `A 3D set requires "${key}": the tiles of its ${layer} layer, or [] to allow any.`,
      { code: 'missing-option' },
    );
  }
}

/** The names of the tiles in the selected subset, or of all tiles if none is selected. */
export function getSubsetTileNames(
  set: { tiles: object } & Pick<SocketSet, 'subsets' | 'subset'>,
): string[] {
  const { tiles, subsets = {}, subset } = set;
  if (subset === undefined) return Object.keys(tiles);
  if (Object.keys(subsets).length === 0) {
    throw new InputError(`There is no subset "${subset}": this tile set declares no subsets.`, {
      code: 'inapplicable-option',
      suggestion: { option: 'subset', value: null },
    });
  }
  return parseTileNames(set, subsets[parseEnum('subset', subset, Object.keys(subsets))]);
}

/** Converts `names` to a list. Throws if one is not a key of `tiles`. */
function parseTileNames({ tiles }: { tiles: object }, names: TileNames): string[] {
  const nameList = [names].flat();
  const unknownName = nameList.find((name) => !Object.hasOwn(tiles, name));
  if (unknownName !== undefined) throw createUnknownTileError(unknownName, Object.keys(tiles));
  return nameList;
}

/** The border rules that `borders`, `ground` and `empty` declare. */
function resolveBorders(
  set: SocketSet<unknown>,
  data: ModelData<Variant<unknown>>,
): Borders | undefined {
  const { neighborhood, values: variants } = data;
  const { borders = {}, ground = [], empty = [], subset } = set;
  const getTileIds = (key: string, names: TileNames) => {
    if ([names].flat().length === 0) return undefined;
    const findIds = (name: string) => variants.flatMap((it, id) => (it.name === name ? id : []));
    const ids = new Set(parseTileNames(set, names).flatMap(findIds));
    if (ids.size > 0) return [...ids];
    throw new InputError(`The subset "${subset}" has none of the tiles in "${key}". Add one.`, {
      code: 'invalid-rule',
    });
  };
  const outputSides = SIDES.slice(0, 2 * neighborhood.dimensions);
  const tilesBySide: Partial<Record<Side, number[]>> = {};
  const topTiles = getTileIds('empty', empty);
  if (topTiles) tilesBySide.up = topTiles;
  // As on a tile, an individual side overrides `sides`, so `sides` is applied first.
  const { sides = [], ...individualSides } = borders;
  for (const [faces, names] of Object.entries({ sides, ...individualSides })) {
    const ids = getTileIds('borders', names ?? []);
    if (!ids) continue;
    const choice = parseEnum('Each side in "borders"', faces, [...outputSides, 'sides', 'any']);
    const groups: Record<string, Side[]> = { any: outputSides, sides: outputSides.slice(0, 4) };
    for (const side of groups[choice] ?? [choice]) tilesBySide[side] = ids;
  }
  return createDeclaredBorders(
    neighborhood,
    tilesBySide,
    getTileIds('ground', ground),
    data.joints,
  );
}
