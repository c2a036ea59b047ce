import { expect, test } from 'vitest';
import { listWrittenPaths } from '../../src/recipe/options.ts';
import { mapPaths, omitWrittenPaths } from '../../src/recipe/paths.ts';

/** A recipe with a path under every key that can hold one, each starting with `prefix`. */
const createRecipe = (prefix) => ({
  version: 1,
  inputs: [`${prefix}sample.png`],
  rules: { tiles: { a: 2, b: { art: '#ff0000' }, c: { art: `${prefix}c.png` } }, rules: [] },
  sockets: { tiles: { d: { art: 'transparent' }, e: { art: `${prefix}e.vox`, sides: 'e.vox' } } },
  learning: { empty: 'empty.png', layers: ['layer.png'] },
  output: {
    file: `${prefix}out.png`,
    animate: `${prefix}out.gif`,
    report: `${prefix}out.html`,
    fill: `${prefix}fill.png`,
    extend: `${prefix}extend.png`,
    mask: `${prefix}mask.png`,
    weights: [{ values: 'a', image: `${prefix}weight.png` }],
    constraints: [
      { only: 'a', at: { image: `${prefix}only.png` } },
      { ban: 'a', at: { image: `${prefix}ban.png` } },
      { ban: 'a', at: 'north' },
    ],
  },
});

test('mapPaths rewrites every path and nothing else, in a copy', () => {
  const recipe = createRecipe('');
  expect(mapPaths(recipe, (path) => `art/${path}`)).toEqual(createRecipe('art/'));
  expect(recipe).toEqual(createRecipe(''));
});

test('mapPaths and listWrittenPaths agree on which paths are written', () => {
  const recipe = createRecipe('');
  const paths = { read: [], write: [] };
  mapPaths(recipe, (path, access) => String(paths[access].push(path)));
  expect(paths.write).toEqual(['out.png', 'out.gif', 'out.html']);
  expect(paths.read).toHaveLength(9);
  expect(listWrittenPaths(recipe.output)).toEqual(paths.write);
});

test('omitWrittenPaths removes only the keys of written paths', () => {
  const { file, animate, report, ...output } = createRecipe('').output;
  expect(omitWrittenPaths(createRecipe(''))).toStrictEqual({ ...createRecipe(''), output });
});
