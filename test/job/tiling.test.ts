import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { encodePng } from '../../src/formats/png/codec.ts';
import { Grid, generate, slice, stitch, tiled, verify } from '../../src/index.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { detectTileGrid } from '../../src/job/tiling/tile-grid.ts';
import { load } from '../../src/node/index.ts';
import { colorOf, TRANSPARENT } from '../../src/render/color.ts';
import { upscaleNearest } from '../../src/render/upscale.ts';
import {
  listDirectory,
  readTextFile,
  runCli,
  runGenerateAndVerify,
  useTemporaryDirectory,
  writeFiles,
} from '../cli/workspace.ts';
import {
  createNoise,
  createScreenshot,
  createSheet,
  createShoreTiles,
  cropOffGrid,
} from './tile-images.ts';

const EXAMPLE_IMAGES = globSync(join(import.meta.dirname, '../../examples/**/*.png'));

useTemporaryDirectory();

async function loadImages(images, learning = {}) {
  const files = Object.fromEntries(
    images.map((image, index) => [`${index}.png`, encodePng(image)]),
  );
  const codes = [];
  const recipe = { inputs: Object.keys(files), learning };
  const inputs = await loadInputs(recipe, memoryFiles(files), ({ code }) => codes.push(code));
  return { ...inputs, codes };
}

describe('a screenshot', () => {
  it.each([
    [8, 8],
    [16, 16],
    [13, 13],
    [16, 8],
    [12, 20],
  ])('of %ix%i tiles is learned by tile, also when cropped off the grid', async (width, height) => {
    const screenshot = createScreenshot([width, height]);
    for (const image of [screenshot, cropOffGrid(screenshot, 5, 2)]) {
      const { tileSize, model, codes } = await loadImages([image]);
      expect([tileSize, model.palette.values.length]).toEqual([[width, height, 1], 6]);
      expect(codes).toContain('inferred-tile');
      expect(codes.includes('cropped-sample')).toBe(image !== screenshot);
    }
  });

  it.each([2, 3])(
    'is detected when upscaled %i times, with sprites off the grid',
    async (scale) => {
      const image = cropOffGrid(upscaleNearest(createScreenshot(8), scale), 7, 4);
      const sprite = createNoise(11, new Random(2));
      for (const [left, top] of [
        [9, 14],
        [70, 41],
        [131, 98],
      ]) {
        sprite.values.forEach((color, index) => {
          image.set(left + (index % 11), top + Math.floor(index / 11), 0, color);
        });
      }
      const { tileSize, model } = await loadImages([image]);
      expect(tileSize).toEqual([8 * scale, 8 * scale, 1]);
      expect(model.palette.values.length).toBeLessThanOrEqual(6 + 3 * 4);
    },
  );

  it('has its own offset among several, with or without `tile`', async () => {
    const screenshot = createScreenshot(8);
    const images = [cropOffGrid(screenshot, 5, 5), cropOffGrid(screenshot, 2, 7)];
    for (const learning of [{}, { tile: 8 }]) {
      expect((await loadImages(images, learning)).model.palette.values).toHaveLength(6);
    }
  });

  it('is learned by pixel with `window`', async () => {
    expect((await loadImages([createScreenshot(8)], { window: 2 })).tileSize).toBeUndefined();
  });

  it('is not detected in any example, at its own size or upscaled', async () => {
    for (const path of EXAMPLE_IMAGES) {
      const image = await load(path);
      for (const scale of image.width < 64 ? [1, 2, 11] : [1]) {
        expect(
          detectTileGrid([upscaleNearest(image, scale)]),
          `${path} at ${scale}`,
        ).toBeUndefined();
      }
    }
  });

  it('is cropped with `tile` only if an offset is given or detected', async () => {
    const { codes } = await loadImages([cropOffGrid(createScreenshot(8), 5, 2)], { tile: 8 });
    expect(codes).toEqual(expect.arrayContaining(['inferred-tile-offset', 'cropped-sample']));
    const noise = createNoise(70, new Random(1));
    await expect(loadImages([noise], { tile: 8 })).rejects.toMatchObject({ code: 'size-mismatch' });
    const cropped = await loadImages([noise], { tile: 8, tileOffset: [0, 0] });
    expect(cropped.trainingData.samples[0].size).toEqual([64, 64, 1]);
  });

  it.each([
    [{ tileOffset: [1, 1] }, 'missing-option'],
    [{ tileSpacing: 1 }, 'missing-option'],
    [{ edgeTolerance: 2 }, 'missing-option'],
    [{ tile: 4, edgeTolerance: 2 }, 'missing-option'],
    [{ tile: 4, tileOffset: [-1, 0] }, 'invalid-option'],
    [{ tile: 4, tileOffset: [13, 0] }, 'size-mismatch'],
  ])('rejects %j', async (learning, code) => {
    const image = createNoise(16, new Random(1));
    await expect(loadImages([image], learning)).rejects.toMatchObject({ code });
  });

  it.each(['tmx', 'tmj'])('is written as .%s with a sheet, and read back', async (extension) => {
    writeFiles({ 'shot.png': encodePng(cropOffGrid(createScreenshot([16, 8]), 5, 2)) });
    await runGenerateAndVerify('shot.png', `out/a.${extension}`, '--size 7x5');
    expect(listDirectory('out')).toEqual(['a-tiles.png', `a.${extension}`]);
    await runGenerateAndVerify('shot.png', 'a.png', '--size 7x5');
    await runCli(`generate out/a.${extension} --fill out/a.${extension} -o rendered.png`);
    expect(await load('rendered.png')).toEqual(await load('a.png'));
  });

  it.for(['tmx', 'tmj'])(
    'as .%s is drawn by tmxrasterizer as the PNG',
    async (extension, { skip }) => {
      writeFiles({ 'shot.png': encodePng(createScreenshot([12, 8])) });
      for (const name of ['a.png', `a.${extension}`])
        await runCli(`generate shot.png -o ${name} --size 7x5`);
      const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
      const { error } = spawnSync('tmxrasterizer', [`a.${extension}`, 'drawn.png'], { env });
      skip(error !== undefined && process.env.CI !== 'true', 'tmxrasterizer is not installed');
      expect(await load('drawn.png')).toEqual(await load('a.png'));
    },
  );

  it('keeps translucent colors through a map', async () => {
    const colors = [TRANSPARENT, '#12345607', '#fedcba80'];
    writeFiles({ 'shot.png': encodePng(createScreenshot(4, [8, 8], colors)) });
    await runGenerateAndVerify('shot.png', 'a.tmx', '--tile 4 --size 6');
  });

  it('is not replaced by the sheet of its output', async () => {
    writeFiles({ 'a-tiles.png': encodePng(createScreenshot(8)) });
    expect((await runCli('generate a-tiles.png -o a.tmx --size 6')).status).toBe(2);
    expect(listDirectory()).toEqual(['a-tiles.png']);
  });

  it('has its tile size and offset in a saved recipe', async () => {
    writeFiles({ 'shot.png': encodePng(cropOffGrid(createScreenshot(8), 5, 2)) });
    await runCli('generate shot.png -o a.png --size 6 --save-recipe job.json');
    expect(JSON.parse(readTextFile('job.json')).learning).toMatchObject({
      tile: 8,
      tileOffset: [3, 6],
    });
  });
});

