import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readLink } from '../../playground/state/link.ts';
import { Grid, generate, loadModel, verify } from '../../src/index.ts';
import { Job, openRecipe, run } from '../../src/job/index.ts';
import { Disk } from '../../src/node/index.ts';

// The files in each version's directory were written by that release. Never regenerate them.
describe('files written by 0.1.0', () => {
  const getPath = (name) => `test/compatibility/v0.1.0/${name}`;
  const readText = (name) => readFileSync(getPath(name), 'utf8');
  const readModel = (name) => loadModel(JSON.parse(readText(name)));
  const sample = Grid.fromRows(readText('sample.txt').trimEnd().split('\n'));
  const loadJob = async (name) => {
    const { files } = new Disk();
    return Job.load(await openRecipe([getPath(name)], files), files);
  };

  test('openRecipe reads every key of a recipe', async () => {
    expect(await openRecipe([getPath('recipe.yaml')], new Disk().files)).toEqual({
      version: 1,
      inputs: [getPath('sample.txt')],
      learning: { window: 2, symmetry: 'all', wrapSample: 'xy' },
      output: {
        file: getPath('grid.json'),
        size: [20, 12],
        seed: 7,
        order: 'fewest',
        budget: 90_000_000,
        pins: [{ at: [10, 6], value: 'T' }],
        constraints: [
          { count: 'T', atLeast: 2, atMost: '10%' },
          { ban: 'T', at: 'north' },
          { only: '.', at: { from: [0, 0], size: [2, 2] } },
          { apart: 'T', distance: 3 },
          { longestRun: '#', atMost: 9, axes: 'x' },
          { connected: ['.'] },
        ],
      },
    });
  });

  test.each(['recipe.yaml', 'recipe-sockets.json', 'model-sockets.json'])(
    'run solves %s',
    async (name) => {
      const [result] = await Array.fromAsync(run(await loadJob(name)));
      expect(result.state).toBe('solved');
    },
  );

  test('Job.verify reads a JSON grid and accepts it', async () => {
    expect(await (await loadJob('recipe.yaml')).verify(getPath('grid.json'))).toEqual([]);
  });

  test.each([
    ['model-overlapping.json', { window: 2, symmetry: 'all', wrapSample: 'xy' }],
    ['model-pairs.json', { window: 1, borders: ['north'], widen: true }],
  ])('loadModel restores the rules of %s', (name, options) => {
    const model = readModel(name);
    expect(model.weights).toEqual(JSON.parse(readText(name)).weights);
    expect(verify(generate(model, { size: 24 }).grid, [sample], options)).toEqual([]);
  });

  test('readLink restores the recipe, files and strokes of a share link', async () => {
    expect(await readLink(readText('share-link.txt').trim())).toEqual({
      recipe: {
        version: 1,
        inputs: ['sample.txt'],
        learning: { window: 2, symmetry: 'mirror' },
        output: { size: [20, 12], seed: 7, constraints: [{ connected: ['.'] }] },
      },
      files: { 'sample.txt': new TextEncoder().encode(readText('sample.txt')) },
      strokes: [
        { pin: 'T', at: [[1, 2]] },
        { erase: [0, 0], size: [3, 2] },
      ],
    });
  });
});
