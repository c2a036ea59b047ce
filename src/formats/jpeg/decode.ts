import jpeg from 'jpeg-js';
import { LimitError } from '../../core/errors.ts';
import type { Art } from '../../render/art.ts';
import { fromRgba } from '../../render/color.ts';
import { type InputFile, wrapDecodeErrors } from '../file.ts';

/** jpeg-js allocates up to 28 bytes per pixel, and throws at 512 MB. */
const MAX_MEGAPIXELS = 18;

export function decodeJpeg(file: InputFile): Art {
  return wrapDecodeErrors(file, 'JPEG', () => {
    const options = { useTArray: true, maxResolutionInMP: MAX_MEGAPIXELS } as const;
    try {
      const { width, height, data } = jpeg.decode(file.bytes(), options);
      return fromRgba([width, height], data);
    } catch (cause) {
      if (!/limit exceeded/.test(String(cause))) throw cause;
      throw new LimitError(
        `The JPEG exceeds the limit of ${MAX_MEGAPIXELS} megapixels. Downscale the image.`,
        { cause },
      );
    }
  });
}
