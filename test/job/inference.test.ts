import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { Grid } from '../../src/index.ts';
import { load, save } from '../../src/node/index.ts';
import { colorOf, TRANSPARENT } from '../../src/render/color.ts';
import { upscaleNearest } from '../../src/render/upscale.ts';
import {
  createImage,
  createPng,
  HILL,
  listDirectory,
  ROOMS,
  runCli,
  runGenerateAndVerify,
  useTemporaryDirectory,
  writeFiles,
} from '../cli/workspace.ts';

useTemporaryDirectory();

describe('inferred defaults', () => {
  it('keep the ground of a side view at the bottom, and announce the override', async () => {
    writeFiles({ 'hill.png': createPng(HILL) });
    const { diagnostics, err } = await runGenerateAndVerify('hill.png', 'a.png');
    expect(diagnostics).toMatchObject([
      { code: 'inferred-ground', suggestion: { option: 'ground', value: false } },
    ]);
    expect(err).toContain('To override, pass --no-ground.');
    const hasSoil = (await load('a.png')).rows().map((row) => row.includes('#553311'));
    expect([hasSoil.length, hasSoil.indexOf(true)]).toEqual([6, 4]);
  });

  it.each(['--no-ground', '--wrap y', '--symmetry rotate'])(
    'have no ground with %s',
    async (flag) => {
      writeFiles({ 'hill.png': createPng(HILL) });
      const { codes } = await runGenerateAndVerify('hill.png', 'a.png', `--size 12 ${flag}`);
      expect(codes).not.toContain('inferred-ground');
    },
  );

  it('have no ground for a gradient, which cannot grow vertically', async () => {
    writeFiles({ 'bands.png': createPng('.../TTT/KKK/###') });
    const { codes } = await runGenerateAndVerify('bands.png', 'a.png');
    expect(codes).not.toContain('inferred-ground');
  });

  it('learn upscaled pixel art at its native size', async () => {
    await save('small.png', createImage(ROOMS));
    await save('large.png', upscaleNearest(createImage(ROOMS), 4));
    await runGenerateAndVerify('small.png', 'a.png', '--size 16');
    const { diagnostics } = await runGenerateAndVerify('large.png', 'b.png', '--size 16');
    expect(diagnostics).toMatchObject([
      {
        code: 'inferred-pixel-scale',
        message: expect.stringContaining('4 times'),
        suggestion: { option: 'window' },
      },
    ]);
    expect(await load('b.png')).toEqual(await load('a.png'));
  });

  it('pad an isolated object, and never give an empty output', async () => {
    const post = Grid.from([9, 9, 9], (x, y, z) =>
      x === 4 && y === 4 && z < 3 ? '#ff0000' : TRANSPARENT,
    );
    await save('post.vox', post);
    for (let seed = 1; seed <= 8; seed++) {
      const { diagnostics } = await runGenerateAndVerify(
        'post.vox',
        'a.vox',
        `--size 3 --seed ${seed}`,
      );
      expect(diagnostics[0]).toMatchObject({
        code: 'inferred-trim',
        message: expect.stringContaining('5x5x4'),
        suggestion: { option: 'trim', value: false },
      });
      expect((await load('a.vox')).values).toContain('#ff0000');
    }
  });
});

describe('a directory of layers', () => {
  it('without transparency requires --empty', async () => {
    writeFiles({
      'layers/2.png': createPng('###/###/###'),
      'layers/10.png': createPng('KKK/KTK/KKK'),
    });
    expect((await runCli('generate layers -o a.vox')).diagnostics).toMatchObject([
      { code: 'missing-option', path: 'layers', suggestion: { option: 'empty', value: '#000000' } },
    ]);
    await runGenerateAndVerify('layers', 'out', '--empty #000000 --size 6');
    expect(new Set((await load('out/000.png')).values)).toEqual(new Set(['#553311']));
    expect((await load('out')).values).not.toContain('#000000');
  });

  it('is not written among other images', async () => {
    writeFiles({
      'layers/1.png': createPng('##/##'),
      'layers/2.png': createPng('T /  '),
      'out/old.png': createPng('#'),
    });
    const { diagnostics } = await runCli('generate layers -o out --size 4');
    expect(diagnostics.at(-1)).toMatchObject({ code: 'protected-file', path: 'out/old.png' });
    expect(listDirectory('out')).toEqual(['old.png']);
  });
});

it('--colors is suggested for a noisy sample, and recovers its colors', async () => {
  const random = new Random(1);
  const clean = Grid.from(12, (x, y) => [20, 120, 220][((x >> 1) + (y >> 2)) % 3]);
  const addNoise = (channel) => channel + random.nextInt(3) - 1;
  await save(
    'noisy.png',
    clean.map((gray) => colorOf(addNoise(gray), addNoise(gray), addNoise(gray))),
  );
  const { diagnostics } = await runGenerateAndVerify('noisy.png', 'a.png', '--size 8');
  expect(diagnostics.at(-1)).toMatchObject({ code: 'noisy', suggestion: { option: 'colors' } });
  await runGenerateAndVerify('noisy.png', 'a.png', '--size 12 --colors 3');
  const firstDigits = [...new Set((await load('a.png')).values)].map((color) => color[1]);
  expect(firstDigits.sort()).toEqual(['1', '7', 'd']);
});
