import { parseSize, type Vector } from '../grid/vector.ts';
import type { Art } from './art.ts';
import { fromRgba, toRgba } from './color.ts';

/** An image with premultiplied alpha. */
export interface Sprite {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8Array;
}

/** A row-major 2x2 matrix, applied to offsets from the center of a sprite. */
export type Matrix = readonly [number, number, number, number];

/** @param tint Factors from 0 to 1 for red, green, blue and alpha. */
export function createSprite(image: Art, tint: readonly number[] = [1, 1, 1, 1]): Sprite {
  const rgba = toRgba(image);
  for (let offset = 0; offset < rgba.length; offset += 4) {
    const alpha = rgba[offset + 3] * tint[3];
    for (let channel = 0; channel < 3; channel++) {
      rgba[offset + channel] = Math.round((rgba[offset + channel] * tint[channel] * alpha) / 255);
    }
    rgba[offset + 3] = Math.round(alpha);
  }
  return { width: image.width, height: image.height, rgba };
}

/** Snaps a sprite at a half-pixel position toward the higher coordinate, under every flip. */
const SAMPLE_EPSILON = 1 / 1024;

/** An initially transparent image onto which sprites are composited. */
export class Canvas {
  readonly #size: Vector;
  /** Straight alpha, not premultiplied. */
  readonly #rgba: Uint8ClampedArray;

  constructor(width: number, height: number) {
    this.#size = parseSize([width, height], 'image size');
    this.#rgba = new Uint8ClampedArray(4 * width * height);
  }

  /** Composites `sprite` centered at (`x`, `y`), sampling it through the inverse of the matrix. */
  drawSprite(sprite: Sprite, x: number, y: number, [a, b, c, d]: Matrix, opacity: number): void {
    const { width, height, rgba } = sprite;
    const halfExtentX = (Math.abs(a) * width + Math.abs(b) * height) / 2;
    const halfExtentY = (Math.abs(c) * width + Math.abs(d) * height) / 2;
    const left = Math.max(0, Math.floor(x - halfExtentX));
    const right = Math.min(this.#size[0], x + halfExtentX);
    const bottom = Math.min(this.#size[1], y + halfExtentY);
    const inverseDeterminant = 1 / (a * d - b * c);
    // Quantized as in Tiled's painter, so that translucent layers match its output.
    const alphaFactor = ((255 * Math.floor(opacity * 256)) >> 8) / 255;
    for (let row = Math.max(0, Math.floor(y - halfExtentY)); row < bottom; row++) {
      const dy = row + 0.5 - SAMPLE_EPSILON - y;
      for (let column = left; column < right; column++) {
        const dx = column + 0.5 - SAMPLE_EPSILON - x;
        const u = Math.floor((d * dx - b * dy) * inverseDeterminant + width / 2);
        const v = Math.floor((a * dy - c * dx) * inverseDeterminant + height / 2);
        if (u < 0 || v < 0 || u >= width || v >= height) continue;
        const targetOffset = 4 * (column + row * this.#size[0]);
        this.#blendPixel(targetOffset, rgba, 4 * (u + v * width), alphaFactor);
      }
    }
  }

  toArt(): Art {
    return fromRgba(this.#size, this.#rgba);
  }

  /** The Porter-Duff source-over operator. */
  #blendPixel(
    targetOffset: number,
    source: Uint8Array,
    sourceOffset: number,
    alphaFactor: number,
  ): void {
    const target = this.#rgba;
    const sourceAlpha = source[sourceOffset + 3] * alphaFactor;
    if (sourceAlpha === 0) return;
    if (sourceAlpha === 255) {
      for (let channel = 0; channel < 4; channel++)
        target[targetOffset + channel] = source[sourceOffset + channel];
      return;
    }
    const backdropAlpha = target[targetOffset + 3] * (1 - sourceAlpha / 255);
    const alpha = sourceAlpha + backdropAlpha;
    for (let channel = 0; channel < 3; channel++) {
      const premultiplied =
        source[sourceOffset + channel] * alphaFactor * 255 +
        target[targetOffset + channel] * backdropAlpha;
      target[targetOffset + channel] = premultiplied / alpha;
    }
    target[targetOffset + 3] = alpha;
  }
}
