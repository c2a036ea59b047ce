import { GifWriter } from 'omggif';
import { InputError, LimitError } from '../../core/errors.ts';
import { formatSize, type Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { channelsOf, indexColors, TRANSPARENT } from '../../render/color.ts';
import type { AnimationEncoder } from '../registration.ts';

const MAX_COLORS = 256;
const MAX_SIDE_LENGTH = 0xffff;
/** The disposal method that clears a frame, so that it does not show through the next one. */
const RESTORE_BACKGROUND = 2;

/** Encodes a single frame losslessly. Throws if GIF cannot represent the colors of `image`. */
export function encodeGif(image: Art): Uint8Array {
  const colors = [...new Set(image.values)];
  if (colors.length > MAX_COLORS) {
    throw new LimitError(
      `A GIF stores at most ${MAX_COLORS} colors; received ${colors.length}. Write a PNG.`,
    );
  }
  const unsupportedColor = colors.find((color) => !/^#(.{6}|0{8})$/.test(color));
  if (unsupportedColor !== undefined) {
    throw new InputError(
      `A GIF cannot store 16-bit or translucent colors; received ${unsupportedColor}. Write a PNG.`,
      { code: 'unsupported-feature' },
    );
  }
  const recorder = new GifAnimationEncoder(image.size);
  recorder.addFrame(image, 0);
  return recorder.finish();
}

export function checkGifSize(size: Vector): void {
  if (Math.max(...size) > MAX_SIDE_LENGTH) {
    throw new LimitError(
      `Each side of a GIF must be at most ${MAX_SIDE_LENGTH} pixels; received ${formatSize(size)}.`,
    );
  }
}

/** Encodes each frame as it is added, so that only one uncompressed frame is in memory. */
export class GifAnimationEncoder implements AnimationEncoder {
  readonly #bytes: number[] = [];
  readonly #writer: GifWriter;
  readonly #height: number;

  constructor(size: Vector) {
    checkGifSize(size);
    this.#writer = new GifWriter(this.#bytes, size[0], size[1], { loop: 0 });
    this.#height = size[1];
  }

  /** A frame with more than 256 colors is quantized. */
  addFrame(frame: Art, delay: number): void {
    const { colors, ids } = indexColors(frame);
    const { palette, paletteIndices } = quantizeColors(colors);
    const transparent = paletteIndices[colors.indexOf(TRANSPARENT)];
    // The length of a color table must be a power of two, and at least 2.
    while (palette.length < 2 || palette.length & (palette.length - 1)) palette.push(0);
    const pixels = frame.values.map((_, index) => paletteIndices[ids[index]]);
    const options = { palette, transparent, delay, disposal: RESTORE_BACKGROUND };
    const top = this.#height - frame.height;
    this.#writer.addFrame(0, top, frame.width, frame.height, pixels, options);
  }

  finish(): Uint8Array {
    this.#writer.end();
    return Uint8Array.from(this.#bytes);
  }
}

/**
 * Uniform quantization: increases `binWidth` until `colors` occupy at most `MAX_COLORS` bins. The
 * first color in each bin represents it.
 */
function quantizeColors(colors: readonly string[]) {
  const channels = colors.map(channelsOf);
  for (let binWidth = 1; ; binWidth = Math.ceil(1.25 * binWidth)) {
    const palette: number[] = [];
    const indicesByBin = new Map<string, number>();
    const paletteIndices: number[] = [];
    for (const [colorIndex, color] of colors.entries()) {
      const [red, green, blue] = channels[colorIndex];
      const bin =
        color === TRANSPARENT
          ? color
          : [red, green, blue].map((value) => (value / binWidth) | 0).join();
      const index = indicesByBin.get(bin) ?? palette.push((red << 16) | (green << 8) | blue) - 1;
      if (index >= MAX_COLORS) break;
      indicesByBin.set(bin, index);
      paletteIndices.push(index);
    }
    if (palette.length <= MAX_COLORS) return { palette, paletteIndices };
  }
}
