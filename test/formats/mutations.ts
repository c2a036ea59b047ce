import { readFileSync } from 'node:fs';
import { encodeGif } from '../../src/formats/gif/encode.ts';
import { findFormat, listWritableExtensions } from '../../src/formats/registry.ts';
import { Grid, InputError, overlapping, saveModel } from '../../src/index.ts';
import { encodeOutput } from '../../src/job/encode-output.ts';
import { Job, memoryFiles, openRecipe, run } from '../../src/job/index.ts';
import { createRoadKit, encodeKit } from '../kit/fixtures.ts';
import { createLevel, createProject, createRule } from './ldtk/fixtures.ts';
import {
  createLayer,
  createMap,
  createSheet,
  createTag,
  createTileset,
  LAND_FILES,
  openTiled,
} from './tiled/fixtures.ts';

const ROWS = [
  [1, 2, 1],
  [2, 1, 2],
];
const { grass, house } = createRoadKit();
const GLTF_OPTIONS = { coloring: 'atlas', isSingleFile: true, getDirectory: () => '.' };
const { './all.gltf': GLTF, ...GLTF_RESOURCES } = await encodeKit(
  { grass, house },
  { ...GLTF_OPTIONS, extension: 'gltf' },
);
const REFERENCED_FILES = {
  ...GLTF_RESOURCES,
  ...LAND_FILES,
  'a/bend.png': createSheet(3, 3),
  'a/line.png': createSheet(3, 3, 9),
};
const TMX = createMap(
  { renderorder: 'right-down', infinite: 0 },
  createTileset(
    { firstgid: 1, margin: 0, spacing: 0, columns: 4 },
    createTag('tileoffset', { x: 0, y: 0 }),
  ),
  createTag(
    'group',
    { name: 'All', opacity: 1 },
    createLayer('Ground', ROWS, { tintcolor: '#ff8800' }),
  ),
);
const WANG_SET = createTag(
  'wangset',
  { name: 'Coast', type: 'corner' },
  createTag('wangcolor', { name: 'Sea', probability: 1 }),
  createTag('wangtile', { tileid: 1, wangid: '0,1,0,1,0,1,0,1' }),
);

/** A 2x2 BMP with a palette of two colors. */
function createBmp(compression, pixels) {
  const words = [70, 0, 62, 40, 2, 2, 0x80001, compression, 8, 0, 0, 2, 0, 0xff, 0xff00, ...pixels];
  return Uint8Array.of(66, 77, ...new Uint8Array(Uint32Array.from(words).buffer));
}

/** A small valid file for each parser. */
export const VALID_INPUTS = {
  'a.vox': new Uint8Array(
    readFileSync(new URL('../../examples/buildings/tiles/oak.vox', import.meta.url)),
  ),
  'a.glb': (await encodeKit({ grass, house }, GLTF_OPTIONS))['./all.glb'],
  'a.gltf': GLTF,
  'a.bmp': createBmp(0, [0x100, 0x1]),
  'runs.bmp': createBmp(1, [0x01010001, 0x00010000, 0x01000101]),
  'a.png': createSheet(4, 4),
  'a.gif': encodeGif(Grid.from(6, (x, y) => ((x * y) % 3 ? '#ff0000' : '#00ff00'))),
  'a.tmx': TMX,
  'a.tmj': openTiled({ 'a.tmx': TMX }).write('a.tmj'),
  'a.tsx': createTileset(
    {},
    createTag('tile', { id: 1, probability: 2 }),
    createTag('wangsets', {}, WANG_SET),
  ),
  'a.ldtk': JSON.stringify(
    createProject([createLevel('One', ['121', '212'], [[1, 2, 1]])], [createRule(6, [1], [[3]])]),
  ),
  'a.xml': `<set unique="False"><tiles><tile name="bend" symmetry="L" weight="0.5"/><tile name="line" symmetry="I"/></tiles>
    <neighbors><neighbor left="bend 1" right="line"/><neighbor left="line" right="line"/>
    <neighbor left="line 1" right="line 1"/></neighbors></set>`,
  'a.csv': 'Heights\n1,2.5,"3"\n2.5,3,1\n3,1,2.5\n',
  'a.txt': '#.é\n.é#\né#.\n',
  'grid.json': JSON.stringify({ format: 'tilewave-grid', version: 1, size: [3, 2], rows: ROWS }),
  'model.json': JSON.stringify(
    saveModel(overlapping([Grid.from([4, 4], (x, y) => (x + y) % 2)], { window: 2 })),
  ),
  'rules.yaml': `version: 1
rules:
  tiles: { sea: { weight: 4, art: "#2b6cb0" }, sand: 1 }
  rules: [[sea, any, [sea, sand]], [sand, [1, 0], sand]]
  borders: { north: "sea" }
output: { seed: 7, scale: 2, wrap: "x", pins: [{ at: [1, 1], value: "sea" }] }`,
  'learning.json': JSON.stringify({
    version: 1,
    inputs: ['a/bend.png'],
    learning: {
      window: [2, 2],
      symmetry: 'all',
      colors: 3,
      neighbors: [
        [1, 0],
        [-1, 0],
      ],
    },
  }),
};

