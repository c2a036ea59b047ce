import { CONNECTED_ENTRY } from '../constraints/connected/entry.ts';
import { EXTENT, NAME, NAMES, POINT, SIDE } from '../constraints/field-types.ts';
import type { ConstraintRecipe } from '../constraints/registry.ts';
import {
  addDescription,
  BOOLEAN,
  defineEnum,
  defineList,
  defineObject,
  defineRecord,
  defineTuple,
  defineUnion,
  FRACTION,
  INPUT_PATH,
  NON_NEGATIVE_INTEGER,
  NON_NEGATIVE_NUMBER,
  NUMBER,
  OUTPUT_PATH,
  POSITIVE_INTEGER,
  STRING,
  type ValueType,
} from '../core/value-type.ts';
import { CELL_SIDES } from '../grid/cell-shape.ts';
import { SYMMETRIES } from '../grid/symmetry.ts';
import { WRAPS } from '../grid/vector.ts';
import { ORDERS } from '../search/heuristics/orders.ts';
import type { Neighbors } from '../topology/neighborhood.ts';
import type {
  InferOptions,
  OptionDefinition,
  OptionTable,
  Requirement,
} from './option-definition.ts';

/*
 * The table of a recipe's `learning` and `output` options. The TypeScript types, the schema, path
 * handling, the flags and their help all derive from it. Keys are unique across both sections.
 */

/** `Neighborhood.of` checks the range of the radius, which depends on the dimensions. */
const NEIGHBORHOOD_NAME: ValueType<Neighbors> = {
  kind: 'string',
  pattern: /^(von-neumann|moore|chebyshev|manhattan)(:-?\d+)?$/,
};

export const NEIGHBORS: ValueType<Neighbors> = defineUnion(
  'von-neumann, moore, chebyshev:N, manhattan:N or, in a recipe, a list of offsets',
  NEIGHBORHOOD_NAME,
  defineList(POINT),
);

const VARIATION_COUNT: ValueType<number> = {
  kind: 'number',
  isInteger: true,
  min: 1,
  max: 1_000_000,
  expected: 'an integer from 1 to 1,000,000',
};

const WEIGHT_IMAGE = defineObject(
  { values: NAMES, image: addDescription(INPUT_PATH, 'An image, which is scaled to the output.') },
  {
    black: addDescription(NON_NEGATIVE_NUMBER, 'The factor where the image is black. Default: 0.'),
    white: addDescription(NON_NEGATIVE_NUMBER, 'The factor where the image is white. Default: 1.'),
  },
);

const PAIR_RULES = defineList(
  defineTuple(NAMES, defineEnum([...CELL_SIDES, 'sides', 'any']), NAMES),
);
const PAIR_FLAG = { argument: 'values:side:values', syntax: 'pair', isRepeatable: true } as const;

