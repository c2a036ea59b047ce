import { hashToUnit, Sprite, TILE_SIZE } from './sprite.ts';

/** The terrains by elevation. The corners of one tile differ by at most 1. */
export const TERRAINS = [
  { name: 'Sea', color: '#2f74b5' },
  { name: 'Shallows', color: '#45a0d2' },
  { name: 'Sand', color: '#ecd9a0' },
  { name: 'Grass', color: '#7dba55' },
];
export const [SEA, SHALLOWS, SAND, GRASS] = TERRAINS.keys();

/** Each band covers the interpolated elevations below its limit: `[limit, color, detail color]`. */
const BANDS: readonly (readonly [number, string, string?])[] = [
  [0.38, TERRAINS[SEA].color, '#3a82c0'],
  [0.62, '#3a8ac4'],
  [1.16, TERRAINS[SHALLOWS].color, '#5db4dd'],
  [1.36, '#72c8e2'],
  [1.48, '#eaf8f6'],
  [1.68, '#d5bd84'],
  [2.4, TERRAINS[SAND].color, '#dfc88c'],
  [2.48, '#cdb87a'],
  [2.6, '#5a9a46'],
  [Infinity, TERRAINS[GRASS].color, '#70ae4e'],
];

/** A wave with the period of a tile, so that boundaries are irregular and still meet. */
function getRipple(x: number, y: number): number {
  const [u, v] = [x, y].map((pixel) => (2 * Math.PI * (pixel + 0.5)) / TILE_SIZE);
  return 0.035 * (Math.sin(u + 2 * v) + Math.sin(2 * u - v + 1));
}

/** `corners` are elevations: northwest, northeast, southwest, southeast. */
export function drawTerrain([a, b, c, d]: readonly number[]): Sprite {
  return new Sprite().fill((x, y) => {
    const [u, v] = [x, y].map((pixel) => (pixel + 0.5) / TILE_SIZE);
    const elevation = (a * (1 - u) + b * u) * (1 - v) + (c * (1 - u) + d * u) * v + getRipple(x, y);
    const [, color, detailColor = color] = BANDS.find(([limit]) => elevation < limit) ?? BANDS[0];
    // Details are dashes on water, and single pixels on land.
    const noise = elevation < 1.5 ? 2 * hashToUnit(x >> 2, y) : hashToUnit(x, y);
    return noise < 0.07 ? detailColor : color;
  });
}

const drawGrass = () => drawTerrain([GRASS, GRASS, GRASS, GRASS]);

/** `arms` tells whether the road continues north, east, south and west. */
export function drawRoad([north, east, south, west]: readonly boolean[]): Sprite {
  return drawGrass().fill((x, y) => {
    const [u, v] = [x - 7.5, y - 7.5];
    const distance = Math.min(
      Math.hypot(u, v),
      (v < 0 ? north : south) ? Math.abs(u) : Infinity,
      (u < 0 ? west : east) ? Math.abs(v) : Infinity,
    );
    const roughDistance = distance + 0.9 * hashToUnit(x >> 1, y >> 1, 1);
    if (roughDistance < 5) return hashToUnit(x, y, 2) < 0.08 ? '#c2a06c' : '#d8b982';
    if (roughDistance < 6.1) return '#b08d5b';
    return roughDistance < 7 ? '#68a54b' : undefined;
  });
}

const PLOT_PAINTS = {
  wheat(x: number, y: number) {
    // Two rows of stalks per tile, each a column of two pixels with its own height.
    const depth = (y + Math.floor(3 * hashToUnit(x >> 1, 3))) % 8;
    if (depth < 4) return x % 2 === 0 && depth < 3 ? '#fbe68c' : '#ecc657';
    return x % 2 === 0 ? '#dcae44' : ['#d09f3c', '#b78632'][Number(depth > 5)];
  },
  cabbage(x: number, y: number) {
    const distance = Math.hypot((x % 8) - 3.5, (y % 8) - 3.5);
    if (distance < 3) return distance < 1.6 ? '#b5e07c' : '#4f9f48';
    return y % 8 === 7 ? '#6e4a2e' : '#8a6038';
  },
  lavender(x: number, y: number) {
    if (x % 8 === 0 || x % 8 === 7) return '#5f9a4a';
    return ['#8a68c0', '#a585d8', '#c4a8ec'][
      Math.floor(2.2 * hashToUnit(x, y >> 1, 4) + (x % 8 < 4 ? 0.7 : 0))
    ];
  },
  paving(x: number, y: number) {
    const shiftedX = (x + 4 * (y >> 2)) % TILE_SIZE;
    if (y % 4 === 3 || shiftedX % 8 === 7) return '#9a948a';
    return hashToUnit(shiftedX >> 3, y >> 2, 5) < 0.4 ? '#bdb7aa' : '#cfc9bc';
  },
};
export type Plot = keyof typeof PLOT_PAINTS;

/** As in many tile sets, a plot is one repeated tile with no transitions. */
export const drawPlot = (plot: Plot) => drawGrass().fill(PLOT_PAINTS[plot]);
