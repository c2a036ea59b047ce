import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readTextFile, runCli, useTemporaryDirectory, writeFiles } from '../cli/workspace.ts';
import { createRoadKit, createStackedKit, encodeKit, readExampleKit } from './fixtures.ts';

useTemporaryDirectory();

const CASES = [
  ['squares', () => readExampleKit('town'), '--size 12'],
  ['hexagons', () => readExampleKit('country'), '--size 10'],
  ['triangles', () => encodeKit(createRoadKit(3, 30)), '--size 8'],
  ['triangles that point south', () => encodeKit(createRoadKit(3, 210)), '--size 8'],
  ['nodes of one file', () => encodeKit(createRoadKit(), { isSingleFile: true }), '--size 8'],
  ['a stacked kit', () => encodeKit(createStackedKit()), '--size 6'],
  ['an irregular grid', () => readExampleKit('town'), '--size 8 --topology irregular'],
  ['a stacked sphere', () => encodeKit(createStackedKit()), '--size 3 --topology sphere'],
];

it.each(CASES)(
  'a saved recipe reproduces a scene of %s, and verify accepts it',
  async (_, getKit, flags) => {
    writeFiles(await getKit());
    expect(
      (await runCli(`generate kit -o a.glb --seed 3 --save-recipe saved/a.yaml ${flags}`)).status,
    ).toBe(0);
    expect(readTextFile('saved/a.yaml')).toContain('art: ../kit/');
    for (const file of ['b.glb', 'b.json']) {
      expect((await runCli(`generate saved/a.yaml -o ${file}`)).status).toBe(0);
      expect(await runCli(`verify ${file} --against kit`)).toMatchObject({ status: 0 });
    }
    expect(readFileSync('b.glb').equals(readFileSync('a.glb'))).toBe(true);
  },
);

it.each([
  [
    'turned',
    (road) => [
      { ...road, rotation: road.rotation[1] ? [0, 0, 0, 1] : [0, Math.SQRT1_2, 0, Math.SQRT1_2] },
    ],
  ],
  ['moved', (road) => [{ ...road, position: road.position.with(1, 0.3) }]],
  ['renamed', (road) => [{ ...road, name: 'grass' }]],
  ['removed', () => []],
  ['repeated', (road) => [road, road]],
])('verify rejects a scene in which a road is %s', async (_, edit) => {
  writeFiles(await encodeKit(createRoadKit()));
  await runCli('generate kit -o a.json --size 8');
  const scene = JSON.parse(readTextFile('a.json'));
  const index = scene.instances.findIndex(({ name }) => name === 'road-straight');
  scene.instances.splice(index, 1, ...edit(scene.instances[index]));
  writeFiles({ 'a.json': JSON.stringify(scene) });
  expect((await runCli('verify a.json --against kit')).status).toBe(1);
});

it('verify rejects a scene of a later version, and a file that is no scene', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  await runCli('generate kit -o a.json --size 4');
  writeFiles({ 'a.json': readTextFile('a.json').replace('"version":1', '"version":2') });
  expect((await runCli('verify a.json --against kit')).codes.at(-1)).toBe('unsupported-version');
  expect((await runCli('verify kit/grass.glb --against kit')).codes.at(-1)).toBe(
    'unsupported-format',
  );
});

it('verify reads the plain grid of a kit', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  await runCli('generate kit -o a.json --size 4 --format grid');
  expect(JSON.parse(readTextFile('a.json')).rows).toHaveLength(4);
  expect((await runCli('verify a.json --against kit')).status).toBe(0);
});

it('inspect shows the derived sockets', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  const { out, codes } = await runCli('inspect kit');
  expect(codes).toEqual(['inferred-sockets']);
  expect(out).toMatch(/^Module +north +east +south +west +symmetry/m);
  expect(out).toMatch(/^road-bend +road +road +grass +grass /m);
  const { sockets } = JSON.parse((await runCli('inspect kit --json')).out);
  expect(sockets.tiles['road-end']).toMatchObject({ sides: 'grass', east: 'road' });
});

it('generate obeys pins, weights and exclusions on a kit', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  const flags =
    '--size 10 --pin 5,5=road-fork --weight house=0 --exclude road-bend:sides:road-bend';
  await runCli(`generate kit -o a.json ${flags}`);
  const names = JSON.parse(readTextFile('a.json')).instances.map(({ name }) => name);
  expect([names[55], names.includes('house')]).toEqual(['road-fork', false]);
  expect((await runCli(`verify a.json --against kit ${flags}`)).status).toBe(0);
});

it('generate applies a stated symmetry to every module, and saves it in the sockets', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  await runCli('generate kit -o a.json --size 8 --symmetry none --save-recipe a.yaml');
  const { instances } = JSON.parse(readTextFile('a.json'));
  expect(new Set(instances.map(({ rotation }) => String(rotation)))).toEqual(new Set(['0,0,0,1']));
  await runCli('generate a.yaml -o b.json');
  expect(readTextFile('b.json')).toBe(readTextFile('a.json'));
});

it('generate rejects a saved model of a kit', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  const { codes } = await runCli('generate kit --save-model model.json');
  expect(codes.at(-1)).toBe('inapplicable-option');
});

it('generate does not take an earlier output for modules, and does not replace a module', async () => {
  writeFiles(await encodeKit(createRoadKit()));
  await runCli('generate kit -o kit/scene.glb --size 6');
  await runCli('generate kit -o again.glb --size 6');
  expect(readFileSync('again.glb').equals(readFileSync('kit/scene.glb'))).toBe(true);
  expect((await runCli('generate kit -o kit/grass.glb --size 6')).status).toBe(2);
});
