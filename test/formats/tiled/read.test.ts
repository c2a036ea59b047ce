import { gzipSync, zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LimitError } from '../../../src/index.ts';
import { catchDiagnostic } from '../diagnostics.ts';
import {
  createLayer,
  createMap,
  createSheet,
  createTag,
  createTileset,
  D,
  H,
  openTiled,
  R,
  V,
} from './fixtures.ts';

const GIDS = [
  [1, 0],
  [H + 2, V + D + R + 16],
];
const CELLS = [
  ['Ground=land:0', 'empty'],
  ['Ground=land:1/h', 'Ground=land:15/vdr'],
];
const BYTES = new Uint8Array(Uint32Array.from(GIDS.flat()).buffer);
/** A zstd frame of 16 bytes, in one raw block. */
const ZSTD = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, (16 << 3) | 1, 0, 0, ...BYTES);
const COMPRESSED_BYTES = { '': BYTES, zlib: zlibSync(BYTES), gzip: gzipSync(BYTES), zstd: ZSTD };
const encodeBase64 = (bytes) => bytes.toBase64();
const createMapWithData = (attributes, ...text) =>
  createMap({}, createLayer('Ground', GIDS, {}, createTag('data', attributes, ...text)));
const createTmj = (data, tilesets = [{ firstgid: 1, source: 'land.tsx' }]) => {
  const size = { width: 2, height: 2 };
  const layers = [{ type: 'tilelayer', name: 'Ground', ...size, ...data }];
  return JSON.stringify({ ...size, tilewidth: 8, tileheight: 8, tilesets, layers });
};

describe('readTiled decodes every layer encoding to the same cells', () => {
  test('CSV, tile elements and a JSON array', () => {
    const tiles = GIDS.flat().map((gid) => createTag('tile', gid ? { gid } : {}));
    expect(openTiled({ 'a.tmx': createMap({}, createLayer('Ground', GIDS)) }).rows).toEqual(CELLS);
    expect(openTiled({ 'a.tmx': createMapWithData({}, ...tiles) }).rows).toEqual(CELLS);
    expect(openTiled({ 'a.tmj': createTmj({ data: GIDS.flat() }) }).rows).toEqual(CELLS);
  });

  test.each(Object.entries(COMPRESSED_BYTES))('base64 %s', (compression, bytes) => {
    const [encoding, data] = ['base64', encodeBase64(bytes)];
    expect(
      openTiled({ 'a.tmx': createMapWithData({ encoding, compression }, `\r\n  ${data}\r\n`) })
        .rows,
    ).toEqual(CELLS);
    expect(openTiled({ 'a.tmj': createTmj({ encoding, compression, data }) }).rows).toEqual(CELLS);
  });

  test('a TMX map may reference a JSON tile set, and start with a byte-order mark', () => {
    const { rows } = openTiled({
      'a.tmx': `\ufeff${createMap({}, createTag('tileset', { firstgid: 1, source: 'sets\\land.tsj' }), createLayer('Ground', GIDS))}`,
      'sets/land.tsj': JSON.stringify({ name: 'land', tilewidth: 8, tileheight: 8 }),
    });
    expect(rows).toEqual(CELLS);
  });
});

test('readTiled merges the chunks of an infinite map, including negative coordinates', () => {
  const createChunk = (x, y, gids) => createTag('chunk', { x, y, width: 2, height: 1 }, gids);
  const data = createTag(
    'data',
    { encoding: 'csv' },
    createChunk(-2, -2, '1,2'),
    createChunk(0, -1, '3,0'),
  );
  expect(
    openTiled({ 'a.tmx': createMap({ infinite: 1 }, createLayer('G', GIDS, {}, data)) }).rows,
  ).toEqual([
    ['G=land:0', 'G=land:1', 'empty', 'empty'],
    ['empty', 'empty', 'G=land:2', 'empty'],
  ]);
});

describe('readTiled layer selection', () => {
  const contents = {
    'a.tmx': createMap(
      {},
      createLayer('Ground', [[1]]),
      createTag(
        'group',
        { name: 'Props' },
        createLayer('Trees', [[2]]),
        createLayer('Trees', [[3]]),
      ),
      createTag('group', { name: 'Notes', visible: 0 }, createLayer('Walls', [[4]])),
      createTag('objectgroup', { name: 'Spawns' }, createTag('object', { id: 1 })),
    ),
  };

  test('combines the visible tile layers and warns about the others', () => {
    const { rows, warnings } = openTiled(contents);
    expect(rows).toEqual([['Ground=land:0 + Props/Trees=land:1 + Props/Trees#2=land:2']]);
    expect(warnings).toEqual([
      {
        code: 'content-omitted',
        path: 'a.tmx',
        message: expect.stringContaining('"Notes/Walls", "Spawns"'),
      },
    ]);
  });

  test('selects by layer or group name, including hidden layers', async () => {
    expect(openTiled(contents, { layers: ['walls'] }).rows).toEqual([['Notes/Walls=land:3']]);
    expect(openTiled(contents, { layers: ['Props'] }).rows[0][0]).toMatch(
      /^Props.*land:1 \+ Props/,
    );
    expect(await catchDiagnostic(() => openTiled(contents, { layers: ['Roof'] }))).toMatchObject({
      code: 'invalid-option',
      message: expect.stringMatching(/"Roof".*"Ground"/),
    });
  });
});

