import type { Adjacency } from '../search/propagation/compiled-rules.ts';
import type { Model } from './model.ts';

/** Unbounded tiles are avoided only if the others make up at least this fraction of the weight. */
const MIN_BOUNDED_FREQUENCY = 0.8;
/** A background is at least this frequent, which bounds the number of tiles tried as one. */
const MIN_BACKGROUND_FREQUENCY = 0.05;
/** These distinguish the corners of a square, a hexagon and a cube. */
const CORNER_NORMALS = [1, -1].flatMap((c) =>
  [1, -1].flatMap((a) =>
    [1, -1].flatMap((b) => [
      [3 * a, b, c],
      [a, 3 * b, c],
    ]),
  ),
);
/** The bits of one byte. */
const MAX_CORNER_DIRECTIONS = 8;

/**
 * Finds the tiles of features that run off the edge of a sample and so can start but never end,
 * such as a patch of dirt with no north-west corner. Once selected, one floods the output from
 * there to the edge.
 *
 * A tile is *bounded* if it can lie in a finite feature on a background, which is a tile that is
 * allowed adjacent to itself. Returns 1 for each other tile, or `undefined` if there is none or if
 * avoiding them would lose too much of the samples.
 */
export function findUnboundedTiles(model: Model<unknown>): Uint8Array | undefined {
  const { allowed, neighborhood } = model;
  const frequencies = model.rules.targetFrequencies;
  // For each normal, the directions on its positive side: toward one corner of a feature.
  const directionSets = CORNER_NORMALS.map(([a, b, c]) =>
    neighborhood.offsets
      .flatMap(([x, y, z], direction) => (a * x + b * y + c * z > 0 ? [direction] : []))
      .slice(0, MAX_CORNER_DIRECTIONS),
  );
  const corners = [...new Map(directionSets.map((it) => [String(it), it])).values()];
  let best: Uint8Array | undefined;
  let maxFrequency = MIN_BOUNDED_FREQUENCY;
  frequencies.forEach((frequency, background) => {
    if (frequency < MIN_BACKGROUND_FREQUENCY || best?.[background]) return;
    if (!allowed.every((rows) => rows[background].includes(background))) return;
    const isBounded = findBoundedTiles(allowed, background, corners);
    const total = frequencies.reduce((sum, it, tile) => sum + it * isBounded[tile], 0);
    if (total > maxFrequency) [best, maxFrequency] = [isBounded, total];
  });
  return best?.includes(0) ? best.map((isBounded) => 1 - isBounded) : undefined;
}

/**
 * The greatest set in which, toward every corner, each tile has a chain of neighbors that ends in
 * `background`. The corner cell of a feature has only background toward that corner, the cells
 * next to it have only background or that cell, and so on.
 */
function findBoundedTiles(
  allowed: Adjacency,
  background: number,
  corners: readonly (readonly number[])[],
): Uint8Array {
  let isBounded = new Uint8Array(allowed[0].length).fill(1);
  for (let index = 0, stableCount = 0; stableCount < corners.length; index++) {
    const directions = corners[index % corners.length];
    // For each tile, a bit for each direction in which it is allowed next to a reached tile.
    const supportFlags = new Uint8Array(isBounded.length);
    const isReached = new Uint8Array(isBounded.length);
    const reached = [background];
    isReached[background] = 1;
    for (const tile of reached) {
      directions.forEach((direction, bit) => {
        for (const other of allowed[direction][tile]) {
          supportFlags[other] |= 1 << bit;
          if (supportFlags[other] + 1 !== 1 << directions.length) continue;
          if (isBounded[other] && !isReached[other]) reached.push(other);
          isReached[other] = isBounded[other];
        }
      });
    }
    stableCount = isReached.every((it, tile) => it === isBounded[tile]) ? stableCount + 1 : 0;
    isBounded = isReached;
  }
  return isBounded;
}
