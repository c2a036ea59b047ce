import { describe, expect, it, vi } from 'vitest';
import { colorOf, encodePng } from '../../src/formats/index.ts';
import { Grid, Solver } from '../../src/index.ts';
import { Job, memoryFiles, run, solverOptionsOf } from '../../src/job/index.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { resolvePlan } from '../../src/job/resolve-plan.ts';
import { runPlan } from '../../src/job/run-plan.ts';
import { upscaleNearest } from '../../src/render/upscale.ts';

const FILES = memoryFiles({ 'hill.txt': '......\n......\n......\n..T...\n######\n######' });
const RECIPE = { version: 1, inputs: ['hill.txt'], output: { file: 'a.txt', size: 12, count: 2 } };
const ignoreWarning = () => {};

async function createPlan() {
  return resolvePlan(await loadInputs(RECIPE, FILES, ignoreWarning), ignoreWarning);
}

describe('the job pipeline', () => {
  it('loadInputs records the inferred learning options, and announces them as data', async () => {
    const warn = vi.fn();
    const { trainingData } = await loadInputs(RECIPE, FILES, warn);
    expect(trainingData.options).toMatchObject({ window: 2, ground: true });
    expect(warn.mock.calls).toMatchObject([
      [{ code: 'inferred-ground' }],
      [{ code: 'inferred-window' }],
    ]);
  });

  it('resolvePlan returns the options of a solver that reproduces the first variation', async () => {
    const plan = await createPlan();
    const solver = new Solver(plan.inputs.model, plan.solverOptions);
    solver.run();
    const [{ grid }] = await Array.fromAsync(runPlan(plan, ignoreWarning));
    expect(solver.result()).toEqual(grid);
  });

  it('runPlan reuses the solve that found the seam, and gives equal results without it', async () => {
    const output = { file: 'a.txt', size: 12, extend: 'hill.txt', seam: 'auto' };
    const inputs = await loadInputs({ ...RECIPE, output }, FILES, ignoreWarning);
    const plan = await resolvePlan(inputs, ignoreWarning);
    const runAndCountProgress = async () => {
      const onProgress = vi.fn();
      const [{ grid }] = await Array.fromAsync(runPlan(plan, ignoreWarning, { onProgress }));
      return { grid, hasSolved: onProgress.mock.calls.length > 0 };
    };
    const [first, second] = [await runAndCountProgress(), await runAndCountProgress()];
    expect([first.hasSolved, second.hasSolved]).toEqual([false, true]);
    expect([first.grid.size, first.grid]).toEqual([[12, 12, 1], second.grid]);
  });

  it.each([1, 5])('runPlan encodes tiles at scale %i as their stitched image', async (scale) => {
    const sample = Grid.from([24, 8], (x, y) => colorOf(x % 12, y % 4, 0, x % 4 ? 255 : 128));
    const files = memoryFiles({ 'a.png': encodePng(sample) });
    const output = { file: 'b.png', size: [5, 3], scale };
    const recipe = { version: 1, inputs: ['a.png'], learning: { tile: 4, window: 1 }, output };
    const job = await Job.load(recipe, files);
    const [{ grid }] = await Array.fromAsync(run(job));
    const [result] = await Array.fromAsync(run(job, { grid: false }));
    expect([grid.size, result.grid]).toEqual([[20, 12, 1], undefined]);
    expect(result.files[0].data).toEqual(encodePng(upscaleNearest(grid, scale)));
  });

  it('runPlan gives equal results on every run of a plan, and for a single variation', async () => {
    const plan = await createPlan();
    const collectResults = (options) => Array.fromAsync(runPlan(plan, ignoreWarning, options));
    const results = await collectResults();
    expect(results.map(({ path, seed }) => `${path} ${seed}`)).toEqual(['a-1.txt 1', 'a-2.txt 2']);
    expect(await collectResults()).toEqual(results);
    expect(await collectResults({ variation: 1 })).toEqual([results[1]]);
  });

  it('runPlan stops after an aborted variation', async () => {
    const results = runPlan(await createPlan(), ignoreWarning, { signal: AbortSignal.abort() });
    expect(await Array.fromAsync(results)).toMatchObject([{ state: 'running', files: [] }]);
  });
});

describe('Job', () => {
  it('gives the results of the pipeline, and passes warnings as strings with option keys', async () => {
    const warn = vi.fn();
    const job = await Job.load(RECIPE, FILES, warn);
    const plan = await createPlan();
    expect(await solverOptionsOf(job)).toEqual(plan.solverOptions);
    expect(await Array.fromAsync(run(job))).toEqual(
      await Array.fromAsync(runPlan(plan, ignoreWarning)),
    );
    expect(warn.mock.calls).toEqual([
      [expect.stringContaining('`ground`')],
      [expect.stringContaining('`window`')],
    ]);
  });
});
