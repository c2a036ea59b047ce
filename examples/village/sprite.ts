import { Grid } from '../../src/index.ts';

export const TILE_SIZE = 16;
export const SHADOW = '#14301e50';

/** A color, or a function from a pixel to its color. `undefined` leaves the pixel unchanged. */
export type Paint = string | ((x: number, y: number) => string | undefined);

/** A number in `[0, 1)` that depends only on `keys`. */
export function hashToUnit(...keys: number[]): number {
  const hash = keys.reduce((state, key) => {
    const mixed = Math.imul(state ^ (key + 0x9e37), 0x2c1b3c6d);
    return Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) ^ (mixed >>> 13);
  }, 7);
  return (hash >>> 8) / 2 ** 24;
}

/** An image of whole tiles, initially transparent. Drawing is clipped to it. */
export class Sprite {
  readonly pixels: Grid<string>;

  constructor(columnCount = 1, rowCount = 1) {
    this.pixels = Grid.from([columnCount * TILE_SIZE, rowCount * TILE_SIZE], () => '#00000000');
  }

  fillRect(left: number, top: number, width: number, height: number, paint: Paint): this {
    const { pixels } = this;
    for (let y = Math.max(top, 0); y < Math.min(top + height, pixels.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, pixels.width); x++) {
        const color = typeof paint === 'string' ? paint : paint(x, y);
        // Colors are not blended, so a shadow falls only on transparent pixels.
        const isHidden = color === SHADOW && pixels.get(x, y).length === 7;
        if (color && !isHidden) pixels.set(x, y, 0, color);
      }
    }
    return this;
  }

  fill(paint: Paint): this {
    return this.fillRect(0, 0, this.pixels.width, this.pixels.height, paint);
  }

  fillEllipse(
    centerX: number,
    centerY: number,
    radiusX: number,
    radiusY: number,
    paint: Paint,
  ): this {
    return this.fill((x, y) => {
      if (Math.hypot((x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY) > 1)
        return undefined;
      return typeof paint === 'string' ? paint : paint(x, y);
    });
  }
}
