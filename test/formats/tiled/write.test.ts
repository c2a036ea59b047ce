import { expect, test } from 'vitest';
import { Grid } from '../../../src/index.ts';
import { catchDiagnostic } from '../diagnostics.ts';
import {
  createLayer,
  createMap,
  createTag,
  createTileset,
  H,
  LAND_FILES,
  openTiled,
} from './fixtures.ts';

const createProperty = (name, type, value, ...members) =>
  createTag('property', { name, type, ...(members.length ? {} : { value }) }, ...members);
const createProperties = (...list) => createTag('properties', {}, ...list);
const CONTENTS = {
  'maps/a.tmx': createMap(
    { backgroundcolor: '#102030' },
    createTag('editorsettings', {}, createTag('export', { target: 'a.lua' })),
    createProperties(
      createProperty('music', 'file', 'song.ogg'),
      createProperty('title', 'string', '007 &lt;&amp;&quot;&#10;'),
      createProperty('wind', 'class', '', createProperties(createProperty('on', 'bool', 'true'))),
    ),
    createTag('tileset', { firstgid: 1, source: '../land.tsx' }),
    createTileset(
      { firstgid: 101, name: '2', image: '../land.png' },
      createTag(
        'tile',
        { id: 3, type: 'Door' },
        createTag(
          'objectgroup',
          {},
          createTag('object', { id: 1 }, createTag('polygon', { points: '0,0 4,1.5' })),
        ),
        createTag('animation', {}, createTag('frame', { tileid: 4, duration: 90 })),
      ),
    ),
    createTag('imagelayer', { name: 'Sky' }, createTag('image', { source: 'sky.png' })),
    createTag('group', { name: 'a=b + 5%', opacity: 0.5 }, createLayer('Ground', [[1, H + 104]])),
    createLayer('Hidden', [[2, 2]], { visible: 0 }),
    createTag('objectgroup', { name: 'Spawns' }, createTag('object', { id: 1 })),
  ),
};

test.each(['out/deep/b.tmx', 'out/deep/b.tmj'])('%s round-trips a grid', (path) => {
  const { source, write, read } = openTiled(CONTENTS);
  const grid = source.samples[0].crop([1, 0], [3, 2]);
  write(path, grid);
  expect(read(path)).toEqual(grid);
});

test('the output keeps layers, tile sets, GIDs and properties, with paths relative to its directory', () => {
  expect(JSON.parse(openTiled(CONTENTS).write('out/deep/b.tmj'))).toMatchObject({
    infinite: false,
    backgroundcolor: '#102030',
    properties: [{ value: '../../maps/song.ogg' }, { value: '007 <&"\n' }, { value: { on: true } }],
    tilesets: [
      { firstgid: 1, source: '../../land.tsx' },
      {
        firstgid: 101,
        name: '2',
        image: '../../land.png',
        tiles: [
          {
            type: 'Door',
            animation: [{ tileid: 4, duration: 90 }],
            objectgroup: { objects: [{ polygon: [{ x: 0 }, { x: 4, y: 1.5 }] }] },
          },
        ],
      },
    ],
    layers: [
      { type: 'imagelayer', image: '../../maps/sky.png' },
      { type: 'group', opacity: 0.5, layers: [{ name: 'Ground', data: [1, H + 104] }] },
      { name: 'Hidden', visible: false, data: [0, 0] },
      { type: 'objectgroup', name: 'Spawns', objects: [] },
    ],
  });
});

test('conversion from TMJ to TMX and back is lossless', () => {
  const json = openTiled(CONTENTS).write('b.tmj');
  const xml = openTiled({ 'b.tmj': json }).write('c.tmx');
  expect(JSON.parse(openTiled({ 'c.tmx': xml }).write('d.tmj'))).toEqual(JSON.parse(json));
});

test('the output omits the export target of the sample', () => {
  expect(openTiled(CONTENTS).write('b.tmx')).not.toContain('a.lua');
});

test('a missing image prevents rendering but not writing a map', async () => {
  const { source, write } = openTiled({
    'a.tmx': createMap(
      {},
      createTileset({ firstgid: 1, image: 'missing.png' }),
      createLayer('G', [[1]]),
    ),
  });
  expect(write('b.tmx')).toContain('missing.png');
  await expect(source.renderGrid(new Grid(1, ['G=land:0']))).rejects.toMatchObject({
    diagnostic: { code: 'file-not-found', path: 'missing.png' },
  });
});

test('an object property is cleared, because the output has no objects', () => {
  const door = createTag(
    'properties',
    {},
    createTag('property', { name: 'door', type: 'object', value: 7 }),
  );
  const { write } = openTiled({ 'a.tmx': createMap({}, door, createLayer('G', [[1]])) });
  expect(write('b.tmx')).toContain('name="door" type="object" value="0"');
});

test('an embedded image is rendered, preserved in TMX and rejected for TMJ', async () => {
  const externalSource = openTiled({ 'a.tmx': createMap({}, createLayer('G', [[1, 6]])) }).source;
  const data = createTag('data', { encoding: 'base64' }, LAND_FILES['land.png'].toBase64());
  const embeddedTileset = createTileset({ firstgid: 1 }).replace(
    'source="land.png">',
    `format="png">${data}`,
  );
  const { source, write } = openTiled({
    'a.tmx': createMap({}, embeddedTileset, createLayer('G', [[1, 6]])),
  });
  expect(await source.renderGrid(source.samples[0])).toEqual(
    await externalSource.renderGrid(externalSource.samples[0]),
  );
  expect(write('b.tmx')).toContain(data);
  expect(await catchDiagnostic(() => write('b.tmj'))).toMatchObject({
    code: 'unsupported-feature',
    path: 'b.tmj',
  });
});

test('the output has the attributes that pytiled_parser requires, even if the sample lacks them', () => {
  const image = createTag('image', { source: 'land.png', width: 32, height: 24 });
  const tileSize = { tilewidth: 8, tileheight: 8 };
  const legacyWangSet = createTag('wangset', {}, createTag('wangcornercolor', { name: 'Sea' }));
  const { write } = openTiled({
    'a.tmx': createMap(
      {},
      createTag(
        'tileset',
        { firstgid: 1, name: 'land', ...tileSize, margin: 1, spacing: 1 },
        image,
        createTag('wangsets', {}, legacyWangSet),
      ),
      createTag(
        'tileset',
        { firstgid: 20, name: 'props', ...tileSize },
        createTag('tile', { id: 7 }, image),
      ),
      createTag('group', { id: 2 }, createLayer('G', [[1]], { id: 5 })),
    ),
  });
  const expected = {
    tiledversion: '1.10.2',
    renderorder: 'right-down',
    nextlayerid: 6,
    nextobjectid: 1,
  };
  for (const [key, value] of Object.entries(expected))
    expect(write('b.tmx')).toContain(` ${key}="${value}"`);
  expect(JSON.parse(write('b.tmj'))).toMatchObject({
    ...expected,
    tilesets: [
      { columns: 3, tilecount: 6, wangsets: [{ type: 'corner' }] },
      { columns: 0, tilecount: 1 },
    ],
  });
});

test('the output keeps the required attributes that the sample has', () => {
  const attributes = { renderorder: 'left-up', nextlayerid: 9, nextobjectid: 4 };
  const { write } = openTiled({ 'a.tmx': createMap(attributes, createLayer('G', [[1]])) });
  expect(JSON.parse(write('b.tmj'))).toMatchObject(attributes);
});