const EDGE_CASE_NUMBERS = [0, 1, -1, 2, 0.5, 255, 65536, 2 ** 31 - 1, 2 ** 32, 1e21, '1e999'];
const EDGE_CASE_VALUES = [
  ...EDGE_CASE_NUMBERS,
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '[null]',
  '""',
  '"x"',
];
const EDGE_CASE_STRINGS = [
  '"__proto__"',
  '"constructor"',
  ...EDGE_CASE_NUMBERS.map((number) => `"${number}"`),
];

/** A copy of `data` with one mutation, drawn from `random`. */
export function mutateInput(data, random) {
  const pickItem = (list) => list[random.nextInt(list.length)];
  // Most of a binary file's structure is near its start.
  const offset = random.nextInt(pickItem([data.length, Math.min(data.length, 64)]));
  if (random.nextInt(12) === 0) return data.slice(0, offset);
  if (typeof data !== 'string') {
    const copy = new Uint8Array(data.length + 4);
    copy.set(data);
    if (random.nextInt(2)) copy[offset] = random.nextInt(256);
    else new DataView(copy.buffer).setInt32(offset & ~1, Number(pickItem(EDGE_CASE_NUMBERS)), true);
    return copy.slice(0, data.length);
  }
  const [pattern, choices] = pickItem([
    [/-?\d+(\.\d+)?/g, EDGE_CASE_NUMBERS],
    [/"[^"]*"/g, EDGE_CASE_STRINGS],
    [/"[^"]*"(?!:)|\d+|true|false|\[[^[\]]*\]|\{[^{}]*\}/g, EDGE_CASE_VALUES],
    [/ \w+="[^"]*"|"\w+":[^,[{]*,|<(\w+)[^<]*<\/\1>/g, ['', '$&$&']],
    [/./gs, ['', '$&$&', ...'\n\t",;<&*\0']],
  ]);
  const match = pickItem([...data.matchAll(pattern)]);
  if (!match) return data;
  const [original] = match;
  const replacement = String(pickItem(choices)).replaceAll('$&', () => original);
  return data.slice(0, match.index) + replacement + data.slice(match.index + original.length);
}

/**
 * Runs a whole job on one file, and encodes the output as a PNG and in each native format. Returns
 * the diagnostic of an `InputError`, or `undefined` on success. Any other error propagates.
 */
export async function runJobOnFile(path, data) {
  const files = memoryFiles({ ...REFERENCED_FILES, [path]: data });
  try {
    const recipe = await openRecipe([path], files);
    const job = await Job.load({ ...recipe, output: { ...recipe.output, size: 4 } }, files);
    const mapExtensions = listWritableExtensions(job.inputs.source).filter(
      (extension) => findFormat(`out${extension}`).content === 'map',
    );
    for await (const { grid } of run(job)) {
      for (const extension of grid ? ['.png', ...mapExtensions] : []) {
        await encodeOutput(job.inputs, grid, `out${extension}`, job.warn);
      }
    }
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.diagnostic;
    throw error;
  }
}
