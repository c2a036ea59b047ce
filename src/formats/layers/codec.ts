import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { areVectorsEqual, formatSize, parseSize } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { type InputFile, withFileContext } from '../file.ts';
import { isImageFile, readPicture } from '../image-formats.ts';
import { encodePng } from '../png/codec.ts';

/** Reads a directory with one image per layer. The first in natural order is the bottom layer. */
export async function decodeLayers(directory: InputFile): Promise<Art> {
  const files = directory.entries()?.filter(isImageFile) ?? [];
  if (files.length === 0) {
    throw new InputError('The directory contains no images; expected one for each layer.', {
      code: 'invalid-sample',
      path: directory.path,
    });
  }
  const bottomLayer = await readPicture(files[0]);
  const size = withFileContext(directory, () =>
    parseSize([bottomLayer.width, bottomLayer.height, files.length], 'volume size'),
  );
  const layerValues = [bottomLayer.values];
  for (const file of files.slice(1)) {
    const layer = await readPicture(file);
    if (!areVectorsEqual(layer.size, bottomLayer.size)) {
      throw new InputError(
        `Every layer must be ${formatSize(bottomLayer.size)}, the size of ${files[0].path}; ` +
          `received ${formatSize(layer.size)}.`,
        { code: 'size-mismatch', path: file.path },
      );
    }
    layerValues.push(layer.values);
  }
  return Grid.from(size, (x, y, z) => layerValues[z][x + y * size[0]]);
}

/** One PNG per layer, by file name, from the bottom up. */
export function encodeLayers({ width, height, depth, values }: Art): Map<string, Uint8Array> {
  const area = width * height;
  // Zero padding keeps the order in programs that sort lexicographically.
  const digitCount = Math.max(3, String(depth - 1).length);
  return new Map(
    Array.from({ length: depth }, (_, z) => [
      `${String(z).padStart(digitCount, '0')}.png`,
      // There may be hundreds of layers, and each is small at any compression level.
      encodePng(new Grid([width, height], values.slice(z * area, (z + 1) * area)), {
        deflateLevel: 1,
      }),
    ]),
  );
}
