import { Accessor, type GLTF } from '@gltf-transform/core';
import { LimitError } from '../../core/errors.ts';
import { checkDepth } from '../nesting.ts';

/** The decoded size of all the accessors of one file, and of all its buffer views. */
const MAX_DECODED_BYTES = 2 ** 28;
/** Nodes, meshes, accessors, materials or any other kind of object, in one file. */
const MAX_OBJECT_COUNT = 100_000;

/**
 * Checks the sizes and references that glTF-Transform trusts, before it allocates anything.
 *
 * @param bufferLengths The actual length of each buffer, or `undefined` for one without data.
 */
export function checkStructure(
  json: GLTF.IGLTF,
  bufferLengths: readonly (number | undefined)[],
): void {
  for (const [kind, list] of Object.entries(json)) {
    if (Array.isArray(list)) checkLimit(list.length, MAX_OBJECT_COUNT, kind);
  }
  const { bufferViews = [], accessors = [], meshes = [], materials = [] } = json;
  let viewBytes = 0;
  bufferViews.forEach((view, index) => {
    // A compressed view names its data in an extension, and decodes to `count` elements.
    const extensions = Object(view.extensions);
    const compressed = extensions.EXT_meshopt_compression ?? extensions.KHR_meshopt_compression;
    const { buffer, byteOffset = 0, byteLength } = compressed ?? view;
    checkRange(`buffer view ${index}`, byteOffset, byteLength, bufferLengths[buffer] ?? 0);
    viewBytes += compressed ? compressed.count * compressed.byteStride : byteLength;
  });
  checkLimit(viewBytes, MAX_DECODED_BYTES, 'bytes of buffer views');

  let accessorBytes = 0;
  accessors.forEach(({ type, componentType, count, bufferView, byteOffset = 0, sparse }, index) => {
    const elementBytes = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    checkRange(`accessor ${index}`, 0, count, Infinity);
    accessorBytes += count * elementBytes;
    checkLimit(accessorBytes, MAX_DECODED_BYTES, 'bytes of vertex data');
    if (sparse) checkRange(`sparse accessor ${index}`, 0, sparse.count, count);
    if (bufferView === undefined) return;
    const { byteStride = elementBytes, byteLength } = getItem(
      bufferViews,
      bufferView,
      'buffer view',
    );
    checkRange(
      `accessor ${index}`,
      byteOffset,
      byteStride * (count - 1) + elementBytes,
      byteLength,
    );
  });
  const primitives = meshes.flatMap((mesh) => mesh.primitives ?? []);
  for (const { attributes = {}, indices, material } of primitives) {
    for (const accessor of Object.values(attributes)) getItem(accessors, accessor, 'accessor');
    const { POSITION: positionIndex } = attributes;
    const positions = accessors[positionIndex];
    if (positions && positions.bufferView === undefined && !positions.sparse) {
      throw new Error(`accessor ${positionIndex} has no data for its positions`);
    }
    if (indices !== undefined) getItem(accessors, indices, 'accessor');
    if (material !== undefined) getItem(materials, material, 'material');
  }
  checkTextures(json);
  checkNodes(json);
}

function checkTextures({ materials = [], textures = [], images = [], samplers = [] }: GLTF.IGLTF) {
  for (const { source, sampler } of textures) {
    if (source !== undefined) getItem(images, source, 'image');
    if (sampler !== undefined) getItem(samplers, sampler, 'sampler');
  }
  for (const material of materials) {
    const { pbrMetallicRoughness = {}, extensions = {} } = material;
    const parts = [material, pbrMetallicRoughness, ...Object.values(extensions)];
    for (const [key, info] of parts.flatMap((part) => Object.entries(Object(part)))) {
      if (!key.endsWith('Texture')) continue;
      const { index } = Object(info);
      const texture = getItem(textures, index, 'texture');
      // An extension names the image of a WebP, AVIF or KTX2 texture.
      const owners = [texture, ...Object.values(texture.extensions ?? {})];
      const source = owners.map((owner) => Object(owner).source).find((it) => it !== undefined);
      if (source === undefined) throw new Error(`texture ${index} has no image`);
      getItem(images, source, 'image');
    }
  }
}

/** Checks that the nodes form a forest of limited depth. */
function checkNodes({ nodes = [], meshes = [], scenes = [] }: GLTF.IGLTF): void {
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [], mesh }, index) => {
    if (mesh !== undefined) getItem(meshes, mesh, 'mesh');
    for (const child of children) {
      getItem(nodes, child, 'node');
      if (parents.has(child)) throw new Error(`node ${child} has two parents`);
      parents.set(child, index);
    }
  });
  for (const index of nodes.keys()) {
    for (let node = parents.get(index), depth = 1; node !== undefined; node = parents.get(node)) {
      if (node === index) throw new Error(`node ${index} is its own ancestor`);
      checkDepth(++depth);
    }
  }
  for (const root of scenes.flatMap((scene) => scene.nodes ?? [])) getItem(nodes, root, 'node');
}

function getItem<T>(list: readonly T[], index: number, kind: string): T {
  if (Number.isInteger(index) && list[index]) return list[index];
  throw new Error(`${kind} ${index} does not exist`);
}

function checkRange(subject: string, offset: number, length: number, available: number): void {
  if (![offset, length].every((value) => Number.isInteger(value) && value >= 0)) {
    throw new Error(`${subject} has the offset ${offset} and the length ${length}`);
  }
  if (offset + length > available) {
    throw new Error(`${subject} ends at ${offset + length}, but its data ends at ${available}`);
  }
}

/** Throws a `LimitError` if a glTF file has more than `maxCount` of `kind`. */
export function checkLimit(count: number, maxCount: number, kind: string): void {
  if (count <= maxCount) return;
  throw new LimitError(
    `A glTF file may contain at most ${maxCount.toLocaleString('en')} ${kind}; found ` +
      `${count.toLocaleString('en')}. Simplify its meshes, or split it.`,
  );
}
