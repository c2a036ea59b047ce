import { Box3, Matrix4, Quaternion, Raycaster, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { channelsOf, readPicture } from '../../src/formats/index.ts';
import { createSphereTopology, generate } from '../../src/index.ts';
import { Job, memoryFiles } from '../../src/job/index.ts';
import { createScene, followPlan, loadKit, renderScene, writeScene } from '../../src/job/kit.ts';
import { matchError } from '../core/match-error.ts';
import {
  createBox,
  createRoadKit,
  createStackedKit,
  encodeKit,
  expectValidGlb,
  GREEN,
  generateFile,
  loadThreeScene,
  RED,
  readExampleKit,
  readGlbJson,
} from './fixtures.ts';

const getBox = (object) => {
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max].map((value) => Math.round(value * 1000) / 1000 + 0);
};

it('a scene has a named node for each cell, and each mesh, material and texture once', async () => {
  const contents = await encodeKit(createRoadKit(), { coloring: 'atlas', extension: 'gltf' });
  const [small, large] = [
    await generateFile(contents, { size: 24 }),
    await generateFile(contents, { size: 48 }),
  ];
  await expectValidGlb(large.data);
  const { nodes, meshes, materials, images, buffers } = readGlbJson(large.data);
  expect(nodes.map(({ name }) => name)).toEqual(large.grid.values.map(({ name }) => name));
  expect(nodes.filter(({ name, mesh }) => meshes[mesh].name !== name)).toEqual([]);
  expect([meshes.length, materials.length, images.length]).toEqual([6, 1, 1]);
  expect([...images, ...buffers].filter(({ uri }) => uri)).toEqual([]);
  expect((large.data.length - small.data.length) / (48 * 48 - 24 * 24)).toBeLessThan(160);
});

it.each([undefined, 'irregular'])(
  'mirrored modules face outward on the topology %s',
  async (topology) => {
    const contents = await encodeKit(createRoadKit());
    const tiles = { house: { art: 'kit/house.glb', sides: 'any', symmetry: 'all' } };
    const { data, grid } = await generateFile(
      contents,
      { size: 4, topology },
      { sockets: { tiles } },
    );
    await expectValidGlb(data);
    const { children } = await loadThreeScene(data);
    expect(children.map(({ scale }) => scale.x < 0)).toEqual(
      grid.values.map(({ mirrored }) => mirrored),
    );
    expect(children.some(({ scale }) => scale.x < 0)).toBe(true);
    for (const node of children) {
      const roof = new Box3()
        .setFromObject(node.children[1], true)
        .getCenter(new Vector3())
        .setY(2);
      const [hit] = new Raycaster(roof, new Vector3(0, -1, 0)).intersectObject(node);
      expect([hit.point.y, hit.normal.y]).toEqual([expect.closeTo(0.6), expect.closeTo(1)]);
    }
  },
);

it('a JSON instance puts the original file where the scene has its node', async () => {
  const contents = await encodeKit(createRoadKit(6), { origin: [0.3, 0, 0.2], scale: 2 });
  const { children } = await loadThreeScene((await generateFile(contents)).data);
  const { format, version, instances } = JSON.parse(
    (await generateFile(contents, { file: 'out.json' })).data,
  );
  expect([format, version, instances.length]).toEqual(['tilewave-scene', 1, 64]);
  for (const [index, { name, position, rotation, scale }] of instances.entries()) {
    const original = await loadThreeScene(contents[`kit/${name}.glb`]);
    original.applyMatrix4(
      new Matrix4().compose(
        new Vector3(...position),
        new Quaternion(...rotation),
        new Vector3(...scale),
      ),
    );
    expect(getBox(original)).toEqual(
      getBox(children[index]).map((value) => expect.closeTo(value, 2)),
    );
  }
});

it.each([undefined, 'irregular', 'sphere'])(
  'a module of two cells is one node on the topology %s',
  async (topology) => {
    const { data, grid } = await generateFile(readExampleKit('town'), {
      size: topology === 'sphere' ? 6 : 16,
      topology,
    });
    const partCount = grid.values.filter(({ name }) => name === 'church').length;
    const nodes = (await loadThreeScene(data)).children.filter(({ name }) =>
      name.startsWith('church'),
    );
    expect(partCount).toBeGreaterThan(0);
    expect(nodes).toHaveLength(partCount / 2);
  },
);

it('triangles share their meshes, because they are not deformed', async () => {
  const { nodes, meshes } = readGlbJson(
    (await generateFile(await encodeKit(createRoadKit(3, 30)))).data,
  );
  expect(nodes).toHaveLength(64);
  expect(meshes.length).toBeLessThanOrEqual(5);
});

const TOWER_SET = {
  height: 4,
  ground: 'base',
  empty: 'air',
  tiles: {
    base: { art: 'kit/all.glb#tower-base', sides: 'a', up: 'low' },
    middle: { art: 'kit/all.glb#tower-middle', sides: 'b', down: 'low', up: 'high' },
    block: { art: RED, sides: 'c', down: 'high', up: 'air' },
    air: { sides: 'air', down: 'air', up: 'air' },
  },
};

it.each([
  [undefined, 0.6],
  [[1, 2], 2],
])(
  'nodes and colors are the art of a stacked set with the cellSize %j',
  async (cellSize, height) => {
    const contents = await encodeKit(createStackedKit(), { isSingleFile: true });
    const { data } = await generateFile(
      contents,
      { size: 1 },
      { sockets: { ...TOWER_SET, cellSize } },
    );
    await expectValidGlb(data);
    expect((await loadThreeScene(data)).children.map(getBox)).toEqual(
      [
        [-0.5, 0, -0.5, 0.5, 0.6, 0.5],
        [-0.3, height, -0.3, 0.3, height + 0.6, 0.3],
        [-0.5, 2 * height, -0.5, 0.5, 3 * height, 0.5],
      ].map((box) => box.map((value) => expect.closeTo(value))),
    );
  },
);

