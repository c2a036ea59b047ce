import type { Dom } from './dom-types.ts';
import type { PageContext } from './page-context.ts';

declare const window: Dom<'Window'>;

/** A kind of matrix entry. The style sheet defines a color for each, as a custom property. */
type Mark = 'observed' | 'invented' | 'empty' | 'zero';

/**
 * Renders the adjacency matrix of the selected direction: a viewport, and an overview if the matrix
 * exceeds it. Returns a function that centers the viewport on a tile and its first neighbor.
 */
export function renderMatrixSection({
  data,
  dom,
  sprites,
  pairs,
}: PageContext): (tile: number) => void {
  /** The distance between entries of the viewport, in pixels. */
  const ENTRY_PITCH = 18;
  const MAX_VIEWPORT_TILES = 40;
  /** In CSS pixels. Must equal the width of `figure canvas` in the style sheet. */
  const OVERVIEW_SIZE = 340;
  const BACKGROUND_COLOR = '#f1f3f6';

  const { createElement, getElement } = dom;
  const { names, weights, directions } = data;
  const allTiles = [...names.keys()];
  const viewportTileCount = Math.min(MAX_VIEWPORT_TILES, names.length);
  const binCount = Math.min(OVERVIEW_SIZE, names.length);
  const directionSelect = getElement('select', 'direction');
  const viewportCanvas = getElement('canvas', 'matrix');
  const overviewCanvas = getElement('canvas', 'overview-canvas');
  const overviewContext = dom.resetCanvas(overviewCanvas, binCount, binCount);
  const bodyStyle = window.getComputedStyle(window.document.body);
  const getColor = (mark: Mark): string => bodyStyle.getPropertyValue(`--${mark}`);
  const colors = {
    observed: getColor('observed'),
    invented: getColor('invented'),
    empty: getColor('empty'),
    zero: getColor('zero'),
  };
  const getDirection = () => Number(directionSelect.value);
  let [firstColumn, firstRow] = [0, 0];
  /** The overview without the outline of the viewport. */
  let overviewImage: Dom<'ImageData'>;

  /**
   * Calls `visit` for each mark of each of `rows`, in ascending priority so that later calls may
   * overwrite earlier ones. The columns of pair marks are not clipped to `columns`.
   */
  function forEachMark(
    rows: readonly number[],
    columns: readonly number[],
    visit: (mark: Mark, row: number, markedColumns: readonly number[]) => void,
  ): void {
    const direction = getDirection();
    const zeroWeightColumns = columns.filter((tile) => weights[tile] === 0);
    const isEmpty = (row: number) =>
      pairs.getObserved(row, direction).length === 0 &&
      pairs.getInvented(row, direction).length === 0;
    for (const row of rows) visit('zero', row, weights[row] === 0 ? columns : zeroWeightColumns);
    for (const row of rows) visit('invented', row, pairs.getInvented(row, direction));
    for (const row of rows) visit('observed', row, pairs.getObserved(row, direction));
    for (const row of rows.filter(isEmpty)) visit('empty', row, columns);
  }

  /** Draws one pixel per bin of entries, in the color of the bin's highest-priority mark. */
  function drawOverview(): void {
    const marks = new Array<Mark>(binCount * binCount);
    const bins = allTiles.map((tile) => Math.floor((tile * binCount) / names.length));
    forEachMark(allTiles, allTiles, (mark, row, columns) => {
      for (const column of columns) marks[bins[row] * binCount + bins[column]] = mark;
    });
    overviewContext.clearRect(0, 0, binCount, binCount);
    marks.forEach((mark, index) => {
      overviewContext.fillStyle = colors[mark];
      overviewContext.fillRect(index % binCount, Math.floor(index / binCount), 1, 1);
    });
    overviewImage = overviewContext.getImageData(0, 0, binCount, binCount);
  }

  /** The first row and column of the canvas hold the thumbnails of the tiles. */
  function drawViewport(): void {
    const columns = allTiles.slice(firstColumn, firstColumn + viewportTileCount);
    const rows = allTiles.slice(firstRow, firstRow + viewportTileCount);
    const length = ENTRY_PITCH * (viewportTileCount + 1);
    const context = dom.resetCanvas(viewportCanvas, length, length);
    const fillEntries = (color: string, row: number, markedColumns: readonly number[]) => {
      context.fillStyle = color;
      for (const column of markedColumns) {
        if (column < firstColumn || column >= firstColumn + viewportTileCount) continue;
        const x = ENTRY_PITCH * (column - firstColumn + 1);
        const y = ENTRY_PITCH * (row - firstRow + 1);
        context.fillRect(x, y, ENTRY_PITCH - 1, ENTRY_PITCH - 1);
      }
    };
    for (let index = 0; index < viewportTileCount; index++) {
      const offset = ENTRY_PITCH * (index + 1);
      sprites.drawSprite(context, columns[index], offset, 0, ENTRY_PITCH - 2);
      sprites.drawSprite(context, rows[index], 0, offset, ENTRY_PITCH - 2);
      fillEntries(BACKGROUND_COLOR, rows[index], columns);
    }
    forEachMark(rows, columns, (mark, row, markedColumns) =>
      fillEntries(colors[mark], row, markedColumns),
    );
  }

  function centerViewport(column: number, row: number): void {
    [firstColumn, firstRow] = [column, row].map((center) =>
      Math.max(0, Math.min(names.length - viewportTileCount, center - (viewportTileCount >> 1))),
    );
    drawViewport();
    const scale = binCount / names.length;
    const outlineSize = viewportTileCount * scale;
    overviewContext.putImageData(overviewImage, 0, 0);
    overviewContext.lineWidth = binCount / OVERVIEW_SIZE;
    overviewContext.strokeRect(firstColumn * scale, firstRow * scale, outlineSize, outlineSize);
  }

  function describePair(tile: number, direction: number, neighbor: number): string {
    const subject = `${names[neighbor]} is`;
    const location = `${directions[direction].name} of ${names[tile]}`;
    if (pairs.getObserved(tile, direction).includes(neighbor)) {
      return `${subject} allowed ${location}`;
    }
    return pairs.getInvented(tile, direction).includes(neighbor)
      ? `${subject} allowed ${location} by an invented pair`
      : `${subject} not allowed ${location}`;
  }

  viewportCanvas.onpointermove = (event: Dom<'PointerEvent'>) => {
    const [x, y] = dom.getPointerCell(event, viewportTileCount + 1, viewportTileCount + 1);
    const [column, row] = [firstColumn + Math.max(0, x - 1), firstRow + Math.max(0, y - 1)];
    viewportCanvas.title = describePair(row, getDirection(), column);
    getElement('p', 'pair').textContent = viewportCanvas.title;
  };
  overviewCanvas.onclick = (event: Dom<'MouseEvent'>) =>
    centerViewport(...dom.getPointerCell(event, names.length, names.length));
  directionSelect.append(
    ...directions.map(({ name }, index) => createElement('option', { value: `${index}` }, name)),
  );
  directionSelect.onchange = () => {
    drawOverview();
    centerViewport(firstColumn + (viewportTileCount >> 1), firstRow + (viewportTileCount >> 1));
  };
  getElement('figure', 'overview').hidden = viewportTileCount === names.length;
  drawOverview();
  return (tile) => centerViewport(pairs.getObserved(tile, getDirection())[0] ?? tile, tile);
}
