import { InputError } from '../core/errors.ts';
import type { InputFile, Target } from './file.ts';

/** The file system of a job. */
export interface Files {
  /** The input at `path`. Nothing is read. */
  open(path: string): InputFile;
  /** The destination of an output at `path`. */
  target(path: string): Target;
}

/** The storage operations on which `createFiles` builds. */
interface Storage {
  readFile(path: string): Uint8Array;
  /** The entry names of a directory, or `undefined` if `path` is not a directory. */
  listDirectory(path: string): string[] | undefined;
  /** The absolute form of `path`. */
  toAbsolutePath(path: string): string;
  /** See `InputFile.markReferenced`. */
  markReferenced?(path: string): void;
  /** Present if the storage has symbolic links. */
  readonly links?: LinkResolver;
}

/** A `..` that follows a link to a directory leads to the parent of the link's target. */
interface LinkResolver {
  /** The absolute form of `path`, with the links in its directory resolved. It need not exist. */
  toPhysicalPath(path: string): string;
  exists(path: string): boolean;
}

/** Adds path resolution and ordered listing, without hidden entries, to `storage`. */
export function createFiles(storage: Storage): Files {
  const openFile = (path: string): InputFile => ({
    path,
    bytes: () => storage.readFile(path),
    openSibling: (reference) =>
      openFile(resolveReference(storage, resolvePath(path, '..'), reference)),
    markReferenced: () => storage.markReferenced?.(path),
    entries: () =>
      storage
        .listDirectory(path)
        ?.filter((name) => !name.startsWith('.'))
        .sort(compareNaturalOrder)
        .map((name) => openFile(resolvePath(path, name))),
  });
  return {
    open: (path) => openFile(resolveReference(storage, '.', path)),
    target: (path) => ({
      path,
      getRelativePath: (inputPath) => createReference(storage, path, inputPath),
    }),
  };
}

/**
 * An in-memory file system, as a browser needs. `contents` maps paths to bytes or text.
 *
 * @example
 * const files = memoryFiles({ 'maps/cave.txt': '#.#\n...\n' });
 */
export function memoryFiles(contents: Readonly<Record<string, Uint8Array | string>>): Files {
  const toAbsolutePath = (path: string) => resolvePath('/', path);
  const dataByPath = new Map(
    Object.entries(contents).map(([path, data]) => [toAbsolutePath(path), data]),
  );
  return createFiles({
    toAbsolutePath,
    readFile(path) {
      const data = dataByPath.get(toAbsolutePath(path));
      if (data === undefined) {
        throw new InputError('No such file or directory.', { code: 'file-not-found', path });
      }
      return typeof data === 'string' ? new TextEncoder().encode(data) : data;
    },
    listDirectory(path) {
      const prefix = `${toAbsolutePath(path)}/`;
      const descendants = dataByPath.keys().filter((key) => key.startsWith(prefix));
      const names = new Set(descendants.map((key) => key.slice(prefix.length).split('/')[0]));
      return names.size > 0 ? [...names] : undefined;
    },
  });
}

/**
 * Resolves `reference` as the operating system does. Editors remove `..` from the text of a path
 * instead, which differs after a symbolic link, so that result is used if only it exists.
 */
function resolveReference(storage: Storage, directory: string, reference: string): string {
  const { links } = storage;
  const lexicalPath = resolvePath(directory, reference);
  if (!links || !reference.includes('..')) return lexicalPath;
  const physicalPath = links.toPhysicalPath(joinPath(directory, reference));
  const isLexical =
    physicalPath === links.toPhysicalPath(lexicalPath) ||
    (!links.exists(physicalPath) && links.exists(lexicalPath));
  return isLexical ? lexicalPath : physicalPath;
}

/** The relative path that leads from the file at `fromPath` to `toPath`. */
function createReference({ toAbsolutePath, links }: Storage, fromPath: string, toPath: string) {
  const reference = computeRelativePath(toAbsolutePath(fromPath), toAbsolutePath(toPath));
  if (!links) return reference;
  const [physicalFrom, physicalTo] = [fromPath, toPath].map(links.toPhysicalPath);
  const reachedPath = links.toPhysicalPath(joinPath(resolvePath(physicalFrom, '..'), reference));
  // A reference that passes through links is kept if it is correct, as their targets may move.
  return reachedPath === physicalTo ? reference : computeRelativePath(physicalFrom, physicalTo);
}

/** Appends `reference`, unless it is absolute. References saved on Windows may use backslashes. */
function joinPath(directory: string, reference: string): string {
  const normalized = reference.replaceAll('\\', '/');
  return /^([a-z]:)?\//i.test(normalized) ? normalized : `${directory}/${normalized}`;
}

/** Resolves `reference` against `directory` lexically, without regard to symbolic links. */
export function resolvePath(directory: string, reference: string): string {
  const path = joinPath(directory, reference);
  const segments: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return (path.startsWith('/') ? '/' : '') + segments.join('/') || '.';
}

/** The path of `toFile` relative to the directory of `fromFile`. Both must be absolute. */
function computeRelativePath(fromFile: string, toFile: string): string {
  const fromSegments = fromFile.split('/').slice(0, -1);
  const toSegments = toFile.split('/');
  let commonCount = 0;
  while (
    commonCount < fromSegments.length &&
    fromSegments[commonCount] === toSegments[commonCount]
  ) {
    commonCount++;
  }
  // Paths on different Windows drives have no relative form.
  if (commonCount === 0) return toFile;
  const parentSegments = fromSegments.slice(commonCount).fill('..');
  return [...parentSegments, ...toSegments.slice(commonCount)].join('/') || '.';
}

/** Compares digit runs numerically. Independent of the locale, so the order is reproducible. */
function compareNaturalOrder(first: string, second: string): number {
  const [firstKey, secondKey] = [first, second].map(
    (name) => `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'))} ${name}`,
  );
  return firstKey < secondKey ? -1 : 1;
}
