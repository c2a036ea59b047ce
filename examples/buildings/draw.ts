// Writes the tiles of recipe.yaml. Usage: node examples/buildings/draw.ts
import { writeFileSync } from 'node:fs';
import { writeVox } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';

const { abs, hypot, max, min } = Math;

const [SOIL, GRASS, MEADOW, SAND, WATER] = ['#8a6244', '#86bd5a', '#7bb353', '#ead9a4', '#4fa8d8'];
const [PATH, COBBLE, STONE, DARK_STONE] = ['#dcc9a0', '#cbb68c', '#c9c4ba', '#aaa59e'];
const [PLASTER, TIMBER, DOOR, GLASS] = ['#fbf0d9', '#7a4e32', '#a8632f', '#3d5573'];
const [TILE, RIDGE, SLATE, GOLD] = ['#d9603f', '#b94a33', '#4c7fb0', '#f5c842'];
const [LEAF, PINE, BLOSSOM] = ['#55a044', '#2f7d52', '#f5a8c0'];

/**
 * The color of a voxel, or a falsy value if it is empty. x (east) and y (south) run from -5 to 5,
 * and z from 0 to 6. The ground is two voxels thick.
 */
type Shape = (x: number, y: number, z: number) => string | false | undefined;

/** At each position, the color of the first of `shapes` that is not empty there. */
const mergeShapes =
  (...shapes: Shape[]): Shape =>
  (x, y, z) =>
    shapes.map((shape) => shape(x, y, z)).find(Boolean);

/** The distance to the center lines that run to `arms`, a string of sides such as `ne`. */
const getArmDistance = (arms: string, x: number, y: number) =>
  min(
    max(abs(x), abs(y)),
    (arms.includes('n') && y < 0) || (arms.includes('s') && y > 0) ? abs(x) : 9,
    (arms.includes('w') && x < 0) || (arms.includes('e') && x > 0) ? abs(y) : 9,
  );

/** The distance from the center of the tile, measured parallel to the nearest wall. */
const getWallOffset = (arms: string, x: number, y: number) =>
  getArmDistance(arms, x, y) === abs(x) ? abs(y) : abs(x);

const isSpeckled = (x: number, y: number, z = 0) =>
  (x * x * 7 + y * y * 3 + x * y + x + z * 5 + 99) % 5 === 0;

const drawLawn: Shape = (x, y, z) => [SOIL, isSpeckled(x, y) ? MEADOW : GRASS][z];

const createPaving =
  (isPaved: (x: number, y: number) => boolean): Shape =>
  (x, y, z) =>
    z === 1 && isPaved(x, y) && (isSpeckled(x, y) ? COBBLE : PATH);

const createRoad = (arms: string): Shape => createPaving((x, y) => getArmDistance(arms, x, y) <= 1);

/** `getShoreDistance` is positive on land and negative in the water. */
const createBank =
  (getShoreDistance: (x: number, y: number) => number): Shape =>
  (x, y, z) => {
    if (getShoreDistance(x, y) < -0.5) return z === 0 && WATER;
    return getShoreDistance(x, y) < 1.5 ? z < 2 && SAND : drawLawn(x, y, z);
  };

const createTree =
  (color: string): Shape =>
  (x, y, z) =>
    (z > 3 && hypot(x, y, 1.5 * (z - 4.8)) < 3.1 && color) || (!x && !y && z > 1 && TIMBER);

const createPine =
  (centerX: number, centerY: number): Shape =>
  (x, y, z) =>
    hypot(x - centerX, y - centerY) <= [-1, -1, 0, 2.3, 1.5, 1, 0][z] && (z === 2 ? TIMBER : PINE);

const drawCrops: Shape = (x, y, z) =>
  max(abs(x), abs(y)) <= 4 && (z === 1 ? SOIL : z === 2 && y % 2 !== 0 && abs(x) < 4 && GOLD);

const drawFountain: Shape = (x, y, z) => {
  if (!x && !y && z > 1 && z < 5) return z === 4 ? WATER : STONE;
  return hypot(x, y) < 1.6 ? z === 1 && WATER : hypot(x, y) < 2.6 && z === 2 && STONE;
};

const createGroundFloor =
  (arms: string): Shape =>
  (x, y, z) => {
    if (z < 2 || getArmDistance(arms, x, y) > 3) return false;
    if ((z === 4 || z === 5) && [1, 4].includes(getWallOffset(arms, x, y))) return GLASS;
    return z === 2 ? DARK_STONE : STONE;
  };

