import { readFileSync } from 'node:fs';
import { BoxGeometry, IcosahedronGeometry } from 'three';
import { beforeEach, expect, test } from 'vitest';
import { packGlb } from '../../src/formats/glb/container.ts';
import { load } from '../../src/node/index.ts';
import {
  createPng,
  getExamplePath,
  ROOMS,
  readTextFile,
  runCli,
  runGenerateAndVerify,
  useTemporaryDirectory,
  writeFiles,
} from '../cli/workspace.ts';

useTemporaryDirectory();

const [WATER, LAND] = ['#aaddff', '#22aa44'];

function createGlb(geometry) {
  const positions = (geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array;
  const { byteLength, length, buffer } = positions;
  const document = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: length / 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ byteLength }],
  };
  return packGlb(document, [new Uint8Array(buffer)]);
}

beforeEach(() =>
  writeFiles({
    'colors.yaml': `version: 1
rules:
  tiles: { water: { art: '${WATER}' }, land: { art: '${LAND}' } }
  rules: [[[water, land], any, [water, land]]]`,
    'coast.yaml': `version: 1
sockets:
  tiles:
    water: { sides: w, art: water.png }
    land: { sides: l, art: land.png }
    shore: { symmetry: rotate, north: l, south: w, sides: l/w, art: shore.png }
    cape: { symmetry: rotate, north: l/w, west: l/w, sides: w, art: cape.png }
    bay: { symmetry: rotate, north: w/l, west: w/l, sides: l, art: bay.png }`,
    'water.png': createPng('../..'),
    'land.png': createPng('TT/TT'),
    'shore.png': createPng('TT/..'),
    'cape.png': createPng('T./..'),
    'bay.png': createPng('.T/TT'),
    'cube.glb': createGlb(new BoxGeometry()),
  }),
);

const readJson = (path) => JSON.parse(readTextFile(path));

/** The color of `image`, which shows the whole of a level output, at the point `x`, `z`. */
function createColorReader(image, { vertices }) {
  const [width, , depth] = [0, 1, 2].map((axis) => Math.max(...vertices.map((it) => it[axis])));
  return ([x, , z]) =>
    image.get(Math.floor((x / width) * image.width), Math.floor((z / depth) * image.height));
}

const getMean = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, it) => sum + it[axis], 0) / points.length);

test.each([
  ['coast.yaml', 'irregular', '9x6', 4],
  ['coast.yaml', 'sphere', '3', 4],
  ['coast.yaml', 'cube.glb', '2', 4],
  ['colors.yaml', 'triangle', '7x4', 3],
])('verify reads back the JSON of %s on %s', async (input, topology, size, sideCount) => {
  await runGenerateAndVerify(
    input,
    'a.json',
    `--topology ${topology} --size ${size} --pin 2,0=land`,
  );
  const { format, version, layers, faces, vertices, normals } = readJson('a.json');
  expect([format, version, layers.length, faces[0].length]).toEqual([
    'tilewave-cells',
    1,
    1,
    sideCount,
  ]);
  expect([layers[0].length, normals.length]).toEqual([faces.length, vertices.length]);
  expect(layers[0][2].name ?? layers[0][2]).toBe('land');
  const verifyWith = (flags) =>
    runCli(`verify a.json --against ${input} --topology ${topology}${flags}`);
  expect((await verifyWith('')).status).toBe(0);
  expect((await verifyWith(' --pin 2,0=water')).status).toBe(1);
  expect((await verifyWith(' --size 4')).codes).toEqual(['topology-mismatch']);
});

test('verify takes the topology from the file, and finds a rotated tile', async () => {
  await runCli('generate coast.yaml -o a.json --topology sphere --size 4 --pin 0,0=shore');
  expect((await runCli('verify a.json --against coast.yaml')).status).toBe(0);
  const output = readJson('a.json');
  output.layers[0][0].turns ^= 1;
  writeFiles({
    'a.json': JSON.stringify(output),
    'b.json': JSON.stringify({ ...output, version: 2 }),
    'c.json': JSON.stringify({ ...output, layers: [[]] }),
  });
  expect((await runCli('verify a.json --against coast.yaml')).status).toBe(1);
  expect((await runCli('verify b.json --against coast.yaml')).codes).toEqual([
    'unsupported-version',
  ]);
  expect((await runCli('verify c.json --against coast.yaml')).codes).toEqual(['malformed-file']);
});

