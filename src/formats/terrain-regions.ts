import { clamp } from '../core/clamp.ts';
import { InputError } from '../core/errors.ts';

/* What the tile sets that synthesize a sample, to arrange their terrains in regions, have in common. */

const MAX_REGION_SIZE = 64;
/** The side of the sample, in regions, and its bounds in tiles. */
const [SIDE_REGION_COUNT, MIN_SIDE, MAX_SIDE] = [6, 48, 256];
/** Three box blurs approximate a Gaussian. */
const BLUR_PASS_COUNT = 3;

/** The count given to a tile that the sample lacks. Pins and constraints may still need it. */
export const UNUSED_COUNT = 0.1;

export function checkRegionSize(regionSize: number | undefined): void {
  if (regionSize === undefined || regionSize <= MAX_REGION_SIZE) return;
  throw new InputError(
    `\`regionSize\` must be from 1 to ${MAX_REGION_SIZE}; received ${regionSize}.`,
    { code: 'invalid-option' },
  );
}

/** The side in tiles of a sample whose regions are `regionSize` wide. */
export function getSampleSide(regionSize: number): number {
  return clamp(SIDE_REGION_COUNT * regionSize, MIN_SIDE, MAX_SIDE);
}

/** Blurs a square, periodic `field`. `radius` may be fractional. */
export function blurField(field: Float64Array, rowLength: number, radius: number): Float64Array {
  const reach = Math.ceil(radius);
  let source = field;
  // Each pass blurs the rows and transposes.
  for (let pass = 0; pass < 2 * BLUR_PASS_COUNT; pass++) {
    const target = new Float64Array(source.length);
    for (let y = 0; y < rowLength; y++) {
      for (let x = 0; x < rowLength; x++) {
        let sum = 0;
        for (let step = -reach; step <= reach; step++) {
          const coverage = Math.min(1, radius + 1 - Math.abs(step));
          sum += coverage * source[y * rowLength + ((x + step + rowLength) % rowLength)];
        }
        target[x * rowLength + y] = sum;
      }
    }
    source = target;
  }
  return source;
}
