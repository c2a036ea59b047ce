import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { memoryFiles, TRANSPARENT, writeVox } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { resolvePlan } from '../../src/job/resolve-plan.ts';
import { load } from '../../src/node/index.ts';
import {
  readTextFile,
  runCli,
  runGenerateAndVerify,
  useTemporaryDirectory,
  writeFiles,
} from '../cli/workspace.ts';
import { COLORS, createGate, getSolidFraction } from './scenes.ts';

useTemporaryDirectory();
beforeEach(() => writeFiles({ 'gate.vox': writeVox(createGate()) }));

/** The plan of a volume, and the diagnostics by code. */
async function planVolume(volume, options = {}) {
  const diagnostics = {};
  const warn = (diagnostic) => (diagnostics[diagnostic.code] = diagnostic);
  const recipe = { version: 1, inputs: ['a.vox'], ...options };
  const inputs = await loadInputs(recipe, memoryFiles({ 'a.vox': writeVox(volume) }), warn);
  const { method, solverOptions } = await resolvePlan(inputs, warn);
  return { method, size: solverOptions.size, window: inputs.model.window[0], diagnostics };
}

function createNoise(size, colors) {
  const random = new Random(1);
  return Grid.from(size, () => colors[random.nextInt(colors.length)]);
}

describe('a tall voxel model', () => {
  it('is assembled at twice its size and as dense as its padded sample, which is announced', async () => {
    const { diagnostics } = await runGenerateAndVerify('gate.vox', 'a.vox');
    expect(diagnostics.find(({ code }) => code === 'inferred-method')).toMatchObject({
      suggestion: { option: 'method', value: 'search' },
    });
    const output = await load('a.vox');
    expect(output.size).toEqual([44, 32, 31]);
    expect(getSolidFraction(output)).toBeGreaterThan(getSolidFraction(createGate({ margin: 2 })));
  });

  it('gives the same output from its saved recipe and its saved model', async () => {
    await runCli('generate gate.vox -o a.vox --save-recipe a.yaml --save-model model.json');
    expect(readTextFile('a.yaml')).toContain('method: assembly');
    await runCli('generate a.yaml -o b.vox');
    await runCli('generate model.json -o c.vox');
    for (const path of ['b.vox', 'c.vox']) {
      expect(readFileSync(path).equals(readFileSync('a.vox'))).toBe(true);
    }
  });

  it('has its ground continued, also under objects that touch its edge', async () => {
    const gate = createGate({ margin: 4, hasGround: true });
    writeFiles({ 'lawn.vox': writeVox(gate.crop([4, 0, 0], [22, 14, 28])) });
    const { codes } = await runGenerateAndVerify('lawn.vox', 'a.vox', '--wrap xy --window 4');
    expect(codes).toContain('inferred-method');
    expect(new Set((await load('a.vox')).rows(0).flat())).toEqual(new Set([COLORS.grass]));
  });

  it.each([
    ['pins', { pins: [{ at: [3, 3, 3], value: COLORS.stone }] }],
    ['refine', { refine: 0 }],
    ['size', { size: 12 }],
  ])('is searched because of %s, which is announced', async (option, output) => {
    const { method, diagnostics } = await planVolume(createGate(), { output });
    expect([method, diagnostics['inferred-method'].suggestion.option]).toEqual(['search', option]);
  });

  it.each([
    ['--method assembly --budget 1000', 'conflicting-options'],
    ['--method assembly --size 12', 'size-mismatch'],
    ['--method assembly --no-ground', 'inapplicable-option'],
  ])('is rejected with %s', async (flags, code) => {
    const { status, diagnostics } = await runCli(`generate gate.vox -o a.vox ${flags}`);
    expect([status, diagnostics.at(-1).code]).toEqual([2, code]);
  });
});

describe('the default method', () => {
  const hut = createGate().crop([0, 0, 23], [5, 6, 5]);

  it.each([2, 3])('is the search for a small model at window %d', async (window) => {
    const { method, diagnostics } = await planVolume(hut, { learning: { window } });
    expect([method, diagnostics['inferred-method']]).toEqual(['search', undefined]);
  });

  it('yields to a stated one', async () => {
    expect((await planVolume(createGate(), { output: { method: 'search' } })).method).toBe(
      'search',
    );
    writeFiles({ 'hut.vox': writeVox(hut) });
    const { codes } = await runGenerateAndVerify('hut.vox', 'a.vox', '--method assembly');
    expect(codes).not.toContain('inferred-method');
  });

  it('is assembly for a small object that does not repeat itself', async () => {
    const figure = createNoise([5, 4, 10], [TRANSPARENT, ...Object.values(COLORS)]);
    expect((await planVolume(figure)).method).toBe('assembly');
  });

  it('is the search for terrain that its edges cut, at no less than its size', async () => {
    const random = new Random(1);
    const heights = Grid.from([90, 80], (x, y) => 2 + ((x + y) >> 3) + random.nextInt(2));
    const hill = Grid.from([90, 80, 24], (x, y, z) =>
      z < heights.get(x, y) ? COLORS.grass : TRANSPARENT,
    );
    const { method, size } = await planVolume(hill, { learning: { window: 3, wrapSample: 'xy' } });
    expect([method, size[0], size[1]]).toEqual(['search', 90, 80]);
  });
});

describe('a volume whose edges differ in height', () => {
  it('does not wrap along that axis, although each pair across the seam occurs inside', async () => {
    const getHeight = (x) => [1, 2, 3, 2, 1, 1, 2, 3, 4, 5, 4, 5, 6, 6][x];
    const ridge = Grid.from([14, 6, 6], (x, _, z) =>
      z < getHeight(x) ? COLORS.grass : TRANSPARENT,
    );
    const { diagnostics } = await planVolume(ridge, { learning: { window: 2 } });
    expect(diagnostics['inferred-wrap'].suggestion.value).toBe('xy');
  });
});

describe('a volume with too many patterns', () => {
  const noise = createNoise([28, 28, 28], [TRANSPARENT, COLORS.stone]);

  it('falls back to window 2, which is announced', async () => {
    const { window, diagnostics } = await planVolume(noise);
    expect([window, diagnostics['inferred-window'].suggestion.value]).toEqual([2, 3]);
  });

  it('is rejected at a stated window', async () => {
    await expect(planVolume(noise, { learning: { window: 3 } })).rejects.toMatchObject({
      name: 'LimitError',
    });
  });
});
