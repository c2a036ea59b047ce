import { Accessor, Document, Format, type GLTF, type Mesh } from '@gltf-transform/core';
import { getVertexCount, type MeshPrimitive } from '../../kit/mesh-module.ts';
import { listMeshes, type Scene } from '../../kit/scene.ts';
import type { Transform } from '../../kit/transform.ts';
import { packGlb } from '../glb/container.ts';
import { createGltfIO } from './document.ts';
import { MaterialWriter } from './material-writer.ts';

const { SCALAR, VEC2, VEC3, VEC4 } = Accessor.Type;
/** By the number of components. */
const ACCESSOR_TYPES = [SCALAR, SCALAR, VEC2, VEC3, VEC4];
/** The largest 16-bit index is reserved. */
const MAX_SHORT_VERTEX_COUNT = 0xffff;

/** The numbers of a transform without the noise of its arithmetic, which would triple their length. */
export function roundTransform({ position, rotation, scale }: Transform, cellWidth: number) {
  const round = (value: number, unit: number) =>
    Math.abs(value) < 1e-9 * unit
      ? 0
      : Number.isInteger(value)
        ? value
        : Number(value.toPrecision(9));
  return {
    position: position.map((value) => round(value, cellWidth)),
    rotation: rotation.map((value) => round(value, 1)),
    scale: scale.map((value) => round(value, 0)),
  };
}

/**
 * Encodes `scene` as binary glTF, with a node for each instance. Instances of a module share its
 * mesh unless they are deformed, and equal materials and textures are stored once.
 *
 * @param extras Application data for the glTF scene.
 */
export async function writeScene(scene: Scene, extras?: object): Promise<Uint8Array> {
  const document = new Document();
  const addMesh = createMeshWriter(document);
  const meshIndices = new Map<readonly MeshPrimitive[], number>();
  // Nodes are plain JSON, because as properties of the document they would take most of the time.
  const nodes = listMeshes(scene).map((primitives, index): GLTF.INode => {
    const instance = scene.instances[index];
    const { position, rotation, scale } = roundTransform(instance, scene.cellWidth);
    if (!meshIndices.has(primitives)) addMesh(instance.name, primitives);
    return {
      name: instance.name,
      mesh: meshIndices.getOrInsert(primitives, meshIndices.size),
      translation: position,
      rotation,
      ...(scale.some((factor) => factor !== 1) && { scale }),
      extras: { cell: instance.cell },
    };
  });
  const { json, resources } = await createGltfIO().writeJSON(document, { format: Format.GLB });
  // glTF forbids empty arrays.
  const hasNodes = nodes.length > 0;
  return packGlb(
    {
      ...json,
      asset: { version: '2.0', generator: 'Tilewave' },
      scene: 0,
      scenes: [{ ...(hasNodes && { nodes: [...nodes.keys()] }), extras }],
      ...(hasNodes && { nodes }),
    },
    Object.values(resources),
  );
}

/** The result adds a mesh to `document`. Meshes that share an array share its accessor. */
function createMeshWriter(document: Document) {
  const materialWriter = new MaterialWriter(document);
  const accessors = new Map<Float32Array | Uint32Array, Accessor>();
  const addAccessor = (key: Float32Array | Uint32Array, vertexCount: number) =>
    accessors.getOrInsertComputed(key, () => {
      const isIndices = key instanceof Uint32Array;
      const array = isIndices && vertexCount <= MAX_SHORT_VERTEX_COUNT ? new Uint16Array(key) : key;
      return document
        .createAccessor('', document.getRoot().listBuffers()[0] ?? document.createBuffer())
        .setType(ACCESSOR_TYPES[isIndices ? 1 : key.length / vertexCount])
        .setArray(array as Float32Array<ArrayBuffer>);
    });
  return (name: string, primitives: readonly MeshPrimitive[]): Mesh => {
    const mesh = document.createMesh(name);
    for (const primitive of primitives) {
      const vertexCount = getVertexCount(primitive);
      const copy = document
        .createPrimitive()
        .setIndices(addAccessor(primitive.indices, vertexCount))
        .setMaterial(materialWriter.addMaterial(primitive.material));
      for (const [semantic, values] of Object.entries(primitive.attributes)) {
        if (values) copy.setAttribute(semantic, addAccessor(values, vertexCount));
      }
      mesh.addPrimitive(copy);
    }
    return mesh;
  };
}
