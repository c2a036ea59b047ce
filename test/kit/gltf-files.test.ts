import { NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, it } from 'vitest';
import { matchError } from '../core/match-error.ts';
import { createRoadKit, encodeKit, expectValidGlb, generateFile, readGlbJson } from './fixtures.ts';

const GLB_FILES = await encodeKit(createRoadKit(), { coloring: 'atlas' });
const GLTF_FILES = await encodeKit(createRoadKit(), { coloring: 'atlas', extension: 'gltf' });

/** Applies `edit` to the document of each module. */
async function editKit(edit) {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  const contents = {};
  for (const [path, bytes] of Object.entries(GLB_FILES)) {
    const document = await io.readBinary(bytes);
    edit(document);
    contents[path] = await io.writeBinary(document);
  }
  return contents;
}

it('a job reads meshopt compression', async () => {
  const contents = await editKit((document) =>
    document.createExtension(EXTMeshoptCompression).setRequired(true),
  );
  const { data, grid } = await generateFile(contents);
  await expectValidGlb(data);
  expect(grid).toEqual((await generateFile(GLB_FILES)).grid);
});

it('a job applies a texture transform, and keeps the extensions of materials', async () => {
  const contents = await editKit((document) => {
    for (const material of document.getRoot().listMaterials()) {
      // Every coordinate is mapped to the first texel, so the roads become invisible.
      const transform = document
        .createExtension(KHRTextureTransform)
        .createTransform()
        .setScale([0.1, 1]);
      material.getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
      material.setExtension(
        'KHR_materials_unlit',
        document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    }
  });
  const { data, inputs } = await generateFile(contents);
  await expectValidGlb(data);
  expect(inputs.sockets.networks).toBeUndefined();
  const { materials, extensionsUsed } = readGlbJson(data);
  expect([materials.length, extensionsUsed.sort()]).toEqual([
    1,
    ['KHR_materials_unlit', 'KHR_texture_transform'],
  ]);
});

it('a job reads a module whose node mirrors it', async () => {
  const contents = await editKit((document) =>
    document.getRoot().listNodes()[0].setScale([-1, 1, 1]),
  );
  expect((await generateFile(contents)).inputs.sockets.tiles['road-end']).toMatchObject({
    sides: 'grass',
    west: 'road',
  });
});

it.each([
  [
    'a buffer at a URL',
    (json) => (json.buffers[0].uri = 'https://example.invalid/a.bin'),
    'unsupported-format',
    'example.invalid',
  ],
  [
    'an image at a URL',
    (json) => (json.images[0].uri = '//example.invalid/a.png'),
    'unsupported-format',
    'example.invalid',
  ],
  [
    'an image at an absolute path',
    (json) => (json.images[0].uri = '/kit/a.png'),
    'unsupported-format',
    'absolute',
  ],
  [
    'Draco compression',
    (json) => (json.extensionsUsed = ['KHR_draco_mesh_compression']),
    'unsupported-format',
    'draco',
  ],
  [
    'Draco compression that is only listed as required',
    (json) => (json.extensionsRequired = ['KHR_draco_mesh_compression']),
    'unsupported-format',
    'draco',
  ],
  [
    'positions without data',
    (json) => delete json.accessors[json.meshes[0].primitives[0].attributes.POSITION].bufferView,
    'malformed-file',
    'no data',
  ],
  [
    'a missing buffer',
    (json) => (json.buffers[0].uri = 'absent.bin'),
    'file-not-found',
    'absent.bin',
  ],
  [
    'a texture without an image',
    (json) => delete json.textures[0].source,
    'malformed-file',
    'texture 0',
  ],
  ['version 1', (json) => (json.asset.version = '1.0'), 'malformed-file', '1.0'],
  [
    'a view past its buffer',
    (json) => (json.bufferViews[0].byteLength = 1e6),
    'malformed-file',
    'buffer view 0',
  ],
  [
    'an accessor past its view',
    (json) => (json.accessors[0].count = 1e5),
    'malformed-file',
    'accessor 0',
  ],
  [
    'a missing accessor',
    (json) => (json.meshes[0].primitives[0].indices = 99),
    'malformed-file',
    'accessor 99',
  ],
  ['a cycle of nodes', (json) => (json.nodes[0].children = [0]), 'malformed-file', 'node 0'],
  ['a huge scale', (json) => (json.nodes[0].scale = [1e30, 1, 1]), 'malformed-file', 'coordinate'],
  [
    'a huge accessor without data',
    (json) => json.accessors.push({ type: 'VEC3', componentType: 5126, count: 2 ** 31 }),
    'limit-exceeded',
    '268,435,456',
  ],
  ['too many nodes', (json) => (json.nodes = Array(100_001).fill({})), 'limit-exceeded', '100,000'],
  [
    'too many copies of a mesh',
    (json) => (json.nodes = Array(100_000).fill({ mesh: 0 })),
    'limit-exceeded',
    '6,000,000',
  ],
  [
    'nodes 300 deep',
    (json) =>
      (json.nodes = Array.from({ length: 300 }, (_, index) =>
        index < 299 ? { children: [index + 1] } : {},
      )),
    'limit-exceeded',
    '256',
  ],
])(
  'a job rejects a .gltf with %s',
  async (_, edit, code, text) => {
    const json = JSON.parse(GLTF_FILES['kit/house.gltf']);
    edit(json);
    const result = generateFile({ ...GLTF_FILES, 'kit/house.gltf': JSON.stringify(json) });
    await expect(result).rejects.toThrow(matchError(code, text));
    await expect(result).rejects.toThrow(matchError(code, 'kit/house.gltf'));
  },
  30_000,
);

it.each([
  ['truncated', GLB_FILES['kit/house.glb'].slice(0, -40), 'bytes'],
  ['empty', new Uint8Array(), 'signature'],
  ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n', 'signature'],
])('a job rejects a .glb that is %s', async (_, data, text) => {
  await expect(generateFile({ ...GLB_FILES, 'kit/house.glb': data })).rejects.toThrow(
    matchError('malformed-file', text),
  );
});
