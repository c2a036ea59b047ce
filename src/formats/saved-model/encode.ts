import { Palette } from '../../grid/palette.ts';
import type { Vector } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import { saveModel } from '../../model/saved-model.ts';
import { encodeValue } from '../../model/value-encoding.ts';
import { isVariant } from '../../model/variant.ts';
import type { InputFile } from '../file.ts';
import { listSourceValues, type ReadOptions, renderValue, type ValueAdapter } from '../source.ts';
import { embedMap } from './embedded-map.ts';
import type { SavedSource } from './saved-source.ts';
import { createDefaultAdapter, type SavedModelSource } from './source.ts';

type SourceToSave = ValueAdapter<unknown> & Pick<SavedModelSource, 'depth' | 'savedSource'>;

/**
 * The text of a saved model that draws `model` as `source` does, which was read from `inputFiles`.
 *
 * @param sampleSize The size in cells of the samples that `model` was learned from, if any.
 */
export async function encodeSavedModel(
  model: Model<unknown>,
  source: SourceToSave,
  inputFiles: readonly InputFile[],
  options: ReadOptions,
  sampleSize?: Vector,
): Promise<string> {
  const savedSource = source.savedSource ?? {
    ...(await saveSource(model, source, inputFiles, options)),
    sampleSize,
  };
  return `${JSON.stringify({ ...saveModel(model), source: savedSource })}\n`;
}

async function saveSource(
  model: Model<unknown>,
  source: SourceToSave,
  inputFiles: readonly InputFile[],
  options: ReadOptions,
): Promise<SavedSource> {
  const { kind, depth } = source;
  if (kind === 'map') {
    return {
      kind,
      map: await embedMap(source.codecs?.ldtk ? 'ldtk' : 'tiled', inputFiles, options),
    };
  }
  const values = listSourceValues(model.palette.values);
  // A variant contains its own art.
  if (kind === 'tile-set' && values.every(isVariant)) return { kind, depth };
  const renderValues = (adapter: ValueAdapter<unknown>) =>
    Promise.all(values.map((value) => renderValue(adapter, value, options.warn)));
  const art = await renderValues(source);
  const defaultArt = await renderValues(createDefaultAdapter(model, kind));
  const isDefault = new Palette([defaultArt]).indexOf(art) === 0;
  const empty = source.empty === undefined ? undefined : encodeValue(source.empty);
  return { kind, depth, empty, art: isDefault ? undefined : art.map(encodeValue) };
}
