import type { Dom } from './dom-types.ts';

export type SpriteSheet = ReturnType<typeof createSpriteSheet>;

/** Wraps the decoded `image`, which holds square sprites in rows of `columnCount`. */
export function createSpriteSheet(image: Dom<'HTMLImageElement'>, columnCount: number) {
  const spriteSize = image.width / columnCount;
  const getPosition = (sprite: number) => [sprite % columnCount, Math.floor(sprite / columnCount)];
  return {
    url: String(image.src),
    columnCount,
    /** The column and row of a sprite. */
    getPosition,
    /** Draws a sprite scaled to `size` pixels, with its top left corner at `x`, `y`. */
    drawSprite(
      context: Dom<'CanvasRenderingContext2D'>,
      sprite: number,
      x: number,
      y: number,
      size: number,
    ): void {
      const [left, top] = getPosition(sprite).map((coordinate) => coordinate * spriteSize);
      context.imageSmoothingEnabled = false;
      context.drawImage(image, left, top, spriteSize, spriteSize, x, y, size, size);
    },
  };
}
