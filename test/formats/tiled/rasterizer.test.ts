import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { memoryFiles } from '../../../src/formats/file-system.ts';
import { readPicture } from '../../../src/formats/index.ts';
import { encodePng } from '../../../src/formats/png/codec.ts';
import { Grid } from '../../../src/index.ts';
import { channelsOf, colorOf } from '../../../src/render/color.ts';
import { ALL_TRANSFORMS, getCenter, transformVector } from '../../hexagons/geometry.ts';
import { createRoadFiles, drawHexagon, getNormal, runRecipe } from '../../hexagons/tile-images.ts';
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

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
const isRasterizerMissing = spawnSync('tmxrasterizer', ['--version'], { env }).error !== undefined;
const directory = mkdtempSync(join(tmpdir(), 'tilewave-'));
afterAll(() => rmSync(directory, { recursive: true }));
beforeEach(({ skip }) => {
  skip(
    isRasterizerMissing && process.env.CI !== 'true',
    'tmxrasterizer is not installed: it comes with Tiled',
  );
});

const PLAIN_GIDS = [
  [1, 2, 3, 4],
  [2, 0, 4, 1],
  [3, 4, 1, 2],
];
const FLIPPED_GIDS = [
  [1, H + 2, V + 3, D + 4],
  [H + V + 2, H + D + 3, V + D + 4, H + V + D + 1],
];
const createLargeTileset = (...children) =>
  createTileset({ firstgid: 1, tilewidth: 12, tileheight: 16 }, ...children);
const IMAGE_FILES = {
  'one.png': createSheet(5, 11, 90),
  'solid.png': encodePng(Grid.from(32, (x, y) => colorOf(x * 8, y * 8, 200))),
};
const OPAQUE_TILESET = createTileset({ firstgid: 1, image: 'solid.png' });

const PIXEL_EXACT_MAPS = {
  flips: createMap({}, createLayer('G', FLIPPED_GIDS)),
  'large, offset and flipped tiles': createMap(
    {},
    createLargeTileset(createTag('tileoffset', { x: -3, y: 2 })),
    createLayer('G', FLIPPED_GIDS),
  ),
  'margin and spacing': createMap(
    {},
    createTileset({ firstgid: 1, margin: 2, spacing: 1 }),
    createLayer('G', PLAIN_GIDS),
  ),
  'a color key': createMap(
    {},
    OPAQUE_TILESET.replace('solid.png"', '$& trans="0808c8"'),
    createLayer('G', PLAIN_GIDS),
  ),
  'an animation': createMap(
    {},
    createLargeTileset(
      createTag(
        'tile',
        { id: 0 },
        createTag('animation', {}, createTag('frame', { tileid: 2, duration: 9 })),
      ),
    ),
    createLayer('G', PLAIN_GIDS),
  ),
  'a collection with gaps': createMap(
    {},
    createTag(
      'tileset',
      { firstgid: 1, name: 'props', tilewidth: 5, tileheight: 11 },
      createTag('tile', { id: 7 }, createTag('image', { source: 'one.png' })),
    ),
    createLayer('G', [
      [8, H + 8, D + 8],
      [V + 8, 0, H + D + 8],
    ]),
  ),
  'offset groups and an image layer': createMap(
    {},
    createTag('imagelayer', { name: 'Sky', offsetx: 2 }, createTag('image', { source: 'one.png' })),
    createTag(
      'group',
      { name: 'Up', offsetx: -3, offsety: 5 },
      createLayer('G', PLAIN_GIDS, { offsety: 1 }),
    ),
    createLayer('Top', PLAIN_GIDS),
  ),
  isometric: createMap(
    { orientation: 'isometric', tilewidth: 12, tileheight: 6 },
    createLargeTileset(),
    createLayer('G', PLAIN_GIDS),
  ),
  '180° rotations of hexagons': createMap(
    { orientation: 'hexagonal', hexsidelength: 4, staggeraxis: 'y', staggerindex: 'odd' },
    createLayer('G', [
      [D + R + 1, H + 2],
      [H + D + R + 3, V + 4],
    ]),
  ),
};
for (const renderorder of ['right-up', 'left-down', 'left-up']) {
  PIXEL_EXACT_MAPS[renderorder] = createMap(
    { renderorder },
    createLargeTileset(),
    createLayer('G', PLAIN_GIDS),
  );
}
for (const orientation of ['staggered', 'hexagonal']) {
  for (const staggeraxis of ['x', 'y']) {
    for (const staggerindex of ['odd', 'even']) {
      const geometry = { orientation, staggeraxis, staggerindex };
      const sizes = { tilewidth: 12, tileheight: 10, hexsidelength: 4 };
      PIXEL_EXACT_MAPS[Object.values(geometry).join(' ')] = createMap(
        { ...geometry, ...sizes },
        createLargeTileset(),
        createLayer('G', PLAIN_GIDS),
      );
    }
  }
}