describe('a sample that is also the file to extend', () => {
  const readPartialOutput = async (sample, partialOutput) => {
    const files = memoryFiles({ 'a.png': encodePng(sample), 'b.png': encodePng(partialOutput) });
    return loadInputs({ inputs: ['a.png'], output: { extend: 'b.png' } }, files, () => {});
  };

  it('is cropped to whole tiles, unlike an output', async () => {
    const screenshot = createScreenshot(8);
    const sample = cropOffGrid(screenshot, 5, 2);
    const { partialOutput, trainingData } = await readPartialOutput(sample, sample);
    expect(stitch(partialOutput)).toEqual(trainingData.samples[0]);
    expect(stitch((await readPartialOutput(sample, screenshot)).partialOutput)).toEqual(screenshot);
  });

  it('is downscaled, unlike an output of the same size', async () => {
    const image = await load(join(import.meta.dirname, '../../examples/flowers.png'));
    const sample = upscaleNearest(image, 3);
    expect((await readPartialOutput(sample, sample)).partialOutput).toEqual(image);
    const output = stitch(Grid.from([3, 3], () => image));
    expect((await readPartialOutput(sample, output)).partialOutput).toEqual(output);
  });
});

describe('a sheet', () => {
  const tiles = createShoreTiles();
  const learning = { tile: 9, match: 'edges' };

  it.each([
    [1, 2, undefined],
    [1, 1, '#ff00ff'],
    [0, 3, TRANSPARENT],
    [3, 0, '#000000'],
  ])(
    'with margin %i and spacing %i in %s gives the packed model',
    async (margin, spacing, color) => {
      const { model, codes } = await loadImages(
        [createSheet(tiles, margin, spacing, color)],
        learning,
      );
      const packed = await loadImages([createSheet(tiles)], learning);
      expect([model.palette.values, model.allowed]).toEqual([tiles, packed.model.allowed]);
      expect([codes, packed.codes].map((list) => list.includes('inferred-tile-spacing'))).toEqual([
        true,
        false,
      ]);
    },
  );

  it('has a margin without spacing only if its tiles are matched by their edges', async () => {
    await expect(
      loadImages([createSheet(tiles, 1, 0, '#000000')], { tile: 9 }),
    ).rejects.toMatchObject({ code: 'size-mismatch' });
  });

  it('is not mistaken for an extruded one because it is upscaled', async () => {
    const sheet = upscaleNearest(createScreenshot(8, [9, 9]), 2);
    expect((await loadImages([sheet], { tile: 16 })).model.palette.values).toHaveLength(6);
  });

  it('takes its layout and tolerance in `tiled` and `verify`', () => {
    const sheet = createSheet(createShoreTiles(2), 1, 2, '#ff00ff');
    const options = { ...learning, tileMargin: 1, tileSpacing: 2, edgeTolerance: 2 };
    const output = stitch(generate(tiled([sheet], options), { size: 12 }).grid);
    expect(verify(output, [sheet], options)).toEqual([]);
    expect(verify(output, [sheet], { ...options, edgeTolerance: 1 })[0].kind).toBe('pair');
  });
});

