import { clamp } from '../../core/clamp.ts';
import { Random } from '../../core/random.ts';
import type { SocketSet } from '../../model/author/sockets.ts';
import { type Constraint, defineConstraint } from '../../solver/constraint.ts';
import type { SceneTopology } from '../cell-layout.ts';
import { createFaceGraph, type FaceGraph } from './face-graph.ts';
import { type Arms, getArm, MAX_NETWORK_COUNT, NetworkRouter } from './network-router.ts';
import { assignRegions } from './terrain-regions.ts';
import { listTerrains, listTileRoles, type PlannedTile, type TileRole } from './tile-roles.ts';

/** The keys of a socket set that describe its large-scale structure. */
export interface PlannedSet extends Pick<SocketSet, 'borders'> {
  readonly tiles: Readonly<Record<string, PlannedTile>>;
  /** The labels that form lines, such as roads and rivers. */
  readonly networks?: readonly string[] | undefined;
}

export interface PlanningOptions {
  /** The typical width of a region, in cells. By default it grows with the output, up to 14. */
  readonly regionSize?: number | undefined;
  /** The one that the output is generated on, if any. */
  readonly topology?: SceneTopology | undefined;
}

/** The range of the default region size, and its ratio to the side of the output. */
const [MIN_REGION_SIZE, MAX_REGION_SIZE, REGION_FRACTION] = [4, 14, 0.45];
/** Weight factors: for each arm that differs from the plan, and for a tile in a foreign region. */
const [ARM_FACTOR, REGION_FACTOR] = [1e-7, 1e-3];
/** For each of the two faces at a side that is not in a terrain which that side may touch. */
const SIDE_FACTOR = 0.03;
/** For a tile that faces a road. */
const FRONT_FACTOR = 30;

/**
 * Steers the search toward a plan of regions and routes that is drawn for each seed. It changes only
 * weights, so it excludes no output. Without it, junctions multiply and ponds are scattered evenly.
 */
export function followPlan<T>(set: PlannedSet, options: PlanningOptions = {}): Constraint<T> {
  const { tiles, borders, networks = [] } = set;
  const terrainNames = [...new Set(Object.values(tiles).flatMap(listTerrains))];
  const borderNames = [borders?.sides ?? []].flat().flatMap((name) => listTerrains(tiles[name]));
  const borderTerrain = new Set(borderNames).size === 1 ? terrainNames.indexOf(borderNames[0]) : -1;
  const plannedNetworks = networks.slice(0, MAX_NETWORK_COUNT).map(String);
  return defineConstraint<T>({
    name: 'plan',
    start(board) {
      const graph = createFaceGraph(board, options.topology?.surface);
      const roles = listTileRoles(board.model, tiles, terrainNames, plannedNetworks, graph);
      const { centers } = graph;
      const defaultSize = REGION_FRACTION * Math.sqrt(centers.length);
      const { regionSize = clamp(defaultSize, MIN_REGION_SIZE, MAX_REGION_SIZE) } = options;
      const areas = measureAreas(roles, terrainNames.length);
      let [regions, arms]: Int32Array[] = [];
      return {
        controlsFrequencies: true,
        check() {},
        restart(random) {
          regions = assignRegions(centers, areas, regionSize, borderTerrain, random * 2 ** 32);
          arms = routeNetworks(graph, roles, regions, plannedNetworks.length, new Random(random));
        },
        bias(tile, cell) {
          if (!roles[tile].innerSides || cell >= centers.length) {
            return getFactor(roles[tile], cell, graph, regions, arms);
          }
          // One part decides the whole module, so it takes the factor of the one that fits worst.
          const parts = [...listParts(tile, cell, roles, graph)];
          // It fits only where none of its cells has been decided, which would make it too rare.
          const boost = parts.some(([, part]) => roles[part].arms) ? parts.length : 1;
          return (
            boost *
            Math.min(
              ...parts.map(([face, part]) => getFactor(roles[part], face, graph, regions, arms)),
            )
          );
        },
      };
    },
  });
}

function sumWeights(roles: readonly TileRole[]): number {
  return roles.reduce((sum, { weight }) => sum + weight, 0);
}