/** Writes `files`, and renders the map at `mapPath` with tmxrasterizer. */
function rasterize(files, mapPath) {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), data);
  }
  execFileSync('tmxrasterizer', ['--no-smoothing', mapPath, 'b.png'], {
    cwd: directory,
    env,
    stdio: 'pipe',
  });
  return readPicture(
    memoryFiles({ 'b.png': readFileSync(join(directory, 'b.png')) }).open('b.png'),
  );
}

/** Renders a map with Tilewave, and its TMX and TMJ outputs with tmxrasterizer. */
async function renderWithBoth(text) {
  const { source, write, files } = openTiled({ 'a.tmx': text, ...IMAGE_FILES });
  const outputs = ['out/b.tmx', 'out/b.tmj'];
  for (const path of outputs) write(path);
  const tiledImages = outputs.map((path) => rasterize(files, path));
  return {
    actual: await source.renderGrid(source.samples[0]),
    tiledImages: await Promise.all(tiledImages),
  };
}

test.each(Object.keys(PIXEL_EXACT_MAPS))(
  'renderMap equals tmxrasterizer pixel for pixel: %s',
  async (name) => {
    const { actual, tiledImages } = await renderWithBoth(PIXEL_EXACT_MAPS[name]);
    expect(tiledImages).toEqual([actual, actual]);
  },
);

test('renderMap blends and tints layers as tmxrasterizer does, within rounding error', async () => {
  const top = createLayer('Top', PLAIN_GIDS.toReversed(), { opacity: 0.49, tintcolor: '#ff8040' });
  const { actual, tiledImages } = await renderWithBoth(
    createMap({}, OPAQUE_TILESET, createLayer('G', PLAIN_GIDS), top),
  );
  const [a, b] = [actual, tiledImages[0]].map(({ values }) => values.flatMap(channelsOf));
  expect(Math.max(...a.map((value, index) => Math.abs(value - b[index])))).toBeLessThanOrEqual(1);
});

test.each(['hex', 'hex-flat'])(
  'the flags of a transformed %s tile rotate and mirror it in tmxrasterizer',
  async (cell) => {
    const [tilewidth, tileheight] = cell === 'hex' ? [52, 60] : [60, 52];
    const sizes = { tilewidth, tileheight };
    const everyFlip = Array.from({ length: 16 }, (_, flags) => flags * R + 1);
    const map = createMap(
      {
        orientation: 'hexagonal',
        hexsidelength: 30,
        staggeraxis: cell === 'hex' ? 'y' : 'x',
        staggerindex: 'odd',
        ...sizes,
      },
      createTileset({ firstgid: 1, image: 'sides.png', tilecount: 1, ...sizes }),
      createLayer('G', [everyFlip]),
    );
    const image = encodePng(drawHexagon(cell, (side) => colorOf(40 * side, 0, 0)));
    const { source, rows, write, files, warnings } = openTiled({
      'a.tmx': map,
      'sides.png': image,
    });
    // Row 0 is the sample, and each further row a transformed copy of its tiles.
    const copies = ALL_TRANSFORMS.map((transform) =>
      rows[0].map((value) => source.transformValue(value, transform)),
    );
    write('b.tmx', Grid.fromRows([rows[0], ...copies]));
    const rendered = await rasterize(files, 'b.tmx');
    const getColor = (position, vector) => {
      const center = getCenter({ cell, shifted: 'odd' }, position);
      const [x, y] = [tilewidth, tileheight].map(
        (length, axis) => length / 2 + 52 * center[axis] + 18 * vector[axis],
      );
      return rendered.get(Math.floor(x), Math.floor(y));
    };
    const normals = [0, 1, 2, 3, 4, 5].map((side) => getNormal(cell, side));
    for (const column of everyFlip.keys()) {
      const expected = normals.map((normal) => getColor([column, 0], normal));
      expect(new Set(expected).size).toBe(6);
      ALL_TRANSFORMS.forEach((transform, index) => {
        const actual = normals.map((normal) =>
          getColor([column, index + 1], transformVector(normal, transform)),
        );
        expect(actual).toEqual(expected);
      });
    }
    expect(warnings).toEqual([]);
  },
);

test.each(['hex', 'hex-flat'])(
  'the map of a %s tile set equals its image in tmxrasterizer',
  async (cell) => {
    const generateFile = async (file) =>
      (
        await runRecipe(
          { inputs: ['tiles'], output: { file, size: [5, 4] } },
          createRoadFiles(cell),
        )
      ).files;
    const expected = await readPicture(memoryFiles(await generateFile('c.png')).open('c.png'));
    const actual = await rasterize(await generateFile('c.tmx'), 'c.tmx');
    expect(actual.size).toEqual(expected.size);
    expect(actual.values.filter((color, index) => color !== expected.values[index])).toEqual([]);
  },
);
