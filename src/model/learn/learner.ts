import { InputError, parseEnum } from '../../core/errors.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { SIDES, type Side } from '../../grid/side.ts';
import { parseBlockSize } from '../../grid/slice.ts';
import { type Transform, transformsOf } from '../../grid/symmetry.ts';
import {
  type Extent,
  formatPoint,
  formatSize,
  getVolume,
  type Vector,
  WRAPS,
  type Wrap,
} from '../../grid/vector.ts';
import { Neighborhood, type Neighbors } from '../../topology/neighborhood.ts';
import { Model } from '../model.ts';
import type { LearningOptions } from './learning-options.ts';
import { addMargin, collectObservedBorders, collectObservedPairs } from './observed-rules.ts';
import { matchEdges, matchOverlaps } from './overlap-matching.ts';
import { PatternCounter } from './pattern-counter.ts';
import { transformSample, transformStagger, transformWrap } from './sample-transforms.ts';
import { areSamples2D, checkSamples } from './samples.ts';

/** Converts a sample to the grid whose patterns `learnModel` counts. */
export interface SampleSplitter<T, U> {
  split(sample: Grid<T>, wrap: Wrap): Grid<U>;
  /**
   * Transforms one value of a split grid. If it is present, a sample is split once and the result
   * is transformed, instead of each transformed copy being split.
   */
  transformValue?(value: U, transform: Transform): U;
  /** The distance between adjacent tiles, in positions of the split grid. Default 1 per axis. */
  readonly spacing?: Vector;
}

/** Transforms and splits each sample, counts its patterns, and derives adjacency and borders. */
export function learnModel<T, U>(
  samples: readonly Grid<T>[],
  options: LearningOptions<T> & { window: Extent },
  splitter: SampleSplitter<T, U>,
): Model<U> {
  checkSamples(samples);
  const is2D = areSamples2D(samples);
  const window = parseBlockSize(options.window, 'window', is2D);
  const match = parseEnum('match', options.match ?? 'seen', ['seen', 'edges']);
  const isOverlapping = getVolume(window) > 1;
  if (isOverlapping && match === 'edges') {
    throw new InputError(
      `Matching edges requires a window of 1; received ${formatSize(window)}. ` +
        'Larger patterns match by overlap.',
      { code: 'conflicting-options', suggestion: { option: 'window', value: 1 } },
    );
  }
  const neighborhood = resolveNeighborhood(window, options.neighbors, is2D);
  const borderSides = resolveBorderSides(samples, options, is2D);
  const wrap = parseEnum(
    'wrapSample',
    options.wrapSample ?? (isOverlapping ? 'xy' : 'none'),
    WRAPS,
  );
  const transforms = transformsOf(options.symmetry ?? 'none');

  const counter = new PatternCounter<U>(window);
  const tileSamples = samples.flatMap((sample) => {
    const splitSample = splitter.transformValue && splitter.split(sample, wrap);
    return transforms.map((transform) => {
      const copyWrap = transformWrap(wrap, transform, borderSides);
      const values = splitSample
        ? transformSample(splitSample, transform, splitter.transformValue)
        : splitter.split(transformSample(sample, transform, options.transformValue), copyWrap);
      const tiles = counter.count(values, copyWrap, 1 / transforms.length);
      const stagger = transformStagger(neighborhood.stagger, transform, tiles.width);
      return { values, tiles, wrap: copyWrap, stagger };
    });
  });

  const { palette, patterns, weights } = counter;
  const findPairs = () => {
    if (isOverlapping) return matchOverlaps(patterns, window, neighborhood);
    if (match === 'edges') return matchEdges(palette.values, neighborhood);
    return collectObservedPairs(tileSamples, weights.length, neighborhood, splitter.spacing);
  };
  const borders = collectObservedBorders(tileSamples, weights.length, borderSides);
  const model = new Model({
    values: palette.values,
    window,
    patterns,
    weights,
    neighborhood,
    observed: findPairs(),
    borders: options.borders === 'margin' ? addMargin(borders, tileSamples, counter) : borders,
    learnedWith: options as LearningOptions<unknown>,
    samples: tileSamples.map(({ tiles }) => tiles),
  });
  return options.widen ? model.widen() : model;
}

/**
 * The neighborhood of the model. Patterns larger than 1 always use von Neumann: a pattern that is
 * consistent with its 4 or 6 adjacent patterns is consistent with every pattern that it overlaps.
 */
function resolveNeighborhood(
  window: Vector,
  neighbors: Neighbors | undefined,
  is2D: boolean,
): Neighborhood {
  const dimensions = is2D ? 2 : 3;
  const requested = Neighborhood.of(neighbors, dimensions);
  if (getVolume(window) === 1) return requested;
  if (requested.stagger) {
    throw new InputError(
      `A staggered grid requires a window of 1, or \`learnHexagons\`; received ${formatSize(window)}.`,
      { code: 'conflicting-options', suggestion: { option: 'window', value: 1 } },
    );
  }
  const uncoveredOffset = requested.offsets.find((offset) =>
    offset.some((step, axis) => Math.abs(step) >= Math.max(2, window[axis])),
  );
  if (uncoveredOffset) {
    throw new InputError(
      `The offset ${formatPoint(uncoveredOffset)} in \`neighbors\` is outside the ` +
        `${formatSize(window)} window. Increase \`window\`, or set it to 1.`,
      { code: 'conflicting-options' },
    );
  }
  return Neighborhood.of('von-neumann', dimensions);
}

/** The sides whose border rules are learned: those in `borders` and those that `ground` adds. */
export function resolveBorderSides<T>(
  samples: readonly Grid<T>[],
  { borders = [], ground }: LearningOptions<T>,
  is2D: boolean,
): Side[] {
  const validSides = SIDES.slice(0, is2D ? 4 : 6);
  const sides = borders === 'all' ? validSides : borders === 'margin' ? [] : borders;
  const borderSides = new Set(sides.map((side) => parseEnum('borders', side, validSides)));
  if (ground) {
    borderSides.add(is2D ? 'south' : 'down');
    const isTopUniform = samples.every(({ values, width, height }) => {
      const topValues = is2D ? values.slice(0, width) : values.slice(-width * height);
      return new Palette(topValues).values.length === 1;
    });
    if (isTopUniform) borderSides.add(is2D ? 'north' : 'up');
  }
  return [...borderSides];
}
