import type { Warn } from '../../core/diagnostic.ts';
import type { Grid } from '../../grid/grid.ts';
import { EdgeClasses } from '../../model/learn/edge-classes.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';

/** In 8-bit levels: a difference that shows no seam, such as that of rounding or dithering. */
const MAX_INVISIBLE_DIFFERENCE = 6;
/** Lossy compression stays below this. It is accepted only if it repairs most unmatched edges. */
const MAX_DIFFERENCE = 32;
/** Clustering is quadratic in the number of distinct edges. */
const MAX_TILE_COUNT = 2048;

/**
 * The tolerance that absorbs the noise in the edges of `tiles`, which are art. Noise is a cluster
 * of small differences, well below those between distinct edges. Without any the result is 0.
 */
export function inferEdgeTolerance(
  tiles: readonly Grid<unknown>[],
  neighborhood: Neighborhood,
  warn: Warn,
): number {
  if (tiles.length > MAX_TILE_COUNT) return 0;
  const classes = new EdgeClasses(tiles, neighborhood, getGapEnd(MAX_DIFFERENCE));
  const candidates = classes
    .listMergeDistances()
    .filter(
      (distance, index, distances) => (distances[index + 1] ?? Infinity) > getGapEnd(distance),
    )
    .filter((distance) => distance > 0 && distance <= MAX_DIFFERENCE);
  if (candidates.length === 0) return 0;
  const exact = classes.matchFaces(0);
  let best = { tolerance: 0, adjacency: exact };
  for (const tolerance of candidates) {
    const adjacency = classes.matchFaces(tolerance);
    const isRepair = 2 * countUnmatchedEdges(adjacency) < countUnmatchedEdges(best.adjacency);
    const maxDifference = isRepair ? MAX_DIFFERENCE : MAX_INVISIBLE_DIFFERENCE;
    // The steps of a gradient or a height field are small too, but they form long chains.
    const isNoise =
      tolerance <= maxDifference &&
      classes.measureSpread(tolerance) <= 2 * maxDifference &&
      adjacency.flat().some((neighbors) => neighbors.length < tiles.length);
    if (isNoise) best = { tolerance, adjacency };
  }
  const addedPairCount = countPairs(best.adjacency) - countPairs(exact);
  if (addedPairCount === 0) return 0;
  warn({
    code: 'inferred-edge-tolerance',
    message:
      `Some tile edges are nearly equal, so \`edgeTolerance\` is ${best.tolerance}, which ` +
      `allows ${addedPairCount} more pairs.`,
    suggestion: { option: 'edgeTolerance', value: 0 },
  });
  return best.tolerance;
}

/** A tolerance is a candidate only if no classes merge above it and up to this distance. */
function getGapEnd(tolerance: number): number {
  return 1.5 * tolerance + 2;
}

function countUnmatchedEdges(adjacency: Adjacency): number {
  return adjacency.flat().filter((neighbors) => neighbors.length === 0).length;
}

function countPairs(adjacency: Adjacency): number {
  return adjacency.flat().reduce((sum, neighbors) => sum + neighbors.length, 0);
}
