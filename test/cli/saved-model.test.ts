import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLdtkFiles, createTiledFiles, createXmlFiles } from './input-fixtures.ts';
import {
  createPng,
  getExamplePath,
  listDirectory,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

const createRules = (tiles) => ({
  'r.json': JSON.stringify({
    version: 1,
    rules: { tiles, rules: [[['a', 'b'], 'any', ['a', 'b']]] },
  }),
});
const HEXAGONAL = 'orientation="hexagonal" hexsidelength="1" staggeraxis="y" staggerindex="odd"';

useTemporaryDirectory();

// biome-ignore format: a table
test.each([
  ['rules with colors', 'r.json', createRules({ a: { art: '#ff0000' }, b: { art: '#0000ff' } })],
  ['rules with images', 'r.json', { ...createRules({ a: { art: 'a.png' }, b: 2 }), 'a.png': createPng('T./.K') }],
  ['3D sockets', getExamplePath('buildings/recipe.yaml'), {}],
  ['a tile directory', `${getExamplePath('pipes')} --match edges`, {}],
  ['an XML tile set', 'Set.xml', createXmlFiles()],
  ['an image', 'a.png', { 'a.png': createPng(ROOMS) }],
  ['an image in tiles', 'a.png --tile 2 --wrap-sample xy', { 'a.png': createPng(ROOMS) }],
  ['a table of color names', 'a.csv --window 1', { 'a.csv': '#ff0000,#00ff00\n#00ff00,#ff0000\n' }],
  ['quantized heights', 'a.csv --window 1 --colors 2', { 'a.csv': '0,1,8,9\n9,8,1,0\n1,1,9,9\n' }],
  ['a Tiled map', 'map/level.tmx', createTiledFiles()],
  ['one layer of a hexagonal map', 'map/level.tmx --layers Ground', createTiledFiles(HEXAGONAL)],
  ['a terrain set', getExamplePath('meadow/tiles.tsx'), {}],
  ['an LDtk project', 'ldtk/game.ldtk', createLdtkFiles()],
  ['an LDtk level', 'ldtk/game/A.ldtkl', createLdtkFiles()],
])('a model saved from %s draws the same image without its source', async (_, input, files) => {
  const generateImage = async (args) => {
    const { status, err } = await runCli(`generate ${args} -o out/a.png --size 8 --seed 3 --order scanline`);
    expect(status, err).toBe(0);
    return readFileSync('out/a.png', 'base64');
  };
  writeFiles(files);
  const expectedImage = await generateImage(`${input} --save-model out/first.json`);
  for (const name of listDirectory()) if (name !== 'out') rmSync(name, { recursive: true });
  expect(await generateImage('out/first.json --save-model out/second.json')).toBe(expectedImage);
  expect(readTextFile('out/second.json')).toBe(readTextFile('out/first.json'));
  expect(readTextFile('out/first.json')).not.toContain(getExamplePath(''));
});

test.each([{ art: [] }, { art: [1, 2] }, { map: { files: { a: '!' } } }, { map: {} }])(
  'a saved model with the source %j is malformed',
  async (corruption) => {
    writeFiles(createRules({ a: { art: '#ff0000' }, b: 1 }));
    await runCli('generate r.json --save-model m.json');
    const saved = JSON.parse(readTextFile('m.json'));
    writeFiles({
      'm.json': JSON.stringify({ ...saved, source: { ...saved.source, ...corruption } }),
    });
    expect((await runCli('generate m.json -o a.png')).diagnostics).toMatchObject([
      { code: 'malformed-file', path: 'm.json' },
    ]);
  },
);

test.each([
  ['a map', getExamplePath('village/village.tmx')],
  ['an image that does not wrap', `${getExamplePath('dungeon.png')} --wrap-sample none`],
])('a model saved from %s has the default size of its source', async (_, input) => {
  await runCli(`generate ${input} -o source.csv --save-model first.json`);
  await runCli('generate first.json -o first.csv --save-model second.json');
  await runCli('generate second.json -o second.csv');
  for (const path of ['first.csv', 'second.csv']) {
    expect(readTextFile(path) === readTextFile('source.csv'), path).toBe(true);
  }
});
