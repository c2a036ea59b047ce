import { InputError } from '../../core/errors.ts';
import { getExtension, type InputFile, readJson, readText, withFileContext } from '../file.ts';
import { readXml } from '../xml.ts';
import { createElement, type TiledElement } from './element.ts';
import { fromJson } from './from-json.ts';
import { convertTileElementsToCsv } from './layer-data.ts';
import { fromXml } from './xml.ts';

type DocumentKind = 'map' | 'tileset' | 'template';

/** Whether `file` is a tile set rather than a map, by extension or, if that is generic, by content. */
export function isTilesetFile(file: InputFile): boolean {
  const extension = getExtension(file.path);
  if (extension === '.xml') return !/<map[\s>]/.test(readText(file));
  if (extension === '.json') return !('layers' in Object(readJson(file)));
  return extension === '.tsx' || extension === '.tsj';
}

/** Parses a map, a tile set or an object template from XML or JSON, and returns its root element. */
export function readDocument(file: InputFile, kind: DocumentKind): TiledElement {
  return withFileContext(file, () => {
    const text = readText(file);
    const root = /^\s*\{/.test(text)
      ? readJsonDocument(file, kind)
      : fromXml(readXml(convertTileElementsToCsv(text), kind));
    return attachBaseFile(root, file);
  });
}

function readJsonDocument(file: InputFile, kind: DocumentKind): TiledElement {
  const json = Object(readJson(file));
  if (kind === 'template') {
    const children = ['tileset', 'object'].map((name) => fromJson(name, Object(json[name])));
    return createElement(kind, {}, children);
  }
  if ('tilewidth' in json && 'layers' in json === (kind === 'map')) return fromJson(kind, json);
  throw new InputError(
    `The JSON is not a Tiled ${kind}: expected a "tilewidth" key and ${kind === 'map' ? 'a' : 'no'} "layers" key.`,
    { code: 'unsupported-format' },
  );
}

/** A deep copy with `baseFile` set. `<data>` subtrees contain no paths and are not copied. */
function attachBaseFile(element: TiledElement, baseFile: InputFile): TiledElement {
  if (element.name === 'data') return element;
  const children = element.children.map((child) => attachBaseFile(child, baseFile));
  return { ...element, baseFile, children };
}