/** The fraction of the output that each terrain covers at the model's frequencies. */
function measureAreas(roles: readonly TileRole[], terrainCount: number): Float64Array {
  const areas = new Float64Array(terrainCount);
  for (const { terrains, weight } of roles) {
    for (const terrain of terrains) areas[terrain] += weight / terrains.length;
  }
  const total = areas.reduce((sum, area) => sum + area, 0) || 1;
  return areas.map((area) => area / total);
}

function routeNetworks(
  graph: FaceGraph,
  roles: readonly TileRole[],
  regions: Int32Array,
  networkCount: number,
  random: Random,
): Int32Array {
  const { shape, sideCount, neighbors } = graph;
  const isInland = ({ terrains }: TileRole) => terrains.length < 2;
  const singleCells = roles.filter((role) => isInland(role) && !role.innerSides);
  const groups = Map.groupBy(singleCells, ({ arms }): Arms => arms);
  const weightsByArms = new Map([...groups].map(([arms, group]) => [arms, sumWeights(group)]));
  const router = new NetworkRouter(graph, weightsByArms, random);
  for (let network = 1; network <= networkCount; network++) {
    const countArms = ({ arms }: TileRole) =>
      shape.sides.filter((_, side) => getArm(arms, side) === network).length;
    const members = roles.filter((role) => countArms(role) > 0);
    const passable = new Set(
      members.filter(isInland).flatMap((role) => role.sideTerrains.flatMap((set) => [...set])),
    );
    const isForeign = (face: number) =>
      face >= 0 && passable.size > 0 && !passable.has(regions[face]);
    // A shore takes up the faces on either side of the border of a region.
    const isBlocked = Uint8Array.from(regions, (_, face) =>
      Number(
        isForeign(face) ||
          neighbors.subarray(face * sideCount, (face + 1) * sideCount).some(isForeign),
      ),
    );
    router.addNetwork({
      network,
      faceCount: (regions.length * sumWeights(members)) / sumWeights(roles),
      isBlocked,
      hasMouth: members.some((role) => !isInland(role) && countArms(role) === 1),
    });
  }
  return router.arms;
}

/** The tile in each face that a module covers, if it has `tile` in the face `start`. */
function listParts(
  tile: number,
  start: number,
  roles: readonly TileRole[],
  { sideCount, neighbors, directions }: FaceGraph,
): Map<number, number> {
  const parts = new Map([[start, tile]]);
  for (const [face, part] of parts) {
    for (let side = 0, edge = face * sideCount; side < sideCount; side++, edge++) {
      const next = roles[part].nextParts[directions[edge]];
      const isJoined = (roles[part].innerSides >> side) & 1 && neighbors[edge] >= 0;
      if (isJoined && next !== undefined) parts.getOrInsert(neighbors[edge], next);
    }
  }
  return parts;
}

function getFactor(
  { terrains, sideTerrains, arms, innerSides, frontSide }: TileRole,
  cell: number,
  { sideCount, neighbors }: FaceGraph,
  regions: Int32Array,
  plannedArms: Int32Array,
): number {
  const face = cell % regions.length;
  const isMisplaced = terrains.length > 0 && !arms && !terrains.includes(regions[face]);
  let factor = isMisplaced ? REGION_FACTOR : 1;
  // The layers above the first follow from it.
  if (cell !== face) return factor;
  for (let side = 0; side < sideCount; side++) {
    if ((innerSides >> side) & 1) continue;
    const neighbor = neighbors[face * sideCount + side];
    const arm = getArm(arms, side);
    if (arm !== getArm(plannedArms[face], side)) factor *= ARM_FACTOR;
    if (arm) continue;
    if (side === frontSide && !arms && neighbor >= 0 && plannedArms[neighbor])
      factor *= FRONT_FACTOR;
    if (terrains.length === 0) continue;
    const touched = sideTerrains[side];
    // A side that may touch no terrain is crossed by a shore, and so is half in each.
    if (touched.size === 0 || !touched.has(regions[face])) factor *= SIDE_FACTOR;
    if (touched.size > 0 && !touched.has(regions[neighbor < 0 ? face : neighbor]))
      factor *= SIDE_FACTOR;
  }
  return factor;
}