export const LEARNING_OPTIONS = {
  window: {
    type: EXTENT,
    description: 'the size of the patterns; 1 learns which values are adjacent',
    default: 'inferred from the sample',
    flag: { argument: 'size', syntax: 'size', examples: '3, 3x2, 3x3x2' },
  },
  tile: {
    type: EXTENT,
    description: 'cut the sample into tiles of this size first',
    default: 'detected in a screenshot',
    flag: { argument: 'size', syntax: 'size', examples: '16, 16x8, 2x2x2' },
  },
  tileOffset: {
    type: POINT,
    description: 'the position of the first whole tile; partial tiles at the edges are cropped',
    flag: { argument: 'x,y', syntax: 'point' },
  },
  tileMargin: {
    type: NON_NEGATIVE_INTEGER,
    description: 'the width of the border around the tiles of a sheet',
    default: 'detected',
    flag: { argument: 'pixels', syntax: 'number' },
  },
  tileSpacing: {
    type: NON_NEGATIVE_INTEGER,
    description: 'the distance between the tiles of a sheet',
    default: 'detected',
    flag: { argument: 'pixels', syntax: 'number' },
  },
  stride: {
    type: defineEnum([1]),
    description: 'cut a tile at every position',
    flag: { argument: '1', syntax: 'number' },
  },
  match: {
    type: defineEnum(['seen', 'edges']),
    description: 'with window 1: allow observed pairs, or tiles with equal edges',
    flag: { argument: 'mode' },
  },
  edgeTolerance: {
    type: NON_NEGATIVE_NUMBER,
    description: 'how far the color channels of touching edges may differ and still match',
    default: 'inferred from the tiles',
    flag: { argument: 'difference', syntax: 'number' },
  },
  neighbors: {
    type: NEIGHBORS,
    description: 'the offsets at which rules apply',
    default: 'von-neumann',
    flag: { argument: 'name', examples: 'moore, chebyshev:2, manhattan:2' },
  },
  symmetry: {
    type: defineEnum(SYMMETRIES),
    description: 'add mirrored and rotated copies of the sample',
    flag: { argument: 'copies' },
  },
  wrapSample: {
    type: defineEnum(WRAPS),
    description: 'the axes along which the sample continues across its edges',
    default: 'inferred from the sample',
    flag: { argument: 'axes' },
  },
  borders: {
    type: defineUnion(
      `all, margin, or a list of sides, each ${SIDE.expected}`,
      defineList(SIDE),
      defineEnum(['all', 'margin']),
    ),
    description:
      "the output's sides that match the sample's; margin keeps only its outermost values",
    default: 'inferred from the sample',
    flag: { argument: 'sides', syntax: 'sides', examples: 'north,south, all, margin or none' },
  },
  ground: {
    type: BOOLEAN,
    description: 'preserve the bottom, and the top if that is uniform',
    default: 'inferred from the sample',
    flag: { negatedDescription: 'do not preserve the bottom' },
  },
  groundTiles: {
    type: NAMES,
    description: 'the voxel tiles that form the bottom layer',
    default: 'inferred from the tiles',
    flag: { argument: 'names', syntax: 'list' },
  },
  trim: {
    type: BOOLEAN,
    description: 'trim empty margins, and pad a volume with empty voxels',
    flag: {
      negatedDescription: 'keep empty margins, and do not pad a volume',
      isNegatedOnly: true,
    },
  },
  colors: {
    type: POSITIVE_INTEGER,
    description: 'quantize a noisy sample to this many values',
    flag: { argument: 'count', syntax: 'number' },
  },
  empty: {
    type: NAME,
    description: 'a value to treat as empty, or the voxel tile that is air',
    flag: { argument: 'value' },
  },
  layers: {
    type: defineList(NAME),
    description: 'the layers of a map to learn',
    default: 'all visible',
    flag: { argument: 'names', syntax: 'list', examples: 'Ground,Walls' },
  },
  blocks: {
    type: defineEnum(['layers', 'rows']),
    description: 'what blocks separated by blank rows in a table are',
    flag: { argument: 'kind' },
  },
  subset: {
    type: NAME,
    description: 'the named subset of a tile set to use',
    flag: { argument: 'name' },
  },
  regionSize: {
    type: POSITIVE_INTEGER,
    description:
      'the typical width of the regions of a terrain set; 1 selects tiles by probability alone',
    default: '12',
    flag: { argument: 'tiles', syntax: 'number' },
  },
  widen: {
    type: BOOLEAN,
    description: 'with window 1: where a tile has no neighbor on some side, allow any',
    flag: {},
  },
  allow: {
    type: PAIR_RULES,
    description: 'add pairs to the rules, with their rotations and reflections',
    flag: { ...PAIR_FLAG, examples: 'ground:up:wall,empty' },
  },
  exclude: {
    type: PAIR_RULES,
    description: 'remove pairs from the rules, with their rotations and reflections',
    flag: { ...PAIR_FLAG, examples: 'gate:sides:gate' },
  },
  weight: {
    type: defineRecord(NON_NEGATIVE_NUMBER),
    description: 'multiply the frequency of a value',
    flag: { argument: 'value=factor', syntax: 'factor', isRepeatable: true, examples: 'tree=3' },
  },
} satisfies OptionTable;

const TOPOLOGY_NAMES = ['square', 'hex', 'hex-flat', 'triangle', 'irregular', 'sphere'];
const MESH_PATH: ValueType<string> = {
  kind: 'path',
  access: 'read',
  pattern: /\.([gG][lL]([bB]|[tT][fF]))$/,
};
const TOPOLOGY = defineUnion(
  `one of ${TOPOLOGY_NAMES.join(', ')}, or the path of a .glb or .gltf file`,
  defineEnum(TOPOLOGY_NAMES),
  MESH_PATH,
);

