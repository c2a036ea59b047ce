import type { Warn } from '../../core/diagnostic.ts';
import type { Grid } from '../../grid/grid.ts';
import { resampleNearest } from '../../grid/resample.ts';

/** Pixel art often has only features that are two pixels wide, but rarely three. */
const MIN_PIXEL_SCALE = 3;

/** Reverses the nearest-neighbor upscaling of pixel art. Other images are returned unchanged. */
export function downscalePixelArt(
  images: readonly Grid<unknown>[],
  warn: Warn,
): readonly Grid<unknown>[] {
  const scale = detectPixelScale(images);
  const isSingleBlock = ({ width, height }: Grid<unknown>) => Math.max(width, height) < 2 * scale;
  if (scale < MIN_PIXEL_SCALE || images.some(isSingleBlock)) return images;
  warn({
    code: 'inferred-pixel-scale',
    message:
      `The sample is upscaled ${scale} times, so it is learned at its native size; a ` +
      `\`scale\` of ${scale} upscales the output to match.`,
    suggestion: { option: 'window', value: 3 },
  });
  return images.map((image) =>
    resampleNearest(image, [image.width / scale, image.height / scale, 1]),
  );
}

/**
 * The greatest common divisor of the image sizes and of every coordinate at which the color
 * changes. The scan stops once that is below `MIN_PIXEL_SCALE`.
 */
function detectPixelScale(images: readonly Grid<unknown>[]): number {
  let scale = 0;
  for (const { values, width, height } of images) {
    scale = computeGcd(scale, computeGcd(width, height));
    for (let index = 1; index < values.length && scale >= MIN_PIXEL_SCALE; index++) {
      if (values[index] !== values[index - 1]) scale = computeGcd(scale, index % width);
      if (index >= width && values[index] !== values[index - width]) {
        scale = computeGcd(scale, Math.floor(index / width));
      }
    }
  }
  return scale;
}

function computeGcd(a: number, b: number): number {
  return b === 0 ? a : computeGcd(b, a % b);
}
