import { FULL_ANGLE } from '../../grid/cell-shape.ts';
import type { KitCell } from '../cell-frame.ts';
import { getBounds } from '../mesh-module.ts';
import { listSockets, type Socket } from './socket-classes.ts';
import { countTriangles } from './socket-names.ts';
import { isFillTile, type KitTile } from './terrains.ts';

/**
 * The composition of an output. Most modules of a kit are junctions and transitions, so equal
 * weights give a maze. Areas are relative to that of the background's fill tiles.
 */
interface Composition {
  /** The area of all roads, rivers and walls. */
  readonly networkArea: number;
  /** The area of all other terrains. */
  readonly terrainArea: number;
  /** By the number of a network's arms in a tile: the frequency, if straight tiles have 1. */
  readonly armFrequencies: readonly number[];
  /** The same for two arms, by the angle between them in steps of 30°. */
  readonly bendFrequencies: Readonly<Record<number, number>>;
}

/** Square kits are mostly towns, and the others landscapes. */
const TOWN: Composition = {
  networkArea: 0.8,
  terrainArea: 0.35,
  armFrequencies: [0, 0.02, 1, 0.2, 0.1],
  bendFrequencies: { 3: 0.07 },
};
const LANDSCAPE: Composition = {
  networkArea: 0.8,
  terrainArea: 0.35,
  armFrequencies: [0, 0.04, 1, 0.16, 0.025, 0.004, 0.002],
  bendFrequencies: { 2: 0.04, 4: 0.9 },
};
/** The area of the shores of a terrain, relative to its own. */
const SHORE_AREA = 0.7;
/** Multiplies the area of a network that has no module with one arm. */
const ENDLESS_FACTOR = 0.7;
/** The frequency of the tiles in which two networks, or a network and a shore, meet. */
const CROSSING_FREQUENCY = 0.2;

/** In a town: the height of a building or a tree in cell widths, and the share of a lot without one. */
const [MIN_BUILDING_HEIGHT, OPEN_LOT_SHARE] = [0.5, 0.3];

/** The target frequency of each tile, in percent. */
export function deriveWeights(
  tiles: readonly KitTile[],
  background: Socket | undefined,
  { shape, width }: KitCell,
): number[] {
  const composition = shape.name === 'square' ? TOWN : LANDSCAPE;
  const weights = new Map<KitTile, number>();
  /** Divides `area` among groups of equivalent tiles, and within each in favor of simple ones. */
  const distribute = (area: number, members: KitTile[], getGroup: (tile: KitTile) => number) => {
    const groups = Map.groupBy(members, getGroup);
    const total = sum([...groups.keys()]);
    for (const [frequency, group] of groups) {
      // A town consists of its buildings, whereas in a landscape they are landmarks.
      const isBuiltUp = composition === TOWN && group.every(isFillTile);
      const shares = group.map((tile) => {
        if (!isBuiltUp) return getSimplicity(tile, background);
        const top = getBounds(tile.module.primitives).max[1] / width;
        return top - tile.faces[0][0].socket.profile[0].height >= MIN_BUILDING_HEIGHT
          ? 1
          : OPEN_LOT_SHARE;
      });
      group.forEach((tile, index) => {
        const cellCount = tile.span[0] * tile.span[1];
        weights.set(tile, (area * frequency * shares[index]) / (total * sum(shares) * cellCount));
      });
    }
  };

  const fillTiles = Map.groupBy(tiles.filter(isFillTile), (tile) => tile.terrains[0] ?? background);
  const others = [...fillTiles].filter(([terrain]) => terrain !== background);
  distribute(1, fillTiles.get(background as Socket) ?? [], () => 1);
  let shoreArea = 0;
  for (const [terrain, members] of others) {
    const hasShore = listSockets(members[0])[0] === terrain;
    // In a landscape, a terrain without a transition is an accent, such as a rocky patch.
    const share = hasShore || composition === TOWN ? 1 : 0.3;
    const area = (composition.terrainArea * share) / Math.sqrt(others.length);
    distribute(area, members, () => 1);
    if (hasShore) shoreArea += SHORE_AREA * area;
  }

  const listConnectors = (tile: KitTile) =>
    listSockets(tile).filter(({ kind }) => kind === 'connector');
  const remaining = tiles.filter((tile) => !isFillTile(tile));
  const networks = Map.groupBy(remaining, (tile) => listConnectors(tile).at(0));
  const shores = networks.get(undefined) ?? [];
  networks.delete(undefined);
  distribute(shoreArea || SHORE_AREA * composition.terrainArea, shores, (tile) =>
    getShoreFrequency(tile),
  );
  for (const [connector, members] of networks) {
    const listArms = ({ faces }: KitTile) =>
      shape.angles.filter((_, direction) =>
        faces[direction].some(({ socket }) => socket === connector),
      );
    // A connector that few modules have, such as a gate, is a detail and not a network.
    const share = Math.min(1 / networks.size, (2 * members.length) / remaining.length);
    // One that cannot end, such as a river without a spring, crosses the whole output.
    const factor =
      composition === TOWN || members.some((tile) => listArms(tile).length === 1)
        ? 1
        : ENDLESS_FACTOR;
    distribute(composition.networkArea * share * factor, members, (tile) => {
      const isCrossing = listSockets(tile).filter(({ kind }) => kind !== 'plain').length > 1;
      return isCrossing ? CROSSING_FREQUENCY : getArmFrequency(listArms(tile), composition);
    });
  }
  const total = sum([...weights.values()]);
  return tiles.map((tile) => Number(((100 * (weights.get(tile) ?? 0)) / total).toPrecision(2)));
}

/** Decoration is rarer off the background: a lake with a boat in every third cell looks crowded. */
function getSimplicity(tile: KitTile, background: Socket | undefined): number {
  const count = countTriangles(tile);
  return 1 / (isFillTile(tile) && listSockets(tile)[0] !== background ? count : Math.sqrt(count));
}

function getArmFrequency(angles: readonly number[], composition: Composition): number {
  const difference = Math.abs(angles[0] - angles[1]);
  const bend = composition.bendFrequencies[Math.min(difference, FULL_ANGLE - difference)];
  return (angles.length === 2 && bend) || composition.armFrequencies[angles.length];
}

/** A shore that runs straight has as many sides on the one terrain as on the other. */
function getShoreFrequency(tile: KitTile): number {
  const plainFaces = tile.faces.flat().filter(({ socket }) => socket.kind === 'plain');
  const groups = Map.groupBy(plainFaces, ({ socket }) => socket);
  const [first = 0, second = 0] = groups.values().map(({ length }) => length);
  const imbalance = Math.abs(first - second);
  return 1 / (1 + (imbalance * imbalance) / 4);
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
