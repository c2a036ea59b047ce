import { validateBytes } from 'gltf-validator';
import { expect, it } from 'vitest';
import { generate, InputError } from '../../src/index.ts';
import { memoryFiles } from '../../src/job/index.ts';
import { createScene, loadKit, writeScene } from '../../src/job/kit.ts';
import { matchError } from '../core/match-error.ts';
import { createRoadKit, encodeKit, readGlbJson } from './fixtures.ts';

const FILES = await encodeKit(
  { grass: createRoadKit().grass },
  { coloring: 'atlas', extension: 'gltf' },
);
const DAMAGED_VALUES = [null, true, 'x', -1, 7.5, [], [0, 'x', 0], {}];

/** A module that has a value of every kind that an output copies. */
function createJson() {
  const json = JSON.parse(FILES['kit/grass.gltf']);
  const extensions = {
    KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture: { index: 0, texCoord: 1 } },
    KHR_materials_ior: { ior: 1.4 },
    KHR_materials_specular: { specularFactor: 0.5, specularColorFactor: [2, 1, 1] },
    KHR_materials_volume: { attenuationDistance: 2 },
  };
  const transform = { offset: [0, 0.5], rotation: 0.1, texCoord: 2 };
  json.extensionsUsed = [...Object.keys(extensions), 'KHR_texture_transform'];
  json.samplers = [{ magFilter: 9728, minFilter: 9728, wrapS: 33071, wrapT: 33648 }];
  json.images[0].name = 'atlas';
  Object.assign(json.materials[0], {
    name: 'lawn',
    alphaMode: 'MASK',
    alphaCutoff: 0.25,
    doubleSided: true,
    emissiveFactor: [0.1, 0, 0],
    occlusionTexture: { index: 0, strength: 0.5, extensions: { KHR_texture_transform: transform } },
    extensions,
    extras: { id: 1 },
  });
  json.materials[0].pbrMetallicRoughness.roughnessFactor = 0.5;
  return json;
}

async function writeGlb(json, otherFiles = {}) {
  const files = memoryFiles({ ...FILES, ...otherFiles, 'kit/grass.gltf': JSON.stringify(json) });
  const { model, kit } = await loadKit('kit', files);
  return writeScene(createScene(generate(model, { size: 1 }).grid, kit));
}

/** The keys that lead to each value in `value`, at any depth. */
function listPaths(value) {
  if (typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, child]) => [
    [key],
    ...listPaths(child).map((path) => [key, ...path]),
  ]);
}

it.each(['materials', 'samplers', 'textures', 'images', 'nodes', 'meshes'])(
  'any damaged value in %s gives an InputError or a valid scene',
  async (kind) => {
    const failures = [];
    for (const path of listPaths({ [kind]: createJson()[kind] })) {
      for (const value of DAMAGED_VALUES) {
        const json = createJson();
        path.slice(0, -1).reduce((parent, key) => parent[key], json)[path.at(-1)] = value;
        try {
          const { messages } = (await validateBytes(await writeGlb(json))).issues;
          const errors = messages.filter(({ severity }) => severity === 0);
          failures.push(...errors.map(({ code }) => [path.join('.'), value, code]));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    }
    expect(failures).toEqual([]);
  },
  60_000,
);

it('loadKit names the value that has a wrong type', async () => {
  const json = createJson();
  json.materials[0].doubleSided = 'yes';
  await expect(writeGlb(json)).rejects.toThrow(
    matchError('malformed-file', 'materials[0].doubleSided'),
  );
});

it('loadKit clamps the factors of a material, and adds the coordinates that it uses', async () => {
  const json = createJson();
  json.materials[0].emissiveFactor = [1.0001, 0, -0.1];
  const bytes = await writeGlb(json);
  const { materials, meshes } = readGlbJson(bytes);
  expect((await validateBytes(bytes)).issues.numErrors).toBe(0);
  expect(materials[0].emissiveFactor).toEqual([1, 0, 0]);
  expect(meshes[0].primitives[0].attributes).toHaveProperty('TEXCOORD_2');
});

it('loadKit rejects a texture that is not an image, in any slot', async () => {
  const json = createJson();
  json.images.push({ uri: 'coat.png' });
  json.textures.push({ source: 1 });
  json.materials[0].extensions.KHR_materials_clearcoat.clearcoatTexture.index = 1;
  await expect(writeGlb(json, { 'kit/coat.png': 'version 1' })).rejects.toThrow(
    matchError('malformed-file', '"lawn"'),
  );
});
