import { readdirSync, readFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { BoxGeometry, Color, ConeGeometry, CylinderGeometry } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect } from 'vitest';
import { encodePng } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';
import { Job, memoryFiles, run } from '../../src/job/index.ts';

export const [GREEN, GRAY, BLUE, RED, TAN] = [
  '#55aa44',
  '#444450',
  '#3377dd',
  '#cc4433',
  '#ddcc88',
];
export const ATLAS_COLORS = [GREEN, GRAY, BLUE, RED, TAN];
const ATLAS = encodePng(Grid.from([ATLAS_COLORS.length, 1], (x) => ATLAS_COLORS[x]));

/** A solid is a three.js geometry and a color. A box has its base centered on (x, y, z). */
export const createBox = (color, [x, y, z], [width, height, depth]) => ({
  color,
  geometry: new BoxGeometry(width, height, depth).translate(x, y + height / 2, z),
});
export const createPyramid = (color, width, height) => ({
  color,
  geometry: new ConeGeometry(width / Math.SQRT2, height, 4, 1, false, Math.PI / 4).translate(
    0,
    height / 2,
    0,
  ),
});

/** The top is at y = 0. A side faces `degrees`, counterclockwise from east. */
const createSlab = (sideCount, degrees, color) => {
  const radius = 0.5 / Math.cos(Math.PI / sideCount);
  const start = ((degrees + 90 + 180 / sideCount) * Math.PI) / 180;
  const geometry = new CylinderGeometry(radius, radius, 0.1, sideCount, 1, false, start);
  return { color, geometry: geometry.translate(0, -0.05, 0) };
};

/** Grass, a house and roads, which differ from the grass by color alone. */
export function createRoadKit(sideCount = 4, degrees = 0) {
  const createTile = (...sides) => [
    createSlab(sideCount, degrees, GREEN),
    ...sides.map((side) => {
      const arm = createBox(GRAY, [0.2, 0, 0], [0.6, 0.002, 0.2]);
      arm.geometry.rotateY(((degrees + (360 * side) / sideCount) * Math.PI) / 180);
      return arm;
    }),
  ];
  const half = sideCount >> 1;
  return {
    grass: createTile(),
    house: [...createTile(), createBox(RED, [0.05, 0, 0.1], [0.3, 0.6, 0.2])],
    'road-straight': createTile(0, half),
    ...(sideCount > 3 && { 'road-bend': createTile(0, half - 1) }),
    'road-fork': createTile(0, half, half + 1),
    'road-end': createTile(0),
  };
}

/** Ground floors, storeys and roofs of towers and of wings, in layers 0.6 high. */
export function createStackedKit() {
  const ground = createBox(GREEN, [0, 0, 0], [1, 0.05, 1]);
  const createTower = (color, height = 0.6) => createBox(color, [0, 0, 0], [0.6, height, 0.6]);
  const createWing = (color, height = 0.6) => createBox(color, [0.1, 0, 0], [0.8, height, 0.6]);
  return {
    lawn: [ground],
    'tower-base': [ground, createTower(GRAY)],
    'tower-middle': [createTower(TAN)],
    'tower-top': [createPyramid(RED, 0.7, 0.4)],
    'wing-base': [ground, createWing(GRAY)],
    'wing-middle': [createWing(TAN)],
    'wing-top': [createWing(BLUE, 0.1)],
  };
}

/**
 * Encodes modules as the files of the directory `kit`.
 *
 * @param options.coloring `factor`, `vertex` or `atlas`.
 * @param options.isSingleFile Whether the modules are nodes in a row, in `kit/all.glb`.
 */
