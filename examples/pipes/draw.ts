// Writes the 16 pipe tiles. Usage: node examples/pipes/draw.ts
import { writeFileSync } from 'node:fs';
import { encodePng } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';

const { abs, floor, hypot, max } = Math;

const [PLATE, SEAM, OUTLINE] = ['#26324a', '#212b40', '#141a29'];
/** Color ramps across a pipe, starting from its lit side: north or west. */
const COPPER = [OUTLINE, '#e89a5c', '#ffd3a1', '#e89a5c', '#cf7a42', '#a85a33', '#7d3f2a', OUTLINE];
const BRASS = [
  '#d9b545',
  '#f5dc7a',
  '#fff6c4',
  '#f5dc7a',
  '#d9b545',
  '#b38f2e',
  '#8a6a24',
  '#6b511f',
];

/** The color of a tile at x and y, which run from -7.5 to 7.5. Each side is 1 if it has an arm. */
function getPixelColor([north, east, south, west]: number[], x: number, y: number): string {
  const armCount = north + east + south + west;
  const sampleRamp = (ramp: string[], offset: number) => ramp[floor(offset + 4)];
  const plate = max(abs(x), abs(y)) > 7 ? SEAM : PLATE;
  const isVertical = abs(y) > abs(x);
  const [axialOffset, offset] = isVertical ? [y, x] : [x, y];
  const hasArm = (isVertical ? [north, south] : [west, east])[Number(axialOffset > 0)];

  // Every arm ends in the same flange, so that edges are equal where arms meet.
  if (hasArm && abs(axialOffset) > 7 && abs(offset) < 5)
    return sampleRamp(BRASS, offset) ?? OUTLINE;
  if (armCount === 1 && hypot(x, y) < 5.5) {
    if (hypot(x, y) > 4.6) return OUTLINE;
    if (hypot(x, y) < 1) return BRASS[1];
    return hypot(x, y) > 3 || abs(x) < 1 || abs(y) < 1
      ? x + y < 0
        ? '#f2635a'
        : '#c93c45'
      : OUTLINE;
  }
  if (armCount > 2 && max(abs(x), abs(y)) < 5) {
    if (max(abs(x), abs(y)) > 4) return OUTLINE;
    if (hypot(x, y) < 2.2) return x + y < -1 ? '#c9fbf0' : '#3fd0c0';
    return hypot(x, y) < 3 ? BRASS[7] : BRASS[x + y < 0 ? 1 : 5];
  }
  if (armCount === 2 && north === south) return sampleRamp(COPPER, north ? x : y) ?? plate;
  if (armCount === 2) {
    // An elbow is a quarter annulus centered on a corner, shaded by its surface normal.
    const [deltaX, deltaY] = [x - (east ? 8 : -8), y - (south ? 8 : -8)];
    const radius = hypot(deltaX, deltaY);
    if (abs(radius - 8) > 3) return abs(radius - 8) < 4 ? OUTLINE : plate;
    return sampleRamp(
      COPPER,
      (radius - 8) * max(-1, Math.min(1, (2 * (deltaX + deltaY)) / radius)),
    );
  }
  return (hasArm && sampleRamp(COPPER, offset)) || plate;
}

for (let bits = 0; bits < 16; bits++) {
  const arms = [1, 2, 4, 8].map((bit) => Number((bits & bit) > 0));
  const name = [...'nesw'].filter((_, side) => arms[side]).join('') || 'none';
  const tile = Grid.from([16, 16], (x, y) => getPixelColor(arms, x - 7.5, y - 7.5));
  writeFileSync(new URL(`${name}.png`, import.meta.url), encodePng(tile));
}
