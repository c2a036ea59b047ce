import { InputError, LimitError, parseEnum } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { PatternSet } from '../../grid/pattern-set.ts';
import { parseBlockSize } from '../../grid/slice.ts';
import { formatSize, UNIT, type Vector, WRAPS } from '../../grid/vector.ts';
import { checkTileCount } from '../../search/propagation/compiled-rules.ts';
import { findHexagonGrid } from '../../topology/cell-neighborhood.ts';
import { OUTSIDE } from '../../topology/neighbor-table.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import { AdjacencyBuilder } from '../adjacency-builder.ts';
import { Model } from '../model.ts';
import { getCellTransform, listOrientations } from '../variant.ts';
import { BEYOND_SIDE, HexagonCopy } from './hexagon-copies.ts';
import { BEYOND_BORDER, listWindowOffsets, matchCenteredWindows } from './hexagon-windows.ts';
import { resolveBorderSides } from './learner.ts';
import type { LearningOptions } from './learning-options.ts';
import { addMargin, collectObservedBorders } from './observed-rules.ts';
import { areSamples2D, checkSamples } from './samples.ts';

/** The options of `learnHexagons`. `wrapSample` is `none` by default, at any window. */
export interface HexagonOptions<T> extends LearningOptions<T> {
  /** The hexagons or prisms of the samples, from `createCellNeighborhood`. */
  neighbors: Neighborhood;
}

/** The limit on a sample's cells times those of a window, which bounds its tables to 256 MB. */
const MAX_WINDOW_CELLS = 2 ** 26;

/** A transformed sample, and the tile of each of its cells, or -1 if no window is centered there. */
interface TiledCopy {
  readonly copy: HexagonCopy;
  readonly tiles: readonly number[];
}

/**
 * Learns every window of hexagonal samples, in up to 6 rotations and their mirrors. A tile is a
 * window around a cell, and its value is that of the center. Window 3 is a cell and its 6 neighbors.
 *
 * @example
 * const model = learnHexagons([sample], { neighbors: createCellNeighborhood('hex'), symmetry: 'all' });
 */
export function learnHexagons<T>(
  samples: readonly Grid<T>[],
  options: HexagonOptions<T>,
): Model<T> {
  checkSamples(samples);
  const { neighbors: neighborhood, symmetry = 'none', transformValue } = options;
  const is2D = areSamples2D(samples);
  const window = parseBlockSize(options.window ?? 3, 'window', is2D);
  const offsets = listWindowOffsets(window);
  const lattice = {
    ...parseHexagonOptions(options, window, is2D),
    wrap: parseEnum('wrapSample', options.wrapSample ?? 'none', WRAPS),
    borderSides: resolveBorderSides(samples, options, is2D),
  };
  const orientations = listOrientations(symmetry, lattice.shape);
  const counter = new WindowCounter<T>(offsets);
  const valueGrids: { values: Grid<T> }[] = [];
  const copies = samples.flatMap((sample) =>
    orientations.flatMap((orientation): TiledCopy[] => {
      const transform = getCellTransform(orientation, lattice.shape);
      const values =
        orientation > 0 && transformValue
          ? sample.map((it) => transformValue(it, transform))
          : sample;
      const copy = new HexagonCopy(sample.size, orientation, lattice);
      const tiles = counter.count(values, copy, 1 / orientations.length);
      valueGrids.push({ values });
      if (tiles.some((tile) => tile >= 0)) return [{ copy, tiles }];
      if (orientation > 0) return [];
      throw new InputError(
        `A ${formatSize(window)} window does not fit in a ${formatSize(sample.size)} sample. ` +
          'Use a smaller `window` or a larger sample.',
        { code: 'size-mismatch' },
      );
    }),
  );

  const { palette, weights } = counter;
  const windows = { offsets, patterns: [...counter.patterns] };
  const patterns = Int32Array.from(weights, (_, tile) => windows.patterns[tile * offsets.length]);
  const borders = collectObservedBorders(
    copies.map(({ copy, tiles }) => ({
      tiles: new Grid([tiles.length, 1], [...tiles]),
      getFlags: (cell: number) => copy.getBoundaryFlags(cell),
    })),
    weights.length,
    lattice.borderSides,
  );
  const grids = copies.map(({ copy, tiles }) => copy.arrange(tiles));
  const hasGaps = grids.some(({ values }) => values.includes(-1));
  const model = new Model({
    values: palette.values,
    patterns,
    weights,
    neighborhood,
    ...(offsets.length > 1
      ? { windows, observed: matchCenteredWindows(windows, neighborhood) }
      : { observed: collectPairs(copies, weights.length, neighborhood) }),
    borders:
      options.borders === 'margin'
        ? addMargin(borders, valueGrids, { palette, patterns, weights, window: UNIT })
        : borders,
    samples: grids.map((grid) => grid.map((tile) => Math.max(tile, 0))),
    ...(hasGaps && {
      sampleWeights: grids.map(({ values }) => values.map((it) => (it < 0 ? -1 : 1))),
    }),
    learnedWith: { symmetry, transformValue } as LearningOptions<unknown>,
  });
  return options.widen ? model.widen() : model;
}

