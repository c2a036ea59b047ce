import {
  type Document,
  type Extension,
  ExtensionProperty,
  ImageUtils,
  Material,
  type Property,
  Texture,
  TextureInfo,
  type vec4,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import type { MeshMaterial } from '../../kit/mesh-module.ts';
import { areBytesEqual } from './materials.ts';

/** The extension that a texture of each of these types requires. */
const TEXTURE_EXTENSIONS: Partial<Record<string, string>> = {
  'image/webp': 'EXT_texture_webp',
  'image/avif': 'EXT_texture_avif',
  'image/ktx2': 'KHR_texture_basisu',
};
/** The list of extensions is typed by their abstract base class. */
type ExtensionClass = new (document: Document) => Extension;
const IGNORED_KEYS = new Set(['name']);

/** Copies materials from any documents into one, in which equal materials and images occur once. */
export class MaterialWriter {
  readonly #document: Document;
  readonly #materials = new Map<MeshMaterial, Material>();

  constructor(document: Document) {
    this.#document = document;
  }

  addMaterial(material: MeshMaterial): Material {
    return this.#materials.getOrInsertComputed(material, ({ source, baseColor }) => {
      const copy = this.#document.createMaterial();
      if (source instanceof Material) copy.copy(source, this.#copyProperty);
      else {
        copy.setBaseColorFactor([...baseColor] as vec4).setMetallicFactor(0);
        copy.setAlphaMode(baseColor[3] < 1 ? 'BLEND' : 'OPAQUE');
      }
      const equal = this.#materials.values().find((other) => other.equals(copy, IGNORED_KEYS));
      if (equal) copy.dispose();
      return equal ?? copy;
    });
  }

  readonly #copyProperty = <P extends Property>(property: P): P => {
    // Its owner has one of its own, into which it copies this one.
    if (property instanceof TextureInfo) return property;
    if (property instanceof Texture) return this.#addTexture(property) as Property as P;
    if (property instanceof ExtensionProperty) this.#useExtension(property.extensionName);
    const PropertyClass = property.constructor as new (graph: unknown) => P;
    return new PropertyClass(this.#document.getGraph()).copy(property, this.#copyProperty);
  };

  #addTexture(texture: Texture): Texture {
    const bytes = texture.getImage() ?? new Uint8Array();
    const textures = this.#document.getRoot().listTextures();
    const equal = textures.find((other) => areBytesEqual(other.getImage() ?? bytes, bytes));
    if (equal) return equal;
    const mimeType = ImageUtils.getMimeType(bytes) ?? texture.getMimeType();
    this.#useExtension(TEXTURE_EXTENSIONS[mimeType])?.setRequired(true);
    return this.#document.createTexture(texture.getName()).setImage(bytes).setMimeType(mimeType);
  }

  #useExtension(name: string | undefined): Extension | undefined {
    const extension = ALL_EXTENSIONS.find(({ EXTENSION_NAME }) => EXTENSION_NAME === name);
    return extension && this.#document.createExtension(extension as unknown as ExtensionClass);
  }
}
