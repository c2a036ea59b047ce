import { InputError } from '../../core/errors.ts';
import { listBoundaryValues } from '../../grid/boundary-values.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import { matchFaces } from '../face-matching.ts';
import { checkTilesTouch } from './overlap-matching.ts';

/** A node of a minimum spanning tree of edges. Its parent precedes it in the list of links. */
interface Link {
  readonly edge: number;
  readonly parent: number;
  readonly distance: number;
}

const HEX_COLOR = /^#(?:[\da-f]{6}|[\da-f]{8}|[\da-f]{12}|[\da-f]{16})$/i;

/**
 * The edges of a set of tiles, grouped by single-linkage clustering: two are in one class if a
 * chain of edges joins them, each within the tolerance of the next. A class is a key per face.
 * The distance between edges is the largest difference in any color channel or number.
 */
export class EdgeClasses {
  readonly #neighborhood: Neighborhood;
  /** `edgeIds[direction][tile]`. Opposite directions share their ids, points and links. */
  readonly #edgeIds: number[][] = [];
  readonly #points: Float64Array[][] = [];
  readonly #links: Link[][] = [];

  /** @param maxTolerance The largest tolerance that will be queried. */
  constructor(tiles: readonly Grid<unknown>[], neighborhood: Neighborhood, maxTolerance: number) {
    checkTilesTouch(neighborhood);
    this.#neighborhood = neighborhood;
    for (const [direction, opposite] of neighborhood.opposites.entries()) {
      if (opposite < direction) continue;
      const edges = new Palette<unknown[]>();
      for (const side of [direction, opposite]) {
        const offset = neighborhood.offsets[side];
        this.#edgeIds[side] = tiles.map((tile) => edges.add(listBoundaryValues(tile, offset)));
      }
      const points = edges.values.map((edge) => Float64Array.from(edge.flatMap(getComponents)));
      this.#points[direction] = this.#points[opposite] = points;
      this.#links[direction] = this.#links[opposite] = buildSpanningTree(points, (a, b) =>
        measureDistance(a, b, maxTolerance),
      );
    }
  }

  /** The distances at which classes merge, in ascending order. */
  listMergeDistances(): number[] {
    const distances = new Set(this.#links.flat().map(({ distance }) => distance));
    return [...distances].filter(Number.isFinite).sort((a, b) => a - b);
  }

  /** The largest distance of an edge from the first of its class. Chains make it exceed `tolerance`. */
  measureSpread(tolerance: number): number {
    return this.#links.reduce((spread, links, direction) => {
      const points = this.#points[direction];
      return findRoots(links, tolerance).reduce(
        (max, root, edge) => Math.max(max, measureDistance(points[root], points[edge], Infinity)),
        spread,
      );
    }, 0);
  }

  /** The adjacency in which tiles are compatible if their touching edges are in one class. */
  matchFaces(tolerance: number): Adjacency {
    const classes = this.#links.map((links) => findRoots(links, tolerance));
    return matchFaces(
      this.#neighborhood,
      this.#edgeIds[0].length,
      (tile, direction) => classes[direction][this.#edgeIds[direction][tile]],
    );
  }
}

/** Like `matchEdges`, but edges may differ by `tolerance`. */
export function matchNearEdges(
  tiles: readonly Grid<unknown>[],
  neighborhood: Neighborhood,
  tolerance: number,
): Adjacency {
  if (!(Number.isFinite(tolerance) && tolerance >= 0)) {
    throw new InputError(
      `\`edgeTolerance\` must be a number of 0 or more; received ${tolerance}.`,
      {
        code: 'invalid-option',
      },
    );
  }
  return new EdgeClasses(tiles, neighborhood, tolerance).matchFaces(tolerance);
}

/** For each edge, the first edge of its class. */
export function findRoots(links: readonly Link[], tolerance: number): number[] {
  const roots = new Array<number>(links.length);
  for (const { edge, parent, distance } of links) {
    roots[edge] = distance <= tolerance ? roots[parent] : edge;
  }
  return roots;
}

/** A number, or a color's channels from 0 to 255. Alpha scales the others, as it does on screen. */
function getComponents(value: unknown): number[] {
  if (typeof value === 'number' && Number.isFinite(value)) return [value, 0, 0, 0];
  if (typeof value !== 'string' || !HEX_COLOR.test(value)) {
    throw new InputError(
      `\`edgeTolerance\` applies only to colors and finite numbers; received "${String(value)}".`,
      { code: 'inapplicable-option', suggestion: { option: 'edgeTolerance', value: null } },
    );
  }
  const [digitCount, divisor] = value.length > 9 ? [4, 257] : [2, 1];
  const [red, green, blue, alpha] = [0, 1, 2, 3].map((channel) => {
    const digits = value.slice(1 + channel * digitCount, 1 + (channel + 1) * digitCount);
    return digits ? Math.round(Number.parseInt(digits, 16) / divisor) : 255;
  });
  return [...[red, green, blue].map((channel) => Math.round((channel * alpha) / 255)), alpha];
}

/** Prim's algorithm. */
export function buildSpanningTree<P>(
  points: readonly P[],
  getDistance: (a: P, b: P) => number,
): Link[] {
  const pending = points.map((_, edge) => ({ edge, parent: edge, distance: Infinity }));
  const links: Link[] = [];
  for (let nearest = 0; pending.length > 0;) {
    const [link] = pending.splice(nearest, 1);
    links.push(link);
    nearest = 0;
    for (let index = 0; index < pending.length; index++) {
      const other = pending[index];
      const distance = getDistance(points[link.edge], points[other.edge]);
      if (distance < other.distance) Object.assign(other, { parent: link.edge, distance });
      if (other.distance < pending[nearest].distance) nearest = index;
    }
  }
  return links;
}

/** A distance above `maxDistance` is infinite, so most comparisons end early. */
function measureDistance(a: Float64Array, b: Float64Array, maxDistance: number): number {
  let distance = 0;
  for (let index = 0; index < a.length; index++) {
    distance = Math.max(distance, Math.abs(a[index] - b[index]));
    if (distance > maxDistance) return Infinity;
  }
  return distance;
}
