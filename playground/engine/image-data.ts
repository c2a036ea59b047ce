import type { Art } from '../../src/render/art.ts';
import { toRgba } from '../../src/render/color.ts';

export function toImageData(art: Art): ImageData {
  return new ImageData(new Uint8ClampedArray(toRgba(art)), art.width, art.height);
}
