// Usage: node bench/interfaces.ts [MAP...] [--only PATTERN] [--through library,command,playground]
// Measures each feature through each interface. Requires `npm run build`.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser } from 'playwright-core';
import { clickButton, launchBrowser } from '../scripts/browser.ts';
import { resolveProjectPath } from '../scripts/project-path.ts';
import { collectPlaygroundInput } from '../src/cli/play.ts';
import { parseEnum } from '../src/core/errors.ts';
import type { Recipe } from '../src/job/index.ts';
import { Disk } from '../src/node/index.ts';
import { servePlayground } from '../src/node/playground-server.ts';
import { type BenchmarkJob, createMapJob, JOBS } from './jobs.ts';
import { importJobs } from './library.ts';
import { formatNumber, printRow } from './table.ts';
import { measureAsyncTime, measureTime, type Timed } from './timing.ts';

const { Job, openRecipe, run } = await importJobs();

/** The current job's recipe, in the working directory. Every interface reads it. */
const RECIPE_PATH = 'job.json';

/** Each returns the duration of the current job and the solver's final state. */
const MEASUREMENTS = {
  library: measureLibrary,
  command: measureCommand,
  playground: measurePlayground,
};

const { values: flags, positionals: mapPaths } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    through: { type: 'string', default: 'library,command,playground' },
  },
});
const namePattern = new RegExp(flags.only);
const jobs = [...JOBS, ...mapPaths.map(createMapJob)].filter(({ name }) => namePattern.test(name));
const interfaceNames = flags.through
  .split(',')
  .map((name) => parseEnum('--through', name, ['library', 'command', 'playground'] as const));

using directory = mkdtempDisposableSync(join(tmpdir(), 'tilewave-'));
cpSync(resolveProjectPath('examples'), directory.path, { recursive: true });
process.chdir(directory.path);
let browser: Browser | undefined;
printRow('ms', 'size', ...interfaceNames);
for (const job of jobs) {
  for (const size of job.sizes) {
    const recipe = await createRecipe(job, size);
    writeFileSync(RECIPE_PATH, JSON.stringify(recipe));
    // The library is measured after JIT compilation, as it would run in a game.
    if (size === job.sizes[0]) await measureLibrary();
    const cells: string[] = [];
    for (const name of interfaceNames) {
      const { result: state, ms } = await MEASUREMENTS[name](recipe);
      cells.push(state === 'solved' ? formatNumber(ms) : String(state));
    }
    printRow(job.name, size, ...cells);
  }
}
await browser?.close();

async function createRecipe(job: BenchmarkJob, size: number): Promise<Recipe> {
  if ('recipe' in job) return { ...job.recipe, output: { ...job.recipe.output, size } };
  const recipe = await openRecipe([job.recipePath], new Disk().files);
  return { ...recipe, output: { file: job.outputPath, ...recipe.output, size } };
}

function measureLibrary(): Promise<Timed<string>> {
  return measureAsyncTime(async () => {
    const { files } = new Disk();
    const job = await Job.load(await openRecipe([RECIPE_PATH], files), files);
    const [{ state }] = await Array.fromAsync(run(job));
    return state;
  });
}

function measureCommand(): Timed<string> {
  const args = [resolveProjectPath('dist/bin/tilewave.cjs'), 'generate', RECIPE_PATH, '--json'];
  return measureTime(() => {
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout).state;
  });
}

/** Measures from the page request to the download. */
async function measurePlayground({ output = {} }: Recipe): Promise<Timed<string | null>> {
  const input = await collectPlaygroundInput([RECIPE_PATH], {}, { out() {}, err() {} });
  const { server, url } = await servePlayground(input, 0);
  browser ??= await launchBrowser();
  // Under reduced motion, the playground solves at full speed.
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  const format = extname(output.file ?? '')
    .slice(1)
    .toUpperCase();
  const buttonName = output.animate ? 'Animation' : output.report ? 'Report' : format;
  const measurement = await measureAsyncTime(async () => {
    await page.goto(url);
    const finishedStatus = page.locator('[data-steps]:not([data-state="running"])');
    const state = await finishedStatus.getAttribute('data-state');
    if (state === 'solved') {
      await clickButton(page, 'Share');
      await Promise.all([page.waitForEvent('download'), clickButton(page, buttonName)]);
    }
    return state;
  });
  await page.close();
  server.close();
  return measurement;
}
