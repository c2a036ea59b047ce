import { getBaseName } from '../../src/formats/file.ts';
import { createFiles, type Files, memoryFiles } from '../../src/formats/file-system.ts';
import { InputError } from '../../src/index.ts';
import type { Project } from '../state/project.ts';

/**
 * A file system over a project's files. The file picker discards directories, so a path that is
 * not found falls back to its base name: `../art/tiles.png` resolves to `tiles.png`.
 */
export function createProjectFiles(contents: Project['files']): Files {
  const storedFiles = memoryFiles(contents);
  return createFiles({
    toAbsolutePath: (path) => `/${path}`,
    listDirectory: (path) =>
      storedFiles
        .open(path)
        .entries()
        ?.map((entry) => getBaseName(entry.path)),
    readFile(path) {
      const key = [path, getBaseName(path)].find((candidate) => Object.hasOwn(contents, candidate));
      if (key) return contents[key];
      throw new InputError('File not found. Open it together with the file that references it.', {
        code: 'file-not-found',
        path,
      });
    },
  });
}
