import type { Vector } from '../../grid/vector.ts';
import type { Stagger } from '../../topology/neighborhood.ts';
import { getNumber, type TiledElement } from './element.ts';
import { getOrientation, getStagger } from './orientation.ts';

/** The mapping from cell positions to pixels, and the size of the rendered map. */
interface Projection {
  readonly width: number;
  readonly height: number;
  /** The bottom-left corner of a cell's bounding box, to which its tile is aligned. */
  getAnchor(column: number, row: number): readonly [number, number];
}

export function createProjection(map: TiledElement, [columnCount, rowCount]: Vector): Projection {
  const [cellWidth, cellHeight] = [getNumber(map, 'tilewidth'), getNumber(map, 'tileheight')];
  const stagger = getStagger(map);
  if (stagger) {
    const sideLength = getOrientation(map) === 'hexagonal' ? getNumber(map, 'hexsidelength', 0) : 0;
    const cellSize = [cellWidth, cellHeight];
    return createStaggeredProjection(stagger, [columnCount, rowCount], cellSize, sideLength);
  }
  if (getOrientation(map) === 'isometric') {
    return {
      width: ((columnCount + rowCount) * cellWidth) >> 1,
      height: ((columnCount + rowCount) * cellHeight) >> 1,
      getAnchor: (column, row) => [
        ((column - row + rowCount - 1) * cellWidth) / 2,
        ((column + row + 2) * cellHeight) / 2,
      ],
    };
  }
  const [skewX, skewY] = [getNumber(map, 'skewx', 0), getNumber(map, 'skewy', 0)];
  const [left, top] = [Math.min(0, skewX * rowCount), Math.min(0, skewY * columnCount)];
  return {
    width: columnCount * cellWidth + Math.abs(skewX) * rowCount,
    height: rowCount * cellHeight + Math.abs(skewY) * columnCount,
    getAnchor: (column, row) => [
      column * cellWidth + (row + 1) * skewX - left,
      (row + 1) * cellHeight + column * skewY - top,
    ],
  };
}

/** The formulas are those for staggered rows. For staggered columns, x and y are transposed. */
function createStaggeredProjection(
  stagger: Stagger,
  mapSize: number[],
  cellSize: number[],
  sideLength: number,
): Projection {
  const orientAxes = ([a, b]: number[]) => (stagger.axis === 'y' ? [a, b] : [b, a]);
  const [cellsPerLine, lineCount] = orientAxes(mapSize);
  const [nominalLength, nominalThickness] = orientAxes(cellSize);
  // As in Tiled 1.10.1 and later, only the two offsets are truncated to whole pixels, so a hexagon
  // keeps an odd thickness if its side length is also odd.
  const halfLength = Math.trunc(nominalLength / 2);
  const lineOverlap = Math.trunc((nominalThickness - sideLength) / 2);
  const cellLength = 2 * halfLength;
  const lineStride = lineOverlap + sideLength;
  const [, cellHeight] = orientAxes([cellLength, lineStride + lineOverlap]);
  const [width, height] = orientAxes([
    cellsPerLine * cellLength + (lineCount > 1 ? halfLength : 0),
    lineCount * lineStride + lineOverlap,
  ]);
  const getAnchor: Projection['getAnchor'] = (column, row) => {
    const [indexInLine, line] = orientAxes([column, row]);
    const isShifted = line % 2 === (stagger.shifted === 'odd' ? 1 : 0);
    const [left, top] = orientAxes([
      (indexInLine + (isShifted ? 0.5 : 0)) * cellLength,
      line * lineStride,
    ]);
    return [left, top + cellHeight];
  };
  return { width, height, getAnchor };
}

/** Every cell with its anchor `x`, `y`, in back-to-front order. */
export function listCellsInRenderOrder(
  map: TiledElement,
  [columnCount, rowCount]: Vector,
  { getAnchor }: Projection,
) {
  const cells = Array.from({ length: columnCount * rowCount }, (_, index) => {
    const [column, row] = [index % columnCount, Math.floor(index / columnCount)];
    const [x, y] = getAnchor(column, row);
    return { index, column, row, x, y };
  });
  if (!['orthogonal', 'oblique'].includes(getOrientation(map))) {
    return cells.sort((a, b) => a.y - b.y || a.x - b.x);
  }
  const { renderorder = '' } = map.attributes;
  const columnSign = /left/.test(renderorder) ? -1 : 1;
  const rowSign = /up/.test(renderorder) ? -1 : 1;
  return cells.sort((a, b) => rowSign * (a.row - b.row) || columnSign * (a.column - b.column));
}
