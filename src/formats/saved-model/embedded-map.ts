import { InputError, parseEnum } from '../../core/errors.ts';
import { getBaseName, type InputFile } from '../file.ts';
import { memoryFiles } from '../file-system.ts';
import { isImageFile } from '../image-formats.ts';
import { observeFile } from '../observe-file.ts';
import type { Reader, ReadOptions, ValueAdapter } from '../source.ts';
import type { EmbeddedMap } from './saved-source.ts';

/** The warnings of a map were reported when its model was learned. */
const ignoreWarning = () => {};

/** Collects the documents that reading `inputFiles` opens, and the images that they name. */
export async function embedMap(
  format: EmbeddedMap['format'],
  inputFiles: readonly InputFile[],
  { layers, subset }: ReadOptions,
): Promise<EmbeddedMap> {
  const bytesByPath = new Map<string, Uint8Array>();
  const onRead = (file: InputFile, path: string) =>
    void bytesByPath.getOrInsertComputed(path, () => file.bytes());
  const onReference = (file: InputFile, path: string) => {
    try {
      if (isImageFile(file)) onRead(file, path);
    } catch (error) {
      // A missing image is reported if it is drawn, as it is for the map itself.
      if (!(error instanceof InputError)) throw error;
    }
  };
  const inputs = listEmbeddedPaths(inputFiles);
  const recordingFiles = inputFiles.map((file, index) =>
    observeFile(file, inputs[index], { onRead, onReference }),
  );
  await (await loadReader(format))(recordingFiles, { layers, subset, warn: ignoreWarning });
  const entries = Array.from(bytesByPath, ([path, bytes]) => [path, bytes.toBase64()]);
  return { format, inputs, layers, subset, files: Object.fromEntries(entries) };
}

/** The embedded files as inputs. They can reference only each other. */
export function openEmbeddedFiles({ inputs, files }: EmbeddedMap): InputFile[] {
  const entries = Object.entries(files).map(([path, text]) => [path, Uint8Array.fromBase64(text)]);
  return inputs.map(memoryFiles(Object.fromEntries(entries)).open);
}

/** The adapter of an embedded map. It has no codecs, as a map file needs tile sets on disk. */
export async function readEmbeddedMap(
  { format, layers, subset }: EmbeddedMap,
  files: readonly InputFile[],
): Promise<ValueAdapter<unknown>> {
  const source = await (await loadReader(format))(files, { layers, subset, warn: ignoreWarning });
  const { kind, empty, matchesText, renderGrid, getRenderedSize } = source;
  return { kind, empty, matchesText, renderGrid, getRenderedSize };
}

/**
 * Paths that do not reveal where the inputs are stored. Each directory has its own root, so
 * that equal references do not collide. An LDtk level finds its project by its directory's name.
 */
function listEmbeddedPaths(files: readonly InputFile[]): string[] {
  const directories = files.map((file) => file.openSibling('.').path);
  return files.map(({ path }, index) => {
    const directory = directories[index];
    const name = /\.ldtkl$/i.test(path) ? getBaseName(directory) : '_';
    return `${directories.indexOf(directory)}/_/_/_/${name}/${getBaseName(path)}`;
  });
}

async function loadReader(format: string): Promise<Reader> {
  return parseEnum('format of the embedded map', format, ['tiled', 'ldtk']) === 'ldtk'
    ? (await import('../ldtk/source.ts')).readLdtk
    : (await import('../tiled/source.ts')).readTiled;
}
