import { InputError } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import { isPlainObject } from '../../core/value-type.ts';
import { createElement, type TiledElement } from './element.ts';
import {
  ARRAY_ELEMENTS,
  BOOLEAN_ELEMENTS,
  IMAGE_KEYS,
  type JsonObject,
  LAYER_TYPES,
  OBJECT_ELEMENTS,
  POINT_LIST_ELEMENTS,
} from './json-mapping.ts';

/** JSON keys that do not become attributes of the element that contains them. */
const NON_ATTRIBUTE_KEYS = /^(data|encoding|compression|start[xy]|text|image.*|transparentcolor)$/;

/** Converts an object of a TMJ map or TSJ tile set to the TMX element called `name`. */
export function fromJson(name: string, json: JsonObject): TiledElement {
  const attributes: Record<string, string> = {};
  const children: TiledElement[] = [];
  for (const [key, value] of Object.entries(json)) {
    const [itemName, wrapperName] = ARRAY_ELEMENTS.get(key) ?? [];
    if (itemName) {
      const items = parseObjectArray(key, value).map((item) => fromJson(itemName, item));
      children.push(...(wrapperName ? [createElement(wrapperName, {}, items)] : items));
    } else if (key === 'properties') {
      children.unshift(createElement(key, {}, convertProperties(value)));
    } else if (POINT_LIST_ELEMENTS.includes(key)) {
      const points = parseObjectArray(key, value).map(({ x, y }) => `${x},${y}`);
      children.push(createElement(key, { points: points.join(' ') }));
    } else if (BOOLEAN_ELEMENTS.includes(key)) {
      if (value) children.push(createElement(key));
    } else if (OBJECT_ELEMENTS.includes(key) && isPlainObject(value)) {
      children.push(fromJson(key, value));
    } else if (key === 'wangid' || key === 'terrain' || typeof value !== 'object') {
      attributes[key] = String(typeof value === 'boolean' ? Number(value) : value);
    }
  }
  if (json.image) {
    const entries = IMAGE_KEYS.map(([xmlKey, jsonKey]) => [xmlKey, attributes[jsonKey]]);
    children.unshift(createElement('image', Object.fromEntries(entries)));
  }
  if (json.data || json.chunks) children.push(convertLayerData(json));
  children.push(...parseObjectArray('layers', json.layers ?? []).map(convertLayer));
  // In TMX, the element name of a map, tile set or layer replaces its `type`.
  const isTypeRedundant = name === 'map' || name === 'tileset' || LAYER_TYPES.has(name);
  const xmlAttributes = Object.entries(attributes).filter(
    ([key]) =>
      /^[a-z]\w*$/i.test(key) &&
      !NON_ATTRIBUTE_KEYS.test(key) &&
      !(key === 'type' && isTypeRedundant),
  );
  return createElement(name, Object.fromEntries(xmlAttributes), children, attributes.text);
}

function convertLayer(layer: JsonObject): TiledElement {
  for (const [name, type] of LAYER_TYPES) {
    if (type === layer.type) return fromJson(name, layer);
  }
  throw new InputError(
    `The "type" of layer "${layer.name}" must be one of ${formatQuotedList([...LAYER_TYPES.values()])}; received "${layer.type}".`,
    { code: 'unsupported-feature' },
  );
}

function convertLayerData({ data, chunks, encoding, compression }: JsonObject): TiledElement {
  const chunkElements = parseObjectArray('chunks', chunks ?? []).map((chunk) => {
    const { attributes } = fromJson('chunk', { ...chunk, data: undefined });
    return createElement('chunk', attributes, [], String(chunk.data));
  });
  const attributes = { encoding: `${encoding || 'csv'}`, compression: `${compression ?? ''}` };
  return createElement('data', attributes, chunkElements, String(data ?? ''));
}

/** Class members, and the properties of legacy files, are an untyped object and not an array. */
function convertProperties(properties: unknown): TiledElement[] {
  const items = isPlainObject(properties)
    ? Object.entries(properties).map(([name, value]): JsonObject => ({ name, value }))
    : parseObjectArray('properties', properties);
  return items.map((property) => convertProperty('property', property));
}

function convertProperty(name: string, { value, ...metadata }: JsonObject): TiledElement {
  const { attributes } = fromJson(name, { type: inferPropertyType(value), ...metadata });
  if (typeof value !== 'object')
    return createElement(name, { ...attributes, value: String(value) });
  const members = Array.isArray(value)
    ? parseObjectArray('items', value).map((item) => convertProperty('item', item))
    : [createElement('properties', {}, convertProperties(value ?? {}))];
  return createElement(name, attributes, members);
}

function inferPropertyType(value: unknown): string {
  if (typeof value === 'number') return Number.isInteger(value) ? 'int' : 'float';
  if (typeof value === 'object') return Array.isArray(value) ? 'list' : 'class';
  return typeof value === 'boolean' ? 'bool' : 'string';
}

function parseObjectArray(key: string, value: unknown): JsonObject[] {
  if (Array.isArray(value) && value.every(isPlainObject)) return value;
  const received = Array.isArray(value)
    ? 'an array with other items'
    : `a value of type ${typeof value}`;
  throw new InputError(
    `"${key}" must be an array of objects; received ${received}. Save the file again in Tiled.`,
    { code: 'malformed-file' },
  );
}
