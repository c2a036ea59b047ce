import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { Job, memoryFiles, readRecipe, run } from '../../src/job/index.ts';
import { load } from '../../src/node/index.ts';
import { createRecipeJsonSchema } from '../../src/recipe/schema.ts';
import {
  createPng,
  generateAndVerify,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from '../cli/workspace.ts';
import { matchError } from '../core/match-error.ts';

const publishedSchema = JSON.parse(
  readFileSync(new URL('../../recipe.schema.json', import.meta.url), 'utf8'),
);
const parseRecipe = (name, text) => readRecipe(memoryFiles({ [name]: text }).open(name));

const COAST = `version: 1
rules:
  tiles: { sea: { weight: 4, art: '#0000ff' }, sand: 1, grass: 4 }
  rules:
    - [sea, any, [sea, sand]]
    - [grass, any, [grass, sand]]
output: { size: 12x8, pins: [{ at: [0, 0], value: sea }] }
`;

useTemporaryDirectory();

describe('a recipe', () => {
  it.each(['yaml', 'json'])(
    'saved as .%s in another directory reproduces its command',
    async (extension) => {
      writeFiles({ 'art/rooms.png': createPng(ROOMS) });
      const flags = '--size 12x9 --symmetry all --seed random --pin 1,1=#553311 --no-ground';
      await runCli(`generate art/rooms.png -o a.png ${flags} --save-recipe jobs/job.${extension}`);
      const first = await load('a.png');
      writeFiles({ 'a.png': '' });
      await runCli(`generate jobs/job.${extension} --force`);
      expect(await load('a.png')).toEqual(first);
      expect(parse(readTextFile(`jobs/job.${extension}`)).inputs).toEqual(['../art/rooms.png']);
    },
  );

  it('defines rules, and is overridden by flags', async () => {
    writeFiles({ 'coast.yaml': COAST });
    await generateAndVerify('coast.yaml', 'a.csv');
    await generateAndVerify('coast.yaml', 'a.png', '--size 5');
    const output = await load('a.png');
    expect(readTextFile('a.csv')).toMatch(/^sea,/);
    expect([output.size, output.get(0, 0)]).toEqual([[5, 5, 1], '#0000ff']);
    const { codes, err } = await runCli('generate coast.yaml -o a.png --window 2');
    expect([codes, err]).toEqual([['inapplicable-option'], expect.stringContaining('--window')]);
  });

  it('defines sockets, whose labels keep their leading zeros', async () => {
    const tiles = '{ a: { sides: 010 }, b: { sides: 10 } }';
    writeFiles({ 'set.yml': `version: 1\nsockets: { tiles: ${tiles} }` });
    await generateAndVerify('set.yml', 'a.json', '--size 8');
    expect(
      new Set(
        JSON.parse(readTextFile('a.json'))
          .rows.flat()
          .map(({ name }) => name),
      ).size,
    ).toBe(1);
  });

  it('accepts a key that is written with an escape sequence', () => {
    const text = '{"version": 1, "inputs": ["a.png"], "output": {"\\u0073eed": 7}}';
    expect(parseRecipe('a.json', text).output).toEqual({ seed: 7 });
  });

  it('rejects a second YAML document, at its line', () => {
    expect(() => parseRecipe('a.yaml', 'version: 1\ninputs: [a.png]\n---\nversion: 1\n')).toThrow(
      expect.objectContaining({
        diagnostic: expect.objectContaining({ code: 'malformed-file', line: 3 }),
      }),
    );
  });

  it('runs from files in memory', async () => {
    const recipe = {
      version: 1,
      inputs: ['a.txt'],
      output: { file: 'b.txt', size: 2, pins: [{ at: [0, 0], value: 'B' }] },
    };
    const job = await Job.load(recipe, memoryFiles({ 'a.txt': 'AB\nBA' }));
    expect((await run(job).next()).value.files).toEqual([{ path: 'b.txt', data: 'BA\nAB\n' }]);
  });

  // biome-ignore format: a table
  it.each([
    ['version: 1\nlearning:\n  windw: 3', 'invalid-recipe', 'r.yaml:3: learning.windw: '],
    ['version: 1\noutput:\n  size: big', 'invalid-recipe', 'r.yaml:3: output.size: Expected a size'],
    ['version: 1\nlearning:\n  empty: #000000', 'invalid-recipe', 'starts with #'],
    ['version: 1\nrules:\n  rules: []\n  tiles:\n    a: { wieght: 2 }', 'invalid-recipe', 'r.yaml:5: rules.tiles.a.wieght'],
    [COAST.replace('[grass, sand]', '[grass, snad]'), 'invalid-recipe', 'r.yaml:6: rules.rules.1.2.1: Unknown tile "snad"'],
    ['version: 1\noutput:\n  constraints:\n    - { count: a, atleast: 1 }', 'invalid-recipe', 'r.yaml:4: output.constraints.0.atleast: '],
    ['version: 1\nfirst: 1\nsecond: 2', 'invalid-recipe', '\nr.yaml:3: second: '],
    ['version: 2\nnovelty: 1', 'unsupported-version', 'r.yaml:1: version: '],
    ['version: 1\nversion: 1', 'malformed-file', 'r.yaml:2: '],
    ['{\n\t"version": 1,\n\t"inputs": [1]\n}', 'invalid-recipe', 'r.yaml:3: inputs.0: '],
  ])('is rejected with the file, line and key of the error (%#)', (text, code, location) => {
    expect(() => parseRecipe('r.yaml', text)).toThrow(matchError(code, location));
    expect(() => parseRecipe('r.yaml', text)).toThrow(expect.objectContaining({ diagnostic: expect.objectContaining({ path: 'r.yaml' }) }));
  });

  it('is described by the published schema, which `npm run schema` writes', () => {
    const isValid = new Ajv({ strict: false }).compile(publishedSchema);
    expect(publishedSchema).toEqual(createRecipeJsonSchema());
    expect([isValid(parse(COAST)), isValid({ version: 1, windw: 3 })]).toEqual([true, false]);
  });
});
