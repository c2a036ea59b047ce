import {
  type Accessor,
  type Document,
  type Material,
  MathUtils,
  type Node,
  Primitive,
} from '@gltf-transform/core';
import { clamp } from '../../core/clamp.ts';
import type { MeshMaterial, MeshPrimitive } from '../../kit/mesh-module.ts';
import { createAffineWarp, warpPrimitive } from '../../kit/warp.ts';
import { checkLimit } from './check-structure.ts';
import { DEFAULT_MATERIAL, getTextureSet, listTextureSlots } from './materials.ts';

/** Counted once for each node that uses a mesh. */
const MAX_VERTEX_COUNT = 6_000_000;
/** Larger coordinates overflow single precision when an output adds or multiplies them. */
const MAX_COORDINATE = 1e9;
/** The attributes that are kept, and their allowed numbers of components. */
const ATTRIBUTE_SIZES: readonly [RegExp, number[]][] = [
  [/^(POSITION|NORMAL)$/, [3]],
  [/^TANGENT$/, [4]],
  [/^TEXCOORD_\d$/, [2]],
  [/^COLOR_0$/, [3, 4]],
];
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** The roots of the default scene, or of every node if there is no scene. */
export function listRootNodes(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  return scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
}

/** The triangles of each node's own mesh, in world coordinates. Points and lines are omitted. */
export function readNodeGeometry(
  document: Document,
  materials: ReadonlyMap<Material | null, MeshMaterial> = new Map(),
): Map<Node, MeshPrimitive[]> {
  const nodes = document.getRoot().listNodes();
  const listPrimitives = (node: Node) =>
    (node.getMesh()?.listPrimitives() ?? []).filter(
      (primitive) =>
        [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode()) &&
        primitive.getAttribute('POSITION'),
    );
  let vertexCount = 0;
  for (const primitive of nodes.values().flatMap(listPrimitives)) {
    const accessors = [primitive.getIndices(), primitive.getAttribute('POSITION')];
    vertexCount += Math.max(1, ...accessors.map((accessor) => accessor?.getCount() ?? 0));
    checkLimit(vertexCount, MAX_VERTEX_COUNT, 'triangle vertices');
  }
  const readGeometry = (node: Node) => {
    const warp = createAffineWarp(node.getWorldMatrix().filter((_, index) => index % 4 < 3));
    return listPrimitives(node)
      .map((primitive) => {
        const material = materials.get(primitive.getMaterial()) ?? DEFAULT_MATERIAL;
        const warped = warpPrimitive({ ...readArrays(primitive), material }, warp);
        if (warped.attributes.POSITION.every((value) => Math.abs(value) <= MAX_COORDINATE)) {
          return warped;
        }
        throw new Error(`node "${node.getName()}" has a coordinate beyond ${MAX_COORDINATE}`);
      })
      .filter(({ indices }) => indices.length > 0);
  };
  return new Map(nodes.map((node) => [node, readGeometry(node)]));
}

function readArrays(primitive: Primitive): Omit<MeshPrimitive, 'material'> {
  const vertexCount = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const attributes: Record<string, Float32Array> = {};
  for (const semantic of primitive.listSemantics()) {
    const accessor = primitive.getAttribute(semantic);
    const sizes = ATTRIBUTE_SIZES.find(([pattern]) => pattern.test(semantic))?.[1];
    if (!accessor || !sizes) continue;
    if (accessor.getCount() !== vertexCount || !sizes.includes(accessor.getElementSize())) {
      throw new Error(`${semantic} must have ${vertexCount} elements of ${sizes[0]} components`);
    }
    attributes[semantic] = readFloats(accessor, semantic);
  }
  // glTF requires every set up to the last that exists or that a texture uses. Readers assume 0.
  const lastSet = Math.max(...listTextureSets(primitive));
  for (let set = 0; set <= lastSet; set++) {
    attributes[`TEXCOORD_${set}`] ??= new Float32Array(2 * vertexCount);
  }
  const indices = primitive.getIndices()?.getArray() ?? Array(vertexCount).keys();
  const vertices = Uint32Array.from(indices);
  const invalidIndex = vertices.find((index) => index >= vertexCount);
  if (invalidIndex !== undefined) {
    throw new Error(`the index ${invalidIndex} exceeds the vertex count ${vertexCount}`);
  }
  return {
    attributes: { ...attributes, POSITION: attributes.POSITION },
    indices: listTriangles(vertices, primitive.getMode()),
  };
}

/** The sets of texture coordinates that `primitive` has, and those that its material uses. */
function listTextureSets(primitive: Primitive): number[] {
  const material = primitive.getMaterial();
  return [
    ...(material ? listTextureSlots(material) : []).flatMap(({ info }) => [
      info.getTexCoord(),
      getTextureSet(info),
    ]),
    ...primitive
      .listSemantics()
      .flatMap((name) => /^TEXCOORD_(\d)$/.exec(name)?.slice(1).map(Number) ?? []),
  ];
}

/** Dequantizes an attribute. Only a position must be finite: exporters leave NaN in the others. */
function readFloats(accessor: Accessor, semantic: string): Float32Array {
  const floats = new Float32Array(accessor.getArray() ?? []);
  const [isNormalized, componentType] = [accessor.getNormalized(), accessor.getComponentType()];
  const isColor = semantic.startsWith('COLOR');
  for (let index = 0; index < floats.length; index++) {
    if (isNormalized) floats[index] = MathUtils.decodeNormalizedInt(floats[index], componentType);
    if (!Number.isFinite(floats[index])) {
      if (semantic === 'POSITION') throw new Error('a position is not a finite number');
      floats[index] = 0;
    }
    if (isColor) floats[index] = clamp(floats[index], 0, 1);
  }
  return floats;
}

function listTriangles(vertices: Uint32Array, mode: number): Uint32Array {
  if (mode === TRIANGLES) return vertices.slice(0, vertices.length - (vertices.length % 3));
  const indices = new Uint32Array(3 * Math.max(0, vertices.length - 2));
  for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
    // Every other triangle of a strip has the opposite winding.
    const parity = mode === TRIANGLE_STRIP ? triangle & 1 : 0;
    indices[3 * triangle] = vertices[mode === TRIANGLE_STRIP ? triangle : 0];
    indices[3 * triangle + 1] = vertices[triangle + 1 + parity];
    indices[3 * triangle + 2] = vertices[triangle + 2 - parity];
  }
  return indices;
}

/** `nodes` and all their descendants, in depth-first order. */
export function listSubtrees(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...listSubtrees(node.listChildren())]);
}
