import { hashToUnit, SHADOW, Sprite, TILE_SIZE } from './sprite.ts';

/** The shades of one material, from its outline to its highlight. */
type Shades = readonly [string, string, string, string];

const OAK: Shades = ['#1f5134', '#2f7a3d', '#459a45', '#6fbd55'];
const MAPLE: Shades = ['#7a3a22', '#bd5f2a', '#e08a35', '#f4b74f'];
const CHERRY: Shades = ['#96486c', '#d877a0', '#f0a3bf', '#fdd5e0'];
const PINE: Shades = ['#143c36', '#1e5a48', '#2b7758', '#4a9a6a'];
const WOOD: Shades = ['#4a2f1f', '#6f482b', '#9a6a3c', '#c89a5e'];
const STONE: Shades = ['#4c5260', '#747c8a', '#9ba3ad', '#c8cdd2'];
const RED_ROOF: Shades = ['#6a2626', '#a83d32', '#cf5640', '#e88060'];
const BLUE_ROOF: Shades = ['#252f55', '#3b5088', '#526fae', '#7f9ad0'];
const THATCH: Shades = ['#6f4a22', '#b5853a', '#d8ab52', '#f0d080'];

/** Draws a lumpy sphere that is lit from the north-west. */
function drawSphere(
  sprite: Sprite,
  centerX: number,
  centerY: number,
  radius: number,
  shades: Shades,
): Sprite {
  return sprite.fill((x, y) => {
    const [u, v] = [x + 0.5 - centerX, y + 0.5 - centerY];
    const depth = radius + 0.5 * Math.cos(7 * Math.atan2(v, u)) - 0.5 - Math.hypot(u, v);
    if (depth < 0) return undefined;
    if (depth < 1) return shades[0];
    const distance =
      Math.hypot(u / radius + 0.3, v / radius + 0.4) + 0.3 * hashToUnit(u >> 1, v >> 1);
    return shades[3 - Number(distance > 0.5) - Number(distance > 1)];
  });
}

function drawBroadleaf(sprite: Sprite, x: number, y: number, radius: number, shades = OAK): Sprite {
  const baseY = Math.round(y + 1.3 * radius);
  sprite.fillEllipse(x + 1, baseY - 1, radius, 0.4 * radius, SHADOW);
  const top = Math.floor(y);
  sprite
    .fillRect(x - 2, top, 4, baseY - top, WOOD[0])
    .fillRect(x - 1, top, 2, baseY - top - 1, WOOD[2]);
  return drawSphere(sprite, x, y, radius, shades);
}

/** Draws three tiers that span `height` pixels from `top`. */
function drawConifer(sprite: Sprite, centerX: number, top: number, height: number): Sprite {
  sprite.fillEllipse(centerX + 1, top + height + 1, 0.38 * height, 3, SHADOW);
  sprite.fillRect(centerX - 1, top + height, 2, 2, WOOD[1]);
  return sprite.fillRect(0, top, sprite.pixels.width, height, (x, y) => {
    const tier = (3 * (y - top)) / height;
    const halfWidth = 1 + height * (0.075 * Math.floor(tier) + 0.25 * (tier % 1));
    const u = x + 0.5 - centerX;
    if (Math.abs(u) > halfWidth) return undefined;
    if (Math.abs(u) > halfWidth - 1 || y === top + height - 1) return PINE[0];
    if (u > 0.25 * halfWidth || (tier > 1 && tier % 1 < 0.2)) return PINE[1];
    return u < -0.35 * halfWidth ? PINE[3] : PINE[2];
  });
}

export type Forest = 'oak' | 'pine';

/**
 * A tree stands at each true element of `corners`: northwest, northeast, southwest, southeast.
 * Another stands between four, in autumn colors if `isMaple`.
 */
export function drawForest(forest: Forest, corners: readonly boolean[], isMaple: boolean): Sprite {
  const sprite = new Sprite();
  const drawCornerTree = (corner: number) => {
    if (!corners[corner]) return;
    const [x, y] = [(corner & 1) * TILE_SIZE, (corner >> 1) * TILE_SIZE];
    if (forest === 'oak') drawBroadleaf(sprite, x, y, 9);
    else drawConifer(sprite, x, y - 10, 21);
  };
  const isInterior = corners.every(Boolean);
  if (isInterior) sprite.fill(forest === 'oak' ? OAK[0] : PINE[0]);
  [0, 1].forEach(drawCornerTree);
  if (isInterior && forest === 'oak') drawSphere(sprite, 8, 8, 8, isMaple ? MAPLE : OAK);
  if (isInterior && forest === 'pine') drawConifer(sprite, 8, 0, 18);
  [2, 3].forEach(drawCornerTree);
  return sprite;
}

