/*
 * A map cell is one string that lists the contents of every layer at a position, such as
 * `Ground=desert:29 + Props=desert:12/h`. It contains layer and tile set names and no file-specific
 * GIDs, so equal contents in different files give equal strings.
 */

import { FLIP_HORIZONTAL } from './flips.ts';

/** The cell that is empty on every layer. */
export const EMPTY_CELL = 'empty';

/** One component of a cell: a tile or, if `tileset` is absent, an LDtk IntGrid value. */
export interface CellPart {
  readonly layer: string;
  readonly tileset?: string;
  readonly id: number;
  /** A combination of the flags in flips.ts. */
  readonly flips: number;
}

/** The letter of each flip flag, most significant bit first. */
const FLIP_LETTERS = [...'hvdr'];
const PART_PATTERN = /^([^=]*)=(?:(.*):)?(\d+)(?:\/(\w+))?$/s;

/** Serializes `parts`, sorted by layer name. Parts of one layer keep their bottom-to-top order. */
export function formatCell(parts: readonly CellPart[]): string {
  const formattedParts = parts
    .toSorted((a, b) => Number(a.layer > b.layer) - Number(a.layer < b.layer))
    .map(({ layer, tileset, id, flips }) => {
      const letters = FLIP_LETTERS.filter((_, bit) => flips & (FLIP_HORIZONTAL >> bit)).join('');
      const tilesetPrefix = tileset === undefined ? '' : `${escapeName(tileset)}:`;
      return `${escapeName(layer)}=${tilesetPrefix}${id}${letters && `/${letters}`}`;
    });
  return formattedParts.join(' + ') || EMPTY_CELL;
}

/** The inverse of `formatCell`. */
export function parseCell(cell: string): CellPart[] {
  if (cell === EMPTY_CELL) return [];
  return cell.split(' + ').map((text) => {
    const [, layer, tileset, id, letters = ''] = PART_PATTERN.exec(text) ?? [];
    return {
      layer: decodeURIComponent(layer),
      tileset: tileset && decodeURIComponent(tileset),
      id: Number(id),
      flips: FLIP_LETTERS.reduce((bits, letter) => 2 * bits + Number(letters.includes(letter)), 0),
    };
  });
}

/** The names of the layers that are not empty in `cell`, as one string. */
export function getCellCategory(cell: string): string {
  return [...new Set(parseCell(cell).map(({ layer }) => escapeName(layer)))].join(' + ');
}

/** Percent-encodes the delimiters of the cell syntax. */
function escapeName(name: string): string {
  return name.replace(/[%+=]/g, encodeURIComponent);
}

/**
 * Whether the user-supplied `text` refers to `cell`, ignoring case. It may equal the whole cell or,
 * for a part on any layer, `tileset:id` or one of the names that `getPartNames` returns.
 */
export function matchesCellName(
  text: string,
  cell: string,
  getPartNames: (part: CellPart) => string[],
): boolean {
  const names = parseCell(cell).flatMap((part) => [
    `${part.tileset ?? part.layer}:${part.id}`,
    ...getPartNames(part),
  ]);
  return [cell, ...names].some((name) => name.toLowerCase() === text.toLowerCase());
}
