import { InputError } from '../../core/errors.ts';
import { findChild, getChildren, type TiledElement } from './element.ts';
import {
  ARRAY_ELEMENTS,
  BOOLEAN_ELEMENTS,
  IMAGE_KEYS,
  type JsonObject,
  LAYER_TYPES,
  OBJECT_ELEMENTS,
  POINT_LIST_ELEMENTS,
} from './json-mapping.ts';

/** Attributes that remain strings even if they parse as numbers. */
const STRING_ATTRIBUTES =
  /^(name|class|type|version|tiledversion|source|template|fontfamily|.*color)$/;
const BOOLEAN_ATTRIBUTES =
  /^(visible|locked|infinite|repeat[xy]|[hv]flip|rotate|preferuntransformed|wrap|bold|italic|underline|strikeout|kerning)$/;

/** Converts a TMX element to its TMJ object. Tile layers must be finite and CSV-encoded. */
export function toJson(element: TiledElement): JsonObject {
  const json = createDefaults(element);
  for (const [key, text] of Object.entries(element.attributes)) {
    if (text !== undefined) json[key] = parseAttributeValue(key, text);
  }
  if (element.name === 'text') json.text = element.text;
  for (const [key, [itemName, wrapperName]] of ARRAY_ELEMENTS) {
    const items = getChildren(wrapperName ? findChild(element, wrapperName) : element, itemName);
    if (items.length > 0) json[key] = items.map(toJson);
  }
  if ('layers' in json) {
    json.layers = element.children.filter(({ name }) => LAYER_TYPES.has(name)).map(toJson);
  }
  for (const child of element.children) {
    const { name, attributes } = child;
    if (name === 'properties') json[name] = child.children.map(convertProperty);
    else if (name === 'data') json[name] = JSON.parse(`[${child.text}]`);
    else if (name === 'image') Object.assign(json, convertImage(child));
    else if (BOOLEAN_ELEMENTS.includes(name)) json[name] = true;
    else if (POINT_LIST_ELEMENTS.includes(name))
      json[name] = attributes.points?.split(' ').map(parsePoint);
    else if (OBJECT_ELEMENTS.includes(name) && !('layers' in json)) json[name] = toJson(child);
  }
  return json;
}

/** The default values of the keys that are optional in TMX and required in TMJ. */
function createDefaults({ name, attributes }: TiledElement): JsonObject {
  const layer = { type: LAYER_TYPES.get(name), name: '', x: 0, y: 0, opacity: 1, visible: true };
  if (name === 'map') return { type: name, tilesets: [], layers: [] };
  if (name === 'group') return { ...layer, layers: [] };
  if (name === 'objectgroup') return { ...layer, draworder: 'topdown', objects: [] };
  if (name === 'imagelayer') return { ...layer, image: '' };
  if (name === 'tileset' && !attributes.source) return { margin: 0, spacing: 0 };
  if (name === 'object') {
    return { name: '', x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true };
  }
  return layer.type ? layer : {};
}

function parseAttributeValue(key: string, text: string): unknown {
  if (key === 'wangid') return text.split(',').map(Number);
  if (BOOLEAN_ATTRIBUTES.test(key)) return text === '1' || text === 'true';
  return STRING_ATTRIBUTES.test(key) || Number.isNaN(Number.parseFloat(text)) ? text : Number(text);
}

function convertImage({ attributes, children }: TiledElement): JsonObject {
  if (children.length > 0) {
    throw new InputError('TMJ cannot store an embedded image. Use the extension .tmx.', {
      code: 'unsupported-feature',
    });
  }
  const entries = IMAGE_KEYS.flatMap(([xmlKey, jsonKey]) => {
    const text = xmlKey === 'trans' ? attributes[xmlKey]?.replace(/^#?/, '#') : attributes[xmlKey];
    if (text === undefined) return [];
    return [[jsonKey, xmlKey === 'source' ? text : parseAttributeValue(jsonKey, text)]];
  });
  return Object.fromEntries(entries);
}

function parsePoint(text: string): JsonObject {
  const [x, y] = text.split(',').map(Number);
  return { x, y };
}

function convertProperty(property: TiledElement): JsonObject {
  const { type = 'string', value: text = property.text, ...metadata } = property.attributes;
  const members = findChild(property, 'properties')?.children.map(convertProperty) ?? [];
  let value: unknown = text;
  if (type === 'bool') value = text === 'true';
  else if (type === 'class')
    value = Object.fromEntries(members.map((member) => [member.name, member.value]));
  else if (type === 'list') value = property.children.map(convertProperty);
  else if (['int', 'float', 'object'].includes(type)) value = Number(text);
  return { ...metadata, type, value };
}
