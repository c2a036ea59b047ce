import { InputError } from '../core/errors.ts';
import { getExtension, type InputFile, readJson, readText } from './file.ts';
import { IMAGE_FORMATS } from './image-formats.ts';
import type { Format, FormatContent, FormatFamily } from './registration.ts';
import type { ValueAdapter } from './source.ts';

/** The extensions of generic files, whose format is detected from their contents. */
const [JSON_EXTENSION, XML_EXTENSION] = ['.json', '.xml'];
const DIRECTORY_EXTENSION = '';
/** The modules of a kit, and the art of tiles. They are not samples, so they have no `Format`. */
export const MESH_EXTENSIONS: readonly string[] = ['.glb', '.gltf'];

const TILED: FormatFamily = {
  description: 'a Tiled file',
  options: ['layers', 'subset', 'regionSize'],
  loadReader: async () => (await import('./tiled/source.ts')).readTiled,
};

const LDTK: FormatFamily = {
  description: 'an LDtk project',
  options: ['layers', 'subset'],
  loadReader: async () => (await import('./ldtk/source.ts')).readLdtk,
};

const LAYER_DIRECTORY: Format = {
  id: 'layers',
  content: 'volume',
  extensions: [DIRECTORY_EXTENSION],
  loadDecoder: async () => (await import('./layers/codec.ts')).decodeLayers,
  loadEncoder: async () => (await import('./layers/codec.ts')).encodeLayers,
};

/** Every format. Detection takes the first match, and extensions are listed in this order. */
const FORMATS: readonly Format[] = [
  ...IMAGE_FORMATS,
  {
    id: 'vox',
    content: 'volume',
    extensions: ['.vox'],
    loadDecoder: async () => (await import('./vox/decode.ts')).decodeVox,
    loadEncoder: async () => (await import('./vox/encode.ts')).writeVox,
  },
  {
    id: 'glb',
    content: 'volume',
    extensions: ['.glb'],
    loadEncoder: async () => (await import('./glb/encode.ts')).writeGlb,
  },
  LAYER_DIRECTORY,
  {
    id: 'tmx',
    content: 'map',
    extensions: ['.tmx'],
    matchesXml: (text) => /<(map|tileset)\s[^>]*\btilewidth\s*=/.test(text),
    family: TILED,
  },
  {
    id: 'tmj',
    content: 'map',
    extensions: ['.tmj'],
    matchesJson: (root) => 'tilewidth' in root,
    family: TILED,
  },
  { id: 'tiled-tile-set', content: 'tile-set', extensions: ['.tsx', '.tsj'], family: TILED },
  {
    id: 'ldtk',
    content: 'map',
    extensions: ['.ldtk'],
    matchesJson: (root) => 'jsonVersion' in root,
    family: LDTK,
  },
  { id: 'ldtk-level', content: 'map-level', extensions: ['.ldtkl'], family: LDTK },
  {
    id: 'tile-set-xml',
    content: 'tile-set',
    extensions: [XML_EXTENSION],
    matchesXml: (text) => /<set[\s>/]/.test(text),
    family: {
      description: 'an XML tile set',
      options: ['subset'],
      loadReader: async () => (await import('./tile-set-xml/source.ts')).readTileSetXml,
    },
  },
  {
    id: 'saved-model',
    content: 'model',
    extensions: [],
    matchesJson: (root) => root.format === 'tilewave-model',
    family: {
      description: 'a saved model',
      loadReader: async () => (await import('./saved-model/source.ts')).readSavedModel,
    },
  },
  {
    id: 'json',
    content: 'grid',
    extensions: [JSON_EXTENSION],
    matchesJson: (root) => Array.isArray(root) || root.format === 'tilewave-grid' || 'rows' in root,
    loadCodec: async () => (await import('./json/codec.ts')).JSON_GRID_CODEC,
  },
  {
    id: 'csv',
    content: 'table',
    extensions: ['.csv', '.tsv'],
    loadCodec: async (extension) =>
      (await import('./csv/codec.ts')).createCsvCodec(extension === '.tsv' ? '\t' : ','),
  },
  {
    id: 'text',
    content: 'table',
    extensions: ['.txt'],
    loadCodec: async () => (await import('./text/codec.ts')).TEXT_CODEC,
  },
];

type FilePath = Pick<InputFile, 'path'>;

