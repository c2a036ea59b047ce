import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { wrapSystemErrors } from './system-errors.ts';

/**
 * The absolute path that the operating system reaches by following `path`, with `/` as separator
 * and every symbolic link resolved. The trailing components need not exist.
 */
export function toRealPath(path: string): string {
  return wrapSystemErrors(path, () => {
    // The JavaScript implementation removes `..` lexically, before it resolves links.
    if (existsSync(path)) return toPortablePath(realpathSync.native(path));
    if (path === dirname(path)) return toPortablePath(resolve(path));
    const physicalPath = toPhysicalPath(path);
    // After `missing/..`, the path can lead to an existing link again.
    return existsSync(physicalPath) ? toRealPath(physicalPath) : physicalPath;
  });
}

/** Like `toRealPath`, but a link in the last component is kept. */
export function toPhysicalPath(path: string): string {
  return toPortablePath(join(toRealPath(dirname(path)), basename(path)));
}

/** Whether `path` is in `directory` or below it, once the symbolic links in both are resolved. */
export function isInDirectory(path: string, directory: string): boolean {
  return toRealPath(path).startsWith(toRealPath(directory).replace(/\/?$/, '/'));
}

function toPortablePath(path: string): string {
  return path.replaceAll(sep, '/');
}
