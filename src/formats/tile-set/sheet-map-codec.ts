import type { Art } from '../../render/art.ts';
import type { Codec } from '../source.ts';
import type { SheetMapFormat } from './sheet-map.ts';

/** The Tiled codecs of images that consist of `tiles`. They load the implementation on first use. */
export function createSheetMapCodecs(
  tiles: readonly Art[],
): Record<SheetMapFormat, Codec<unknown>> {
  const createCodec = (format: SheetMapFormat): Codec<unknown> => ({
    write: async (image, target) =>
      (await import('./sheet-map.ts')).writeSheetMap(image as Art, tiles, format, target),
    read: async (file) => (await import('./sheet-map.ts')).readSheetMap(file),
  });
  return { tmx: createCodec('tmx'), tmj: createCodec('tmj') };
}
