// Every kind of model, constraint, format and report, as recipes on the examples.
import { basename, extname, resolve } from 'node:path';
import type { Learning, OutputRecipe, Recipe, RuleRecipe } from '../src/job/index.ts';

/** A recipe, inline or in a file, and the output sizes at which to measure it. */
export type BenchmarkJob = { readonly name: string; readonly sizes: readonly number[] } & (
  | { readonly recipe: Recipe }
  | { readonly recipePath: string; readonly outputPath: string }
);

type ConstraintRecipe = NonNullable<OutputRecipe['constraints']>[number];

const LAND_COLORS = [
  '#f3dc9b',
  '#a9d16a',
  '#82c05a',
  '#57a451',
  '#3a8849',
  '#74bd5c',
  '#52a350',
  '#276b43',
];
const WALKABLE_VALUES = ['.', '#', '+', '$'];

/** A small side length, and a large one that gives about 64 times as many cells. */
const SIZES_2D = [64, 512];
const CONSTRAINED_SIZES = [32, 256];
const SIZES_3D = [32, 256];

function createJob(
  name: string,
  input: string,
  sizes: readonly number[],
  output: OutputRecipe = {},
  learning: Learning = {},
): BenchmarkJob {
  const recipe: Recipe = {
    version: 1,
    inputs: [input],
    learning,
    output: { file: 'out.png', ...output },
  };
  return { name, sizes, recipe };
}

function createConstraintJob(name: string, constraint: ConstraintRecipe): BenchmarkJob {
  return createJob(name, 'rooms.txt', CONSTRAINED_SIZES, {
    file: 'out.txt',
    constraints: [constraint],
  });
}

function createFormatJob(extension: string, input: string, sizes: readonly number[]): BenchmarkJob {
  return createJob(`write ${extension}`, input, sizes, { file: `out.${extension}` });
}

/** A job that reads the map at `path` and writes the same format. */
export function createMapJob(path: string): BenchmarkJob {
  return createJob(basename(path), resolve(path), CONSTRAINED_SIZES, {
    file: `out${extname(path)}`,
  });
}

const SHORE_RULES: RuleRecipe = {
  tiles: { sea: 4, sand: 1, grass: 4 },
  rules: [
    ['sea', 'any', ['sea', 'sand']],
    ['sand', 'any', 'sand'],
    ['grass', 'any', ['grass', 'sand']],
  ],
};

export const JOBS: BenchmarkJob[] = [
  createJob('overlapping', 'coast.png', SIZES_2D),
  createJob('overlapping, all symmetries', 'coast.png', SIZES_2D, {}, { symmetry: 'all' }),
  createJob('overlapping, window 4', 'circuit.png', SIZES_2D, {}, { window: 4 }),
  createJob('overlapping, wrapped', 'town.png', SIZES_2D, { wrap: 'xy' }),
  createJob('overlapping, with ground', 'flowers.png', SIZES_2D),
  createJob('height field', 'heights.png', SIZES_2D),
  createJob('neighbors', 'coast.png', SIZES_2D, {}, { window: 1 }),
  createJob('neighbors, Moore', 'coast.png', SIZES_2D, {}, { window: 1, neighbors: 'moore' }),
  createJob('tiles cut from an image', 'town.png', [16, 128], {}, { tile: 4, wrapSample: 'xy' }),
  createJob('tiles by edges', 'pipes', [16, 128], {}, { match: 'edges' }),
  {
    name: 'rules',
    sizes: SIZES_2D,
    recipe: { version: 1, rules: SHORE_RULES, output: { file: 'out.png' } },
  },
  {
    name: 'sockets, 3D',
    sizes: [8, 64],
    recipePath: 'buildings/recipe.yaml',
    outputPath: 'out.vox',
  },
  createJob('voxels, supported', 'islands.vox', SIZES_3D, { file: 'out.vox' }),
  createJob('voxels, floating', 'castle.vox', SIZES_3D, { file: 'out.vox', floating: true }),

  createJob('no constraint', 'rooms.txt', CONSTRAINED_SIZES, { file: 'out.txt' }),
  createConstraintJob('connected', { connected: WALKABLE_VALUES }),
  createJob('connected, blobs', 'coast.png', CONSTRAINED_SIZES, {
    constraints: [{ connected: LAND_COLORS }],
  }),
  createConstraintJob('path', {
    connected: WALKABLE_VALUES,
    points: [
      [4, 4],
      [27, 27],
    ],
  }),
  createConstraintJob('count', { count: '$', exactly: 3 }),
  createConstraintJob('frequency', { count: ' ', atLeast: '70%' }),
  createConstraintJob('longest run', { longestRun: '#', atMost: 14 }),
  createConstraintJob('apart', { apart: '$', distance: 12 }),
  createConstraintJob('ban', { ban: '≈' }),
  createJob(
    'mirrored',
    'coast.png',
    CONSTRAINED_SIZES,
    { constraints: [{ mirrored: 'x' }] },
    { symmetry: 'mirror' },
  ),
  createJob('extend', 'coast.png', SIZES_2D, { extend: 'coast.png' }),
  createJob('mask', 'coast.png', SIZES_2D, { mask: 'heights.png' }),
  createJob('weights', 'coast.png', SIZES_2D, {
    weights: [{ values: LAND_COLORS, image: 'heights.png' }],
  }),

  ...['gif', 'csv', 'json'].map((extension) => createFormatJob(extension, 'coast.png', SIZES_2D)),
  ...['glb', 'png'].map((extension) => createFormatJob(extension, 'castle.vox', SIZES_3D)),
  createJob('animation', 'coast.png', SIZES_2D, { animate: 'out.gif' }),
  createJob('report', 'coast.png', SIZES_2D, { report: 'out.html' }),
  createJob('report, 3D', 'castle.vox', SIZES_3D, { file: 'out.vox', report: 'out.html' }),
];
