import { Command } from 'commander';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FLAG_FORMATTER, formatArguments } from '../../src/cli/flag-formatter.ts';
import { FLAGS } from '../../src/cli/flag-table.ts';
import { buildRecipe, createJobOptions } from '../../src/cli/flags.ts';
import { matchesType } from '../../src/core/value-type.ts';
import { memoryFiles, readRecipe, writeRecipe } from '../../src/job/index.ts';
import { findOptionRequiring } from '../../src/recipe/options.ts';
import { mapPaths } from '../../src/recipe/paths.ts';
import { RECIPE_TYPE } from '../../src/recipe/recipe-type.ts';
import { toZodSchema } from '../../src/recipe/schema.ts';
import { matchError } from '../core/match-error.ts';

const OPTION_TYPES = {
  ...RECIPE_TYPE.optional.learning.optional,
  ...RECIPE_TYPE.optional.output.optional,
};
const RECIPE_FLAGS = [...FLAGS.values()].filter(({ section }) => section);

/** For each option with a flag, valid command lines that set it. */
// biome-ignore format: a table
const VALID_ARGUMENTS = {
  window: ['--window 3', '--window 3X2', '--window 3×3×2'],
  tile: ['--tile 16x8'],
  stride: ['--stride 1'],
  match: ['--match edges'],
  neighbors: ['--neighbors moore', '--neighbors chebyshev', '--neighbors manhattan:2', '--neighbors moore:2'],
  symmetry: ['--symmetry all'],
  wrapSample: ['--wrap-sample none'],
  borders: ['--borders all', '--borders north,south'],
  ground: ['--ground', '--no-ground'],
  groundTiles: ['--ground-tiles grass,road'],
  trim: ['--no-trim'],
  colors: ['--colors 8'],
  empty: ['--empty #000000', '--empty 010', '--empty null'],
  layers: ['--layers Ground,2'],
  subset: ['--subset true'],
  widen: ['--widen'],
  allow: ['--allow a,b:up:c', '--allow tile:3:any:tile:4 --allow ,:northeast:7'],
  exclude: ['--exclude a@1:sides:#ff0000'],
  weight: ['--weight a=2', '--weight a=b=0.5 --weight c=0 --weight a=b=3'],
  file: ['-o out/a.png'],
  size: ['--size 64', '--size 32x32x12'],
  topology: ['--topology hex'],
  wrap: ['--wrap xy'],
  pins: ['--pin 3,4=#ff0000', '--pin=-3,4,1=a=b --pin 0,0=7'],
  fill: ['--fill a.png'],
  gap: ['--gap ?'],
  extend: ['--extend a.png'],
  at: ['--at 1,2', '--at 1,2,0'],
  seam: ['--seam 2', '--seam auto'],
  constraints: ['--connected a,b', '--connected , --connected 0,0:9,9,1=a'],
  floating: ['--floating'],
  mask: ['--mask a.png'],
  scale: ['--scale 4'],
  seed: ['--seed 7', '--seed=-7', '--seed 007', '--seed 1.5', '--seed word'],
  count: ['--count 3'],
  animate: ['--animate a.gif'],
  report: ['--report a.html'],
  method: ['--method assembly'],
  budget: ['--budget 1e6'],
  order: ['--order scanline'],
  coherence: ['--coherence 0', '--coherence 0.5', '--coherence 1'],
  refine: ['--refine 0', '--refine 4'],
  format: ['--format grid'],
  regionSize: ['--region-size 6'],
  blocks: ['--blocks layers', '--blocks rows'],
  tileOffset: ['--tile-offset 3,5'],
  tileMargin: ['--tile-margin 0', '--tile-margin 1'],
  tileSpacing: ['--tile-spacing 2'],
  edgeTolerance: ['--edge-tolerance 0', '--edge-tolerance 8'],
  lookahead: ['--lookahead full'],
};

async function parseCommandLine(words, files = memoryFiles({}), input = 'sample.png') {
  const command = new Command().option('-o, --output <file>').exitOverride();
  for (const option of createJobOptions({ isSearching: true })) command.addOption(option);
  return buildRecipe([input], command.parse(words, { from: 'user' }).opts(), files);
}

/** Checks that `recipe` survives saving in each format, and conversion back to flags. */
async function expectRoundTrip(recipe, key) {
  const files = memoryFiles({});
  const normalizePaths = (subject) =>
    mapPaths(subject, (path) => files.target('r').getRelativePath(path));
  for (const path of ['r.yaml', 'r.json']) {
    const text = writeRecipe(recipe, files.target(path));
    const reopened = readRecipe(memoryFiles({ [path]: text }).open(path));
    // JSON has no negative zero.
    expect(JSON.stringify(normalizePaths(reopened))).toBe(JSON.stringify(normalizePaths(recipe)));
  }
  const words = formatArguments(key, recipe[FLAGS.get(key).section][key]);
  expect(JSON.stringify(await parseCommandLine(words))).toBe(JSON.stringify(recipe));
}

