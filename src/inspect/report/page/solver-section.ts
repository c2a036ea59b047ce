import type { SolverView } from '../../solver-view.ts';
import type { Dom } from './dom-types.ts';
import type { PageContext } from './page-context.ts';

/** Renders the solver's state, and maps of the tiles, domain sizes and entropy of one layer. */
export function renderSolverSection({ data, dom, sprites }: PageContext, solver: SolverView): void {
  /** Stops of the viridis color map. */
  const COLOR_RAMP = [
    [68, 1, 84],
    [59, 82, 139],
    [33, 145, 140],
    [94, 201, 98],
    [253, 231, 37],
  ];
  const UNASSIGNED_COLOR = 'rgb(225, 228, 233)';
  /** The minimum length of the tile map in pixels: twice its CSS width, for dense displays. */
  const MIN_TILE_MAP_LENGTH = 680;

  const { createElement, getElement } = dom;
  const { state, reason = '', stats, candidates, entropy, tiles, conflict } = solver;
  const [width, height, depth] = solver.size;
  const layerInput = getElement('input', 'layer');
  const getLayer = () => Number(layerInput.value);

  function sampleColorRamp(fraction: number): number[] {
    const position = Math.max(0, fraction) * (COLOR_RAMP.length - 1);
    const stop = Math.min(COLOR_RAMP.length - 2, Math.floor(position));
    return COLOR_RAMP[stop].map(
      (value, channel) => value + (position - stop) * (COLOR_RAMP[stop + 1][channel] - value),
    );
  }

  function createRampLegend(minLabel: string, maxLabel: string) {
    const style = `background: linear-gradient(90deg, ${COLOR_RAMP.map((rgb) => `rgb(${rgb})`)})`;
    const labels = [minLabel, maxLabel].map((label) => createElement('span', null, label));
    return [
      createElement('div', { className: 'scale', style }),
      createElement('div', { className: 'scale-labels' }, ...labels),
    ];
  }

  function createLegendEntry(label: string, color: string) {
    return createElement('span', { className: 'legend', style: `--mark: ${color}` }, label);
  }

  function drawTileMap(canvas: Dom<'HTMLCanvasElement'>, firstCell: number): void {
    const scale = Math.ceil(MIN_TILE_MAP_LENGTH / Math.max(width, height));
    const context = dom.resetCanvas(canvas, width * scale, height * scale);
    context.fillStyle = UNASSIGNED_COLOR;
    for (let index = 0; index < width * height; index++) {
      const [x, y] = [(index % width) * scale, Math.floor(index / width) * scale];
      const tile = tiles[firstCell + index];
      if (tile < 0) context.fillRect(x, y, scale, scale);
      else sprites.drawSprite(context, data.cellPictures[tile], x, y, scale);
    }
  }

  /** `getFraction` gives the position of a cell on the color ramp, from 0 to 1. */
  function createHeatMapRenderer(getFraction: (cell: number) => number): typeof drawTileMap {
    return (canvas, firstCell) => {
      const context = dom.resetCanvas(canvas, width, height);
      const image = context.createImageData(width, height);
      for (let index = 0; index < width * height; index++) {
        image.data.set([...sampleColorRamp(getFraction(firstCell + index)), 255], 4 * index);
      }
      context.putImageData(image, 0, 0);
    };
  }

  function showCellReadout(event: Dom<'PointerEvent'>): void {
    const [x, y] = dom.getPointerCell(event, width, height);
    const cell = x + width * (y + height * getLayer());
    const position = depth > 1 ? [x, y, getLayer()] : [x, y];
    const description =
      data.names[tiles[cell]] ?? `${candidates[cell]} candidates, ${entropy[cell]} bits`;
    getElement('p', 'cell').textContent = `At ${position}: ${description}`;
  }

  /** Appends a map to the page, and returns a function that draws a layer on it. */
  function addMap(title: string, drawMap: typeof drawTileMap, legend: Dom<'Node'>[]) {
    const canvas = createElement('canvas', { onpointermove: showCellReadout });
    const marker = createElement('div', { className: 'conflict-marker' });
    if (conflict) {
      marker.style.left = `${(100 * (conflict[0] + 0.5)) / width}%`;
      marker.style.top = `${(100 * (conflict[1] + 0.5)) / height}%`;
    }
    const map = createElement('div', { className: 'map' }, canvas, marker);
    const heading = createElement('b', null, title);
    getElement('div', 'maps').append(createElement('figure', null, heading, map, ...legend));
    return (layer: number) => {
      drawMap(canvas, layer * width * height);
      marker.hidden = conflict?.[2] !== layer;
    };
  }

  const decidedCount = candidates.filter((count) => count === 1).length;
  getElement('p', 'state').append(
    createElement('b', null, state),
    `: ${decidedCount} of ${tiles.length} cells decided, after ${stats.decisions} decisions and ` +
      `${stats.conflicts} conflicts. ${reason}`,
  );

  const maxCandidates = Math.max(2, data.names.length);
  const maxEntropy = entropy.reduce((a, b) => Math.max(a, b)) || 1;
  const layerRenderers = [
    addMap('Decided cells', drawTileMap, [
      createElement(
        'div',
        null,
        createLegendEntry('unassigned or masked', UNASSIGNED_COLOR),
        createLegendEntry('conflict', 'var(--empty)'),
      ),
    ]),
    addMap(
      'Candidates left',
      createHeatMapRenderer((cell) => Math.log(candidates[cell]) / Math.log(maxCandidates)),
      createRampLegend('1', `${maxCandidates}, on a log scale`),
    ),
    addMap(
      'Entropy',
      createHeatMapRenderer((cell) => entropy[cell] / maxEntropy),
      createRampLegend('0', `${maxEntropy} bits`),
    ),
  ];

  function drawSelectedLayer(): void {
    getElement('output', 'layer-index').value = layerInput.value;
    for (const drawLayer of layerRenderers) drawLayer(getLayer());
  }

  layerInput.max = String(depth - 1);
  layerInput.value = String(conflict?.[2] ?? 0);
  layerInput.oninput = drawSelectedLayer;
  getElement('p', 'layers').hidden = depth === 1;
  drawSelectedLayer();
}