it('layers on a sphere follow the normals', async () => {
  const contents = await encodeKit(createStackedKit(), { isSingleFile: true });
  const { data } = await generateFile(
    contents,
    { size: 4, topology: 'sphere' },
    { sockets: TOWER_SET },
  );
  await expectValidGlb(data);
  const { children } = await loadThreeScene(data);
  const center = new Box3()
    .setFromPoints(children.map(({ position }) => position))
    .getCenter(new Vector3());
  for (const [face, base] of children.slice(0, 96).entries()) {
    const step = children[96 + face].position.clone().sub(base.position);
    expect(step.dot(base.position.clone().sub(center).normalize())).toBeCloseTo(0.58, 1);
  }
});

it('meshes are the art of rules', async () => {
  const contents = await encodeKit({ slab: [createBox(GREEN, [2, 0, 2], [4, 1, 4])] });
  const rules = {
    tiles: { slab: { art: 'kit/slab.glb' }, hole: 1 },
    rules: [['slab', 'any', 'hole']],
  };
  const { data } = await generateFile(contents, { size: 4 }, { rules });
  const scene = await loadThreeScene(data);
  expect(scene.children).toHaveLength(8);
  expect(getBox(scene)).toEqual([-2, 0, -2, 14, 1, 14]);
});

it('nodes whose origins differ slightly are centered by their bases', async () => {
  const { grass } = createRoadKit();
  const shifted = [createBox(GREEN, [0.01, -0.1, 0], [1, 0.1, 1])];
  const contents = await encodeKit({ a: grass, b: grass, shifted }, { isSingleFile: true });
  const { children } = await loadThreeScene((await generateFile(contents, { size: [12, 1] })).data);
  expect(children.some(({ name }) => name.startsWith('shifted'))).toBe(true);
  expect(children.map((node) => getBox(node)[0])).toEqual(children.map((_, x) => x - 0.5));
});

it('a scene of empty tiles is valid', async () => {
  const contents = await encodeKit(createRoadKit());
  const tiles = { air: { sides: 'a' }, grass: { art: 'kit/grass.glb', sides: 'a', weight: 0 } };
  await expectValidGlb((await generateFile(contents, {}, { sockets: { tiles } })).data);
});

it.each([
  ['an unknown node', { art: 'kit/grass.glb#lawn' }, {}, 'unknown-value', '"grass"'],
  ['an image among meshes', { art: 'a.png' }, {}, 'invalid-recipe', 'a.png'],
  ['a cellSize of 0', {}, { cellSize: 0 }, 'invalid-option', 'cellSize'],
])('a job rejects %s', async (_, tile, keys, code, text) => {
  const tiles = { grass: { art: 'kit/grass.glb', sides: 'a' }, other: { ...tile, sides: 'a' } };
  const result = generateFile(
    await encodeKit(createRoadKit()),
    {},
    { sockets: { ...keys, tiles } },
  );
  await expect(result).rejects.toThrow(matchError(code, text));
});

it.each([
  [{ size: 1100 }, '1,048,576'],
  [{ file: 'out.png', scale: 4 }, '3'],
])('a job rejects the output %j before it solves', async (output, limit) => {
  await expect(generateFile(await encodeKit(createRoadKit()), output)).rejects.toThrow(
    matchError('limit-exceeded', limit),
  );
});

it.each(['factor', 'vertex', 'atlas'])(
  'a preview has the colors of a kit with %s coloring, and shadows',
  async (coloring) => {
    const { data } = await generateFile(await encodeKit(createRoadKit(), { coloring }), {
      file: 'out.png',
      size: 6,
    });
    const image = await readPicture(memoryFiles({ 'a.png': data }).open('a.png'));
    const pixels = image.values.map(channelsOf).filter(([, , , alpha]) => alpha === 255);
    const getFraction = (test) =>
      pixels.filter(([red, green, blue]) => test(red, green, blue)).length / pixels.length;
    expect(pixels.length / image.values.length).toBeGreaterThan(0.4);
    expect(
      getFraction((red, green) => Math.abs(red - 0x55) < 8 && Math.abs(green - 0xaa) < 12),
    ).toBeGreaterThan(0.3);
    expect(getFraction((red, green) => green > 1.5 * red && green < 0x80)).toBeGreaterThan(0.03);
    expect(getFraction((red, green) => red > 2 * green)).toBeGreaterThan(0.03);
  },
);

it('the library writes and renders a scene from edited sockets', async () => {
  const files = memoryFiles(await encodeKit(createRoadKit()));
  const derived = (await loadKit('kit', files)).sockets;
  const { house: _, ...tiles } = derived.tiles;
  const { model, kit, sockets } = await loadKit({ ...derived, tiles }, files);
  const topology = createSphereTopology({ size: 4 });
  const { grid } = generate(model, { topology, constraints: [followPlan(sockets, { topology })] });
  const scene = createScene(grid, kit, topology);
  expect(scene.instances).toHaveLength(96);
  expect(scene.instances.filter(({ name, isDeformed }) => name === 'house' || !isDeformed)).toEqual(
    [],
  );
  await expectValidGlb(await writeScene(scene));
  expect(renderScene(scene).width).toBeGreaterThan(400);
});

it('a job rejects an oversized scene before it builds the topology', async () => {
  const recipe = { version: 1, inputs: ['kit'], output: { topology: 'sphere', size: 500 } };
  await expect(Job.load(recipe, memoryFiles(await encodeKit(createRoadKit())))).rejects.toThrow(
    matchError('limit-exceeded', '1,500,000'),
  );
});
