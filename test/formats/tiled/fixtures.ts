import { memoryFiles } from '../../../src/formats/file-system.ts';
import { encodePng } from '../../../src/formats/png/codec.ts';
import { readTiled } from '../../../src/formats/tiled/source.ts';
import { Grid } from '../../../src/index.ts';
import { colorOf, TRANSPARENT } from '../../../src/render/color.ts';

/** The flags of a GID: horizontal, vertical and diagonal flips, and the 120° rotation. */
export const [H, V, D, R] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];

/** A PNG in which one pixel in seven is transparent and all others have distinct colors. */
export function createSheet(width, height, blue = 0) {
  const getColor = (x, y) => ((x + 2 * y) % 7 ? colorOf(x * 7, y * 7, blue) : TRANSPARENT);
  return encodePng(Grid.from([width, height], getColor));
}

export function createTag(name, attributes = {}, ...children) {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${pairs.join('')}>${children.join('')}</${name}>`;
}

/** A `<tileset>`, by default of 16 tiles of 8x8 pixels. */
export function createTileset({ image = 'land.png', ...attributes } = {}, ...children) {
  const defaults = { name: 'land', tilewidth: 8, tileheight: 8, tilecount: 16 };
  return createTag(
    'tileset',
    { ...defaults, ...attributes },
    createTag('image', { source: image }),
    ...children,
  );
}

export function createLayer(
  name,
  rows,
  attributes = {},
  data = createTag('data', { encoding: 'csv' }, rows),
) {
  return createTag(
    'layer',
    { name, width: rows[0].length, height: rows.length, ...attributes },
    data,
  );
}

/** A `<map>` of the size of its first layer. It uses `land.tsx` unless `children` has a tile set. */
export function createMap(attributes, ...children) {
  const [, width = 1, height = 1] = /<layer.*? width="(\d+)" height="(\d+)"/.exec(children) ?? [];
  const defaults = { orientation: 'orthogonal', width, height, tilewidth: 8, tileheight: 8 };
  const tileset = /<tileset/.test(children)
    ? ''
    : createTag('tileset', { firstgid: 1, source: 'land.tsx' });
  return createTag('map', { ...defaults, ...attributes }, tileset, ...children);
}

export const LAND_FILES = { 'land.tsx': createTileset(), 'land.png': createSheet(32, 32) };

/** Reads `inputs`, by default every map in `contents`, from memory that also has `LAND_FILES`. */
export function openTiled(contents, { inputs, ...options } = {}) {
  const files = { ...LAND_FILES, ...contents };
  const warnings = [];
  const warn = (diagnostic) => warnings.push(diagnostic);
  const paths = inputs ?? Object.keys(contents).filter((path) => /\.tm[xj]$/.test(path));
  const source = readTiled(paths.map(memoryFiles(files).open), { ...options, warn });
  const getCodec = (path) => source.codecs[path.slice(-3)];
  const write = (path, grid = source.samples[0]) => {
    files[path] = getCodec(path).write(grid, memoryFiles(files).target(path), warn)[0].data;
    return files[path];
  };
  const read = (path) => getCodec(path).read(memoryFiles(files).open(path), warn);
  return { source, warnings, files, write, read, rows: source.samples?.[0].rows() };
}
