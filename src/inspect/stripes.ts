import { requiresTopology } from '../graph/requires-topology.ts';
import { Palette } from '../grid/palette.ts';
import type { Model } from '../model/model.ts';
import { createRemedy, type Finding } from './finding.ts';
import { findTileComponents } from './tile-components.ts';

/** Stripes are not reported when one component has more than this total frequency. */
const MAX_STRIPE_FREQUENCY = 0.75;

/** For each kind of line, the side along it and the side across it. */
const LINES = [
  { line: 'row', along: 'east', across: 'south', span: 'top to bottom' },
  { line: 'column', along: 'south', across: 'east', span: 'left to right' },
] as const;

/**
 * Rules that allow only straight stripes, or only bands that cross the whole output.
 *
 * @param matchesEdges Whether tiles are matched by their edges.
 */
export function findStripes(model: Model<unknown>, matchesEdges: boolean): Finding[] {
  const { neighborhood, data, allowed, samples } = model;
  if (requiresTopology(neighborhood)) return [];
  const isTileSet = matchesEdges || samples.length === 0;
  // With a constrained border or a vertical axis, layers such as sky over soil are intended.
  if (data.borders || (isTileSet && neighborhood.dimensions === 3)) return [];
  const createFinding = (
    message: string,
    remedy = createStripeRemedy(model, matchesEdges),
  ): Finding[] => [{ kind: 'stripes', message, ...remedy, tiles: [] }];
  for (const { line, along, across, span } of LINES) {
    const [direction, crossDirection] = [along, across].map((side) => neighborhood.indexOf(side));
    if (direction < 0) continue;
    const components = findTileComponents(model, [direction]);
    if (components[0].frequency > MAX_STRIPE_FREQUENCY) {
      if (!isTileSet || crossDirection < 0 || !hasOnlyBands(model, direction, crossDirection))
        continue;
      return createFinding(`Outputs will be in stripes from ${span}: no tiles can close a region.`);
    }
    // Groups that are never adjacent in any direction are islands, and an output has only one.
    const [largestGroup] = findTileComponents(model, [...neighborhood.offsets.keys()]);
    if (components[0].frequency > MAX_STRIPE_FREQUENCY * largestGroup.frequency) continue;
    if (!isTileSet && allowed.flat().every((row) => row.length <= 1)) {
      return createFinding(
        'Outputs will only repeat the sample: no tile has a choice of neighbors.',
        createRemedy('Use a smaller `window` or a more varied sample, or add transformed copies.', {
          option: 'symmetry',
          value: 'all',
        }),
      );
    }
    return createFinding(
      `Outputs will be in stripes: each ${line} uses only one of ${components.length} groups of tiles.`,
    );
  }
  return [];
}

function createStripeRemedy({ samples }: Model<unknown>, matchesEdges: boolean) {
  if (matchesEdges) {
    return createRemedy('Add corner tiles or, if edges that should match differ, allow that.', {
      option: 'edgeTolerance',
    });
  }
  if (samples.length === 0) return createRemedy('Add corner tiles, or rotations of the tiles.');
  return createRemedy(
    'Draw shapes that end inside the sample and do not cross it, or add transformed copies.',
    { option: 'symmetry', value: 'all' },
  );
}

/**
 * Whether regions can neither begin nor end across lines in `direction`. A *background* is a tile
 * that can fill an output. It holds if a whole line of one has only its equivalents on both sides,
 * while other tiles can follow it along the line.
 */
function hasOnlyBands(model: Model<unknown>, direction: number, crossDirection: number): boolean {
  const { allowed, neighborhood } = model;
  const { opposites } = neighborhood;
  // Tiles with equal neighbors are equivalent. Rows are often shared, so each is interned once.
  const rowPalette = new Palette<readonly number[]>();
  const keys = model.weights.map((_, tile) =>
    allowed.map((rows) => rowPalette.add(rows[tile])).join(),
  );
  const representatives = new Map(keys.map((key, tile) => [key, tile])).values();
  const backgrounds = [...representatives].filter((tile) =>
    allowed.every((rows) => rows[tile].includes(tile)),
  );
  const areEquivalent = (tiles: readonly number[], background: number) =>
    tiles.every((tile) => keys[tile] === keys[background]);
  const isConfined = (background: number) =>
    [crossDirection, opposites[crossDirection]].every((side) =>
      areEquivalent(listEndlessLineTiles(model, allowed[side][background], direction), background),
    );
  return (
    backgrounds.every(isConfined) &&
    backgrounds.some((tile) => !areEquivalent(allowed[direction][tile], tile))
  );
}

/** Those of `tiles` that can lie in an endless line of them along `direction`. */
function listEndlessLineTiles(
  { allowed, neighborhood }: Model<unknown>,
  tiles: readonly number[],
  direction: number,
): number[] {
  const remaining = new Set(tiles);
  const isSupported = (tile: number) =>
    [direction, neighborhood.opposites[direction]].every((side) =>
      allowed[side][tile].some((neighbor) => remaining.has(neighbor)),
    );
  for (let previousSize = Infinity; remaining.size < previousSize;) {
    previousSize = remaining.size;
    for (const tile of remaining) if (!isSupported(tile)) remaining.delete(tile);
  }
  return [...remaining];
}
