import { countOccurrences, findMostFrequent } from '../../core/occurrences.ts';
import { type CellShape, isReadCounterclockwise } from '../../grid/cell-shape.ts';
import { buildSpanningTree, findRoots } from '../../model/learn/edge-classes.ts';
import type { Art } from '../../render/art.ts';
import type { Footprint } from '../../render/hexagon-layout.ts';
import {
  findOverhangs,
  getProfileDistance,
  type Profile,
  sampleProfiles,
} from './hexagon-profiles.ts';

/** The inferred tolerance, in 8-bit levels, is the start of the widest gap between these. */
const [MIN_TOLERANCE, MAX_TOLERANCE] = [6, 48];
/** The end of a gap over its start. Distances without such a gap are those of unrelated sides. */
const MIN_GAP_RATIO = 1.25;
/** A larger distance cannot change which gap is the widest. */
const MAX_MEASURED_DISTANCE = 96;
/** Of the 12 profiles of a tile, its sides and their reverses. */
const MAX_CLUSTERS_PER_TILE = 9;
/** With this many groups of tiles that cannot meet and have no blank tile, sides are not sockets. */
const MIN_SHADED_GROUP_COUNT = 3;

/** `[tile][direction]` is the label of that side. */
export type SideLabels = readonly (readonly string[])[];

export interface DerivedSockets {
  readonly labels: SideLabels;
  /** The labels that have one color, and that some tile has on every side, such as grass. */
  readonly terrains: readonly string[];
  /** For each tile, whether it extends beyond its cell. */
  readonly overhangs: readonly boolean[];
}

/** Labels the sides of `tiles` so that those that look continuous match. */
export function deriveSockets(
  tiles: readonly Art[],
  shape: CellShape,
  footprint: Footprint,
  tolerance: number | undefined,
): DerivedSockets {
  const clusters = clusterProfiles(sampleProfiles(tiles, shape, footprint), shape, tolerance);
  const overhangs = tiles.map((tile) => findOverhangs(tile, shape, footprint));
  const socketCounts = countOccurrences(clusters.labels.flat().map(getSocket));
  // A decoration that overhangs a side, or only touches it, hides what the other sides show.
  const labels = clusters.labels.map((sides, tile) => {
    const visibleSides = sides.filter((_, direction) => !overhangs[tile][direction]);
    if (visibleSides.length === 0) return sides;
    const [common] = findMostFrequent(countOccurrences(visibleSides));
    const isTouched = (label: string) =>
      label.includes('/') && socketCounts.get(getSocket(label)) === 1 && new Set(sides).size === 2;
    return sides.map((label, direction) => {
      const isOverhung = overhangs[tile][direction] && !visibleSides.includes(label);
      return isOverhung || isTouched(label) ? common : label;
    });
  });
  return {
    ...findTerrains(labels, clusters.plainLabels),
    overhangs: overhangs.map((sides) => sides.includes(true)),
  };
}

/** For each tile, the first tile that a chain of shared sockets joins it to. */
export function groupTiles(labels: SideLabels): number[] {
  const groups = [...labels.keys()];
  const findGroup = (tile: number): number =>
    groups[tile] === tile ? tile : findGroup(groups[tile]);
  const tilesBySocket = new Map<string, number>();
  labels.forEach((sides, tile) => {
    for (const label of sides) {
      const other = tilesBySocket.getOrInsert(getSocket(label), tile);
      const roots = [findGroup(tile), findGroup(other)];
      groups[Math.max(...roots)] = Math.min(...roots);
    }
  });
  return labels.map((_, tile) => findGroup(tile));
}

/** What a label has in common with its reverse. */
function getSocket(label: string): string {
  return String(label.split('/').sort());
}

/** Names each cluster of profiles. A cluster that is not its own reverse has two segments. */
function clusterProfiles(profiles: Profile[][], shape: CellShape, statedTolerance?: number) {
  // Nodes 2i and 2i + 1 are a distinct profile and its reverse.
  const distinctProfiles = [...new Map(profiles.flat().map((it) => [String(it), it])).values()];
  const ids = new Map(distinctProfiles.map((it, index) => [String(it), 2 * index]));
  const links = buildSpanningTree(
    distinctProfiles.flatMap((profile) => [profile, profile.toReversed()]),
    (a, b) => getProfileDistance(a, b, statedTolerance ?? MAX_MEASURED_DISTANCE),
  );
  const tolerance =
    statedTolerance ??
    inferTolerance(
      links.map(({ distance }) => distance),
      profiles.length,
    );
  const clusters = findRoots(links, tolerance);

  const names = new Map<number, string>();
  const plainLabels = new Set<string>();
  const getLabel = (profile: Profile, direction: number) => {
    const id = ids.get(String(profile)) ?? 0;
    const [forward, backward] = [clusters[id], clusters[id + 1]];
    const name = names.getOrInsert(Math.min(forward, backward), `s${names.size}`);
    if (forward !== backward) {
      const isForward = forward < backward === isReadCounterclockwise(shape.angles[direction]);
      return isForward ? `${name}a/${name}b` : `${name}b/${name}a`;
    }
    const flatProfile = profile.map(() => profile[profile.length >> 1]);
    if (getProfileDistance(profile, flatProfile, MAX_TOLERANCE) < Infinity) plainLabels.add(name);
    return name;
  };
  return { labels: profiles.map((sides) => sides.map(getLabel)), plainLabels };
}

/** Texture and antialiasing give a cluster of small distances. Distinct sockets lie beyond a gap. */
function inferTolerance(distances: readonly number[], tileCount: number): number {
  const sorted = [MIN_TOLERANCE, ...distances.filter((it) => it > MIN_TOLERANCE)]
    .map((distance) => Math.min(distance, MAX_MEASURED_DISTANCE))
    .sort((a, b) => a - b);
  let [tolerance, maxRatio] = [MIN_TOLERANCE, MIN_GAP_RATIO];
  sorted.forEach((distance, index) => {
    const ratio = (sorted[index + 1] ?? 0) / distance;
    // Below the texture's distances there is a gap too, at which every side is its own cluster.
    const isClustered = sorted.length - index <= MAX_CLUSTERS_PER_TILE * tileCount;
    if (isClustered && distance <= MAX_TOLERANCE && ratio > maxRatio)
      [tolerance, maxRatio] = [distance, ratio];
  });
  return tolerance;
}

/**
 * Many sets are drawn with shading and texture, and not with sides that continue. A group of such
 * tiles becomes one terrain, as does a single tile that matches no other.
 */
function findTerrains(labels: SideLabels, plainLabels: ReadonlySet<string>) {
  const isBlank = (sides: readonly string[]) =>
    plainLabels.has(sides[0]) && new Set(sides).size === 1;
  const groups = groupTiles(labels);
  const members = Map.groupBy(labels, (_, tile) => groups[tile]);
  const irregular = [...members].filter(([, tiles]) => !tiles.some(isBlank));
  const shadedGroups = irregular.flatMap(([group, { length }]) =>
    irregular.length >= MIN_SHADED_GROUP_COUNT || (length === 1 && members.size > 1) ? group : [],
  );
  const mergedLabels = labels.map((sides, tile) =>
    shadedGroups.includes(groups[tile]) ? sides.map(() => `t${groups[tile]}`) : sides,
  );
  const terrains = mergedLabels
    .filter((sides, tile) => isBlank(sides) || shadedGroups.includes(groups[tile]))
    .map(([label]) => label);
  return { labels: mergedLabels, terrains: [...new Set(terrains)] };
}
