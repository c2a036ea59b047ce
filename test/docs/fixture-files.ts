import { readFileSync } from 'node:fs';
import { encodePng } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';
import { createPng, ROOMS } from '../cli/workspace.ts';
import { createLevel, createProject } from '../formats/ldtk/fixtures.ts';
import { createSheet } from '../formats/tiled/fixtures.ts';

const readExample = (name) => readFileSync(`examples/${name}`);
const MAP = readExample('meadow/meadow.tmx').toString();
const WALLS = ['000000', '011110', '010010', '011110', '000000'];
const DISC = Grid.from(16, (x, y) => (Math.hypot(x - 7.5, y - 7.5) < 8 ? '#ffffff' : '#000000'));

const KNOTS = `<set>
  <tiles><tile name="cross" symmetry="X"/></tiles>
  <neighbors><neighbor left="cross" right="cross"/></neighbors>
  <subsets><subset name="Dense Fabric"><tile name="cross"/></subset></subsets>
</set>`;

const FARM = {
  ...{ type: 'map', orientation: 'orthogonal', width: 2, height: 2, tilewidth: 16, tileheight: 16 },
  tilesets: [{ firstgid: 1, source: 'tiles.tsx' }],
  layers: [{ type: 'tilelayer', name: 'Ground', width: 2, height: 2, data: [1, 1, 1, 1] }],
};

/** The input files, other than the examples, that the manual's commands name. */
export const FIXTURE_FILES = {
  'cave.png': createPng(ROOMS),
  'island.png': encodePng(DISC),
  'forest.png': encodePng(DISC),
  'level.tmx': MAP,
  'town.tmx': MAP,
  'sketch.tmx': MAP.replace(/(?<=^|,)1(?=,)/gm, '0'),
  'farm.tmj': JSON.stringify(FARM),
  'tiles.tsx': readExample('meadow/tiles.tsx'),
  'coast.tsx': readExample('meadow/tiles.tsx'),
  'tiles.png': readExample('meadow/tiles.png'),
  'game.ldtk': JSON.stringify(createProject([createLevel('Cave', WALLS)])),
  'land.png': createSheet(32, 32),
  'model.vox': readExample('islands.vox'),
  'layers/1.png': createPng('####/####/####/####'),
  'layers/2.png': createPng('    / T  /    /    '),
  'Knots.xml': KNOTS,
  'Knots/cross.png': createPng('.#./###/.#.'),
};
