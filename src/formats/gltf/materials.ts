import {
  ExtensionProperty,
  ImageUtils,
  type Material,
  type Property,
  Texture,
  TextureInfo,
} from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Warn } from '../../core/diagnostic.ts';
import type { MeshMaterial, MeshTexture } from '../../kit/mesh-module.ts';
import { toRgba } from '../../render/color.ts';
import type { InputFile } from '../file.ts';
import { readPicture } from '../image-formats.ts';

type DecodedImage = Pick<MeshTexture, 'width' | 'height' | 'rgba'>;

export const DEFAULT_MATERIAL: MeshMaterial = { baseColor: [1, 1, 1, 1], alphaCutoff: 0 };
/** A blended surface that is more transparent than this hides nothing. */
const MIN_VISIBLE_ALPHA = 0.2;
const DECODED_EXTENSIONS: Partial<Record<string, string>> = {
  'image/png': '.png',
  'image/jpeg': '.jpg',
};

export function areBytesEqual(first: Uint8Array, second: Uint8Array): boolean {
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) {
    if (first[index] !== second[index]) return false;
  }
  return true;
}

/** The textures of a material and of its extensions, each with its mapping. */
export function listTextureSlots(owner: Property): { texture: Texture; info: TextureInfo }[] {
  const edges = owner.getGraph().listChildEdges(owner);
  return edges.flatMap((edge) => {
    const child = edge.getChild();
    if (child instanceof ExtensionProperty) return listTextureSlots(child);
    const info = edges.find((other) => other.getName() === `${edge.getName()}Info`)?.getChild();
    return child instanceof Texture && info instanceof TextureInfo ? { texture: child, info } : [];
  });
}

/** The index of the texture coordinates that `info` uses. */
export function getTextureSet(info: TextureInfo): number {
  return info.getExtension<Transform>('KHR_texture_transform')?.getTexCoord() ?? info.getTexCoord();
}

/** Checks the header of an image, because outputs copy it without decoding it. */
function checkImage(texture: Texture, material: Material): void {
  const bytes = texture.getImage() ?? new Uint8Array();
  const mimeType = ImageUtils.getMimeType(bytes);
  if (mimeType && ImageUtils.getSize(bytes, mimeType)?.every((length) => length > 0)) return;
  throw new Error(
    `a texture of material "${material.getName()}" is not a PNG, JPEG, WebP, AVIF or KTX2 image`,
  );
}

/** Converts glTF materials. An atlas that many files share is decoded once. */
export class MaterialReader {
  readonly #images: { bytes: Uint8Array; image: DecodedImage | undefined }[] = [];
  readonly #warn: Warn;

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  async readMaterial(material: Material, file: InputFile): Promise<MeshMaterial> {
    const baseColor = material.getBaseColorFactor();
    for (const slot of listTextureSlots(material)) checkImage(slot.texture, material);
    const [texture, info] = [material.getBaseColorTexture(), material.getBaseColorTextureInfo()];
    const image = texture && (await this.#decodeImage(texture, file));
    const cutoffs = { OPAQUE: 0, MASK: material.getAlphaCutoff(), BLEND: MIN_VISIBLE_ALPHA };
    return {
      baseColor,
      alphaCutoff: cutoffs[material.getAlphaMode()] ?? 0,
      source: material,
      ...(image && info && { texture: { ...image, ...describeMapping(info) } }),
    };
  }

  async #decodeImage(texture: Texture, file: InputFile): Promise<DecodedImage | undefined> {
    const bytes = texture.getImage() ?? new Uint8Array();
    const cached = this.#images.find((entry) => areBytesEqual(entry.bytes, bytes));
    if (cached) return cached.image;
    const mimeType = ImageUtils.getMimeType(bytes) ?? texture.getMimeType();
    const extension = DECODED_EXTENSIONS[mimeType];
    let image: DecodedImage | undefined;
    if (extension) {
      const name = texture.getURI() || `texture${extension}`;
      const path = name.toLowerCase().endsWith(extension) ? name : `${name}${extension}`;
      const art = await readPicture({ ...file, path, bytes: () => bytes });
      image = { width: art.width, height: art.height, rgba: toRgba(art) };
    } else {
      this.#warn({
        code: 'content-omitted',
        message:
          `A texture of type "${mimeType}" is copied to scenes, but sockets and previews ignore ` +
          'it. Use PNG or JPEG.',
        path: file.path,
      });
    }
    this.#images.push({ bytes, image });
    return image;
  }
}

function describeMapping(info: TextureInfo): Omit<MeshTexture, keyof DecodedImage> {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const [offsetU, offsetV] = transform?.getOffset() ?? [0, 0];
  const [scaleU, scaleV] = transform?.getScale() ?? [1, 1];
  const angle = transform?.getRotation() ?? 0;
  // Single precision makes the result equal on every engine.
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)].map(Math.fround);
  const { CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
  return {
    attribute: `TEXCOORD_${getTextureSet(info)}`,
    transform: [cosine * scaleU, sine * scaleV, offsetU, -sine * scaleU, cosine * scaleV, offsetV],
    wrapModes: [info.getWrapS(), info.getWrapT()].map((mode) =>
      mode === CLAMP_TO_EDGE ? 'clamp' : mode === MIRRORED_REPEAT ? 'mirror' : 'repeat',
    ),
  };
}
