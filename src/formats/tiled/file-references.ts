import { InputError } from '../../core/errors.ts';
import type { InputFile, Target } from '../file.ts';
import { findChild, type TiledElement } from './element.ts';

/** The file that an `<image>` or an external `<tileset>` refers to. An image may be embedded. */
export function resolveSourceFile(element: TiledElement): InputFile {
  const { name, attributes, baseFile } = element;
  if (attributes.source && baseFile) return baseFile.openSibling(attributes.source);
  const embeddedData = findChild(element, 'data')?.text;
  if (embeddedData && baseFile) {
    const path = `${baseFile.path}, embedded .${attributes.format ?? 'png'}`;
    return { ...baseFile, path, bytes: () => Uint8Array.fromBase64(embeddedData) };
  }
  throw new InputError(
    `An <${name}> has neither a "source" attribute nor embedded data. Assign it a file in Tiled.`,
    { code: 'missing-art', path: baseFile?.path },
  );
}

/** The tile set, image, template or file property that `element` itself names, by attribute. */
export function listFileReferences({ attributes, baseFile }: TiledElement): [string, InputFile][] {
  const keys = ['source', 'template', ...(attributes.type === 'file' ? ['value'] : [])];
  return keys.flatMap((key): [string, InputFile][] => {
    const path = attributes[key];
    // A URL such as `https://…` or `ext:…` names no file. `C:/…` is a path.
    return path && baseFile && !/^(\w{2,})?:/.test(path) ? [[key, baseFile.openSibling(path)]] : [];
  });
}

/**
 * A deep copy of `element` in which the paths of tile sets, images, templates and file properties
 * are relative to `target`.
 */
export function rebasePaths(element: TiledElement, target: Target): TiledElement {
  const attributes = { ...element.attributes };
  for (const [key, file] of listFileReferences(element)) {
    attributes[key] = target.getRelativePath(file.path);
  }
  const children = element.children.map((child) => rebasePaths(child, target));
  return { ...element, attributes, children };
}
