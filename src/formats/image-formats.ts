import { InputError } from '../core/errors.ts';
import type { Art } from '../render/art.ts';
import { getExtension, type InputFile } from './file.ts';
import type { ImageFormat } from './registration.ts';

/**
 * The image section of the registry. It is a separate module because maps, tile sets and layer
 * directories reference images, and would form an import cycle with the whole registry.
 */
export const IMAGE_FORMATS: readonly ImageFormat[] = [
  {
    id: 'png',
    content: 'image',
    extensions: ['.png'],
    loadDecoder: async () => (await import('./png/decode.ts')).loadPngDecoder(),
    loadEncoder: async () => (await import('./png/codec.ts')).encodePng,
    loadBlockEncoder: async () => (await import('./png/codec.ts')).encodePngBlocks,
  },
  {
    id: 'gif',
    content: 'image',
    extensions: ['.gif'],
    loadDecoder: async () => (await import('./gif/decode.ts')).decodeGif,
    loadEncoder: async () => (await import('./gif/encode.ts')).encodeGif,
    checkSize: async (size) => (await import('./gif/encode.ts')).checkGifSize(size),
    createAnimationEncoder: async (size) =>
      new (await import('./gif/encode.ts')).GifAnimationEncoder(size),
  },
  {
    id: 'bmp',
    content: 'image',
    extensions: ['.bmp'],
    loadDecoder: async () => (await import('./bmp/decode.ts')).decodeBmp,
  },
  {
    id: 'jpeg',
    content: 'image',
    extensions: ['.jpg', '.jpeg'],
    loadDecoder: async () => (await import('./jpeg/decode.ts')).decodeJpeg,
  },
];

const IMAGE_EXTENSIONS = IMAGE_FORMATS.flatMap(({ extensions }) => extensions);

export function isImageFile({ path }: Pick<InputFile, 'path'>): boolean {
  return IMAGE_EXTENSIONS.includes(getExtension(path));
}

/**
 * Reads an image, loading only the decoder for the extension of `file`.
 *
 * @example
 * const image = await readPicture(memoryFiles({ 'cave.png': bytes }).open('cave.png'));
 */
export async function readPicture(file: InputFile): Promise<Art> {
  const extension = getExtension(file.path);
  const format = IMAGE_FORMATS.find(({ extensions }) => extensions.includes(extension));
  if (format) return (await format.loadDecoder())(file);
  throw new InputError(
    `The extension of an image must be one of ${IMAGE_EXTENSIONS.join(', ')}; ` +
      `received "${extension}".`,
    { code: 'unsupported-format', path: file.path },
  );
}
