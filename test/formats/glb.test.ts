import { validateBytes } from 'gltf-validator';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { VOXLoader } from 'three/examples/jsm/loaders/VOXLoader.js';
import { expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/glb/encode.ts';
import { writeVox } from '../../src/formats/vox/encode.ts';
import { createRandomVolume, createVolume, measureFaceAreas } from './volumes.ts';

const loadScene = async (volume) =>
  (await new GLTFLoader().parseAsync(writeGlb(volume).buffer, '')).scene;

it.each([
  ['opaque', createRandomVolume([7, 6, 5])],
  ['partly translucent', createRandomVolume([7, 6, 5], '.rw')],
  ['fully translucent', createVolume('w')],
  ['empty', createVolume('..')],
])('writeGlb passes the glTF validator if the volume is %s', async (_, volume) => {
  expect((await validateBytes(writeGlb(volume))).issues.messages).toEqual([]);
});

it('writeGlb has the same faces and colors as the mesh that three.js builds from a .vox', async () => {
  const volume = createRandomVolume([8, 6, 4]).map((color) =>
    color === '#00ff00' ? '#3a7fc1' : color,
  );
  const { scene } = new VOXLoader().parse(writeVox(volume).buffer);
  expect(measureFaceAreas(await loadScene(volume))).toEqual(measureFaceAreas(scene));
});

it('writeGlb merges a solid box into 12 triangles', async () => {
  const [mesh] = (await loadScene(createRandomVolume([9, 5, 7], 'r'))).children;
  expect(mesh.geometry.index.count).toBe(36);
});

it('writeGlb keeps faces behind translucent voxels, and omits faces between equal ones', async () => {
  const faces = Object.keys(measureFaceAreas(await loadScene(createVolume('r', 'w', 'w'))));
  expect(faces.filter((face) => /facing 0,-?1,0/.test(face)).sort()).toEqual([
    '#0000ff facing 0,1,0 at 3',
    '#ff0000 facing 0,-1,0 at 0',
    '#ff0000 facing 0,1,0 at 1',
  ]);
});
