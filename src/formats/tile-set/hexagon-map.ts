import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import type { Art } from '../../render/art.ts';
import type { HexagonLayout } from '../../render/hexagon-layout.ts';
import type { Stagger } from '../../topology/neighborhood.ts';
import type { InputFile, OutputFile, Target } from '../file.ts';
import { createElement } from '../tiled/element.ts';
import { getOrientation, getStagger } from '../tiled/orientation.ts';
import { readMap, resolveGid } from '../tiled/tiled-map.ts';
import { type SheetMapFormat, writeMapWithSheet } from './sheet-map.ts';

/*
 * Hexagonal cells, stored as a Tiled map and a tile sheet. Each variant is a tile of its own, whose
 * class is its label, because Tiled's rotation flags keep only a regular hexagon aligned.
 */

interface HexagonSheet {
  readonly layout: HexagonLayout;
  /** By value id. */
  readonly sprites: readonly Art[];
  readonly labels: readonly string[];
}

/** The map of the value `ids`, in which -1 is an empty cell, and beside it the sheet. */
export function writeHexagonMap(
  ids: Grid<number>,
  { layout, sprites, labels }: HexagonSheet,
  format: SheetMapFormat,
  target: Target,
): OutputFile[] {
  const { stagger, spacing, spriteSize, footprint } = layout;
  const { from, size } = footprint.hexagon;
  const lineAxis = stagger.axis === 'x' ? 0 : 1;
  // Tiled spaces lines by the mean of the cell's length and its side's, and needs both to be even.
  const cellSize = spacing.with(lineAxis, size[lineAxis] + (size[lineAxis] % 2));
  const attributes = {
    orientation: 'hexagonal',
    tilewidth: `${cellSize[0]}`,
    tileheight: `${cellSize[1]}`,
    hexsidelength: `${2 * spacing[lineAxis] - cellSize[lineAxis]}`,
    staggeraxis: stagger.axis,
    staggerindex: stagger.shifted,
  };
  // Tiled aligns the bottom-left corners of a tile and its cell.
  const offset = { x: `${-from[0]}`, y: `${spriteSize[1] - from[1] - cellSize[1]}` };
  const tilesetChildren = [
    createElement('tileoffset', offset),
    ...labels.map((type, id) => createElement('tile', { id: `${id}`, type })),
  ];
  const gids = ids.map((id) => id + 1);
  return writeMapWithSheet(
    { gids, tiles: sprites, tileSize: spriteSize, attributes, tilesetChildren },
    format,
    target,
  );
}

/** The class of the tile in each cell of the first tile layer, or `undefined` if it is empty. */
export function readHexagonMap(file: InputFile, stagger: Stagger): Grid<string | undefined> {
  const map = readMap(file);
  const [gids] = map.gids.values();
  const { axis, shifted } = getStagger(map.root) ?? {};
  const hasStagger = axis === stagger.axis && shifted === stagger.shifted;
  if (!gids || getOrientation(map.root) !== 'hexagonal' || !hasStagger) {
    throw new InputError(
      `The map must be hexagonal and have a tile layer, with staggeraxis ${stagger.axis} and ` +
        `staggerindex ${stagger.shifted}.`,
      { code: 'invalid-sample', path: file.path },
    );
  }
  const getLabel = (gid: number) => {
    const { tileset, id, flips } = resolveGid(map, gid);
    // A flipped tile is not the variant that its class names.
    return (flips === 0 && tileset.getTileNames(id)[0]) || `${tileset.name}:${id}`;
  };
  return new Grid(
    map.size,
    Array.from(gids, (gid) => (gid === 0 ? undefined : getLabel(gid))),
  );
}