/** The shape and stagger of the cells. Throws if an option has no meaning on them. */
function parseHexagonOptions<T>(
  { neighbors, match }: HexagonOptions<T>,
  window: Vector,
  is2D: boolean,
) {
  const grid = findHexagonGrid(neighbors);
  const dimensions = is2D ? 2 : 3;
  if (!grid || neighbors.dimensions !== dimensions) {
    throw new InputError(
      `\`neighbors\` must be that of hexagons in ${dimensions} dimensions, as the samples are: ` +
        `createCellNeighborhood('hex', { dimensions: ${dimensions} }).`,
      { code: 'invalid-option' },
    );
  }
  if (match === 'edges') {
    throw new InputError('The cells of a hexagonal sample have no edges for `match` to compare.', {
      code: 'inapplicable-option',
      suggestion: { option: 'match', value: null },
    });
  }
  if (!is2D && window[0] > 1 !== window[2] > 1) {
    throw new InputError(
      `On prisms, \`window\` must be 1 along every axis or along none; received ${formatSize(window)}.`,
      { code: 'invalid-option' },
    );
  }
  return grid;
}

/** Counts the distinct windows of any number of copies. Each becomes a tile. */
class WindowCounter<T> {
  readonly palette = new Palette<T>();
  readonly weights: number[] = [];
  readonly #offsets: readonly Vector[];
  readonly #patterns: PatternSet;

  constructor(offsets: readonly Vector[]) {
    this.#offsets = offsets;
    this.#patterns = new PatternSet(offsets.length);
  }

  get patterns(): Int32Array {
    return this.#patterns.patterns;
  }

  /** Adds `weight` to the window around each cell that has a whole one, and returns their ids. */
  count({ values }: Grid<T>, copy: HexagonCopy, weight: number): number[] {
    const { palette, weights } = this;
    if (values.length * this.#offsets.length > MAX_WINDOW_CELLS) {
      throw new LimitError(
        `The windows of a hexagonal sample must total at most ${MAX_WINDOW_CELLS.toLocaleString('en')} ` +
          'cells. Use a smaller `window` or a smaller sample.',
      );
    }
    const tables = this.#offsets.map((offset) => copy.listNeighbors(offset));
    const indices = Int32Array.from(tables.keys());
    const ids = new Int32Array(tables.length);
    return values.map((_, center) => {
      for (const { [center]: cell } of tables) {
        if (cell === OUTSIDE || (cell >= 0 && copy.isDisplacedBorder(cell))) return -1;
      }
      for (let index = 0; index < ids.length; index++) {
        const cell = tables[index][center];
        ids[index] = cell === BEYOND_SIDE ? BEYOND_BORDER : palette.add(values[cell]);
      }
      const tile = this.#patterns.add(ids, 0, indices);
      if (tile === weights.length) checkTileCount(weights.push(0));
      weights[tile] += weight;
      return tile;
    });
  }
}

function collectPairs(copies: readonly TiledCopy[], tileCount: number, neighborhood: Neighborhood) {
  const pairs = new AdjacencyBuilder(neighborhood, tileCount);
  for (const { copy, tiles } of copies) {
    neighborhood.opposites.forEach((opposite, direction) => {
      if (opposite < direction) return;
      const neighbors = copy.listNeighbors(neighborhood.offsets[direction]);
      tiles.forEach((tile, cell) => {
        const neighbor = tiles[neighbors[cell]];
        if (tile >= 0 && neighbor >= 0) pairs.add(tile, direction, neighbor);
      });
    });
  }
  return pairs.toAdjacency();
}
