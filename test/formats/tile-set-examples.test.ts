import { cpSync } from 'node:fs';
import { beforeEach, expect, it } from 'vitest';
import { slice } from '../../src/index.ts';
import { load } from '../../src/node/index.ts';
import { TRANSPARENT } from '../../src/render/color.ts';
import { generateAndVerify, readTextFile, useTemporaryDirectory } from '../cli/workspace.ts';

useTemporaryDirectory();

beforeEach(() => {
  for (const name of ['pipes', 'buildings']) {
    cpSync(new URL(`../../examples/${name}`, import.meta.url), name, { recursive: true });
  }
});

it.each(['none', 'xy'])(
  'the pipes example connects every pipe end to another, with wrap %s',
  async (wrap) => {
    await generateAndVerify('pipes', 'out.png', `--match edges --size 16 --wrap ${wrap}`);
    const tiles = slice(await load('out.png'), 16);
    const background = (await load('pipes/none.png')).get(8, 8);
    // Samples interior pixels, since edge matching compares only the boundary pixels.
    const hasPipeEnd = (x, y, pixel) => tiles.get(x % 16, y % 16).get(...pixel) !== background;
    const seamCount = wrap === 'xy' ? 16 : 15;
    const endPairs = new Set();
    for (let line = 0; line < 16; line++) {
      for (let seam = 0; seam < seamCount; seam++) {
        endPairs.add(`${hasPipeEnd(seam, line, [14, 8])} ${hasPipeEnd(seam + 1, line, [1, 8])}`);
        endPairs.add(`${hasPipeEnd(line, seam, [8, 14])} ${hasPipeEnd(line, seam + 1, [8, 1])}`);
      }
    }
    expect([...endPairs].sort()).toEqual(['false false', 'true true']);
  },
);

it('the JSON output of the pipes example names the tile rendered in each cell', async () => {
  for (const file of ['out.png', 'out.json'])
    await generateAndVerify('pipes', file, '--match edges --size 4');
  const cells = JSON.parse(readTextFile('out.json')).rows.flat();
  const images = await Promise.all(cells.map(({ name }) => load(`pipes/${name}.png`)));
  expect(slice(await load('out.png'), 16).values).toEqual(images);
});

it('the buildings example has solid ground, empty upper layers and a roof on every gable', async () => {
  for (const file of ['out.vox', 'out.json'])
    await generateAndVerify('buildings/recipe.yaml', file, '--size 10');
  const town = await load('out.vox');
  expect(town.size).toEqual([110, 110, 42]);
  expect(town.rows(0).flat()).not.toContain(TRANSPARENT);
  expect(new Set(town.rows(35).flat())).toEqual(new Set([TRANSPARENT]));
  const countMatches = (pattern) => readTextFile('out.json').split(pattern).length;
  expect(countMatches(/"roof-end"/)).toBe(countMatches(/"door"|"floor-end"/));
});