/** The format that the extension of `path` names. A path without one names a layer directory. */
export function findFormat(path: string): Format | undefined {
  const extension = getExtension(path);
  return FORMATS.find(({ extensions }) => extensions.includes(extension));
}

/** The readable format that the extension of `file` names, or the format of a directory. */
export function findInputFormat(file: InputFile): Format | undefined {
  if (file.entries()) return LAYER_DIRECTORY;
  const format = findFormat(file.path);
  return format && isReadableFileFormat(format) ? format : undefined;
}

/** Like `findInputFormat`, but inspects generic JSON and XML files, and throws if none matches. */
export function detectInputFormat(file: InputFile): Format {
  const { path } = file;
  const format = findInputFormat(file);
  if (format === LAYER_DIRECTORY) return format;
  const extension = getExtension(path);
  if (extension === JSON_EXTENSION) {
    const jsonFormat = findJsonFormat(readJson(file));
    if (jsonFormat) return jsonFormat;
    throw new InputError(
      'Unrecognized JSON document: expected a recipe, a saved model, an array of rows or a map.',
      { code: 'unsupported-format', path },
    );
  }
  if (extension === XML_EXTENSION) {
    const text = readText(file);
    const xmlFormat = FORMATS.find(({ matchesXml }) => matchesXml?.(text));
    if (xmlFormat) return xmlFormat;
    throw new InputError(
      'The XML is neither a Tiled map or tile set (<map> or <tileset> with "tilewidth") nor an ' +
        'mxgmn tile set (<set>).',
      { code: 'unsupported-format', path },
    );
  }
  if (format) return format;
  // A mistyped path is more likely than an unsupported format, so a missing file is reported first.
  file.bytes();
  throw new InputError(
    `The extension of an input must be one of ${[...listReadableExtensions(), ...MESH_EXTENSIONS].join(', ')}; ` +
      `received "${extension}".`,
    { code: 'unsupported-format', path },
  );
}

/** Whether `root`, the root value of a JSON file, belongs to an input format. */
export function isJsonInput(root: unknown): boolean {
  return findJsonFormat(root) !== undefined;
}

/** Whether the extension names a readable image or volume format. */
export function isArtFile({ path }: FilePath): boolean {
  return listReadableExtensions('image', 'volume').includes(getExtension(path));
}

/** Whether the extension names a table of text labels. JSON grids are not tables. */
export function isTableFile({ path }: FilePath): boolean {
  return findFormat(path)?.content === 'table';
}

/** Whether the extension names a grid of JSON labels. */
export function isGridFile({ path }: FilePath): boolean {
  return findFormat(path)?.content === 'grid';
}

/** The extensions of the input formats with any of `contents`, or of all if none is given. */
export function listReadableExtensions(...contents: FormatContent[]): string[] {
  return FORMATS.filter(isReadableFileFormat)
    .filter(({ content }) => contents.length === 0 || contents.includes(content))
    .flatMap(({ extensions }) => extensions);
}

/**
 * One extension for each format in which the values of `source` can be written, native formats
 * first for a map. `''` denotes a layer directory. `createOutputCodec` may still reject one for a
 * particular output, such as text for values of several characters.
 */
export function listWritableExtensions(source: ValueAdapter<unknown>): string[] {
  const mapFormats = FORMATS.filter(({ id, content }) => content === 'map' && source.codecs?.[id]);
  const genericFormats = FORMATS.filter(
    (format) =>
      'loadCodec' in format ||
      ('loadEncoder' in format &&
        source.renderGrid &&
        !(source.createSceneCodec && format.content === 'volume' && format.id !== 'glb')),
  );
  const formats =
    source.kind === 'map' ? [...mapFormats, ...genericFormats] : [...genericFormats, ...mapFormats];
  return formats.map(({ extensions }) => extensions[0]);
}

/** The extensions that `createAnimationEncoder` accepts. */
export function listAnimationExtensions(): string[] {
  return IMAGE_FORMATS.flatMap((format) =>
    format.createAnimationEncoder ? format.extensions : [],
  );
}

function isReadableFileFormat(format: Format): boolean {
  return format.content !== 'volume' || (format !== LAYER_DIRECTORY && 'loadDecoder' in format);
}

function findJsonFormat(root: unknown): Format | undefined {
  return FORMATS.find(({ matchesJson }) => matchesJson?.(Object(root)));
}