const drawDoor: Shape = (x, y, z) => y === 3 && abs(x) <= 1 && z > 1 && z < 6 && DOOR;

const drawArchway: Shape = (x, y, z) =>
  z > 1 && abs(x) <= 3 && abs(y) > [0, 0, 2, 2, 2, 1, -1][z] && (z === 2 ? DARK_STONE : STONE);

const createStory =
  (arms: string): Shape =>
  (x, y, z) => {
    if (getArmDistance(arms, x, y) > 3) return false;
    if (z === 0 || getWallOffset(arms, x, y) === 3) return TIMBER;
    return z > 1 && z < 5 && getWallOffset(arms, x, y) === 1 ? GLASS : PLASTER;
  };

const createRoof =
  (arms: string): Shape =>
  (x, y, z) =>
    z <= 4 - getArmDistance(arms, x, y) && (z === 4 ? RIDGE : TILE);

const drawGable: Shape = (x, y, z) => {
  if (y > 4 || z > 4 - abs(x)) return false;
  if (z === 4 - abs(x)) return z === 4 ? RIDGE : TILE;
  return y < 4 && (z === 0 ? TIMBER : !x && z < 3 ? GLASS : PLASTER);
};

const drawChimney: Shape = (x, y, z) => x === 2 && (y === 0 || y === 1) && z < 6 && DARK_STONE;

const createTower =
  (baseZ: number): Shape =>
  (x, y, z) => {
    if (z < baseZ || max(abs(x), abs(y)) > 4 || abs(x) + abs(y) > 7) return false;
    if (x * y === 0 && z > 2 && z < 6) return GLASS;
    return z === baseZ || isSpeckled(x, y, z) ? DARK_STONE : STONE;
  };

const drawSpire: Shape = (x, y, z) => {
  const radius = [5, 4, 3, 2, 1, 0, 0][z];
  const isInside = max(abs(x), abs(y)) <= radius && abs(x) + abs(y) <= 1.7 * radius;
  return isInside && (z > 4 ? GOLD : SLATE);
};

const drawSquare = createPaving((x, y) => hypot(x, y) < 5.2);
const drawDoorstep = createPaving((x, y) => y > 0 && abs(x) <= 1);

const TILES = {
  grass: drawLawn,
  oak: mergeShapes(createTree(LEAF), drawLawn),
  cherry: mergeShapes(createTree(BLOSSOM), drawLawn),
  pines: mergeShapes(createPine(-2, -2), createPine(3, 2), drawLawn),
  field: mergeShapes(drawCrops, drawLawn),
  water: createBank(() => -1),
  shore: createBank((_, y) => -y),
  bay: createBank((x, y) => hypot(x - 5, y + 5) - 5),
  cape: createBank((x, y) => 5 - hypot(x - 5, y + 5)),
  road: mergeShapes(createRoad('ns'), drawLawn),
  bend: mergeShapes(createRoad('ne'), drawLawn),
  fork: mergeShapes(createRoad('wes'), drawLawn),
  fountain: mergeShapes(drawFountain, drawSquare, createRoad('nesw'), drawLawn),
  door: mergeShapes(drawDoor, createGroundFloor('n'), drawDoorstep, drawLawn),
  arch: mergeShapes(drawArchway, createRoad('we'), drawLawn),
  'floor-end': mergeShapes(createGroundFloor('n'), drawLawn),
  'floor-wing': mergeShapes(createGroundFloor('ns'), drawLawn),
  'floor-corner': mergeShapes(createGroundFloor('ne'), drawLawn),
  'floor-tower': mergeShapes(createTower(2), createGroundFloor('ne'), drawLawn),
  'storey-end': createStory('n'),
  'storey-wing': createStory('ns'),
  'storey-corner': createStory('ne'),
  'storey-tower': mergeShapes(createTower(0), createStory('ne')),
  'roof-end': drawGable,
  'roof-wing': createRoof('ns'),
  'roof-chimney': mergeShapes(drawChimney, createRoof('ns')),
  'roof-corner': createRoof('ne'),
  'roof-tower': mergeShapes(createTower(0), createRoof('ne')),
  tower: createTower(0),
  spire: drawSpire,
};

for (const [name, shape] of Object.entries(TILES)) {
  const art = Grid.from([11, 11, 7], (x, y, z) => shape(x - 5, y - 5, z) || '#00000000');
  writeFileSync(new URL(`tiles/${name}.vox`, import.meta.url), writeVox(art));
}
