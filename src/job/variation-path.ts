import { removeExtension } from '../formats/file.ts';

/** The file of variation `index` of `count`: `path`, with `-N` before its extension if there are several. */
export function getVariationPath(path: string, index: number, count = 1): string {
  if (count === 1) return path;
  const stem = removeExtension(path);
  return `${stem.replace(/\/+$/, '')}-${index + 1}${path.slice(stem.length)}`;
}
