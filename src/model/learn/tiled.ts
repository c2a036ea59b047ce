import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { parseBlockSize } from '../../grid/slice.ts';
import { sliceShared } from '../../grid/slice-shared.ts';
import type { Transform } from '../../grid/symmetry.ts';
import { packTiles, type TileLayout } from '../../grid/tile-layout.ts';
import { type Extent, formatSize, getVolume, type Vector, type Wrap } from '../../grid/vector.ts';
import { Model } from '../model.ts';
import { matchNearEdges } from './edge-classes.ts';
import { learnModel } from './learner.ts';
import type { LearningOptions } from './learning-options.ts';
import { PatternCounter } from './pattern-counter.ts';
import { transformSample } from './sample-transforms.ts';
import { areSamples2D, checkSamples } from './samples.ts';

/** The options of `tiled`. */
export interface TiledOptions<T> extends LearningOptions<T>, TileLayout {
  /** The size of a tile, in sample positions. */
  tile: Extent;
  /** 1 extracts a tile at every position, not only at multiples of `tile`. `match` then defaults to `edges`. */
  stride?: 1;
  /**
   * With `match: 'edges'`: how far touching values may differ, as numbers or in each color channel
   * from 0 to 255. Matching is transitive, so edges also match through a chain. Default 0.
   */
  edgeTolerance?: number;
}

/**
 * Splits the samples into tiles and learns their adjacency. `window` is measured in tiles, and is
 * 1 by default. Outputs are grids of tiles, which `stitch` joins.
 *
 * @example
 * const { grid } = generate(tiled([image], { tile: 16 }), { size: [40, 30] });
 * if (grid) show(stitch(grid));
 */
export function tiled<T>(samples: readonly Grid<T>[], options: TiledOptions<T>): Model<Grid<T>> {
  const { edgeTolerance = 0, stride, match = stride ? 'edges' : 'seen', widen } = options;
  checkSamples(samples);
  const tile = parseBlockSize(options.tile, 'tile', areSamples2D(samples));
  const packedSamples = samples.map((sample) => packTiles(sample, tile, options));
  if (edgeTolerance === 0) return learnTiles(packedSamples, tile, { ...options, match });
  if (match !== 'edges') {
    throw new InputError('`edgeTolerance` applies only to tiles that are matched by their edges.', {
      code: 'missing-option',
      suggestion: { option: 'match', value: 'edges' },
    });
  }
  const { data } = learnTiles(packedSamples, tile, { ...options, match, widen: false });
  const observed = matchNearEdges(data.values, data.neighborhood, edgeTolerance);
  const model = new Model({ ...data, observed });
  return widen ? model.widen() : model;
}

function learnTiles<T>(
  samples: readonly Grid<T>[],
  tile: Vector,
  options: TiledOptions<T>,
): Model<Grid<T>> {
  const { stride, symmetry, window = 1 } = options;
  const is2D = areSamples2D(samples);
  if (tile[0] !== tile[1] && (symmetry === 'rotate' || symmetry === 'all')) {
    throw new InputError(`${formatSize(tile)} tiles are not square, so they cannot be rotated.`, {
      code: 'conflicting-options',
      suggestion: { option: 'symmetry', value: 'mirror' },
    });
  }
  if (stride === undefined) {
    const copies = new Map<Transform, Map<Grid<T>, Grid<T>>>();
    const transformValue = (block: Grid<T>, transform: Transform) =>
      copies
        .getOrInsertComputed(transform, () => new Map())
        .getOrInsertComputed(block, () =>
          transformSample(block, transform, options.transformValue),
        );
    const split = (sample: Grid<T>) => sliceShared(sample, tile);
    return learnModel(samples, { ...options, window }, { split, transformValue });
  }
  if (stride !== 1) {
    throw new InputError(`\`stride\` must be 1 or omitted; received ${stride}.`, {
      code: 'invalid-option',
    });
  }
  const windowSize = parseBlockSize(window, 'window', is2D);
  if (getVolume(windowSize) > 1) {
    throw new InputError(
      `A \`stride\` of 1 requires a window of 1; received ${formatSize(windowSize)}.`,
      { code: 'conflicting-options', suggestion: { option: 'window', value: 1 } },
    );
  }
  return learnModel(
    samples,
    { ...options, window },
    { split: (sample, wrap) => extractSlidingBlocks(sample, tile, wrap), spacing: tile },
  );
}

/** The block that starts at each position. Equal blocks share one object. */
function extractSlidingBlocks<T>(sample: Grid<T>, tile: Vector, wrap: Wrap): Grid<Grid<T>> {
  const ids = new PatternCounter<T>(tile).count(sample, wrap, 1);
  const blocks: Grid<T>[] = [];
  return Grid.from(ids.size, (x, y, z) => {
    const id = ids.get(x, y, z);
    blocks[id] ??= sample.crop([x, y, z], tile);
    return blocks[id];
  });
}