describe('nearly equal edges', () => {
  const learning = { tile: 9, match: 'edges' };
  const getPairs = async (tiles, options = {}) =>
    (await loadImages([createSheet(tiles)], { ...learning, ...options })).model.allowed;

  it.each([1, 2, 20])('that differ by %i match as equal ones do', async (shoreError) => {
    const tiles = createShoreTiles(shoreError);
    const expected = await getPairs(createShoreTiles());
    expect(await getPairs(tiles)).toEqual(expected);
    expect(await getPairs(tiles, { edgeTolerance: 0 })).not.toEqual(expected);
  });

  it('match in a directory, where each edge also has an equal counterpart', async () => {
    const tiles = [...createShoreTiles(), ...createShoreTiles()].map((tile, index) =>
      tile.map((color) => (index >= 16 && color === '#879ba5' ? '#889ba5' : color)),
    );
    writeFiles(
      Object.fromEntries(tiles.map((tile, index) => [`set/${index}.png`, encodePng(tile)])),
    );
    const { diagnostics } = await runGenerateAndVerify('set', 'a.png', '--match edges --size 8');
    expect(diagnostics).toMatchObject([
      { code: 'inferred-edge-tolerance', suggestion: { option: 'edgeTolerance', value: 0 } },
    ]);
  });

  it('are not inferred from the steps of a gradient', async () => {
    const ramps = Array.from({ length: 16 }, (_, level) =>
      Grid.from(9, (x) => colorOf(2 * level + (x > 4 ? 2 : 0), 0, 0)),
    );
    expect((await loadImages([createSheet(ramps)], learning)).codes).not.toContain(
      'inferred-edge-tolerance',
    );
  });

  it('apply to numbers, and to no other values', () => {
    const options = { tile: [2, 1], match: 'edges', edgeTolerance: 0.5 };
    const model = tiled([Grid.fromRows([[0, 5, 5.25, 9]])], options);
    expect([model.allows(0, 'east', 1), model.allows(1, 'east', 0)]).toEqual([true, false]);
    expect(() => tiled([Grid.fromRows(['abcd'])], options)).toThrow(
      expect.objectContaining({ code: 'inapplicable-option' }),
    );
  });
});

describe('tiled', () => {
  it('separates tiles that differ in one value, and merges structurally equal ones', () => {
    const tiles = Array.from({ length: 128 }, (_, index) =>
      Grid.from(8, (x, y) => [x + 8 * y === index % 64]),
    );
    const sample = stitch(new Grid([16, 8], tiles));
    const model = tiled([sample], { tile: 8 });
    expect(model.tileCount).toBe(64);
    expect(model.samples[0].map((tile) => model.valueAt(tile))).toEqual(slice(sample, 8));
  });
});
