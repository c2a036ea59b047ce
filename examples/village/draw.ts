// Writes the village's tile set and map. Usage: node examples/village/draw.ts
import { Grid, slice } from '../../src/index.ts';
import { saveTiledMap } from '../save-tiled-map.ts';
import {
  drawPlot,
  drawRoad,
  drawTerrain,
  GRASS,
  type Plot,
  SAND,
  SEA,
  SHALLOWS,
  TERRAINS,
} from './ground-art.ts';
import {
  BEACHES,
  type Ellipse,
  FENCES,
  FORESTS,
  LAKES,
  LAND,
  MAP_SIZE,
  ORCHARDS,
  PLOTS,
  type Point,
  PROP_POSITIONS,
  type Rectangle,
  ROADS,
} from './layout.ts';
import { drawAppleTree, drawFence, drawForest, type Forest, PROPS } from './prop-art.ts';
import { hashToUnit, Sprite, TILE_SIZE } from './sprite.ts';

const NO_TILE = -1;
const MAPLE_PROBABILITY = 0.2;
/** North, east, south and west. */
const SIDE_OFFSETS: readonly Point[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
/** Northwest, northeast, southwest and southeast. */
const CORNER_OFFSETS: readonly Point[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

const tiles: Grid<string>[] = [];
const idsByPixels = new Map<string, number>();
const classesById = new Map<number, string>();

/** Adds `image` to the tile set unless an equal tile is there, and returns its id. */
function addTile(image: Grid<string>, type?: string): number {
  const id = idsByPixels.getOrInsertComputed(image.values.join(), () => tiles.push(image) - 1);
  if (type) classesById.set(id, type);
  return id;
}

/** Whether a corner is in one of `ellipses`, whose outlines are displaced by `roughness` tiles. */
function isInEllipses(ellipses: readonly Ellipse[], x: number, y: number, roughness = 0): boolean {
  const [u, v] = [x + roughness * Math.sin(0.7 * y), y + roughness * Math.sin(0.6 * x + 2)];
  return ellipses.some(
    ([centerX, centerY, radiusX, radiusY]) =>
      Math.hypot((u - centerX) / radiusX, (v - centerY) / radiusY) <= 1,
  );
}

const isLand = (x: number, y: number) =>
  isInEllipses(LAND, x, y, 0.8) && !isInEllipses(LAKES, x, y);

function getElevation(x: number, y: number): number {
  const isShoreWithin = (radius: number) =>
    Grid.from(
      7,
      (u, v) => Math.hypot(u - 3, v - 3) <= radius && isLand(x + u - 3, y + v - 3) !== isLand(x, y),
    ).values.includes(true);
  if (!isLand(x, y)) return isShoreWithin(2.3) ? SHALLOWS : SEA;
  return isShoreWithin(1.5) || isInEllipses(BEACHES, x, y) ? SAND : GRASS;
}

/** Calls `visit` with each tile of `polylines`, and whether the line continues on each side. */
function visitLineTiles(
  polylines: readonly (readonly Point[])[],
  visit: (x: number, y: number, arms: boolean[]) => void,
): void {
  // In half tiles, so that the edge between two tiles has its own position.
  const contains = (x: number, y: number) =>
    polylines.some((points) =>
      points
        .slice(1)
        .some((end, index) =>
          [x, y].every((it, axis) => (it - 2 * end[axis]) * (it - 2 * points[index][axis]) <= 0),
        ),
    );
  visitCells((x, y) => {
    if (!contains(2 * x, 2 * y)) return;
    visit(
      x,
      y,
      SIDE_OFFSETS.map(([u, v]) => contains(2 * x + u, 2 * y + v)),
    );
  });
}

function visitCells(
  visit: (x: number, y: number) => void,
  [left, top, width, height]: Rectangle = [0, 0, ...MAP_SIZE],
): void {
  for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) visit(x, y);
}

// Every transition between consecutive terrains, so that the terrain set is complete.
const cornersById = new Map<number, number[]>();
for (const lower of [SEA, SHALLOWS, SAND]) {
  for (let bits = 0; bits < 16; bits++) {
    const corners = CORNER_OFFSETS.map((_, corner) => lower + ((bits >> corner) & 1));
    cornersById.set(addTile(drawTerrain(corners).pixels), corners);
  }
}

const ground = Grid.from(MAP_SIZE, (x, y) =>
  addTile(drawTerrain(CORNER_OFFSETS.map(([u, v]) => getElevation(x + u, y + v))).pixels),
);
visitLineTiles(ROADS, (x, y, arms) => ground.set(x, y, 0, addTile(drawRoad(arms).pixels, 'Road')));
for (const [plot, rectangles] of Object.entries(PLOTS)) {
  const id = addTile(drawPlot(plot as Plot).pixels, plot === 'paving' ? 'Road' : 'Field');
  for (const rectangle of rectangles) visitCells((x, y) => ground.set(x, y, 0, id), rectangle);
}

const props = Grid.from(MAP_SIZE, () => NO_TILE);
function placeProp(left: number, top: number, { pixels }: Sprite, type: string): void {
  const images = slice(pixels, TILE_SIZE);
  images.values.forEach((image, index) => {
    const [x, y] = [left + (index % images.width), top + Math.floor(index / images.width)];
    if (props.get(x, y) !== NO_TILE)
      throw new Error(`A ${type} overlaps another prop at ${x},${y}.`);
    props.set(x, y, 0, addTile(image, type));
  });
}
for (const [forest, ellipses] of Object.entries(FORESTS)) {
  visitCells((x, y) => {
    const corners = CORNER_OFFSETS.map(([u, v]) => isInEllipses(ellipses, x + u, y + v));
    const isMaple = hashToUnit(x, y) < MAPLE_PROBABILITY;
    if (corners.includes(true))
      placeProp(x, y, drawForest(forest as Forest, corners, isMaple), 'Forest');
  });
}
for (const orchard of ORCHARDS)
  visitCells((x, y) => placeProp(x, y, drawAppleTree(), 'Tree'), orchard);
visitLineTiles(FENCES, (x, y, arms) => placeProp(x, y, drawFence(arms), 'Fence'));
for (const [name, { type, sprite }] of Object.entries(PROPS)) {
  for (const [x, y] of PROP_POSITIONS[name as keyof typeof PROPS]) placeProp(x, y, sprite, type);
}

await saveTiledMap(import.meta.dirname, {
  tiles,
  columnCount: 16,
  paddingTile: new Sprite().pixels,
  classesById,
  wangSet: { name: 'Coast', colors: TERRAINS, cornersById },
  layers: { Ground: ground, Props: props },
});
