import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import { getVolume, type Point, parseSize, type Vector } from '../grid/vector.ts';
import type { Borders } from '../search/borders.ts';
import { type Adjacency, checkTileCount } from '../search/propagation/compiled-rules.ts';
import { type DirectionLabels, Neighborhood, type Stagger } from '../topology/neighborhood.ts';
import { AdjacencyBuilder } from './adjacency-builder.ts';
import { getValueTransforms } from './adjust/value-transforms.ts';
import type { Joint } from './joints.ts';
import { BEYOND_BORDER, matchCenteredWindows } from './learn/hexagon-windows.ts';
import { matchOverlaps } from './learn/overlap-matching.ts';
import { type CenteredWindows, MAX_SAMPLE_WEIGHT, Model } from './model.ts';
import { checkTileIds } from './validation.ts';
import { decodeValue, encodeValue } from './value-encoding.ts';

/**
 * Version 2 adds `categories`, and the `source` that `formats/saved-model` writes and reads.
 * Version 3 adds `labels`, `windows`, `joints` and `sampleWeights`. A model without them is saved as version 2,
 * whose readers ignore `transforms`.
 */
const VERSIONS = [1, 2, 3];

/** A model as plain data that round-trips through JSON. */
export interface SavedModel {
  readonly format: 'tilewave-model';
  readonly version: number;
  readonly values: readonly unknown[];
  readonly weights: readonly number[];
  readonly window: Vector;
  readonly patterns: readonly number[];
  readonly offsets: readonly Point[];
  readonly stagger?: Stagger;
  readonly labels?: DirectionLabels;
  /** Omitted when the window is larger than 1, because the patterns determine the pairs. */
  readonly pairs?: Adjacency;
  readonly windows?: CenteredWindows;
  readonly widened?: readonly (readonly number[])[];
  readonly borders?: Borders;
  /** The category of each value. */
  readonly categories?: readonly number[];
  readonly joints?: readonly Joint[];
  readonly transforms?: readonly (readonly number[])[];
  readonly fixedTiles?: readonly number[];
  readonly sampleWeights?: readonly (readonly number[])[];
  readonly samples: readonly { readonly size: Vector; readonly tiles: readonly number[] }[];
}

/**
 * Serializes `model` to plain data. Its values may be JSON values, any number, or grids of those.
 *
 * @example
 * const text = JSON.stringify(saveModel(model));
 * const copy = loadModel<string>(JSON.parse(text));
 */
export function saveModel<T>(model: Model<T>): SavedModel {
  const { data, window, neighborhood } = model;
  return {
    format: 'tilewave-model',
    version: neighborhood.labels || data.windows || data.joints || data.sampleWeights ? 3 : 2,
    values: data.values.map(encodeValue),
    weights: data.weights,
    window,
    patterns: Array.from(model.patterns),
    offsets: neighborhood.offsets,
    stagger: neighborhood.stagger,
    labels: neighborhood.labels,
    pairs: model.isOverlapping ? undefined : data.observed,
    windows: data.windows,
    widened: data.widened,
    borders: data.borders,
    categories: data.categories,
    joints: data.joints,
    transforms: getValueTransforms(model),
    fixedTiles: data.fixedTiles,
    sampleWeights: data.sampleWeights,
    samples: model.samples.map(({ size, values }) => ({ size, tiles: values })),
  };
}

/** Deserializes the result of `saveModel`. The copy gives the same output for the same seed. */
export function loadModel<T = unknown>(data: unknown): Model<T> {
  const saved = Object(data) as SavedModel;
  if (saved.format !== 'tilewave-model') {
    throw new InputError('The data is not a saved model: "format" must be "tilewave-model".', {
      code: 'unsupported-format',
    });
  }
  if (!VERSIONS.includes(saved.version)) {
    throw new InputError(
      `The version of a saved model must be from 1 to ${VERSIONS.length}; received ${saved.version}. Update Tilewave.`,
      { code: 'unsupported-version' },
    );
  }
  return wrapCorruptionErrors(() => restoreModel(saved) as Model<T>);
}

/** Runs `restore`, and reports a field that is missing or has the wrong type as a corrupt file. */
export function wrapCorruptionErrors<T>(restore: () => T): T {
  try {
    return restore();
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    throw createCorruptionError('a field is missing or has the wrong type', error);
  }
}

