// Draws the hexagonal tiles in this directory. Each is drawn in one orientation only.
import { Grid } from '../../src/index.ts';
import { save } from '../../src/node/index.ts';

type Point = readonly [x: number, y: number];
/** The color at a pixel, relative to the center of the cell, or `undefined` to show what is below. */
type Layer = (x: number, y: number) => string | undefined;

const [WIDTH, HEIGHT] = [42, 48];
/** The rows above the cell, which peaks overhang. */
const HEADROOM = 8;
const RADIUS = HEIGHT / 2;

/** Counterclockwise from the upper end of the east side. Side `i` ends at corner `i`. */
const CORNERS: Point[] = [1, -1].flatMap((sign): Point[] => [
  [(sign * WIDTH) / 2, (-sign * RADIUS) / 2],
  [0, -sign * RADIUS],
  [(-sign * WIDTH) / 2, (-sign * RADIUS) / 2],
]);

/** By elevation, from the highest. */
const GROUND_BANDS: [minElevation: number, color: string][] = [
  [0.7, '#6ab04c'],
  [0.5, '#ecd9a0'],
  [0.3, '#58b4dc'],
  [-1, '#3585c5'],
];

const isInCell = (x: number, y: number) => Math.abs(y) + (Math.abs(x) * RADIUS) / WIDTH <= RADIUS;

/** Land at the first `landCount` corners. Along each side the elevation is linear, so tiles join. */
function drawGround(landCount: number): Layer {
  return (x, y) => {
    if (!isInCell(x, y)) return undefined;
    // Wachspress coordinates: a corner's weight is the product of the distances to the other sides.
    const distances = CORNERS.map(([endX, endY], side) => {
      const [startX, startY] = CORNERS[(side + 5) % 6];
      return (x - startX) * (endY - startY) - (y - startY) * (endX - startX) + 1e-6;
    });
    const weights = CORNERS.map(
      (_, corner) => 1 / (distances[corner] * distances[(corner + 1) % 6]),
    );
    const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
    const elevation = sum(weights.slice(0, landCount)) / sum(weights);
    return GROUND_BANDS.find(([minElevation]) => elevation >= minElevation)?.[1];
  };
}

/** A road along each of `routes`. An end is the index of a side, or -1 for the center. */
function drawRoads(...routes: (readonly [number, number])[]): Layer {
  const getEnd = (side: number) =>
    [0, 1].map((axis) =>
      side < 0 ? 0 : (CORNERS[side][axis] + CORNERS[(side + 5) % 6][axis]) / 2,
    );
  // Quadratic Bézier curves whose control point is the center, so that they cross sides squarely.
  const points = routes.flatMap((route) => {
    const [start, end] = route.map(getEnd);
    return Array.from({ length: 81 }, (_, step) =>
      [0, 1].map((axis) => (1 - step / 80) ** 2 * start[axis] + (step / 80) ** 2 * end[axis]),
    );
  });
  return (x, y) => {
    const distance = Math.min(...points.map(([roadX, roadY]) => Math.hypot(x - roadX, y - roadY)));
    return isInCell(x, y) && distance < 3.2 ? '#b98d55' : undefined;
  };
}

/** A triangle with its apex at the top, lit from the west. `getColors` takes the depth from 0 to 1. */
function drawCone(
  [baseX, baseY]: Point,
  halfWidth: number,
  height: number,
  getColors: (depth: number, x: number) => readonly [lit: string, shaded: string],
): Layer {
  return (x, y) => {
    const depth = 1 - (baseY - y) / height;
    if (depth > 1 || Math.abs(x - baseX) > depth * halfWidth) return undefined;
    return getColors(depth, x)[x < baseX ? 0 : 1];
  };
}

function drawBox([left, top]: Point, [width, height]: Point, color: string): Layer {
  return (x, y) =>
    x > left && x < left + width && y > top && y < top + height ? color : undefined;
}

const drawTree = ([x, y]: Point) => [
  drawBox([x - 1, y], [2, 2], '#6b4a2b'),
  drawCone([x, y], 5.5, 13, () => ['#35853f', '#22642f']),
];

const drawPeak = (base: Point, halfWidth: number, height: number) =>
  drawCone(base, halfWidth, height, (depth, x) =>
    depth < 0.3 + 0.03 * Math.abs(((x + 40) % 4) - 2)
      ? ['#ffffff', '#d5dde6']
      : ['#9d968c', '#736d68'],
  );

const drawHouse = ([x, y]: Point) => [
  drawBox([x - 5, y - 6], [10, 6], '#f6efdf'),
  drawBox([x - 1, y - 4], [2, 4], '#6b4a2b'),
  drawCone([x, y - 6], 7, 7, () => ['#d6583f', '#aa3f2e']),
];

const drawWave = ([x, y]: Point) => drawBox([x, y], [6, 1], '#58b4dc');

const GRASS = drawGround(6);
const listPoints = (...coordinates: number[]) =>
  coordinates.flatMap((x, index): Point[] => (index % 2 ? [] : [[x, coordinates[index + 1]]]));

const TILES: Record<string, Layer[]> = {
  sea: [drawGround(0)],
  waves: [drawGround(0), ...listPoints(-10, -7, 3, -1, -6, 8).map(drawWave)],
  cape: [drawGround(1)],
  headland: [drawGround(2)],
  shore: [drawGround(3)],
  bay: [drawGround(4)],
  cove: [drawGround(5)],
  grass: [GRASS],
  grove: [GRASS, ...listPoints(6, -1, -6, 8).flatMap(drawTree)],
  forest: [GRASS, ...listPoints(0, -6, -10, 0, 10, 1, 0, 7, -8, 11, 7, 13).flatMap(drawTree)],
  mountain: [GRASS, drawPeak([-2, 8], 15, 39), drawPeak([7, 12], 10, 20)],
  village: [GRASS, ...listPoints(-6, -1, 8, 3, -3, 13).flatMap(drawHouse)],
  road: [GRASS, drawRoads([0, 3])],
  bend: [GRASS, drawRoads([0, 2])],
  fork: [GRASS, drawRoads([0, 2], [0, 4])],
  'road-end': [GRASS, drawRoads([0, -1]), (x, y) => (Math.hypot(x, y) < 6 ? '#b98d55' : undefined)],
};

for (const [name, layers] of Object.entries(TILES)) {
  const tile = Grid.from([WIDTH, HEIGHT + HEADROOM], (column, row) => {
    const [x, y] = [column + 0.5 - WIDTH / 2, row + 0.5 - HEADROOM - RADIUS];
    return layers.reduce((color, layer) => layer(x, y) ?? color, '#00000000');
  });
  await save(`${import.meta.dirname}/${name}.png`, tile);
}
