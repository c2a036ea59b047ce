import { InputError } from '../core/errors.ts';
import { checkElementCount } from './element-count.ts';
import { checkDepth } from './nesting.ts';

/** A file or directory to read. Paths use `/` on every platform. */
export interface InputFile {
  /** The path as it appears in messages, and as a `Target` accepts it. */
  readonly path: string;
  /** The contents. Throws an `InputError` with this `path` if the file is missing or unreadable. */
  bytes(): Uint8Array;
  /** The file at `reference`, resolved against this file's directory. Nothing is read. */
  openSibling(reference: string): InputFile;
  /** Records that an input names this file, which is then protected like a file that was read. */
  markReferenced?(): void;
  /** A directory's entries in natural order (`2` before `10`), or `undefined` for a file. */
  entries(): InputFile[] | undefined;
}

/** The destination of an output. */
export interface Target {
  readonly path: string;
  /** The path by which a file at this target references the input at `path`. */
  getRelativePath(path: string): string;
}

/** An encoded output that has not been written to storage. */
export interface OutputFile {
  /** The target's path, or a path derived from it. */
  readonly path: string;
  /** A string is stored as UTF-8. */
  readonly data: Uint8Array | string;
}

/** The last segment of `path`. */
export function getBaseName(path: string): string {
  return path.replace(/\/+$/, '').replace(/^.*\//, '');
}

/** The extension of `path` in lower case, including the dot, or `''` if it has none. */
export function getExtension(path: string): string {
  return /[^/](\.[^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

export function removeExtension(path: string): string {
  return path.slice(0, path.length - getExtension(path).length);
}

/** Decodes `file` as UTF-8, dropping any byte order mark. */
export function readText(file: InputFile): string {
  const bytes = file.bytes();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError('The file is not valid UTF-8. Save it with UTF-8 encoding.', {
      code: 'malformed-file',
      path: file.path,
      cause,
    });
  }
}

/** Parses `file` as JSON, within the limits on nesting depth and element count. */
export function readJson(file: InputFile): unknown {
  const text = readText(file);
  return wrapDecodeErrors(file, 'JSON', () => {
    checkJsonLimits(text);
    return JSON.parse(text);
  });
}

/** Scans `text` without allocating, so that an oversized document is rejected before parsing. */
function checkJsonLimits(text: string): void {
  let depth = 0;
  let commaCount = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === ',') commaCount++;
    else if (character === '[' || character === '{') checkDepth(++depth);
    else if (character === ']' || character === '}') depth--;
    else if (character === '"') {
      for (index++; index < text.length && text[index] !== '"'; index++) {
        if (text[index] === '\\') index++;
      }
    }
  }
  checkElementCount(commaCount + 1, 'values');
}

/** Runs `operation`, and attaches the path of `file` to any `InputError` that it throws. */
export function withFileContext<T>(file: { readonly path: string }, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof InputError) error.attachPath(file.path);
    throw error;
  }
}

/** Like `withFileContext`, but also converts any other error to a `malformed-file` error. */
export function wrapDecodeErrors<T>(file: InputFile, formatName: string, decode: () => T): T {
  try {
    return decode();
  } catch (cause) {
    throw convertDecodeError(file, formatName, cause);
  }
}

/** The error that `wrapDecodeErrors` throws for `cause`, for a decoder that is asynchronous. */
export function convertDecodeError(
  file: InputFile,
  formatName: string,
  cause: unknown,
): InputError {
  if (cause instanceof InputError) {
    cause.attachPath(file.path);
    return cause;
  }
  const detail = String(cause instanceof Error ? cause.message : cause).replace(/\s+/g, ' ');
  return new InputError(`Invalid or truncated ${formatName} (${detail}).`, {
    code: 'malformed-file',
    path: file.path,
    cause,
  });
}
