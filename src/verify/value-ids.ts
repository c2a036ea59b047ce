import { InputError } from '../core/errors.ts';
import { listBoxIndices } from '../grid/box-indices.ts';
import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { PatternSet } from '../grid/pattern-set.ts';
import { parseBlockSize } from '../grid/slice.ts';
import { transformsOf } from '../grid/symmetry.ts';
import { packTiles } from '../grid/tile-layout.ts';
import {
  createVector,
  formatSize,
  getVolume,
  ORIGIN,
  toIndex,
  toPosition,
  UNIT,
  type Vector,
} from '../grid/vector.ts';
import { learnHexagons } from '../model/learn/hexagons.ts';
import { transformSample, transformStagger } from '../model/learn/sample-transforms.ts';
import { areSamples2D, checkSamples } from '../model/learn/samples.ts';
import { Model } from '../model/model.ts';
import { findHexagonGrid } from '../topology/cell-neighborhood.ts';
import { Neighborhood } from '../topology/neighborhood.ts';
import { restoreSamples } from './model-samples.ts';
import type { SampleOptions } from './reference-rules.ts';
import { EXCLUDED, getPhase, type IdGrid, type WindowIds } from './window-ids.ts';

/**
 * Samples are read with the learning options `tile`, its layout, `stride`, `symmetry`,
 * `transformValue` and `neighbors`. A model's samples already reflect them.
 */
export interface FidelityOptions<T> extends SampleOptions<T> {
  /** Whether a position is part of the output. With `tile`, positions count tiles. */
  mask?: (position: Vector) => boolean;
}

/** An output and its samples as windows of size 1. Staggered columns are transposed to rows. */
export interface ValueIds extends WindowIds {
  /** One offset for each pair of opposite sides of a cell. */
  readonly pairOffsets: readonly Vector[];
}

/** Converts an output, and the samples of `against`, to ids. */
export function getValueIds<T>(
  output: Grid<T>,
  against: readonly Grid<T>[] | Model<T>,
  options: FidelityOptions<T>,
): ValueIds {
  const hexagons = findHexagonGrid(options.neighbors);
  if (hexagons && !(against instanceof Model)) {
    // A model holds the rotated copies of hexagonal samples, which are not rectangles.
    const { symmetry, transformValue } = options;
    const neighbors = hexagons.neighborhood;
    const model = learnHexagons(against, { neighbors, window: 1, symmetry, transformValue });
    return getValueIds(output, model, options);
  }
  const isModel = against instanceof Model;
  if (!isModel) checkSamples(against);
  const is2D = isModel ? against.neighborhood.dimensions === 2 : areSamples2D(against);
  const { stagger, touching } = isModel
    ? against.neighborhood
    : Neighborhood.of(options.neighbors, is2D ? 2 : 3);
  const palette = new Palette<T>(isModel ? against.palette.values : []);
  const tileSize = !isModel && options.tile && parseBlockSize(options.tile, 'tile', is2D);
  const tiles = tileSize ? new PatternSet(getVolume(tileSize)) : undefined;
  const cutTiles = (grid: IdGrid, corner = ORIGIN) =>
    tileSize && tiles ? getTileIds(grid, tileSize, corner, tiles) : grid;

  const samples = isModel
    ? restoreSamples(against, options.wrapSample !== 'none')
    : transformsOf(options.symmetry ?? 'none').flatMap((transform) =>
        against.flatMap((sample) => {
          const copy = transformSample(
            tileSize ? packTiles(sample, tileSize, options) : sample,
            transform,
            options.transformValue,
          );
          const phase = getPhase(transformStagger(stagger, transform, copy.width));
          const grid = internValues(copy, palette, phase);
          const corners = Grid.from(
            (options.stride && tileSize) || UNIT,
            (x, y, z): Vector => [x, y, z],
          );
          return corners.values.map((corner) => cutTiles(grid, corner));
        }),
      );
  if (tileSize && output.size.some((length, axis) => length % tileSize[axis] !== 0)) {
    throw new InputError(
      `The output's size must be a multiple of \`tile\` ${formatSize(tileSize)}; received ${formatSize(output.size)}.`,
      { code: 'size-mismatch' },
    );
  }
  // A solver's result is `undefined` outside its mask.
  const undefinedId = palette.indexOf(undefined as T) < 0 ? palette.add(undefined as T) : EXCLUDED;
  const outputIds = cutTiles(internValues(output, palette, getPhase(stagger), undefinedId));
  const { mask } = options;
  for (let index = 0; mask && index < outputIds.ids.length; index++) {
    if (!mask(toPosition(outputIds.size, index))) outputIds.ids[index] = EXCLUDED;
  }

  const isTransposed = stagger?.axis === 'x';
  const orientGrid = (grid: IdGrid) => (isTransposed ? transposeGrid(grid) : grid);
  return {
    windowSize: UNIT,
    output: orientGrid(outputIds),
    samples: samples.map(orientGrid),
    idCount: tiles?.count ?? palette.values.length,
    pairOffsets: touching.offsets
      .map(([x, y, z]): Vector => (isTransposed ? [y, x, z] : [x, y, z]))
      .filter(([x, y, z]) => (z || y || x) > 0),
  };
}

function internValues<T>(
  { size, values }: Grid<T>,
  palette: Palette<T>,
  phase: number | undefined,
  excludedId = EXCLUDED,
): IdGrid {
  const ids = new Int32Array(values.length);
  for (let index = 0, id = 0; index < values.length; index++) {
    if (index === 0 || values[index] !== values[index - 1]) id = palette.add(values[index]);
    ids[index] = id === excludedId ? EXCLUDED : id;
  }
  return { size, ids, phase };
}

/** The whole tiles of `grid`, starting at `corner`. */
function getTileIds(grid: IdGrid, tileSize: Vector, corner: Vector, tiles: PatternSet): IdGrid {
  const size = createVector((axis) =>
    Math.max(0, Math.floor((grid.size[axis] - corner[axis]) / tileSize[axis])),
  );
  const offsets = listBoxIndices(grid.size, { from: corner, size: tileSize });
  const ids = new Int32Array(getVolume(size)).map((_, index) => {
    const [x, y, z] = toPosition(size, index);
    const start = toIndex(grid.size, x * tileSize[0], y * tileSize[1], z * tileSize[2]);
    return tiles.add(grid.ids, start, offsets);
  });
  return { size, ids, phase: grid.phase };
}

function transposeGrid({ size, ids, phase }: IdGrid): IdGrid {
  const transposedSize: Vector = [size[1], size[0], size[2]];
  const transposed = ids.map((_, index) => {
    const [y, x, z] = toPosition(transposedSize, index);
    return ids[toIndex(size, x, y, z)];
  });
  return { size: transposedSize, ids: transposed, phase };
}
