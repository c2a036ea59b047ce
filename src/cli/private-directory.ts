import { lstatSync, mkdirSync } from 'node:fs';

const GROUP_AND_OTHER_PERMISSIONS = 0o077;

/**
 * Creates the directory `path` if it is missing, and returns whether only this user can access it.
 * In a shared parent, another user may have created it first, or a symbolic link in its place.
 */
export function ensurePrivateDirectory(path: string): boolean {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    // Windows has no user IDs or modes, and a temporary directory for each user.
    if (!process.geteuid) return true;
    const stats = lstatSync(path);
    return (
      stats.isDirectory() &&
      stats.uid === process.geteuid() &&
      (stats.mode & GROUP_AND_OTHER_PERMISSIONS) === 0
    );
  } catch {
    return false;
  }
}
