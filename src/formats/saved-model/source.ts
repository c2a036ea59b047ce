import { InputError, parseEnum } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { stitch } from '../../grid/slice.ts';
import { areVectorsEqual, parseSize } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import { loadModel, wrapCorruptionErrors } from '../../model/saved-model.ts';
import { decodeValue } from '../../model/value-encoding.ts';
import { isVariant, type Variant } from '../../model/variant.ts';
import type { Art } from '../../render/art.ts';
import { isColor, TRANSPARENT } from '../../render/color.ts';
import { type InputFile, readJson, withFileContext, wrapDecodeErrors } from '../file.ts';
import {
  listSourceValues,
  type RuleSource,
  type SourceKind,
  type ValueAdapter,
} from '../source.ts';
import { createVariantSource } from '../tile-set/variant-source.ts';
import { createPlainAdapter, inferValueAdapter } from '../value-adapters.ts';
import type { SavedSource } from './saved-source.ts';

export interface SavedModelSource extends RuleSource<unknown> {
  /** The file's `source`, which is copied if the model is saved again. */
  readonly savedSource?: SavedSource | undefined;
}

/** Reads a saved model. Version 1, and the library's `saveModel`, write no `source`. */
export async function readSavedModel(files: readonly InputFile[]): Promise<SavedModelSource> {
  const [file, extraFile] = files;
  if (extraFile) {
    throw new InputError(
      `Saved models cannot be merged: expected 1 input; received ${files.length}.`,
      { code: 'unsupported-feature', path: extraFile.path },
    );
  }
  const data = readJson(file);
  const model = withFileContext(file, () => loadModel(data));
  const savedSource: SavedSource | undefined = Object(data).source;
  if (!savedSource) return { ...createDefaultAdapter(model), model };
  const { map } = savedSource;
  const sampleSize = withFileContext(file, () =>
    wrapCorruptionErrors(() => savedSource.sampleSize && parseSize(savedSource.sampleSize)),
  );
  if (map) {
    const { openEmbeddedFiles, readEmbeddedMap } = await import('./embedded-map.ts');
    const mapFiles = wrapDecodeErrors(file, 'embedded map', () => openEmbeddedFiles(map));
    return { ...(await readEmbeddedMap(map, mapFiles)), model, sampleSize, savedSource };
  }
  const adapter = withFileContext(file, () =>
    wrapCorruptionErrors(() => restoreAdapter(model, savedSource)),
  );
  return { ...adapter, model, sampleSize, savedSource };
}

/** The adapter that the values of `model` imply, if its source was of `kind`. */
export function createDefaultAdapter(
  model: Model<unknown>,
  kind?: SourceKind,
): ValueAdapter<unknown> {
  const values = listSourceValues(model.palette.values);
  if (kind !== 'table' && values.every(isVariant))
    return createVariantSource(model as Model<Variant<string>>);
  // The text of a table or the name of a tile can look like a color.
  return kind && kind !== 'art'
    ? { ...createPlainAdapter(values), kind }
    : inferValueAdapter(values);
}

function restoreAdapter(model: Model<unknown>, { kind, depth, empty, art }: SavedSource) {
  const sourceKind = parseEnum('kind of the source', kind, ['art', 'table', 'tile-set']);
  return {
    ...createDefaultAdapter(model, sourceKind),
    depth,
    ...(empty !== undefined && { empty: decodeValue(empty) }),
    ...(art && { renderGrid: createRenderer(listSourceValues(model.palette.values), art) }),
  };
}

function createRenderer(values: readonly unknown[], encodedArt: readonly unknown[]) {
  const blocks = values.map((_, index) => decodeValue(encodedArt[index]) as Art);
  const [{ size }] = blocks;
  if (!blocks.every((block) => areVectorsEqual(block.size, size) && block.values.every(isColor))) {
    throw new TypeError('Every value must have art, as colors in a grid of one size.');
  }
  const palette = new Palette<unknown>();
  const blocksById = new Map(values.map((value, index) => [palette.add(value), blocks[index]]));
  // The cells outside a mask have a value that is not in the model.
  const blankBlock = Grid.from(size, () => TRANSPARENT);
  return (grid: Grid<unknown>) =>
    stitch(grid.map((value) => blocksById.get(palette.indexOf(value)) ?? blankBlock));
}
