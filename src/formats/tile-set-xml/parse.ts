import { InputError } from '../../core/errors.ts';
import { getSubsetTileNames } from '../../model/author/sockets.ts';
import {
  ORIENTATIONS,
  type Orientation,
  type Shape,
  STABILIZER_GROUPS,
} from '../../model/variant.ts';
import { findChildElement, getChildElements, readXml, type XmlElement } from '../xml.ts';

export interface Tile {
  readonly name: string;
  readonly shape: Shape;
  /** The weight of each variant, not their sum. */
  readonly weight: number;
  /** The distinct orientations are 0 to `variantCount - 1`. */
  readonly variantCount: number;
}

interface TileReference {
  readonly tile: Tile;
  readonly orientation: Orientation;
}

interface TileSetDocument {
  /** The tiles of the selected subset. */
  readonly tiles: readonly Tile[];
  /** Every tile of the document, including those outside the subset. */
  readonly declaredTiles: readonly Tile[];
  /** The left and right tile of each `<neighbor>`, including tiles outside the subset. */
  readonly neighborPairs: readonly (readonly TileReference[])[];
  /** The `unique` attribute. */
  readonly hasImagePerVariant: boolean;
}

const SYMMETRY_LETTERS = ['X', 'I', '\\', 'T', 'L', 'F'] as const;

/** Parses and validates a `<set>` document. The caller attaches the path to errors. */
export function parseTileSetXml(text: string, subset: string | undefined): TileSetDocument {
  const root = readXml(text, 'set');
  const tiles = indexByName(getListItems(root, 'tile'), parseTile);
  const subsets = indexByName(
    getChildElements(findChildElement(root, 'subsets'), 'subset'),
    (element) =>
      getChildElements(element, 'tile').map((tile) => getRequiredAttribute(tile, 'name')),
  );
  const selectedNames = new Set(getSubsetTileNames({ tiles, subsets, subset }));
  const neighborPairs = getListItems(root, 'neighbor').map((element) =>
    ['left', 'right'].map((side) => parseTileReference(getRequiredAttribute(element, side), tiles)),
  );
  const unique = root.attributes.unique?.trim().toLowerCase() ?? 'false';
  if (unique !== 'true' && unique !== 'false') {
    throw createFormatError(`The "unique" attribute must be true or false; found "${unique}".`);
  }
  return {
    tiles: Object.values(tiles).filter(({ name }) => selectedNames.has(name)),
    declaredTiles: Object.values(tiles),
    neighborPairs,
    hasImagePerVariant: unique === 'true',
  };
}

function parseTile(element: XmlElement, name: string): Tile {
  const { symmetry = 'X', weight = '1' } = element.attributes;
  const shape = SYMMETRY_LETTERS.find((letter) => letter === symmetry.trim().toUpperCase());
  if (!shape) {
    throw createFormatError(
      `The symmetry of tile "${name}" must be one of ${SYMMETRY_LETTERS.join(', ')}; ` +
        `found "${symmetry}".`,
    );
  }
  if (!/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(weight.trim())) {
    throw new InputError(
      `The weight of tile "${name}" must be a non-negative number such as 0.5; found "${weight}".`,
      { code: 'invalid-weight' },
    );
  }
  const variantCount = ORIENTATIONS.length / STABILIZER_GROUPS[shape].length;
  return { name, shape, weight: Number(weight), variantCount };
}

/** `wall 2` denotes the tile with that exact name if it exists, and otherwise `wall` rotated twice. */
function parseTileReference(text: string, tiles: Readonly<Record<string, Tile>>): TileReference {
  if (Object.hasOwn(tiles, text)) return { tile: tiles[text], orientation: 0 };
  const [, name, orientation] = /^(.*\S)\s+([0-7])$/.exec(text) ?? [];
  if (Object.hasOwn(tiles, name)) return { tile: tiles[name], orientation: Number(orientation) };
  throw new InputError(
    'A <neighbor> must reference the name of a <tile>, optionally followed by a variant from 0 ' +
      `to 7; found "${text}".`,
    { code: 'unknown-tile' },
  );
}

/** The items of a non-empty list element, such as each `<tile>` in `<tiles>`. */
function getListItems(root: XmlElement, itemName: string): XmlElement[] {
  const listName = `${itemName}s`;
  const items = getChildElements(root, listName).flatMap((list) => getChildElements(list));
  const invalidItem = items.find(({ name }) => name !== itemName);
  if (invalidItem) {
    throw createFormatError(
      `<${listName}> may contain only <${itemName}> elements; found <${invalidItem.name}>.`,
    );
  }
  if (items.length > 0) return items;
  throw createFormatError(`<${listName}> must contain at least one <${itemName}>; found none.`);
}

function indexByName<T>(
  elements: readonly XmlElement[],
  parseElement: (element: XmlElement, name: string) => T,
): Record<string, T> {
  const entries = new Map<string, T>();
  for (const element of elements) {
    const name = getRequiredAttribute(element, 'name');
    if (entries.has(name)) throw createFormatError(`Duplicate <${element.name}> name "${name}".`);
    entries.set(name, parseElement(element, name));
  }
  return Object.fromEntries(entries);
}

function getRequiredAttribute({ name, attributes }: XmlElement, attribute: string): string {
  const value = attributes[attribute]?.trim();
  if (value) return value;
  throw createFormatError(`A <${name}> is missing the required attribute "${attribute}".`);
}

function createFormatError(message: string): InputError {
  return new InputError(message, { code: 'malformed-file' });
}