export const OUTPUT_OPTIONS = {
  file: {
    type: OUTPUT_PATH,
    description: 'the file to write; its extension selects the format',
    flag: { name: 'output', shortName: 'o', argument: 'file', group: 'command' },
  },
  format: {
    type: defineEnum(['grid']),
    description: 'write a plain JSON grid where the output would be a map',
    flag: { argument: 'grid' },
  },
  size: {
    type: EXTENT,
    description: 'the size in pixels, voxels or characters, or in tiles where there are tiles',
    default: 'twice the sample, at least 64',
    flag: { argument: 'size', syntax: 'size', examples: '64, 64x48, 32x32x12' },
  },
  topology: {
    type: TOPOLOGY,
    description:
      'the cells: square, hex, hex-flat, triangle, irregular, sphere, or the quads of a .glb file',
    default: 'inferred from the input',
    flag: { argument: 'cells' },
  },
  wrap: {
    type: defineEnum(WRAPS),
    description: 'the axes along which the output tiles seamlessly',
    flag: { argument: 'axes' },
    requires: 'finite-search',
  },
  pins: {
    type: defineList(defineObject({ at: POINT, value: NAME })),
    description: 'fix the value at a position, counted from 0',
    flag: { name: 'pin', argument: 'x,y=value', syntax: 'pin', isRepeatable: true },
  },
  fill: {
    type: INPUT_PATH,
    description: 'a partial output, whose gaps are generated; it sets the size',
    flag: { argument: 'file' },
    requires: 'finite-area',
  },
  gap: {
    type: NAME,
    description: 'the value that marks a gap',
    default: 'transparent, an empty cell, or ?',
    flag: { argument: 'value' },
    requires: 'finite-area',
  },
  extend: {
    type: INPUT_PATH,
    description: 'a finished output, which is kept whole in a larger one',
    flag: { argument: 'file' },
    requires: 'finite-area',
  },
  at: {
    type: POINT,
    description: 'the position of the file to extend',
    default: 'the center',
    flag: { argument: 'x,y', syntax: 'point' },
    requires: 'finite-area',
  },
  seam: {
    type: defineUnion(
      'an integer of 0 or more, or auto',
      NON_NEGATIVE_INTEGER,
      defineEnum(['auto']),
    ),
    description:
      'the width of the edge of the file to extend that may be regenerated, or auto for the minimum that is solvable',
    flag: { argument: 'width', syntax: 'number' },
    requires: 'finite-area',
  },
  constraints: {
    // Only the entries that the flag writes. `RECIPE_TYPE` widens this to the whole registry, which
    // is not imported here because every command and the playground's page load this table.
    type: defineList<ConstraintRecipe>(CONNECTED_ENTRY),
    description: 'constraints on the whole output',
    flag: {
      name: 'connected',
      argument: 'values',
      syntax: 'connected',
      description:
        'these comma-separated values form one region, or as X,Y:X,Y=VALUES connect only those points',
      isRepeatable: true,
      isPartial: true,
      isFiniteOnly: true,
    },
  },
  floating: {
    type: BOOLEAN,
    description: 'allow solid voxels that are not connected to the ground',
    flag: {},
  },
  mask: {
    type: INPUT_PATH,
    description: 'an image of the shape to fill',
    flag: { argument: 'image' },
    requires: 'finite-area',
  },
  weights: {
    type: defineList(WEIGHT_IMAGE),
    description: 'images that multiply the weights of some values',
    requires: 'finite-area',
  },
  scale: {
    type: POSITIVE_INTEGER,
    description: 'enlarge each pixel or voxel by this factor',
    flag: { argument: 'factor', syntax: 'number' },
  },
  seed: {
    type: defineUnion('a number or a word', NUMBER, STRING),
    description: 'a number, a word, or random',
    default: '1',
    flag: { argument: 'seed', syntax: 'seed', group: 'search' },
  },
  count: {
    type: VARIATION_COUNT,
    description: 'the number of variations to write, as name-1.png onward',
    flag: { argument: 'count', syntax: 'number', group: 'search' },
    requires: 'finite-search',
  },
  animate: {
    type: OUTPUT_PATH,
    description: 'record the search as an animated GIF',
    flag: { argument: 'file.gif', group: 'search' },
    requires: 'finite-search',
  },
  report: {
    type: OUTPUT_PATH,
    description: 'write an HTML report of the final state of the search, and of the model',
    flag: { argument: 'file.html', group: 'search' },
    requires: 'finite-search',
  },
  method: {
    type: defineEnum(['search', 'assembly']),
    description: 'solve cell by cell, or place and recombine the objects of a voxel model',
    default: 'assembly for large voxel models, else search',
    flag: { argument: 'method', group: 'search' },
    requires: 'finite-search',
  },
  budget: {
    type: POSITIVE_INTEGER,
    description: 'the work to spend before giving up',
    default: 'grows with the size',
    flag: { argument: 'work', syntax: 'number', group: 'search' },
    requires: 'finite-search',
  },
  order: {
    type: defineEnum(ORDERS),
    description: 'the heuristic that selects the next cell',
    flag: { argument: 'order', group: 'search' },
  },
  coherence: {
    type: FRACTION,
    description:
      "how strongly tile selection follows the sample's context; 0 selects by weight alone",
    default: '0.7 for volumes and for samples at window 1 or 2, else 0',
    flag: { argument: '0..1', syntax: 'number', group: 'search' },
  },
  refine: {
    type: NON_NEGATIVE_INTEGER,
    description: 'refinement passes after the first solution; 0 disables them',
    default: 'up to 8, where they help',
    flag: { argument: 'passes', syntax: 'number', group: 'search' },
  },
  lookahead: {
    type: defineEnum(['auto', 'full']),
    description: 'how far each decision is propagated; full reaches arc consistency',
    flag: { argument: 'mode', group: 'search' },
    requires: 'finite-search',
  },
} satisfies OptionTable;

/** The key of the first option that is set in `output` and has `requirement`, if any. */
export function findOptionRequiring(
  output: InferOptions<typeof OUTPUT_OPTIONS>,
  requirement: Requirement,
): string | undefined {
  const values: Readonly<Record<string, unknown>> = output;
  return Object.entries<OptionDefinition>(OUTPUT_OPTIONS).find(
    ([key, { requires }]) => requires === requirement && values[key] !== undefined,
  )?.[0];
}

/** The paths of the files that a job with `output` writes. */
export function listWrittenPaths(output: InferOptions<typeof OUTPUT_OPTIONS> = {}): string[] {
  const values: Readonly<Record<string, unknown>> = output;
  return Object.entries<OptionDefinition>(OUTPUT_OPTIONS)
    .filter(([key, { type }]) => type.kind === 'path' && type.access === 'write' && values[key])
    .map(([key]) => String(values[key]));
}
