import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Grid } from '../grid/grid.ts';
import type { Art } from '../render/art.ts';
import { getChannels16 } from '../render/color.ts';
import { getExtension, type InputFile } from './file.ts';
import {
  type Format,
  type FormatContent,
  type FormatFamily,
  READER_OPTIONS,
} from './registration.ts';
import {
  detectInputFormat,
  findFormat,
  findInputFormat,
  listReadableExtensions,
} from './registry.ts';
import type { TableOptions } from './row-blocks.ts';
import type { ReadOptions, Source } from './source.ts';
import { COLOR_ADAPTER, createPlainAdapter } from './value-adapters.ts';

const ART_FAMILY: FormatFamily = {
  description: 'an image or a voxel model',
  loadReader: async () => readArtSource,
};

const TABLE_FAMILY: FormatFamily = {
  description: 'a grid of text or numbers',
  options: ['blocks'],
  loadReader: async () => readTableSource,
};

/** Reads the inputs of a job, which must belong to one format family. */
export async function readSource(
  files: readonly InputFile[],
  options: ReadOptions & TableOptions,
): Promise<Source> {
  const formats = files.map(detectInputFormat);
  const families = formats.map(getFamily);
  const [family] = families;
  const { path } = files[0];
  const mismatchIndex = families.findIndex((other) => other !== family);
  if (mismatchIndex >= 0) {
    throw new InputError(
      `All inputs must be of one kind. Expected ${family.description}, like ${path}; ` +
        `received ${families[mismatchIndex].description}.`,
      { code: 'invalid-sample', path: files[mismatchIndex].path },
    );
  }
  for (const option of READER_OPTIONS) {
    if (options[option] === undefined || family.options?.includes(option)) continue;
    throw new InputError(`\`${option}\` does not apply to ${family.description}.`, {
      code: 'inapplicable-option',
      path,
      suggestion: { option, value: null },
    });
  }
  const source = await (await family.loadReader())(files, options);
  // A map named .json or .xml keeps its format in an output with that extension.
  const codec = 'samples' in source ? source.codecs?.[formats[0].id] : undefined;
  const namedFormat = findFormat(path);
  if (!codec || !namedFormat || namedFormat.content === 'map-level') return source;
  return { ...source, codecs: { [namedFormat.id]: codec, ...source.codecs } };
}

/** Reads an image, a voxel model or a layer directory. */
export async function readArt(file: InputFile, warn: Warn): Promise<Art> {
  const format = findInputFormat(file);
  if (format && 'loadDecoder' in format && format.loadDecoder) {
    return (await format.loadDecoder())(file, warn);
  }
  throw createExtensionError(file, 'image', 'volume');
}

/** Reads a table or a JSON grid as a sample. See `LabelCodec.decodeSample`. */
export async function readTable(file: InputFile, options: TableOptions): Promise<Grid<unknown>> {
  const format = findInputFormat(file);
  if (format && 'loadCodec' in format) {
    return (await format.loadCodec(getExtension(file.path))).decodeSample(file, options);
  }
  throw createExtensionError(file, 'table', 'grid');
}

function getFamily(format: Format): FormatFamily {
  if ('family' in format) return format.family;
  return 'loadCodec' in format ? TABLE_FAMILY : ART_FAMILY;
}

async function readArtSource(files: readonly InputFile[], { warn }: ReadOptions): Promise<Source> {
  const samples = await Promise.all(files.map((file) => readArt(file, warn)));
  return { ...COLOR_ADAPTER, samples, getCoordinates: getChannels16 };
}

async function readTableSource(
  files: readonly InputFile[],
  options: TableOptions,
): Promise<Source> {
  const samples = await Promise.all(files.map((file) => readTable(file, options)));
  return { samples, ...createPlainAdapter([...new Set(samples.flatMap(({ values }) => values))]) };
}

function createExtensionError({ path }: InputFile, ...contents: FormatContent[]): InputError {
  return new InputError(
    `The extension must be one of ${listReadableExtensions(...contents).join(', ')}; ` +
      `received "${getExtension(path)}".`,
    { code: 'unsupported-format', path },
  );
}
