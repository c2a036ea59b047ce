import { getBaseName, type InputFile } from './file.ts';
import { resolvePath } from './file-system.ts';

/** Receives a file, and the path at which a copy of it must be stored for references to find it. */
type FileListener = (file: InputFile, copyPath: string) => void;

interface FileObserver {
  readonly onRead: FileListener;
  readonly onReference?: FileListener;
}

/**
 * Wraps `file`, and every file that is reached from it, to collect them for an in-memory file
 * system. That has no symbolic links, so each `copyPath` follows the text of the reference.
 */
export function observeFile(file: InputFile, copyPath: string, observer: FileObserver): InputFile {
  return {
    path: file.path,
    bytes() {
      const bytes = file.bytes();
      observer.onRead(file, copyPath);
      return bytes;
    },
    openSibling: (reference) =>
      observeFile(file.openSibling(reference), resolvePath(`${copyPath}/..`, reference), observer),
    entries: () =>
      file
        .entries()
        ?.map((entry) =>
          observeFile(entry, resolvePath(copyPath, getBaseName(entry.path)), observer),
        ),
    markReferenced: () => observer.onReference?.(file, copyPath),
  };
}
