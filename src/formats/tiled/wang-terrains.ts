import type { Grid } from '../../grid/grid.ts';
import { isCornerIndex, UNMARKED, type WangId } from './wang-id.ts';
import type { WangSet } from './wang-set.ts';

/** For each cell, the preferred Wang ID, which the set may lack. It may contain `ANY_COLOR`. */
export type Layout = Grid<WangId>;

/** In a layout, a corner or edge with no preferred color. */
export const ANY_COLOR = -1;

/** Breaks a tie for the background of an edge set, whose tiles are often symmetric in the colors. */
const LINE_NAME_PATTERN = /road|path|street|way|trail|track|rail|fence|wall|hedge|river|pipe|wire/i;

/** The colors of a Wang set, as a tree in which each color can be enclosed by its parent. */
export interface Terrains {
  /** Whether the colors of the corners vary, or only those of the edges. */
  readonly kind: 'corner' | 'edge';
  /** In breadth-first order. The first is the background. There are at least two. */
  readonly colors: readonly number[];
  /** The parent of each color except the background. */
  readonly parents: ReadonlyMap<number, number>;
  /** The relative area of each color. */
  readonly areas: ReadonlyMap<number, number>;
  /** For each tile, the colors of its four corners, or of its four edges. */
  readonly tileColors: readonly (readonly number[])[];
}

/** The terrains of the tiles `wangIds`. `undefined` if none can be enclosed by another. */
export function findTerrains(wangSet: WangSet, wangIds: readonly WangId[]): Terrains | undefined {
  const listColors = (areCorners: boolean) =>
    wangIds.map((wangId) => wangId.filter((_, index) => isCornerIndex(index) === areCorners));
  const kind = new Set(listColors(true).flat()).size > 1 ? 'corner' : 'edge';
  const tileColors = listColors(kind === 'corner');

  const neighborsByColor = new Map<number, Set<number>>();
  // An empty cell is the solid tile of the unmarked color.
  const solidColors = new Set([UNMARKED]);
  for (const colors of tileColors) {
    const distinctColors = [...new Set(colors)];
    if (distinctColors.length === 1) solidColors.add(colors[0]);
    if (distinctColors.length !== 2) continue;
    distinctColors.forEach((color, index) => {
      neighborsByColor.getOrInsertComputed(color, () => new Set()).add(distinctColors[1 - index]);
    });
  }
  // A set that is drawn over other layers has a transition from each terrain to no tile. In any
  // other set, unmarked corners and edges are stray, and empty cells would be holes.
  const isOverlay = neighborsByColor.get(UNMARKED)?.size === neighborsByColor.size - 1;
  if (!isOverlay) {
    neighborsByColor.delete(UNMARKED);
    for (const neighbors of neighborsByColor.values()) neighbors.delete(UNMARKED);
  }
  // A terrain that borders many others also separates them, so it needs more area.
  const getArea = (color: number) =>
    (wangSet.colors[color - 1]?.probability ?? 1) *
    Math.sqrt(neighborsByColor.get(color)?.size ?? 0);
  const isLine = (color: number) =>
    Number(kind === 'edge' && LINE_NAME_PATTERN.test(wangSet.colors[color - 1]?.name ?? ''));
  // A region ends at an outer corner, and a line at a bend or an end: neither is symmetric.
  const asymmetricTiles = { tileColors: tileColors.filter(([a, b, c, d]) => a !== c || b !== d) };
  const listEnclosedColors = (parent: number) =>
    [...(neighborsByColor.get(parent) ?? [])].filter((color) =>
      (kind === 'corner' ? [1] : [1, 2]).some((count) =>
        hasTransition(asymmetricTiles, color, parent, count),
      ),
    );
  const [background] = [...neighborsByColor.keys()]
    .filter((color) => solidColors.has(color) && listEnclosedColors(color).length > 0)
    .filter((color) => kind === 'corner' || !isOverlay || color === UNMARKED)
    .sort((a, b) => getArea(b) - getArea(a) || isLine(a) - isLine(b) || a - b);
  if (background === undefined) return undefined;

  const colors = [background];
  const parents = new Map<number, number>();
  for (const parent of colors) {
    for (const color of listEnclosedColors(parent)) {
      if (colors.includes(color)) continue;
      colors.push(color);
      parents.set(color, parent);
    }
  }
  const areas = new Map(colors.map((color) => [color, getArea(color)]));
  return { kind, colors, parents, areas, tileColors };
}

/** Whether a tile has `color` at `count` of its corners or edges, and `otherColor` at the rest. */
export function hasTransition(
  { tileColors }: Pick<Terrains, 'tileColors'>,
  color: number,
  otherColor: number,
  count: number,
): boolean {
  return tileColors.some(
    (colors) =>
      colors.every((it) => it === color || it === otherColor) &&
      colors.filter((it) => it === color).length === count,
  );
}
