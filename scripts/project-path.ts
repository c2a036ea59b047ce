import { join } from 'node:path';

/** The absolute path of a file that is given relative to the project root. */
export function resolveProjectPath(path: string): string {
  return join(import.meta.dirname, '..', path);
}
