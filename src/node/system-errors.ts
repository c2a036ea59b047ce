import { InputError } from '../core/errors.ts';

const MESSAGES_BY_ERRNO: Record<string, string> = {
  ENOENT: 'There is no such file',
  EDQUOT: 'The disk quota is exceeded',
  ENAMETOOLONG: 'The name is too long',
  EACCES: 'Permission is denied',
  EPERM: 'Permission is denied',
  EROFS: 'The file system is read-only',
  ENOSPC: 'The disk is full',
  EFBIG: 'The file is larger than the file system allows',
  ENOTDIR: 'A component of this path is a file, not a directory',
  EEXIST: 'A component of this path is a file, not a directory',
};

/** Runs `action`, and converts a system error to an `InputError` about `path`, with that `cause`. */
export function wrapSystemErrors<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code || error instanceof InputError) throw error;
    throw new InputError(`${MESSAGES_BY_ERRNO[code] ?? message}.`, {
      code: code === 'ENOENT' ? 'file-not-found' : 'file-system',
      path,
      cause: error,
    });
  }
}
