import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Files } from '../formats/file-system.ts';
import { listSourceValues, type RuleSource, type SampleSource } from '../formats/source.ts';
import { createSheetMapCodecs } from '../formats/tile-set/sheet-map-codec.ts';
import { Grid } from '../grid/grid.ts';
import { reportFindings } from '../inspect/finding.ts';
import { findNoise } from '../inspect/noise.ts';
import type { Learning, Recipe } from '../recipe/recipe.ts';
import type { Art } from '../render/art.ts';
import { findCellShape } from '../topology/cell-neighborhood.ts';
import { Neighborhood } from '../topology/neighborhood.ts';
import { resolveLearning } from './inference/resolve-learning.ts';
import type { LoadedModel } from './inputs.ts';
import { loadSource } from './load-source.ts';
import { normalizeSamples } from './normalize-samples.ts';
import type { Tiling } from './tiling/resolve-tiling.ts';
import { canBeScreenshot } from './tiling/screenshot-size.ts';

const TILING_OPTIONS = [
  'tile',
  'tileOffset',
  'tileMargin',
  'tileSpacing',
  'edgeTolerance',
] as const;

const ADJUSTMENT_OPTIONS = ['allow', 'exclude', 'weight'] as const;

type BuiltModel = Pick<LoadedModel, 'source' | 'model' | 'trainingData'>;

/** Reads the source of a recipe, and learns its model or takes the one that it states. */
export async function loadModel(recipe: Recipe, files: Files, warn: Warn): Promise<LoadedModel> {
  const { learning = {} } = recipe;
  const { source, consumedOptions, inferredLearning, sockets } = await loadSource(
    recipe,
    files,
    warn,
  );
  const built =
    'model' in source
      ? getStatedModel(source, learning, [...consumedOptions, ...ADJUSTMENT_OPTIONS])
      : await learnFromSamples(source, recipe, warn);
  const { model } = built;
  if (learning.widen) {
    const { observed, invented } = model.pairCounts;
    warn({
      code: 'invented-pairs',
      message: `\`widen\` invented ${invented} pairs, in addition to the ${observed} in the input.`,
    });
  }
  const [firstValue] = model.palette.values;
  const is2D = model.neighborhood.dimensions === 2;
  const tileSize = firstValue instanceof Grid ? firstValue.size : undefined;
  const isTiledImage = source.kind === 'art' && is2D && tileSize;
  const loadedModel = {
    ...built,
    ...(inferredLearning && { inferredLearning }),
    ...(sockets && { sockets, regionSize: learning.regionSize }),
    source: isTiledImage
      ? { ...built.source, codecs: createSheetMapCodecs(model.palette.values as Art[]) }
      : await drawAsCells(built, warn),
    is2D,
    tileSize,
    sourceValues: listSourceValues(model.palette.values),
  };
  const adjustments = { ...learning, ...inferredLearning };
  if (!ADJUSTMENT_OPTIONS.some((option) => adjustments[option])) return loadedModel;
  const { adjustLoadedModel } = await import('./adjust-loaded-model.ts');
  return {
    ...loadedModel,
    model: adjustLoadedModel(loadedModel, adjustments),
    hasAdjustedPairs: Boolean(adjustments.allow?.length || adjustments.exclude?.length),
  };
}

/** The source, which draws hexagons if the cells are. A map draws its own, and a pixel stays one. */
async function drawAsCells(
  { source, model }: BuiltModel,
  warn: Warn,
): Promise<BuiltModel['source']> {
  const { stagger } = model.neighborhood;
  const drawsBlocks = source.renderGrid && !source.getRenderedSize && source.kind !== 'art';
  if (!stagger || !drawsBlocks || !findCellShape(model.neighborhood)) return source;
  const { addHexagonRendering } = await import('../formats/tile-set/hexagon-adapter.ts');
  return addHexagonRendering(source, model, stagger, warn);
}

/** Rejects every learning option that would have no effect on the source's own model. */
function getStatedModel(
  source: RuleSource<unknown>,
  { widen, ...learning }: Learning,
  consumedOptions: readonly string[],
): BuiltModel {
  for (const [option, value] of Object.entries(learning)) {
    if (value === undefined || consumedOptions.includes(option)) continue;
    throw new InputError(`This input states its own rules, so \`${option}\` does not apply.`, {
      code: 'inapplicable-option',
      suggestion: { option, value: null },
    });
  }
  return { source, model: widen ? source.model.widen() : source.model };
}

async function learnFromSamples(
  rawSource: SampleSource<unknown>,
  recipe: Recipe,
  warn: Warn,
): Promise<BuiltModel> {
  const { learning = {} } = recipe;
  if (learning.stride && !learning.tile) {
    throw new InputError('`stride` applies only to samples that are cut into tiles.', {
      code: 'missing-option',
      suggestion: { option: 'tile' },
    });
  }
  if (learning.neighbors && Neighborhood.of(rawSource.neighbors).period.some((step) => step > 1)) {
    throw new InputError(
      'A staggered map has its own neighborhood, so `neighbors` does not apply.',
      {
        code: 'inapplicable-option',
        suggestion: { option: 'neighbors', value: null },
      },
    );
  }
  const normalized = await normalizeSamples(rawSource, recipe);
  const tiling = await resolveTilingIfPossible(normalized, recipe, warn);
  const source = { ...normalized, samples: tiling.samples };
  // Only single values can take further pairs, so `allow` changes the default window.
  const window = learning.allow?.length ? { window: 1 } : {};
  const settledRecipe = { ...recipe, learning: { ...window, ...tiling.learning } };
  const { trainingData, model } = await resolveLearning(source, settledRecipe, warn);
  const canQuantize = source.getCoordinates && !tiling.learning.tile && !learning.colors;
  if (canQuantize) reportFindings(findNoise(model), warn);
  source.suggestExtension?.(model, warn);
  return {
    source,
    model: source.extendModel?.(model, warn) ?? model,
    trainingData: { ...trainingData, learning: { ...trainingData.learning, ...tiling.layout } },
  };
}

/** Most samples cannot have tiles, and do not load the code that cuts them. */
async function resolveTilingIfPossible(
  source: SampleSource<unknown>,
  recipe: Recipe,
  warn: Warn,
): Promise<Tiling> {
  const { learning = {} } = recipe;
  const { kind, samples } = source;
  const isPossible =
    TILING_OPTIONS.some((option) => learning[option]) ||
    (kind === 'art' && !learning.window && samples.every((sample) => canBeScreenshot(sample)));
  if (!isPossible) return { samples, learning, layout: {} };
  const { resolveTiling } = await import('./tiling/resolve-tiling.ts');
  return resolveTiling(source, recipe, warn);
}
