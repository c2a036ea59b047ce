import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError, LimitError } from '../core/errors.ts';
import type { OutputFile } from '../formats/file.ts';
import { createFiles, type Files } from '../formats/file-system.ts';
import { isImageFile } from '../formats/image-formats.ts';
import { toPhysicalPath, toRealPath } from './physical-path.ts';
import { wrapSystemErrors } from './system-errors.ts';

const MAX_FILE_BYTES = 2 ** 28;

/** The file system for one job. It never overwrites a file that it read or that an input names. */
export class Disk {
  readonly files: Files = createFiles({
    readFile: (path) => this.#readFile(path),
    listDirectory: (path) =>
      getStats(path)?.isDirectory() ? wrapSystemErrors(path, () => readdirSync(path)) : undefined,
    toAbsolutePath: (path) => wrapSystemErrors(path, () => resolve(path)).replaceAll(sep, '/'),
    markReferenced: (path) => this.#recordReference(path),
    links: { toPhysicalPath, exists: existsSync },
  });
  readonly #readPaths = new Set<string>();
  readonly #referencedPaths = new Set<string>();
  /** The `getFileId` of every file in `#readPaths` and `#referencedPaths`. */
  readonly #inputFileIds = new Set<string>();

  /** The paths of the files that were read so far. */
  get readPaths(): ReadonlySet<string> {
    return this.#readPaths;
  }

  /** The paths of the existing files that the inputs name, whether or not they were read. */
  get referencedPaths(): ReadonlySet<string> {
    return this.#referencedPaths;
  }

  /** Throws if `path` refers to a file that was read or that an input names, or cannot be written. */
  assertWritable(path: string): void {
    wrapSystemErrors(path, () => {
      const destination = toRealPath(path);
      const outermostMissing = listMissingPaths(destination).at(-1);
      if (!outermostMissing && this.#inputFileIds.has(getFileId(destination))) {
        throw new InputError(
          'This is an input, or a file that an input names, and is never overwritten. Use another name.',
          { code: 'protected-file', path },
        );
      }
      // The trailing separator makes the call fail with ENOTDIR if that ancestor is a file.
      accessSync(
        outermostMissing ? join(dirname(outermostMissing), sep) : destination,
        constants.W_OK,
      );
    });
  }

  /**
   * Throws if `path` is a directory with an image that `files` does not replace, because that image
   * would be read back as a layer of the output.
   */
  assertNoStrayImages(path: string, files: readonly OutputFile[]): void {
    const names = new Set(files.map((file) => basename(file.path)));
    const images = this.files.open(path).entries()?.filter(isImageFile);
    const strayImage = images?.find((image) => !names.has(basename(image.path)));
    if (!strayImage) return;
    throw new InputError('It would be read as a layer of the output. Use an empty directory.', {
      code: 'protected-file',
      path: strayImage.path,
    });
  }

  /**
   * Writes all of `files` or none: each goes to a temporary file in its destination directory, and
   * only then are they renamed. Missing directories are created.
   */
  write(files: readonly OutputFile[]): void {
    const writes = this.#planWrites(files);
    const rollbackActions: (() => void)[] = [];
    try {
      for (const { path, data, existing, temporaryPath } of writes) {
        wrapSystemErrors(path, () => {
          for (const directory of listMissingPaths(dirname(temporaryPath)).reverse()) {
            mkdirSync(directory, { recursive: true });
            rollbackActions.push(() => readdirSync(directory).length > 0 || rmdirSync(directory));
          }
          rollbackActions.push(() => rmSync(temporaryPath, { force: true }));
          // An existing file is replaced only by one that has been flushed to the disk.
          writeFileSync(temporaryPath, data, { flag: 'wx', flush: existing !== undefined });
          if (existing) chmodSync(temporaryPath, existing.mode);
        });
      }
      for (const { path, temporaryPath, destination } of writes) {
        wrapSystemErrors(path, () => renameSync(temporaryPath, destination));
      }
    } catch (error) {
      for (const rollBack of rollbackActions.reverse()) wrapSystemErrors(files[0].path, rollBack);
      throw error;
    }
  }

  /** Validates every destination, following symbolic links, and names its temporary file. */
  #planWrites(files: readonly OutputFile[]) {
    const destinations = new Set<string>();
    return files.map(({ path, data }) => {
      this.assertWritable(path);
      const destination = toRealPath(path);
      const existing = getStats(destination);
      if (existing && !existing.isFile()) {
        throw new InputError('This is not a regular file. Use another name.', {
          code: 'file-system',
          path,
        });
      }
      if (destinations.has(destination)) throw createCollisionError(path);
      destinations.add(destination);
      // A process id would not be unique among machines that share the directory.
      const temporaryName = `.tilewave-${Math.random().toString(36).slice(2)}.tmp`;
      const temporaryPath = join(dirname(destination), temporaryName);
      return { path, data, existing, destination, temporaryPath };
    });
  }

  #recordReference(path: string): void {
    if (this.#referencedPaths.has(path) || !existsSync(path) || !getStats(path)?.isFile()) return;
    this.#referencedPaths.add(path);
    this.#inputFileIds.add(getFileId(path));
  }

  #readFile(path: string): Uint8Array {
    return wrapSystemErrors(path, () => {
      const stats = statSync(path);
      if (!stats.isFile()) {
        throw new InputError('This is not a regular file.', { code: 'file-system', path });
      }
      if (stats.size > MAX_FILE_BYTES) {
        throw new LimitError(
          `A file must be at most 256 MB; this one has ${stats.size} bytes. Use a part of it.`,
          { path },
        );
      }
      this.#readPaths.add(path);
      this.#inputFileIds.add(getFileId(path));
      const { buffer, byteOffset, length } = readFileSync(path);
      return new Uint8Array(buffer, byteOffset, length);
    });
  }
}

export function createCollisionError(path: string): InputError {
  return new InputError('Two outputs have this name. Rename one of them.', {
    code: 'conflicting-options',
    path,
  });
}

/** The absolute `path` and its ancestors, innermost first, up to the first one that exists. */
function listMissingPaths(path: string): string[] {
  const exists = path === dirname(path) || statSync(path, { throwIfNoEntry: false });
  return exists ? [] : [path, ...listMissingPaths(dirname(path))];
}

/** The device and inode, which are equal for every link to a file and every spelling of its path. */
function getFileId(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

function getStats(path: string): Stats | undefined {
  return wrapSystemErrors(path, () => statSync(path, { throwIfNoEntry: false }));
}
