import { clamp } from '../../core/clamp.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { sliceShared } from '../../grid/slice-shared.ts';
import { locateTiles, packTiles, type TileLayout } from '../../grid/tile-layout.ts';
import type { Vector } from '../../grid/vector.ts';

type Gutters = Required<Pick<TileLayout, 'tileMargin' | 'tileSpacing'>>;

/** The widest margin and spacing that are detected. Neither may exceed the tile. */
const MAX_GUTTER_WIDTH = 16;
/** The lines between smaller tiles are often plain by chance. */
const MIN_TILE_SIDE = 5;

/**
 * The margin and spacing of `sheets`, if they have any. They must account for the size, and the
 * pixels in them must have one color or repeat the edges of the tiles (extrusion).
 *
 * @param requestedLayout A value that it has is not searched for.
 * @param isSheet Whether the images are known to be sheets. If not, a plain frame is no margin.
 */
export function detectGutters(
  sheets: readonly Grid<unknown>[],
  tile: Vector,
  requestedLayout: TileLayout,
  isSheet: boolean,
): Gutters | undefined {
  if (Math.min(tile[0], tile[1]) < MIN_TILE_SIDE) return undefined;
  const length = Math.min(MAX_GUTTER_WIDTH, tile[0] - 1, tile[1] - 1) + 1;
  const listWidths = (width?: number) =>
    width === undefined ? Array.from({ length }, (_, index) => index) : [width];
  const candidates = listWidths(requestedLayout.tileSpacing)
    .flatMap((tileSpacing) =>
      listWidths(requestedLayout.tileMargin).map((tileMargin) => ({ tileMargin, tileSpacing })),
    )
    .filter(({ tileMargin, tileSpacing }) => isSheet || tileSpacing > 0 || tileMargin === 0)
    .filter((gutters) => sheets.every((sheet) => hasGutters(sheet, tile, gutters)));
  // Where tiles have plain borders several layouts fit, and the wrong ones cut through the art.
  const scores =
    candidates.length > 1
      ? candidates.map((gutters) => getDistinctEdgeFraction(sheets, tile, gutters))
      : [0];
  const best = candidates[scores.indexOf(Math.min(...scores))];
  return best?.tileMargin || best?.tileSpacing ? best : undefined;
}

function hasGutters(sheet: Grid<unknown>, tile: Vector, gutters: Gutters): boolean {
  const { tileMargin, tileSpacing } = gutters;
  const { start, step, counts } = locateTiles(sheet.size, tile, gutters);
  const isExactFit = (trailingWidth: number) =>
    [0, 1].every(
      (axis) =>
        counts[axis] > 0 &&
        start[axis] + counts[axis] * step[axis] - tileSpacing + trailingWidth === sheet.size[axis],
    );
  // Some packers pad each tile on its right and bottom only.
  if (![tileMargin, tileSpacing || tileMargin].some(isExactFit)) return false;
  if (tileMargin === 0 && tileSpacing === 0) return true;
  // A plain frame can also be a ring of blank tiles.
  const isWhole = [0, 1].every((axis) => sheet.size[axis] % tile[axis] === 0);
  if (isWhole && tileSpacing === 0) return false;
  // A few gutters can be plain by chance.
  if (counts[0] + counts[1] < (isWhole ? 5 : 3)) return false;
  const [columns, rows] = [0, 1].map((axis) =>
    Int32Array.from({ length: sheet.size[axis] }, (_, coordinate) => {
      const position = coordinate - start[axis];
      const nearestTile = Math.floor((position + Math.floor(tileSpacing / 2)) / step[axis]);
      const tileStart = start[axis] + clamp(nearestTile, 0, counts[axis] - 1) * step[axis];
      return clamp(coordinate, tileStart, tileStart + tile[axis] - 1);
    }),
  );
  return hasPlainGutters(sheet, columns, rows);
}

/** `columns` and `rows` map each coordinate to the nearest one that is inside a tile. */
function hasPlainGutters(sheet: Grid<unknown>, columns: Int32Array, rows: Int32Array): boolean {
  let background: unknown;
  let [isUniform, isExtruded] = [true, true];
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < columns.length; x++) {
      if (columns[x] === x && rows[y] === y) continue;
      const value = sheet.get(x, y);
      background ??= value;
      isUniform &&= value === background;
      // Some tools leave the corners of an extrusion empty.
      isExtruded &&=
        value === sheet.get(columns[x], rows[y]) || (columns[x] !== x && rows[y] !== y);
      if (!isUniform && !isExtruded) return false;
    }
  }
  return true;
}

/** The number of distinct tile edges, divided by the number of cells. */
function getDistinctEdgeFraction(sheets: readonly Grid<unknown>[], tile: Vector, gutters: Gutters) {
  const [width, height] = tile;
  const cells = sheets.flatMap(
    (sheet) => sliceShared(packTiles(sheet, tile, gutters), tile).values,
  );
  const edges = [...new Set(cells)].flatMap((cell) => [
    ...[0, width - 1].map((x) => cell.crop([x, 0], [1, height])),
    ...[0, height - 1].map((y) => cell.crop([0, y], [width, 1])),
  ]);
  return new Palette(edges).values.length / cells.length;
}