/** `arms` tells whether the fence continues north, east, south and west. */
export function drawFence([north, east, south, west]: readonly boolean[]): Sprite {
  const sprite = new Sprite();
  for (const left of [west ? 0 : undefined, east ? 8 : undefined]) {
    if (left === undefined) continue;
    sprite.fillRect(left, 12, 8, 2, SHADOW);
    for (const top of [5, 9])
      sprite.fillRect(left, top, 8, 1, WOOD[3]).fillRect(left, top + 1, 8, 1, WOOD[1]);
  }
  for (const top of [north ? 0 : undefined, south ? 8 : undefined]) {
    if (top === undefined) continue;
    sprite
      .fillRect(7, top, 1, 8, WOOD[3])
      .fillRect(8, top, 1, 8, WOOD[1])
      .fillRect(9, top, 2, 8, SHADOW);
  }
  return sprite
    .fillRect(6, 3, 4, 10, WOOD[0])
    .fillRect(7, 4, 2, 8, WOOD[2])
    .fillRect(7, 3, 2, 2, WOOD[3]);
}

function drawDoor(sprite: Sprite, left: number, bottom: number): void {
  sprite
    .fillRect(left, bottom - 11, 8, 11, WOOD[0])
    .fillRect(left + 1, bottom - 10, 6, 10, WOOD[2]);
  sprite
    .fillRect(left + 5, bottom - 5, 1, 1, THATCH[3])
    .fillRect(left - 1, bottom, 10, 2, STONE[2]);
}

/** A half-timbered house with a hipped roof. Its door is in the second column. */
function drawHouse(columnCount: number, rowCount: number, roof: Shades): Sprite {
  const sprite = new Sprite(columnCount, rowCount);
  const { width, height } = sprite.pixels;
  const [eavesY, bottom] = [height - (rowCount > 2 ? 19 : 16), height - 2];
  const ridgeY = rowCount > 2 ? 6 : 2;
  sprite.fillRect(5, eavesY - 4, width - 5, height - eavesY + 4, SHADOW);
  sprite.fillRect(3, eavesY, width - 6, bottom - eavesY, WOOD[0]);
  sprite.fillRect(4, eavesY, width - 8, bottom - eavesY - 1, (x, y) => {
    if (y >= bottom - 3) return STONE[1 + ((x >> 1) % 2)];
    if (x % TILE_SIZE === 0) return WOOD[1];
    return y < eavesY + 2 ? '#c4b08e' : '#f4e8cc';
  });
  for (let column = 0; column < columnCount; column++) {
    const left = column * TILE_SIZE + (column === 0 ? 7 : 4);
    if (column === 1) drawDoor(sprite, left - 1, bottom);
    else
      sprite
        .fillRect(left, bottom - 11, 6, 6, WOOD[1])
        .fillRect(left + 1, bottom - 10, 4, 4, '#8fd0ec');
  }
  sprite.fillRect(0, ridgeY, width, eavesY - ridgeY, (x, y) => {
    const inset = Math.min(x, width - 1 - x) - 1 - Math.floor((eavesY - 1 - y) / 4);
    if (inset < 0) return undefined;
    if (inset === 0 || y === ridgeY || y === eavesY - 1) return roof[0];
    if (y === ridgeY + 1 || (inset === 1 && x < width / 2)) return roof[3];
    return y % 4 === 0 || (x + 3 * (y >> 2)) % 6 === 0 ? roof[1] : roof[2];
  });
  const [chimneyX, chimneyY] = [width - 15, ridgeY - 2];
  sprite
    .fillRect(chimneyX, chimneyY, 6, 8, STONE[0])
    .fillRect(chimneyX + 1, chimneyY + 2, 4, 5, STONE[2]);
  return sprite;
}

function drawWindmill(): Sprite {
  const sprite = new Sprite(3, 3).fillEllipse(28, 44, 14, 4, SHADOW);
  sprite.fillRect(0, 16, 48, 30, (x, y) => {
    const [u, halfWidth] = [x - 23.5, 6 + (y - 16) / 6];
    if (Math.abs(u) > halfWidth) return undefined;
    if (Math.abs(u) > halfWidth - 1 || y === 45) return STONE[0];
    return u > 0.4 * halfWidth ? STONE[3] : '#f4f0e4';
  });
  drawDoor(sprite, 20, 46);
  drawSphere(sprite, 24, 15, 8, RED_ROOF);
  sprite.fill((x, y) => {
    // Coordinates along the two diagonals.
    const [u, v] = [x + y - 41, x - y - 6];
    for (const [along, across] of [
      [u, v],
      [v, -u],
      [-u, -v],
      [-v, u],
    ]) {
      if (along < 0 || along > 27 || across < -1) continue;
      if (across < 1) return WOOD[0];
      if (along > 7 && across < 8) return across === 7 || along === 27 ? WOOD[2] : '#fff8e4';
    }
    return undefined;
  });
  return sprite;
}

