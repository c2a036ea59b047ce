import type { Art } from '../../render/art.ts';
import { buildGreedyMesh, type Quad } from '../../render/greedy-mesh.ts';
import { indexVolume } from '../../render/indexed-volume.ts';
import { buildMesh, type Mesh } from '../../render/mesh.ts';
import { packGlb } from './container.ts';

// Constants from the glTF 2.0 specification.
const [UNSIGNED_SHORT, UNSIGNED_INT, FLOAT] = [5123, 5125, 5126];
const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [34962, 34963];

/**
 * Encodes `volume` as a binary glTF mesh with vertex colors and one unit per voxel, centered on the
 * ground plane. Occluded faces are omitted.
 */
export function writeGlb(volume: Art): Uint8Array {
  const indexedVolume = indexVolume(volume);
  const allQuads = buildGreedyMesh(indexedVolume);
  const isOpaque = ({ color }: Quad) => indexedVolume.colors[color][3] === 255;
  const groups = [
    { alphaMode: 'OPAQUE', quads: allQuads.filter(isOpaque) },
    { alphaMode: 'BLEND', quads: allQuads.filter((quad) => !isOpaque(quad)) },
  ].filter(({ quads }) => quads.length > 0);
  const asset = { version: '2.0', generator: 'Tilewave' };
  // glTF forbids empty arrays, so an empty volume is a scene without a `nodes` property.
  if (groups.length === 0) return packGlb({ asset, scene: 0, scenes: [{}] }, []);

  const buffers = groups.flatMap(({ quads }) => describeBuffers(buildMesh(indexedVolume, quads)));
  let byteLength = 0;
  const bufferViews = buffers.map(({ data, target }) => {
    const view = { buffer: 0, byteOffset: byteLength, byteLength: data.byteLength, target };
    byteLength += data.byteLength;
    return view;
  });
  const primitives = groups.map((_, group) => ({
    attributes: { POSITION: 4 * group, NORMAL: 4 * group + 1, COLOR_0: 4 * group + 2 },
    indices: 4 * group + 3,
    material: group,
  }));
  const { width, height } = volume;
  const document = {
    asset,
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [-(width >> 1), 0, (height >> 1) - height] }],
    meshes: [{ primitives }],
    materials: groups.map(({ alphaMode }) => ({
      alphaMode,
      pbrMetallicRoughness: { metallicFactor: 0 },
    })),
    accessors: buffers.map(({ accessor }, bufferView) => ({ bufferView, ...accessor })),
    bufferViews,
    buffers: [{ byteLength }],
  };
  return packGlb(
    document,
    buffers.map(({ data }) => new Uint8Array(data.buffer)),
  );
}

/** The four buffers of a primitive, each with its binding target and accessor. */
function describeBuffers({ positions, normals, colors, indices }: Mesh) {
  const count = positions.length / 3;
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let index = 0; index < positions.length; index++) {
    min[index % 3] = Math.min(min[index % 3], positions[index]);
    max[index % 3] = Math.max(max[index % 3], positions[index]);
  }
  const vectorAccessor = { type: 'VEC3', componentType: FLOAT, count };
  const colorAccessor = { type: 'VEC4', componentType: UNSIGNED_SHORT, normalized: true, count };
  const indexAccessor = { type: 'SCALAR', componentType: UNSIGNED_INT, count: indices.length };
  return [
    { data: positions, target: ARRAY_BUFFER, accessor: { ...vectorAccessor, min, max } },
    { data: normals, target: ARRAY_BUFFER, accessor: vectorAccessor },
    { data: colors, target: ARRAY_BUFFER, accessor: colorAccessor },
    { data: indices, target: ELEMENT_ARRAY_BUFFER, accessor: indexAccessor },
  ];
}
