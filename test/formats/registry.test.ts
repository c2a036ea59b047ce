import { describe, expect, it } from 'vitest';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { readSource } from '../../src/formats/inputs.ts';
import { createOutputCodec } from '../../src/formats/outputs.ts';
import {
  detectInputFormat,
  listReadableExtensions,
  listWritableExtensions,
} from '../../src/formats/registry.ts';
import { COLOR_ADAPTER, createPlainAdapter } from '../../src/formats/value-adapters.ts';
import { Grid } from '../../src/index.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';
import { VALID_INPUTS } from './mutations.ts';
import { LAND_FILES } from './tiled/fixtures.ts';

const files = memoryFiles({
  ...LAND_FILES,
  ...VALID_INPUTS,
  'tiled.json': VALID_INPUTS['a.tmj'],
  'tiled.xml': VALID_INPUTS['a.tmx'],
  'ldtk.json': '{"jsonVersion": "1.5.3"}',
  'UPPER.PNG': VALID_INPUTS['a.png'],
  'directory.json/000.png': VALID_INPUTS['a.png'],
  'unknown.json': '{}',
  'a.glb': '',
  'no-extension': '',
});
const readPaths = (paths, options) => readSource(paths.map(files.open), { warn() {}, ...options });

describe('detectInputFormat', () => {
  it.each([
    ['UPPER.PNG', 'png'],
    ['directory.json', 'layers'],
    ['tiled.json', 'tmj'],
    ['tiled.xml', 'tmx'],
    ['ldtk.json', 'ldtk'],
    ['model.json', 'saved-model'],
    ['grid.json', 'json'],
    ['a.xml', 'tile-set-xml'],
  ])('detects %s as %s', (path, id) => {
    expect(detectInputFormat(files.open(path)).id).toBe(id);
  });

  it.each([
    ['unknown.json', 'unsupported-format'],
    ['a.glb', 'unsupported-format'],
    ['no-extension', 'unsupported-format'],
    ['missing.tiff', 'file-not-found'],
  ])('rejects %s with %s', async (path, code) => {
    const diagnostic = await catchDiagnostic(() => detectInputFormat(files.open(path)));
    expect(diagnostic).toMatchObject({ code, path });
  });
});

it('listReadableExtensions lists each extension once, and no write-only format', () => {
  const extensions = listReadableExtensions();
  expect([...new Set(extensions)]).toEqual(extensions);
  expect(listReadableExtensions('volume')).toEqual(['.vox']);
});

it('listWritableExtensions lists native formats first, and art formats only with art', async () => {
  expect(listWritableExtensions(await readPaths(['a.tmx']))).toEqual([
    '.tmx',
    '.tmj',
    ...listWritableExtensions(COLOR_ADAPTER),
  ]);
  expect(listWritableExtensions({ kind: 'table' })).toEqual(['.json', '.csv', '.txt']);
});

describe('readSource', () => {
  it('rejects inputs of different format families', async () => {
    const diagnostic = await catchDiagnostic(() => readPaths(['a.png', 'a.csv']));
    expect(diagnostic).toMatchObject({ code: 'invalid-sample', path: 'a.csv' });
  });

  it('rejects XML of an unknown format without blaming a known one', async () => {
    const file = memoryFiles({ 'a.xml': '<tileset><tiles/><neighbors/></tileset>' }).open('a.xml');
    expect(await catchDiagnostic(() => readSource([file], {}))).toEqual(
      matchDiagnostic('unsupported-format', /neither.*Tiled.*mxgmn/, 'a.xml'),
    );
  });

  it('rejects an option that the format does not use', async () => {
    expect(await catchDiagnostic(() => readPaths(['a.png'], { subset: 'a' }))).toMatchObject({
      code: 'inapplicable-option',
      suggestion: { option: 'subset', value: null },
    });
  });
});

describe('createOutputCodec', () => {
  const grid = Grid.fromRows(['ab', 'ba']);
  const values = ['a', 'b'];
  const createCodec = (path, overrides) =>
    createOutputCodec(createPlainAdapter(values), path, { values, is2D: true, ...overrides });

  it.each(['a.png', 'a.gif', 'a.vox', 'a.json', 'a.csv', 'a.tsv', 'a.txt'])(
    'round-trips the values of a grid through %s',
    async (path) => {
      const codec = await createCodec(path);
      const [{ data }] = await codec.write(grid, { path });
      expect(await codec.read(memoryFiles({ [path]: data }).open(path), () => {})).toEqual(grid);
    },
  );

  it.each([
    ['a.bmp', {}, 'unsupported-format'],
    ['a.tmx', {}, 'unsupported-format'],
    ['directory', {}, 'unsupported-format'],
    ['a.txt', { values: ['🇫'] }, 'unsupported-format'],
    ['a.txt', { values: ['ab'] }, 'unsupported-format'],
    ['a.json', { scale: 2 }, 'inapplicable-option'],
  ])('rejects %s with %j', async (path, overrides, code) => {
    const diagnostic = await catchDiagnostic(() => createCodec(path, overrides));
    expect(diagnostic).toMatchObject({ code, path });
  });
});