export async function encodeKit(modules, options = {}) {
  const { isSingleFile, extension = 'glb', getDirectory = () => 'kit' } = options;
  const entries = Object.entries(modules);
  const groups = isSingleFile ? [['all', entries]] : entries.map((entry) => [entry[0], [entry]]);
  const io = new NodeIO().registerExtensions([KHRMeshQuantization]);
  const contents = {};
  for (const [name, members] of groups) {
    const document = createDocument(members, options);
    const directory = getDirectory(name);
    if (extension === 'glb') {
      contents[`${directory}/${name}.glb`] = await io.writeBinary(document);
      continue;
    }
    const { json, resources } = await io.writeJSON(document, { basename: name });
    contents[`${directory}/${name}.gltf`] = JSON.stringify(json);
    for (const [uri, data] of Object.entries(resources)) contents[`${directory}/${uri}`] = data;
  }
  return contents;
}

function createDocument(
  members,
  { coloring = 'factor', scale = 1, origin = [0, 0, 0], image = ATLAS, isQuantized },
) {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const createAccessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const atlas =
    coloring === 'atlas' ? document.createTexture().setImage(image).setMimeType('image/png') : null;
  if (isQuantized) document.createExtension(KHRMeshQuantization).setRequired(true);
  members.forEach(([name, solids], index) => {
    const mesh = document.createMesh();
    for (const { color, geometry } of solids) {
      const { position, normal } = geometry.attributes;
      const repeat = (values) => Float32Array.from(Array(position.count).fill(values).flat());
      const positions = position.array.map((value, offset) => value + origin[offset % 3]);
      const material = document.createMaterial().setBaseColorTexture(atlas);
      const primitive = document
        .createPrimitive()
        .setMaterial(material)
        .setIndices(createAccessor('SCALAR', geometry.index.array))
        .setAttribute('NORMAL', createAccessor('VEC3', normal.array))
        .setAttribute(
          'POSITION',
          isQuantized
            ? createAccessor(
                'VEC3',
                Int16Array.from(positions, (value) => Math.round(value * 32767)),
              ).setNormalized(true)
            : createAccessor('VEC3', positions),
        );
      const linear = new Color(color).toArray();
      if (coloring === 'factor') material.setBaseColorFactor([...linear, 1]);
      if (coloring === 'vertex')
        primitive.setAttribute('COLOR_0', createAccessor('VEC3', repeat(linear)));
      if (atlas) {
        const coordinates = geometry.attributes.uv.array.map((value, offset) =>
          offset % 2
            ? value
            : (ATLAS_COLORS.indexOf(color) + 0.1 + 0.8 * value) / ATLAS_COLORS.length,
        );
        primitive.setAttribute('TEXCOORD_0', createAccessor('VEC2', coordinates));
      }
      mesh.addPrimitive(primitive);
    }
    const node = document.createNode(name).setMesh(mesh).setScale([scale, scale, scale]);
    scene.addChild(node.setTranslation([1.7 * scale * index, 0, 0]));
  });
  return document;
}

/** The files of an example kit, in the directory `kit`. */
export function readExampleKit(name) {
  const directory = new URL(`../../examples/kits/${name}/`, import.meta.url);
  return Object.fromEntries(
    readdirSync(directory).map((file) => [`kit/${file}`, readFileSync(new URL(file, directory))]),
  );
}

/** Runs a job, by default on the directory `kit`, and returns its first output. */
export async function generateFile(contents, output = {}, recipe = { inputs: ['kit'] }) {
  const notes = [];
  const job = await Job.load(
    { version: 1, ...recipe, output: { file: 'out.glb', size: 8, ...output } },
    memoryFiles(contents),
    (text) => notes.push(text),
  );
  const [result] = await Array.fromAsync(run(job));
  expect(result.reason).toBeUndefined();
  return { data: result.files[0].data, grid: result.grid, inputs: job.inputs, notes };
}

export async function expectValidGlb(bytes) {
  const { messages } = (await validateBytes(bytes)).issues;
  expect(messages.filter(({ severity }) => severity < 2)).toEqual([]);
}

export function readGlbJson(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
}

/** The scene as three.js reads it. Node cannot decode textures. */
export async function loadThreeScene(bytes) {
  const { scene } = await new GLTFLoader().parseAsync(bytes.slice().buffer, '');
  scene.updateMatrixWorld();
  return scene;
}