function drawBoat(): Sprite {
  const sprite = new Sprite(2, 2).fillEllipse(16, 27, 15, 3.5, '#8fd4ea');
  sprite.fillEllipse(16, 22, 13, 7, (_, y) =>
    y < 22 ? undefined : WOOD[[3, 2, 2, 1, 1][y - 22] ?? 0],
  );
  sprite.fillRect(0, 4, 32, 16, (x, y) => {
    if (x > 15 && x < 17 + 0.7 * (y - 4)) return y % 6 < 2 ? RED_ROOF[2] : '#fffaf0';
    return x < 14 && x > 14 - 0.65 * (y - 6) ? '#e4e6e8' : undefined;
  });
  return sprite.fillRect(15, 2, 1, 20, WOOD[0]);
}

function drawSheep(): Sprite {
  const sprite = new Sprite().fillEllipse(8, 13, 6, 2, SHADOW);
  sprite.fillRect(5, 10, 1, 4, WOOD[0]).fillRect(10, 10, 1, 4, WOOD[0]);
  sprite.fillEllipse(7.5, 8.5, 5.5, 3.8, (_, y) => (y > 9 ? STONE[3] : '#fbfaf4'));
  return sprite.fillEllipse(13, 7.5, 2, 2.2, '#3c3438');
}

function drawWell(): Sprite {
  const sprite = new Sprite().fillEllipse(9, 13, 7, 3, SHADOW).fillEllipse(8, 11.5, 6, 4, STONE[0]);
  sprite.fillEllipse(8, 10.5, 5, 3, STONE[3]).fillEllipse(8, 10.5, 3.4, 1.6, BLUE_ROOF[1]);
  sprite.fillRect(3, 4, 1, 7, WOOD[0]).fillRect(12, 4, 1, 7, WOOD[0]);
  return sprite.fillRect(2, 1, 12, 4, (_, y) => RED_ROOF[4 - y]);
}

function drawFlowers(color: string): Sprite {
  const sprite = new Sprite();
  for (const [x, y] of [
    [3, 4],
    [11, 2],
    [7, 9],
    [13, 11],
    [2, 12],
  ]) {
    sprite
      .fillRect(x, y + 1, 1, 3, OAK[2])
      .fillRect(x - 1, y, 3, 1, color)
      .fillRect(x, y - 1, 1, 3, color);
    sprite.fillRect(x, y, 1, 1, THATCH[2]);
  }
  return sprite;
}

export function drawAppleTree(): Sprite {
  const sprite = drawBroadleaf(new Sprite(), 8, 6.5, 6.3);
  for (const [x, y] of [
    [4, 5],
    [9, 3],
    [10, 7],
    [6, 8],
  ])
    sprite.fillRect(x, y, 2, 2, '#e8483c');
  return sprite;
}

const drawSmallProp = (radius: number, shades: Shades) =>
  drawSphere(new Sprite().fillEllipse(9, 12, radius + 1, 2.5, SHADOW), 8, 9, radius, shades);

/** The objects, each with its class in Tiled. */
export const PROPS = {
  inn: { type: 'House', sprite: drawHouse(4, 3, BLUE_ROOF) },
  house: { type: 'House', sprite: drawHouse(3, 3, RED_ROOF) },
  cottage: { type: 'House', sprite: drawHouse(2, 2, RED_ROOF) },
  barn: { type: 'House', sprite: drawHouse(3, 2, THATCH) },
  windmill: { type: 'Windmill', sprite: drawWindmill() },
  well: { type: 'Well', sprite: drawWell() },
  boat: { type: 'Boat', sprite: drawBoat() },
  sheep: { type: 'Sheep', sprite: drawSheep() },
  oak: { type: 'Tree', sprite: drawBroadleaf(new Sprite(2, 2), 16, 13, 11) },
  cherry: { type: 'Tree', sprite: drawBroadleaf(new Sprite(2, 2), 16, 13, 11, CHERRY) },
  bush: { type: 'Bush', sprite: drawSmallProp(5.5, OAK) },
  rock: { type: 'Rock', sprite: drawSmallProp(4.5, STONE) },
  daisies: { type: 'Flowers', sprite: drawFlowers('#fffaf0') },
  poppies: { type: 'Flowers', sprite: drawFlowers('#e8564a') },
};
