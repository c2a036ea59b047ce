// Writes the farm's tiles, of which three span several cells. Usage: node examples/farm/draw.ts
import { Grid } from '../../src/index.ts';
import { save } from '../../src/node/index.ts';

/** The color of a pixel, or a falsy value where the layer is transparent. */
type Layer = (x: number, y: number) => string | false;

const CELL_SIZE = 12;
const CENTER = (CELL_SIZE - 1) / 2;

const drawBox =
  (left: number, top: number, right: number, bottom: number, color: string): Layer =>
  (x, y) =>
    x >= left && x <= right && y >= top && y <= bottom && color;

const drawEllipse =
  (centerX: number, centerY: number, radiusX: number, radiusY: number, color: string): Layer =>
  (x, y) =>
    Math.hypot((x - centerX) / radiusX, (y - centerY) / radiusY) <= 1 && color;

/** A path from the center of the cell at `column`, `row` to each of `sides`, such as `nw`. */
function drawPath(sides: string, radius: number, color: string, column = 0, row = 0): Layer {
  return (pixelX, pixelY) => {
    const [x, y] = [pixelX - CELL_SIZE * column - CENTER, pixelY - CELL_SIZE * row - CENTER];
    const isOnArm = (side: string, along: number, across: number) =>
      sides.includes(side) && along > 0 && Math.abs(across) <= radius;
    const isOnPath =
      Math.hypot(x, y) <= radius + 0.1 ||
      isOnArm('n', -y, x) ||
      isOnArm('s', y, x) ||
      isOnArm('w', -x, y) ||
      isOnArm('e', x, y);
    return isOnPath && color;
  };
}

const drawRoad = (sides: string, column = 0, row = 0) => drawPath(sides, 2, '#d9bd84', column, row);
const drawRiver = (column = 0) => [
  drawPath('ns', 4, '#8fc7e8', column),
  drawPath('ns', 3, '#4a94d0', column),
];

const TILES: Record<string, { size?: [number, number]; layers: Layer[] }> = {
  grass: { layers: [drawBox(3, 4, 3, 5, '#5fa653'), drawBox(8, 8, 8, 9, '#5fa653')] },
  tree: {
    layers: [
      drawBox(5, 8, 6, 10, '#6b4a2b'),
      drawEllipse(5.5, 4.5, 4.2, 4, '#2f7040'),
      drawEllipse(4.5, 3.5, 2, 1.8, '#448a4c'),
    ],
  },
  ...Object.fromEntries(
    ['ns', 'ew', 'ne', 'nw', 'se', 'sw'].map((it) => [`road-${it}`, { layers: [drawRoad(it)] }]),
  ),
  river: { layers: drawRiver() },
  bridge: {
    size: [3, 1],
    layers: [
      ...drawRiver(1),
      drawRoad('ew'),
      (x, y) => drawBox(7, 3, 28, 8, x % 3 ? '#b98a55' : '#96693c')(x, y),
      drawBox(6, 2, 29, 2, '#5d3d22'),
      drawBox(6, 9, 29, 9, '#5d3d22'),
    ],
  },
  barn: {
    size: [2, 2],
    layers: [
      drawRoad('s', 1, 1),
      drawBox(3, 11, 21, 19, '#b5483a'),
      (x, y) => drawBox(2, 2, 22, 10, y % 3 === 1 ? '#4c5261' : '#666e80')(x, y),
      drawBox(15, 13, 20, 19, '#f1e6cf'),
      drawBox(16, 14, 19, 19, '#5d3d22'),
      drawBox(6, 13, 9, 15, '#f1e6cf'),
    ],
  },
  field: {
    size: [3, 2],
    layers: [
      drawBox(2, 2, 33, 21, '#8a6238'),
      (x, y) => y % 3 !== 2 && drawBox(3, 3, 32, 20, (x + y) % 2 ? '#e3c04f' : '#d1a93c')(x, y),
    ],
  },
};

for (const [name, { size = [1, 1], layers }] of Object.entries(TILES)) {
  const image = Grid.from([CELL_SIZE * size[0], CELL_SIZE * size[1]], (x, y) =>
    layers.reduce((color, layer) => layer(x, y) || color, '#74b862'),
  );
  await save(`${import.meta.dirname}/${name}.png`, image);
}
