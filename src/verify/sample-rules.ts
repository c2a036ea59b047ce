import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { getSideAxis, getSideOffset, SIDES, type Side } from '../grid/side.ts';
import { parseBlockSize } from '../grid/slice.ts';
import { sliceShared } from '../grid/slice-shared.ts';
import { transformGrid, transformsOf } from '../grid/symmetry.ts';
import { createVector, getVolume, isWrapped, type Vector, type Wrap } from '../grid/vector.ts';
import { buildNeighborTable, OUTSIDE } from '../topology/neighbor-table.ts';
import { Neighborhood } from '../topology/neighborhood.ts';
import {
  countWindowPositions,
  listTouchedSides,
  type ReferenceRules,
  type SampleOptions,
  type WindowClipper,
} from './reference-rules.ts';
import { createEdgeComparator, removeGutters } from './sheet-rules.ts';
import { getWindowKeys } from './window-keys.ts';

/** Derives the reference rules from samples, with the same options and defaults as learning. */
export function deriveSampleRules<T>(
  rawSamples: readonly Grid<T>[],
  options: SampleOptions<T>,
  clipWindow: WindowClipper,
): ReferenceRules {
  const samples = removeGutters(rawSamples, options);
  const is2D = samples.every((sample) => sample.depth === 1);
  const tileSize = options.tile && parseBlockSize(options.tile, 'tile size', is2D);
  const fullWindowSize = parseBlockSize(options.window ?? (tileSize ? 1 : 3), 'window', is2D);
  const isOverlapping = getVolume(fullWindowSize) > 1;
  const neighborhood = Neighborhood.of(options.neighbors, is2D ? 2 : 3);
  const borderSides = listBorderSides(samples, options, is2D);
  const windowSize = clipWindow(fullWindowSize);
  const palette = new Palette<unknown>();
  /** For each window, the border sides that each of its occurrences touches, joined with commas. */
  const occurrences = new Map<string, Set<string>>();
  /** Each observed pair, as `id,direction,neighborId`. */
  const pairs = new Set<string>();
  const marginSides = options.borders === 'margin' ? SIDES.slice(0, 4) : [];
  /** The ids of the values on `marginSides` of any sample. */
  const marginIds = new Set<number>();

  const sampleWrap = options.wrapSample ?? (isOverlapping ? 'xy' : 'none');
  for (const { copy, wrap } of listTransformedCopies(samples, options, sampleWrap, borderSides)) {
    const cutTiles = (size: Vector) =>
      options.stride
        ? Grid.from(countWindowPositions(copy.size, wrap, size), (...position) =>
            copy.crop(position, size),
          )
        : sliceShared(copy, size);
    const values: Grid<unknown> = tileSize ? cutTiles(tileSize) : copy;
    const ids = values.map((value) => palette.add(value));
    for (const side of marginSides) {
      for (const id of getEdgeValues(ids, getSideOffset(side))) marginIds.add(id);
    }
    const windows = getWindowKeys(ids, wrap, fullWindowSize, windowSize);
    windows.values.forEach((keyIndex, index) => {
      const key = windows.keys[keyIndex];
      const sides = listTouchedSides(windows.size, index).filter((side) =>
        borderSides.includes(side),
      );
      occurrences.getOrInsertComputed(key, () => new Set()).add(sides.join());
    });
    if (isOverlapping) continue;
    const scaled =
      tileSize && options.stride ? scaleNeighborhood(neighborhood, tileSize) : neighborhood;
    const directionCount = scaled.offsets.length;
    buildNeighborTable(ids.size, wrap, scaled).forEach((neighbor, entry) => {
      if (neighbor === OUTSIDE) return;
      const id = ids.values[Math.floor(entry / directionCount)];
      pairs.add([id, entry % directionCount, ids.values[neighbor]].join());
    });
  }

  const matchesEdges = (options.match ?? (options.stride ? 'edges' : 'seen')) === 'edges';
  const getTileEdge = (key: string, direction: number) =>
    getEdgeValues(palette.values[Number(key)] as Grid<unknown>, neighborhood.offsets[direction]);
  const nearEdgeTests = neighborhood.opposites.map((opposite, direction) => {
    if (!matchesEdges || !options.edgeTolerance) return undefined;
    const edges = [...occurrences.keys()].flatMap((key) =>
      [direction, opposite].map((side) => getTileEdge(key, side)),
    );
    return createEdgeComparator(edges, options.edgeTolerance);
  });
  const areCompatible = (key: string, direction: number, neighborKey: string) => {
    if (!matchesEdges) return pairs.has([key, direction, neighborKey].join());
    const edges = [
      getTileEdge(key, direction),
      getTileEdge(neighborKey, neighborhood.opposites[direction]),
    ];
    return nearEdgeTests[direction]?.(edges[0], edges[1]) ?? new Palette(edges).values.length === 1;
  };
  const hasCompatibleTile = (key: string, direction: number) =>
    occurrences.keys().some((other) => areCompatible(key, direction, other));
  return {
    windowSize,
    palette,
    neighborhood,
    keys: [...occurrences.keys()],
    hasWindow: (key) => occurrences.has(key),
    isAllowedOnSides(key, touchedSides) {
      const window = new Grid(windowSize, key.split(',').map(Number));
      const matchesMargin = (side: Side) =>
        !touchedSides.includes(side) ||
        borderSides.includes(side) ||
        getEdgeValues(window, getSideOffset(side)).every((id) => marginIds.has(id));
      return (
        marginSides.every(matchesMargin) &&
        matchesBorders([...(occurrences.get(key) ?? [])], touchedSides, borderSides)
      );
    },
    isPairAllowed: (key, direction, neighborKey) =>
      isOverlapping ||
      areCompatible(key, direction, neighborKey) ||
      (Boolean(options.widen) &&
        !(
          hasCompatibleTile(key, direction) &&
          hasCompatibleTile(neighborKey, neighborhood.opposites[direction])
        )),
  };
}