describe('buildRecipe', () => {
  test.each(RECIPE_FLAGS)(
    'round-trips $key through recipe files and flags',
    async ({ key, section }) => {
      for (const line of VALID_ARGUMENTS[key]) {
        const recipe = await parseCommandLine(line.split(' '));
        expect(Object.keys({ ...recipe.learning, ...recipe.output })).toEqual([key]);
        expect(recipe[section]).toHaveProperty(key);
        await expectRoundTrip(recipe, key);
      }
    },
  );

  test('rejects or round-trips any argument of any flag', async () => {
    const tokens = [
      ...'0129,,:=x-.#%?~ \'"\n\\',
      'a',
      'all',
      'auto',
      'moore',
      'north',
      'e9',
      '1,2',
    ];
    const texts = fc.string({ unit: fc.constantFrom(...tokens), maxLength: 5 });
    const flags = fc.constantFrom(...RECIPE_FLAGS.filter(({ argument }) => argument));
    const property = fc.asyncProperty(flags, texts, async ({ key, name }, text) => {
      const result = await parseCommandLine([`--${name}=${text}`]).catch((error) => error);
      if (result instanceof Error) expect(result).toEqual(matchError('invalid-option', text));
      else await expectRoundTrip(result, key);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test.each([
    '--neighbors hexagon',
    '--stride 2',
    '--size 2.5x3',
    '--size 99999999999999999999',
    '--borders north,left',
    '--pin 1=a',
    '--connected 1,2,3,4:5,6=a',
    '--seam 1.5',
    '--count 1000001',
    '--coherence 1.5',
    '--order first',
    '--fill ',
    '-o ',
  ])('rejects %s, and names the flag', async (line) => {
    const words = line.split(' ');
    await expect(parseCommandLine(words)).rejects.toEqual(matchError('invalid-option', words[0]));
  });

  test('overrides the options of a recipe file, and appends to its lists', async () => {
    const pin = { at: [0, 0], value: 'a' };
    const output = { size: 8, seed: 2, pins: [pin], constraints: [{ ban: 'b' }] };
    const files = memoryFiles({
      'r.json': JSON.stringify({ version: 1, learning: { trim: false }, output }),
    });
    const words = '--size 4 --pin 1,1=c --connected c'.split(' ');
    expect(await parseCommandLine(words, files, 'r.json')).toEqual({
      version: 1,
      learning: { trim: false },
      output: {
        size: 4,
        seed: 2,
        pins: [pin, { at: [1, 1], value: 'c' }],
        constraints: [{ ban: 'b' }, { connected: ['c'] }],
      },
    });
  });
});

test.each([
  ['layers', ['a,b']],
  ['layers', []],
  ['neighbors', [[1, 1]]],
  ['constraints', [{ ban: 'a' }]],
  ['constraints', [{ connected: 'a', loops: 'none' }]],
  ['weights', [{ values: 'a', image: 'a.png' }]],
])('formatArguments returns undefined for %s: %j, which no flag expresses', (key, value) => {
  expect(formatArguments(key, value)).toBeUndefined();
});

describe('FLAG_FORMATTER', () => {
  test.each([
    ['wrapSample', '--wrap-sample'],
    ['file', '-o'],
    ['pins', '--pin'],
    ['trim', '--no-trim'],
    ['workers', '--workers'],
    ['constraints', undefined],
    ['weights', undefined],
    ['toString', undefined],
  ])('formats the option %s as %s', (key, expected) => {
    expect(FLAG_FORMATTER.formatOption(key)).toBe(expected);
  });

  test.each([
    ['size', undefined, 'Pass --size.'],
    ['size', [16, 16, 6], 'Pass --size 16x16x6.'],
    ['size', null, 'Remove --size.'],
    ['file', 'my map.png', "Pass -o 'my map.png'."],
    ['empty', '#000000', "Pass --empty '#000000'."],
    ['from', [-5, 0], 'Pass --from=-5,0.'],
    ['ground', false, 'Pass --no-ground.'],
    ['floating', true, 'Pass --floating.'],
    ['widen', false, 'Remove --widen.'],
    ['trim', true, 'Remove --no-trim.'],
    ['constraints', [{ connected: 'a' }], 'Pass --connected a.'],
    ['weights', null, undefined],
  ])('formats the suggestion %s: %j as %s', (option, value, expected) => {
    expect(FLAG_FORMATTER.formatSuggestion({ option, value })).toBe(expected);
  });
});

test('findOptionRequiring returns an option that is set and does not apply to a world', () => {
  const output = { size: 8, wrap: undefined, count: 2, weights: [] };
  expect(findOptionRequiring(output, 'finite-search')).toBe('count');
  expect(findOptionRequiring(output, 'finite-area')).toBe('weights');
  expect(findOptionRequiring({ size: 8, seed: 1 }, 'finite-search')).toBeUndefined();
});

test('matchesType agrees with the zod schema of every option', async () => {
  const scalars = fc.constantFrom(
    0,
    1,
    -1,
    2.5,
    2 ** 53,
    true,
    null,
    '',
    'x',
    'north',
    '8x8',
    '5%',
  );
  const keys = fc.constantFrom('at', 'value', 'ban', 'count', 'atMost', 'image', 'values', 'exits');
  const { value: values } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalars,
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 2 }),
    ),
  }));
  const samples = await fc.sample(values, { seed: 1, numRuns: 2000 });
  for (const [key, type] of Object.entries(OPTION_TYPES)) {
    const schema = toZodSchema(type);
    const mismatches = samples.filter(
      (value) => matchesType(type, value) !== schema.safeParse(value).success,
    );
    expect(mismatches, key).toEqual([]);
  }
});
