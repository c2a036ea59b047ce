import type { RepeatDistances } from './repeat-distances.ts';

/** Values along x and y. */
export type Pair = readonly [number, number];

export interface TileCandidate {
  readonly tile: Pair;
  /** The size is accepted if at most this fraction of the cells hold distinct tiles. */
  readonly maxDistinctFraction: number;
}

const SIDES = Array.from({ length: 128 }, (_, index) => index + 1);

/*
 * The alignment of a side is the fraction of repeat distances that are multiples of it. It is near
 * 1 for the tile size and its divisors, near 1/2 for twice the size, and 1/side by chance.
 */
const MIN_ALIGNMENT = 0.45;
/** The alignment must also be this many times chance. */
const MIN_ALIGNMENT_GAIN = 1.8;
/** From this alignment on, the parts of a tile hardly recur at other positions in a tile. */
const STRONG_ALIGNMENT = 0.92;
/** A tile is oblong only if its long side is less aligned than this along the other axis. */
const MAX_TRANSPOSED_ALIGNMENT = 0.65;
/** From this alignment on, the best-aligned side is evidence enough of a map. */
const FAIR_ALIGNMENT = 0.75;
/** The less certain a size is, the more its tiles must repeat. */
const MAX_DISTINCT_FRACTIONS = {
  /** Above this, the image is a tile sheet, and an output could only copy it. */
  certain: 0.8,
  /** Parts of tiles repeat even in a tile sheet. */
  doubtful: 0.4,
  /** A weakly aligned multiple of the period is usually a block of tiles. */
  multiple: 0.14,
};

/** The plausible tile sizes, best first, given the repeat distances along x and y. */
export function listTileCandidates(distances: readonly RepeatDistances[]): TileCandidate[] {
  const alignments = [0, ...SIDES.map((side) => getMeanAlignment(distances, [side, side]))];
  const period = findPeriod((side) => alignments[side]);
  // With this score, a size precedes its half if it keeps over 71% of that alignment.
  const getScore = (side: number) => alignments[side] * Math.sqrt(side);
  const getLimit = (side: number) => {
    const { certain, doubtful, multiple } = MAX_DISTINCT_FRACTIONS;
    if (side > period) return alignments[side] >= STRONG_ALIGNMENT ? certain : multiple;
    return side === period && alignments[side] >= FAIR_ALIGNMENT ? certain : doubtful;
  };
  const alignedSides = SIDES.filter((side) => isAlignedToTiles(distances, [side, side]));
  // A regular layout, such as corridors every third tile, partly aligns sides near the tile size.
  const isOutranked = (side: number) =>
    alignedSides.some(
      (other) => other < side && 2 * other > side && alignments[other] > alignments[side],
    );
  const squares = alignedSides
    .filter((side) => !isOutranked(side))
    .sort((a, b) => getScore(b) - getScore(a))
    .map((side): TileCandidate => ({ tile: [side, side], maxDistinctFraction: getLimit(side) }));
  const oblong = findOblongTile(distances);
  return oblong
    ? [{ tile: oblong, maxDistinctFraction: MAX_DISTINCT_FRACTIONS.certain }, ...squares]
    : squares;
}

/** Whether patches recur at multiples of `tile` much more often than by chance. */
export function isAlignedToTiles(distances: readonly RepeatDistances[], tile: Pair): boolean {
  const minAlignment = Math.max(MIN_ALIGNMENT, MIN_ALIGNMENT_GAIN / Math.min(...tile));
  return getMeanAlignment(distances, tile) >= minAlignment;
}

function findOblongTile(distances: readonly RepeatDistances[]): Pair | undefined {
  const [width, height] = distances.map((axis) => findPeriod((side) => axis.getAlignment(side)));
  const tile: Pair = [width, height];
  const isOblong =
    width !== height &&
    tile.every((side, axis) => distances[axis].getAlignment(side) >= STRONG_ALIGNMENT) &&
    distances[width < height ? 0 : 1].getAlignment(Math.max(...tile)) < MAX_TRANSPOSED_ALIGNMENT;
  return isOblong ? tile : undefined;
}

/** The side whose alignment exceeds chance by the most. */
function findPeriod(getAlignment: (side: number) => number): number {
  const excesses = SIDES.map((side) => getAlignment(side) - 1 / side);
  return SIDES[excesses.indexOf(Math.max(...excesses))];
}

/** The mean over the axes that have enough repeats. In a side view, y can have too few. */
function getMeanAlignment(distances: readonly RepeatDistances[], tile: Pair): number {
  const alignments = distances.flatMap((axis, index) =>
    axis.hasEnoughPatches ? [axis.getAlignment(tile[index])] : [],
  );
  return alignments.reduce((sum, alignment) => sum + alignment / alignments.length, 0);
}