test('art is warped to an irregular grid, so all cells agree on the color around a vertex', async () => {
  for (const name of ['a.json', 'a.png'])
    await runCli(`generate coast.yaml -o ${name} --topology irregular --size 12x8`);
  const [output, image] = [readJson('a.json'), await load('a.png')];
  const getColor = createColorReader(image, output);
  const colorsByVertex = new Map();
  for (const face of output.faces) {
    const center = getMean(face.map((vertex) => output.vertices[vertex]));
    for (const vertex of face)
      colorsByVertex
        .getOrInsert(vertex, new Set())
        .add(getColor(getMean([center, output.vertices[vertex]])));
  }
  expect(new Set(image.values)).toEqual(new Set([WATER, LAND]));
  expect(new Set(colorsByVertex.values().map(({ size }) => size))).toEqual(new Set([1]));
});

test('each triangle is drawn in the color of its tile', async () => {
  for (const name of ['a.json', 'a.png'])
    await runCli(`generate colors.yaml -o ${name} --topology triangle --size 9x4`);
  const output = readJson('a.json');
  const getColor = createColorReader(await load('a.png'), output);
  expect(
    output.faces.map((face) => getColor(getMean(face.map((vertex) => output.vertices[vertex])))),
  ).toEqual(output.layers[0].map((name) => (name === 'land' ? LAND : WATER)));
});

test('a mask covers an irregular grid as seen from above', async () => {
  writeFiles({ 'mask.png': createPng('## ') });
  await runGenerateAndVerify(
    'colors.yaml',
    'a.json',
    '--topology irregular --size 9 --mask mask.png',
  );
  const { layers, faces, vertices } = readJson('a.json');
  expect(layers[0].map((name) => name.trim() !== '')).toEqual(
    faces.map((face) => getMean(face.map((it) => vertices[it]))[0] < 6),
  );
});

test('fill regenerates only the gaps of a JSON output', async () => {
  await runCli('generate coast.yaml -o a.json --topology irregular --size 8');
  const output = readJson('a.json');
  writeFiles({
    'gaps.json': JSON.stringify({
      ...output,
      layers: [output.layers[0].toSpliced(0, 20, ...'?'.repeat(20))],
    }),
  });
  await runGenerateAndVerify('coast.yaml', 'b.json', '--fill gaps.json --seed 5');
  const [values] = readJson('b.json').layers;
  expect(values.slice(20)).toEqual(output.layers[0].slice(20));
  expect(values).not.toEqual(output.layers[0]);
});

test('a saved recipe keeps the path of its mesh, and the inferred symmetry of a directory', async () => {
  const { codes } = await runCli(
    `generate ${getExamplePath('pipes')} -o a.png --topology cube.glb --size 3 --save-recipe jobs/a.yaml`,
  );
  expect(codes).toContain('inferred-symmetry');
  expect(readTextFile('jobs/a.yaml')).toContain('topology: ../cube.glb');
  await runCli('generate jobs/a.yaml -o b.png');
  expect(readFileSync('b.png')).toEqual(readFileSync('a.png'));
});

test('inspect and report accept triangles, and find no stripes', async () => {
  for (const command of [
    'inspect colors.yaml',
    'generate colors.yaml -o a.png --report a.html --animate a.gif',
  ]) {
    expect(await runCli(`${command} --topology triangle --size 6`)).toMatchObject({
      status: 0,
      codes: [],
    });
  }
});

test.each([
  ['generate coast.yaml --topology spere', 'invalid-option'],
  ['generate coast.yaml --topology ico.glb', 'invalid-mesh'],
  ['generate coast.yaml --topology sphere --size 4x5', 'size-mismatch'],
  ['generate coast.yaml --topology sphere --size 4x4x2', 'size-mismatch'],
  ['generate coast.yaml --topology sphere --size 9000', 'limit-exceeded'],
  ['generate coast.yaml --topology sphere --wrap x', 'inapplicable-option'],
  ['generate coast.yaml --topology irregular --extend land.png', 'inapplicable-option'],
  ['generate rooms.png --topology irregular', 'inapplicable-option'],
  ['world coast.yaml --topology irregular --size 8', 'inapplicable-option'],
  [`generate ${getExamplePath('pipes')} --topology triangle --match edges`, 'topology-mismatch'],
  [
    `generate ${getExamplePath('pipes')} --topology sphere --symmetry none`,
    'not-rotation-invariant',
  ],
])('%s is rejected', async (command, code) => {
  writeFiles({
    'ico.glb': createGlb(new IcosahedronGeometry(1, 1)),
    'rooms.png': createPng(ROOMS),
  });
  const { status, codes } = await runCli(`${command} -o a.png`);
  expect([status, codes.at(-1)]).toEqual([2, code]);
});
