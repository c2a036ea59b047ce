import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import type { SampleSource } from '../../formats/source.ts';
import { listSideValues } from '../../grid/boundary-values.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { sliceShared } from '../../grid/slice-shared.ts';
import { overlapping } from '../../model/learn/overlapping.ts';
import { checkSamples } from '../../model/learn/samples.ts';
import { Model } from '../../model/model.ts';
import type { Learning, Recipe } from '../../recipe/recipe.ts';
import { findHexagonGrid } from '../../topology/cell-neighborhood.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import type { TrainingData } from '../inputs.ts';
import { isEmptySample } from '../normalize-samples.ts';
import { announceSettings } from './announce-settings.ts';
import type { InferenceContext, Settings } from './context.ts';
import { downscalePixelArt } from './pixel-scale.ts';
import { SampleStatistics } from './sample-statistics.ts';
import { inferSettings } from './settings.ts';
import { trimSamples } from './trim.ts';
import { getDefaultWindow } from './window.ts';

/*
 * An inference depends only on the inputs and the options, never on the seed, and yields to an
 * explicit option. If it changes the result, it is announced with the code `inferred-<what>` and
 * its override as the suggestion.
 */

type Options = TrainingData['options'];

/** Resolves every learning option, and builds the model. */
export async function resolveLearning(
  source: SampleSource<unknown>,
  { learning = {}, output = {} }: Recipe,
  warn: Warn,
): Promise<{ trainingData: TrainingData; model: Model<unknown> }> {
  const samples = inferSamples(source, learning, output.method === 'assembly', warn);
  checkSamples(samples);
  const { tile, stride, match } = learning;
  const isTileSheet = stride !== undefined || match === 'edges';
  const cells =
    tile && !isTileSheet ? samples.map((sample) => sliceShared(sample, tile)) : undefined;
  const buildModel = await createModelBuilder(source, samples, learning, cells);
  const getOptions = (settings: Partial<Settings>): Options => ({
    window: getDefaultWindow({ source, learning }),
    ...Object.fromEntries(Object.entries(learning).filter(([, value]) => value !== undefined)),
    ...settings,
    neighbors: learning.neighbors ?? source.neighbors,
    transformValue: source.transformValue,
  });
  const statistics = isTileSheet
    ? undefined
    : SampleStatistics.collect(cells ?? samples, cells?.length === 1);
  if (!statistics) {
    const options = getOptions({});
    return { trainingData: { samples, options, learning }, model: buildModel(options) };
  }

  const models = new Map<string, Model<unknown>>();
  const context: InferenceContext = {
    source,
    learning,
    output,
    statistics,
    isArt: source.kind === 'art' && !tile,
    isStaggered: Neighborhood.of(source.neighbors).stagger !== undefined,
    getModel: (settings) =>
      models.getOrInsertComputed(JSON.stringify(settings), () => buildModel(getOptions(settings))),
  };
  const settings = findHexagonGrid(source.neighbors)
    ? await (await import('./hexagons.ts')).inferHexagonSettings(context, warn)
    : await inferAndAnnounceSettings(context, warn);
  // A stated window turns downscaling off, and the wrap is inferred together with the window.
  const isDownscaled =
    context.isArt && statistics.is2D && samples[0].width < source.samples[0].width;
  const recordedSettings = isDownscaled ? { ground: settings.ground } : settings;
  return {
    trainingData: {
      samples,
      options: getOptions(settings),
      learning: { ...learning, ...recordedSettings },
    },
    model: context.getModel(settings),
  };
}

async function inferAndAnnounceSettings(context: InferenceContext, warn: Warn): Promise<Settings> {
  const settings = await inferSettings(context);
  announceSettings(context, settings, warn);
  return settings;
}

function inferSamples(
  { kind, samples, empty, neighbors }: SampleSource<unknown>,
  { window, tile, trim = !tile }: Learning,
  isAssembled: boolean,
  warn: Warn,
): readonly Grid<unknown>[] {
  const areImages = kind === 'art' && samples.every(({ depth }) => depth === 1);
  if (areImages) return window || tile || neighbors ? samples : downscalePixelArt(samples, warn);
  if (empty === undefined || !trim) return samples;
  const neighborhood = Neighborhood.of(neighbors);
  const longestSide = Math.max(...([window ?? 3].flat() as number[]));
  const nonEmptySamples = samples.filter((sample) => !isEmptySample(sample, empty));
  return trimSamples(
    nonEmptySamples,
    { empty, neighborhood, window: longestSide, isAssembled },
    warn,
  );
}

/** @param cells The samples cut into tiles, if they are. */
async function createModelBuilder(
  { getCategory, neighbors: sourceNeighbors }: SampleSource<unknown>,
  samples: readonly Grid<unknown>[],
  { tile, symmetry = 'none' }: Learning,
  cells: readonly Grid<unknown>[] | undefined,
): Promise<(options: Options) => Model<unknown>> {
  const neighbors = findHexagonGrid(sourceNeighbors)?.neighborhood;
  if (neighbors) {
    if (tile) {
      throw new InputError(
        'A hexagonal sample has one value for each cell, so `tile` does not apply.',
        {
          code: 'inapplicable-option',
          suggestion: { option: 'tile', value: null },
        },
      );
    }
    const { learnHexagons } = await import('../../model/learn/hexagons.ts');
    return (options) =>
      addCategories(learnHexagons(samples, { ...options, neighbors }), getCategory);
  }
  if (!tile) return (options) => addCategories(overlapping(samples, options), getCategory);
  const { tiled } = await import('../../model/learn/tiled.ts');
  // Cutting dominates the time, so it is repeated only for the options that read inside a tile.
  // `ground` is one, because it keeps the top if the top row of source values is uniform.
  const hasUniformTop = (grid: Grid<unknown>) =>
    new Set(listSideValues(grid, grid.depth === 1 ? 'north' : 'up')).size === 1;
  const canUseCells = ({ ground, edgeTolerance }: Options, grids: readonly Grid<unknown>[]) =>
    symmetry === 'none' &&
    !edgeTolerance &&
    (!ground || grids.every(hasUniformTop) === samples.every(hasUniformTop));
  return (options) =>
    cells && canUseCells(options, cells)
      ? overlapping(cells, options)
      : tiled(samples, { ...options, tile });
}

function addCategories(
  model: Model<unknown>,
  getCategory: SampleSource<unknown>['getCategory'],
): Model<unknown> {
  if (!getCategory) return model;
  const palette = new Palette<string>();
  const categories = model.palette.values.map((value) => palette.add(getCategory(value)));
  return new Model({ ...model.data, categories });
}