/** @param sideLists For each occurrence of a window, the border sides that it touches. */
export function matchesBorders(
  sideLists: readonly string[],
  touchedSides: readonly Side[],
  borderSides: readonly Side[],
): boolean {
  // On a border it must have occurred there. Off a border it must have occurred off it.
  const matchesBorder = (side: Side) =>
    sideLists.some((sides) => sides.includes(side) === touchedSides.includes(side));
  return (
    borderSides.every(matchesBorder) &&
    (sideLists.includes('') || borderSides.some((side) => touchedSides.includes(side)))
  );
}

/** The sides that `borders` and `ground` preserve. */
export function listBorderSides<T>(
  samples: readonly Grid<T>[],
  options: SampleOptions<T>,
  is2D: boolean,
): Side[] {
  const { borders = [], ground } = options;
  const sides: Side[] =
    borders === 'all' ? SIDES.slice(0, is2D ? 4 : 6) : borders === 'margin' ? [] : [...borders];
  if (!ground) return sides;
  const hasUniformTops = samples.every(
    (sample) =>
      new Palette(getEdgeValues(sample, is2D ? [0, -1, 0] : [0, 0, 1])).values.length === 1,
  );
  if (hasUniformTops) sides.push(is2D ? 'north' : 'up');
  return [...sides, is2D ? 'south' : 'down'];
}

/** Each sample under each transform of `symmetry`, with the axes along which that copy wraps. */
function listTransformedCopies<T>(
  samples: readonly Grid<T>[],
  { symmetry = 'none', transformValue }: SampleOptions<T>,
  wrap: Wrap,
  borderSides: readonly Side[],
) {
  const borderAxes = borderSides.map(getSideAxis);
  return transformsOf(symmetry).flatMap((transform, index) => {
    const wrappedAxes = [...'xyz'].filter(
      (_, axis) => isWrapped(wrap, transform.axes[axis]) && !borderAxes.includes(axis),
    );
    return samples.map((sample) => ({
      copy: transformGrid(sample, transform).map((value) =>
        index > 0 && transformValue ? transformValue(value, transform) : value,
      ),
      wrap: (wrappedAxes.join('') || 'none') as Wrap,
    }));
  });
}

function scaleNeighborhood({ offsets }: Neighborhood, factors: Vector): Neighborhood {
  return new Neighborhood(
    offsets.map((offset) => createVector((axis) => offset[axis] * factors[axis])),
  );
}

/** The values on the face, edge or corner of `block` that lies toward `offset`. */
function getEdgeValues<T>(block: Grid<T>, offset: Vector): T[] {
  return block.crop(
    createVector((axis) => (offset[axis] > 0 ? -1 : 0)),
    createVector((axis) => (offset[axis] === 0 ? block.size[axis] : 1)),
  ).values;
}