describe('readTiled with several maps', () => {
  const createRockTileset = (firstgid) =>
    createTileset({ firstgid, name: 'rock', image: 'rock.png' });
  const createLandReference = (firstgid) => createTag('tileset', { firstgid, source: 'land.tsx' });

  test('maps a tile to one value regardless of its GID in each map', () => {
    const { source, write, read } = openTiled({
      'a.tmx': createMap({}, createLayer('G', [[2]])),
      'b.tmx': createMap(
        {},
        createRockTileset(1),
        createLandReference(17),
        createLayer('G', [[18, 3]]),
        createLayer('Top', [[0, 1]]),
      ),
    });
    const [a, b] = source.samples;
    expect(b.values).toEqual([a.values[0], 'G=rock:2 + Top=rock:0']);
    expect(write('out.tmx', b)).toContain('2,19');
    expect(read('out.tmx')).toEqual(b);
  });

  test('distinguishes equally named tile sets whose images differ', () => {
    const tmx = createMap({}, createTileset({ firstgid: 1 }), createLayer('G', [[1]]));
    const images = {
      'copy/land.png': createSheet(32, 32),
      'snow/land.png': createSheet(32, 32, 255),
    };
    const { source, write, read } = openTiled({
      'a.tmx': tmx,
      'copy/b.tmx': tmx,
      'snow/c.tmx': tmx,
      ...images,
    });
    expect(source.samples.flatMap(({ values }) => values)).toEqual([
      'G=land:0',
      'G=land:0',
      'G=land#2:0',
    ]);
    write('out.tmj', source.samples[2]);
    expect(read('out.tmj').values).toEqual(['G=land#2:0']);
  });

  test('rejects maps of different geometry', async () => {
    const [a, b] = ['orthogonal', 'isometric'].map((orientation) =>
      createMap({ orientation }, createLayer('G', GIDS)),
    );
    expect(await catchDiagnostic(() => openTiled({ 'a.tmx': a, 'b.tmx': b }))).toMatchObject({
      code: 'invalid-sample',
      path: 'b.tmx',
      message: expect.stringMatching(/isometric.*orthogonal/),
    });
  });
});

test('matches accepts a tile, a class or a terrain on any layer', () => {
  const wangIds = ['0,1,0,1,0,1,0,1', '0,1,0,2,0,1,0,1'];
  const wangset = createTag(
    'wangset',
    { type: 'corner' },
    ...['Water', 'Sand'].map((name) => createTag('wangcolor', { name })),
    ...wangIds.map((wangid, tileid) => createTag('wangtile', { tileid, wangid })),
  );
  const { source, rows } = openTiled({
    'land.tsx': createTileset(
      {},
      createTag('tile', { id: 5, type: 'Door' }),
      createTag('wangsets', {}, wangset),
    ),
    'a.tmx': createMap({}, createLayer('G', [[1, 2, 0]]), createLayer('Top', [[0, H + 6, 0]])),
  });
  const findMatchingColumns = (text) =>
    [0, 1, 2].filter((x) => source.matchesText(text, rows[0][x]));
  expect(
    ['land:1', 'land:5', 'door', 'Water', 'Sand', 'empty', rows[0][1]].map(findMatchingColumns),
  ).toEqual([[1], [1], [1], [0], [], [2], [1]]);
});

describe('readTiled reports the path and cause of an invalid file', () => {
  const validTmx = createMap({}, createLayer('Ground', GIDS));
  const zlib = { encoding: 'base64', compression: 'zlib' };
  test.each([
    ['a.tmx', validTmx.slice(0, -20), 'malformed-file', /line 1/],
    ['a.tmj', createTmj({ data: [1, 2, 3, 4] }).slice(0, -9), 'malformed-file', /JSON/],
    ['a.tmx', createSheet(4, 4), 'malformed-file', /UTF-8/],
    ['a.tmx', createTileset(), 'unsupported-format', /(?=.*<tileset>).*<map>/],
    ['a.tmj', '{"levels": []}', 'unsupported-format', /Tiled map/],
    ['a.tmj', '{"tilewidth": 8, "layers": 3}', 'malformed-file', /"layers"/],
    [
      'a.tmx',
      createMapWithData({ encoding: 'csv' }, '1,2,3'),
      'malformed-file',
      /"Ground".*\b3\b.*\b4\b/,
    ],
    ['a.tmx', createMapWithData({ encoding: 'csv' }, '1,2,x,4'), 'malformed-file', /"Ground".*"x"/],
    [
      'a.tmx',
      createMapWithData(zlib, encodeBase64(COMPRESSED_BYTES.zlib.slice(0, 9))),
      'malformed-file',
      /"Ground".*zlib/,
    ],
    [
      'a.tmx',
      createMapWithData({ ...zlib, compression: 'lzma' }, ''.padEnd(4, 'A')),
      'unsupported-feature',
      /compression.*"lzma"/,
    ],
    ['a.tmx', validTmx.replace('land.tsx', 'missing.tsx'), 'file-not-found', /missing.tsx/],
    ['a.tmx', validTmx.replace('firstgid="1"', 'firstgid="9"'), 'malformed-file', /GID 1\b/],
    [
      'a.tmx',
      validTmx.replace('orthogonal', 'round'),
      'unsupported-feature',
      /orientation.*"round"/,
    ],
    ['a.tmx', createMap({}, createLayer('Ground', [[0]])), 'invalid-sample', /visible/],
  ])('%s %#', async (path, data, code, detail) => {
    expect(await catchDiagnostic(() => openTiled({ [path]: data }))).toMatchObject({
      code,
      path,
      message: expect.stringMatching(detail),
    });
  });

  test('rejects an oversized map before decoding its data', () => {
    const oversizedLayer = createLayer('Ground', GIDS, { width: 65536, height: 65536 });
    expect(() => openTiled({ 'a.tmx': createMap({}, oversizedLayer) })).toThrow(LimitError);
  });
});
