import { areVectorsEqual, ORIGIN } from '../../grid/vector.ts';
import { listOuterCells } from '../../model/author/footprint.ts';
import type { SocketTile } from '../../model/author/sockets.ts';
import type { Model } from '../../model/model.ts';
import { getOrientation, transformSide } from '../../model/variant.ts';
import { listCellsByName, toVariant } from '../mesh-kit.ts';
import type { FaceGraph } from './face-graph.ts';
import { type Arms, addArm } from './network-router.ts';

/** A tile of a socket set, with its terrain or the terrains that it is a transition between. */
export type PlannedTile = Omit<SocketTile, 'art'> & { terrain?: string | readonly string[] };

/** What a tile of a model contributes to a plan. Terrains are indices. */
export interface TileRole {
  readonly weight: number;
  readonly terrains: readonly number[];
  readonly arms: Arms;
  /** Bit `i` is set if side `i` lies inside a module of several cells. */
  readonly innerSides: number;
  /** For each direction that leaves by an inner side, the tile there. */
  readonly nextParts: readonly number[];
  /** For each side, the terrains whose plain tiles it may touch. */
  readonly sideTerrains: readonly ReadonlySet<number>[];
  /** The side that the front of a glTF model, +z, faces, or -1 if that is a corner. */
  readonly frontSide: number;
}

export function listTerrains({ terrain = [] }: PlannedTile): string[] {
  return [terrain].flat().map(String);
}

export function listTileRoles(
  model: Model<unknown>,
  tiles: Readonly<Record<string, PlannedTile>>,
  terrainNames: readonly string[],
  networks: readonly string[],
  { shape, sidesByDirection }: FaceGraph,
): TileRole[] {
  const cellsByName = listCellsByName(model);
  const roles = model.weights.map((weight, id) => {
    const variant = toVariant(model.valueAt(id));
    const tile = tiles[variant.name];
    const orientation = getOrientation(variant, shape);
    const cells = cellsByName.get(variant.name) ?? [];
    let [arms, innerSides] = [0, 0];
    shape.sides.forEach((side, direction) => {
      const index = listOuterCells(cells, direction, shape).findIndex((cell) =>
        areVectorsEqual(cell, variant.part ?? ORIGIN),
      );
      const label = tile[side] ?? tile.sides;
      const network = 1 + networks.indexOf(String(Array.isArray(label) ? label[index] : label));
      const turnedSide = transformSide(side, orientation, shape);
      if (index < 0) innerSides |= 1 << turnedSide;
      else arms = addArm(arms, turnedSide, network);
    });
    return {
      weight,
      arms,
      innerSides,
      nextParts: innerSides ? model.allowed.map((rows) => rows[id][0]) : [],
      terrains: listTerrains(tile).map((name) => terrainNames.indexOf(name)),
      frontSide: shape.sides.includes('south') ? transformSide('south', orientation, shape) : -1,
    };
  });
  const plainTerrains = roles.map(({ arms, terrains }) =>
    !arms && terrains.length === 1 ? terrains : [],
  );
  return roles.map((role, id) => ({
    ...role,
    sideTerrains: shape.sides.map((_, side) => {
      const neighbors = model.allowed[sidesByDirection.indexOf(side)]?.[id] ?? [];
      return new Set([...neighbors].flatMap((neighbor) => plainTerrains[neighbor]));
    }),
  }));
}
