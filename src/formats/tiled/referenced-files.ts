import { InputError } from '../../core/errors.ts';
import type { InputFile } from '../file.ts';
import { readDocument } from './document.ts';
import type { TiledElement } from './element.ts';
import { listFileReferences } from './file-references.ts';

/**
 * Marks every file that the document `root` names, so that no output replaces it. Nothing else
 * reads templates, so they and their tile sets are followed here.
 */
export function markReferencedFiles(root: TiledElement): void {
  const visitedPaths = new Set<string>();
  const visitDocument = (file: InputFile, kind: 'template' | 'tileset') => {
    if (visitedPaths.has(file.path)) return;
    visitedPaths.add(file.path);
    try {
      visitElement(readDocument(file, kind), kind === 'template');
    } catch (error) {
      // An output needs no template, so one that is missing or malformed is not an error.
      if (!(error instanceof InputError)) throw error;
    }
  };
  const visitElement = (element: TiledElement, isInTemplate: boolean) => {
    for (const [key, file] of listFileReferences(element)) {
      file.markReferenced?.();
      if (key === 'template') visitDocument(file, 'template');
      else if (isInTemplate && element.name === 'tileset') visitDocument(file, 'tileset');
    }
    if (element.name === 'data') return;
    for (const child of element.children) visitElement(child, isInTemplate);
  };
  visitElement(root, false);
}
