import { InputError } from '../../core/errors.ts';
import type { Art } from '../../render/art.ts';
import { parseColor, TRANSPARENT } from '../../render/color.ts';
import { readPicture } from '../image-formats.ts';
import { findChild, getNumber, type TiledElement } from './element.ts';
import { resolveSourceFile } from './file-references.ts';
import { countSheetTiles, type Tileset } from './tileset.ts';

type Pair = readonly [number, number];

/** Decodes each image of a map once, and crops tiles from the decoded images. */
export class ImageCache {
  readonly #imagesByElement = new Map<TiledElement, Promise<Art>>();
  /** Images before color keying. Embedded images have no unique path and are not stored here. */
  readonly #imagesByPath = new Map<string, Promise<Art>>();

  /** The pixels of an `<image>`, with its `trans` color key made transparent. */
  loadImage(element: TiledElement): Promise<Art> {
    return this.#imagesByElement.getOrInsertComputed(element, async () => {
      const file = resolveSourceFile(element);
      const image = await (element.attributes.source
        ? this.#imagesByPath.getOrInsertComputed(file.path, () => readPicture(file))
        : readPicture(file));
      const colorKey = parseColor(element.attributes.trans ?? '');
      return colorKey ? image.map((color) => (color === colorKey ? TRANSPARENT : color)) : image;
    });
  }

  /** The pixels of tile `id`, from its own image or else from the tile sheet. */
  async loadTile({ root, tiles, name }: Tileset, id: number): Promise<Art> {
    const path = root.baseFile?.path;
    const tile = tiles.get(id);
    const [tileImage, sheetImage] = [findChild(tile, 'image'), findChild(root, 'image')];
    const cropTile = (image: Art, origin: Pair, size: Pair) => {
      if ([...origin, ...size].every(Number.isInteger)) return image.crop(origin, size);
      throw new InputError(
        `Tile ${id} of tile set "${name}" must be measured in whole pixels; received position ${origin} and size ${size.join('x')}.`,
        { code: 'malformed-file', path },
      );
    };
    if (tileImage) {
      const image = await this.loadImage(tileImage);
      const size: Pair = [
        getNumber(tile, 'width', image.width),
        getNumber(tile, 'height', image.height),
      ];
      return cropTile(image, [getNumber(tile, 'x', 0), getNumber(tile, 'y', 0)], size);
    }
    if (sheetImage) {
      const sheet = await this.loadImage(sheetImage);
      const [width, height] = [getNumber(root, 'tilewidth'), getNumber(root, 'tileheight')];
      const [margin, spacing] = [getNumber(root, 'margin', 0), getNumber(root, 'spacing', 0)];
      const columnCount = countSheetTiles(sheet.width, width, margin, spacing);
      const x = margin + (id % columnCount) * (width + spacing);
      const y = margin + Math.floor(id / columnCount) * (height + spacing);
      if (y + height <= sheet.height) return cropTile(sheet, [x, y], [width, height]);
    }
    throw new InputError(`Tile set "${name}" has no image for tile ${id}.`, {
      code: 'missing-art',
      path,
    });
  }
}
