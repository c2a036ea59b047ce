import type { Dom } from './dom-types.ts';
import type { PageContext } from './page-context.ts';

declare const document: Dom<'Document'>;

/** Renders the tile catalog and the neighbor table, and selects tile 0. */
export function renderTileSection(
  { data, dom, sprites, pairs }: PageContext,
  onSelect: (tile: number) => void,
): void {
  /** In CSS pixels. Must equal the size of `.tile i` in the style sheet. */
  const THUMBNAIL_SIZE = 48;
  /** The number of neighbors that are appended to a row at a time. */
  const PAGE_SIZE = 200;

  const { createElement, getElement } = dom;
  const { names, weights, directions } = data;

  /** `mark` is a class name from the legend, or empty. */
  function createTileButton(tile: number, mark: string) {
    const offsets = sprites.getPosition(tile).map((index) => `${-THUMBNAIL_SIZE * index}px`);
    const className = `tile ${mark || (weights[tile] === 0 ? 'zero' : '')}`;
    return createElement(
      'button',
      { className, title: names[tile], onclick: () => selectTile(tile) },
      createElement('i', { style: `background-position: ${offsets.join(' ')}` }),
      createElement('span', null, names[tile]),
      createElement('span', null, String(Number(weights[tile].toPrecision(3)))),
    );
  }

  function createNeighborRow(tile: number, direction: number) {
    const pendingNeighbors = [
      ...pairs.getObserved(tile, direction).map((neighbor) => ({ neighbor, mark: '' })),
      ...pairs.getInvented(tile, direction).map((neighbor) => ({ neighbor, mark: 'invented' })),
    ];
    const heading = `${directions[direction].name} (${pendingNeighbors.length})`;
    const list = createElement('div', { className: 'tiles' });
    if (pendingNeighbors.length === 0) {
      list.append(createElement('span', { className: 'legend empty' }, 'nothing'));
    }
    const moreButton = createElement('button', { className: 'tile', onclick: appendPage }, 'more');
    function appendPage(): void {
      const page = pendingNeighbors.splice(0, PAGE_SIZE);
      list.append(
        ...page.map(({ neighbor, mark }) => createTileButton(neighbor, mark)),
        moreButton,
      );
      moreButton.hidden = pendingNeighbors.length === 0;
    }
    appendPage();
    const cells = [createElement('th', null, heading), createElement('td', null, list)];
    return createElement('tr', null, ...cells);
  }

  function selectTile(tile: number): void {
    document.querySelector('.selected')?.classList.remove('selected');
    catalogButtons[tile].classList.add('selected');
    getElement('span', 'selected-name').textContent = names[tile];
    getElement('table', 'neighbors').replaceChildren(
      ...directions.map((_, direction) => createNeighborRow(tile, direction)),
    );
    onSelect(tile);
  }

  // One rule holds the sheet's data URL, so that it is not repeated for each thumbnail.
  const sheetWidth = THUMBNAIL_SIZE * sprites.columnCount;
  const rule = `.tile i { background: url(${sprites.url}) 0 0 / ${sheetWidth}px }`;
  document.head.append(createElement('style', null, rule));

  const deadEndTiles = new Set(data.deadEndTiles);
  const catalogButtons = names.map((_, tile) =>
    createTileButton(tile, deadEndTiles.has(tile) ? 'empty' : ''),
  );
  getElement('div', 'catalog').append(...catalogButtons);

  const filterInput = getElement('input', 'filter');
  filterInput.oninput = () => {
    const query = filterInput.value.toLowerCase();
    catalogButtons.forEach((button, tile) => {
      button.hidden = !names[tile].toLowerCase().includes(query);
    });
  };
  selectTile(0);
}