function restoreModel(saved: SavedModel): Model<unknown> {
  const { values, weights, widened, borders, categories } = saved;
  const { joints, transforms, fixedTiles, sampleWeights } = saved;
  const window = parseSize(saved.window, 'window of the saved model');
  const tileCount = weights.length;
  checkTileCount(tileCount);
  const isValueId = (id: number) => Number.isInteger(id) && id >= 0 && id < values.length;
  if (saved.patterns.length !== tileCount * getVolume(window) || !saved.patterns.every(isValueId)) {
    throw createCorruptionError('its patterns are inconsistent with its weights and values');
  }
  const isCategory = (id: number) => isValueId(id) || (id & 0xff) === id;
  if (categories && (categories.length !== values.length || !categories.every(isCategory))) {
    throw createCorruptionError('its categories are inconsistent with its values');
  }
  const patterns = Int32Array.from(saved.patterns);
  const neighborhood = new Neighborhood(saved.offsets, saved.stagger, saved.labels);
  const { labels, opposites, offsets } = neighborhood;
  const isLabeled = (_: unknown, direction: number) =>
    typeof labels?.names[direction] === 'string' && opposites[opposites[direction]] === direction;
  if (labels && (opposites.length !== offsets.length || !offsets.every(isLabeled))) {
    throw createCorruptionError('its labels are inconsistent with its offsets');
  }
  if (transforms?.some((row) => !values.every((_, id) => row[id] === -1 || isValueId(row[id])))) {
    throw createCorruptionError('its transforms are inconsistent with its values');
  }
  if (joints?.some(({ directions }) => !directions.every((direction) => offsets[direction]))) {
    throw createCorruptionError('its joints are inconsistent with its offsets');
  }
  const hasWeights = ({ tiles }: SavedModel['samples'][number], sample: number) =>
    tiles.every((_, index) => isSampleWeight(sampleWeights?.[sample][index]));
  if (sampleWeights && !saved.samples.every(hasWeights)) {
    throw createCorruptionError('its sample weights are inconsistent with its samples');
  }
  const { windows } = saved;
  const isWindowValue = (id: number) => id === BEYOND_BORDER || isValueId(id);
  const isWindowLength = (length: number) =>
    length > 1 && length * tileCount === windows?.patterns.length;
  if (
    windows &&
    !(isWindowLength(windows.offsets.length) && windows.patterns.every(isWindowValue))
  ) {
    throw createCorruptionError('its windows are inconsistent with its weights and values');
  }
  // If `pairs` is required but missing, the TypeError is reported by `loadModel`.
  const pairs = saved.pairs as Adjacency;
  const tileLists = [
    ...(widened ? neighborhood.offsets.map((_, direction) => widened[direction]) : []),
    ...(borders
      ? [...Object.values(borders.only), ...borders.confined.map(({ tiles }) => tiles)]
      : []),
    fixedTiles ?? [],
    ...(getVolume(window) === 1 && !windows ? pairs.flat() : []),
    ...[...saved.samples, ...(joints ?? [])].map(({ tiles }) => tiles),
  ];
  for (const tiles of tileLists) checkTileIds(tiles, tileCount, 'the saved model');

  return new Model({
    values: values.map(decodeValue),
    weights,
    window,
    patterns,
    neighborhood,
    windows,
    observed: windows
      ? matchCenteredWindows(windows, neighborhood)
      : getVolume(window) === 1
        ? restoreAdjacency(pairs, neighborhood, tileCount)
        : matchOverlaps(patterns, window, neighborhood),
    widened,
    borders,
    categories,
    joints,
    transforms,
    fixedTiles,
    sampleWeights,
    samples: saved.samples.map(({ size, tiles }) => new Grid(size, [...tiles])),
  });
}

function isSampleWeight(weight = Number.NaN): boolean {
  return Number.isInteger(weight) && weight >= -1 && weight <= MAX_SAMPLE_WEIGHT;
}

function createCorruptionError(detail: string, cause?: Error): InputError {
  return new InputError(`The saved model is corrupt: ${detail}. Save it again.`, {
    code: 'malformed-file',
    cause,
  });
}

/** Builds the adjacency of `pairs`, adding the reverse of any pair that lacks it. */
function restoreAdjacency(
  pairs: Adjacency,
  neighborhood: Neighborhood,
  tileCount: number,
): Adjacency {
  const builder = new AdjacencyBuilder(neighborhood, tileCount);
  for (const [direction, rows] of pairs.entries()) {
    for (const [tile, row] of rows.entries()) {
      for (const neighbor of row) builder.add(tile, direction, neighbor);
    }
  }
  return builder.toAdjacency();
}
