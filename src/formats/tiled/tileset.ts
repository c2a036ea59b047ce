import { InputError } from '../../core/errors.ts';
import { getBaseName, type InputFile, withFileContext } from '../file.ts';
import { readDocument } from './document.ts';
import {
  createElement,
  findChild,
  getChildren,
  getNumber,
  type TiledElement,
  withAttributes,
} from './element.ts';
import { resolveSourceFile } from './file-references.ts';
import { upgradeLegacyTerrains } from './legacy-terrains.ts';
import { markReferencedFiles } from './referenced-files.ts';
import { parseWangSets, type WangSet } from './wang-set.ts';

/** A Tiled tile set, external or embedded in a map. */
export class Tileset {
  readonly root: TiledElement;
  /** The `<tileset>` to write in a map: a reference to the external file, or else `root`. */
  readonly mapElement: TiledElement;
  /** The `<tile>` elements by id. A tile with only default settings has none. */
  readonly tiles: ReadonlyMap<number, TiledElement>;
  readonly wangSets: readonly WangSet[];

  /** `externalFile` is the file that contains `root`, unless the tile set is embedded. */
  constructor(root: TiledElement, externalFile?: InputFile) {
    this.root = upgradeLegacyTerrains(withAttributes(root, { firstgid: undefined }));
    this.mapElement = externalFile
      ? {
          ...createElement('tileset', { source: getBaseName(externalFile.path) }),
          baseFile: externalFile,
        }
      : this.root;
    this.tiles = new Map(getChildren(root, 'tile').map((tile) => [getNumber(tile, 'id'), tile]));
    this.wangSets = parseWangSets(this.root);
  }

  get name(): string {
    return this.root.attributes.name ?? '';
  }

  /** The `<image>` of the tile sheet, or of each tile in an image collection. */
  get images(): TiledElement[] {
    return [this.root, ...this.tiles.values()].flatMap((parent) => getChildren(parent, 'image'));
  }

  /** The exclusive upper bound of the tile ids that the file declares. */
  get idLimit(): number {
    const tileCount = getNumber(this.root, 'tilecount', 0);
    return this.tiles.keys().reduce((limit, id) => Math.max(limit, id + 1), tileCount);
  }

  /** The class of tile `id`, and its color in each Wang set that assigns it exactly one. */
  getTileNames(id: number): string[] {
    const { type, class: className } = this.tiles.get(id)?.attributes ?? {};
    const colorNames = this.wangSets.flatMap(({ wangIds, colors }) => {
      const assignedColors = [...new Set(wangIds.get(id))].filter((color) => color > 0);
      return assignedColors.length === 1 ? [colors[assignedColors[0] - 1].name] : [];
    });
    return [type, className, ...colorNames].flatMap((name) => name || []);
  }

  /** The width and height of tile `id` in pixels. */
  getTileSize(id: number): number[] {
    const tile = this.tiles.get(id);
    return ['width', 'height'].map((key) => {
      const imageLength = getNumber(
        findChild(tile, 'image'),
        key,
        getNumber(this.root, `tile${key}`),
      );
      return getNumber(tile, key, imageLength);
    });
  }

  /** Whether both tile sets have the same name, tile size, margin, spacing and images. */
  isEquivalentTo(other: Tileset): boolean {
    if (this.#getSignature() !== other.#getSignature()) return false;
    const [images, otherImages] = [this.#readImageBytes(), other.#readImageBytes()];
    return images.every(
      (bytes, index) =>
        bytes.length === otherImages[index].length &&
        bytes.every((byte, offset) => byte === otherImages[index][offset]),
    );
  }

  #getSignature(): string {
    return [
      this.name,
      ...['tilewidth', 'tileheight', 'margin', 'spacing'].map((key) =>
        getNumber(this.root, key, 0),
      ),
      ...this.images.map((image) => getBaseName(image.attributes.source ?? '')),
    ].join();
  }

  /** A missing image reads as empty, because learning and writing a map need no images. */
  #readImageBytes(): Uint8Array[] {
    return this.images.map((image) => {
      try {
        return resolveSourceFile(image).bytes();
      } catch (error) {
        if (error instanceof InputError) return new Uint8Array();
        throw error;
      }
    });
  }
}

export function readTileset(file: InputFile): Tileset {
  const root = readDocument(file, 'tileset');
  markReferencedFiles(root);
  return withFileContext(file, () => new Tileset(root, file));
}

/** The number of whole tiles along one axis of a tile sheet. All arguments are in pixels. */
export function countSheetTiles(
  sheetLength: number,
  tileLength: number,
  margin: number,
  spacing: number,
): number {
  return Math.floor((sheetLength - margin + spacing) / (tileLength + spacing));
}
