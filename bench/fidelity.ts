import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { FLAG_FORMATTER } from '../src/cli/flag-formatter.ts';
import { buildRecipe, createJobOptions, type Flags } from '../src/cli/flags.ts';
import { type Diagnostic, formatDiagnostic } from '../src/core/diagnostic.ts';
import { findFormat } from '../src/formats/registry.ts';
import { type Fidelity, type Grid, InputError, LimitError } from '../src/index.ts';
import { deduplicateWarnings } from '../src/job/deduplicate-warnings.ts';
import { flattenCells } from '../src/job/encode-output.ts';
import type { LoadedInputs } from '../src/job/inputs.ts';
import { loadInputs } from '../src/job/load-inputs.ts';
import { hasSamples } from '../src/job/output-fidelity.ts';
import { resolvePlan } from '../src/job/resolve-plan.ts';
import { type Result, runPlan } from '../src/job/run-plan.ts';
import { Disk } from '../src/node/disk.ts';
import type { Art } from '../src/render/art.ts';
import { getSwatchColor } from '../src/render/false-color.ts';
import { renderPreview } from '../src/render/preview.ts';
import { getMeanFidelity } from '../src/verify/mean-fidelity.ts';
import { ContactSheet } from './contact-sheet.ts';
import { formatNumber, printRow } from './table.ts';

interface BenchmarkFlags extends Flags {
  seeds: number;
  sheet?: string;
  tileFromName?: boolean;
  notes?: boolean;
}

const MAX_SHEET_OUTPUT_COUNT = 3;

const command = new Command('npm run --silent bench:fidelity --')
  .description('Scores the outputs that `tilewave generate` gives for each sample.')
  .argument('<path...>', 'samples or recipes, and directories of them')
  .option('--seeds <count>', 'the number of consecutive seeds', parseSeedCount, 3)
  .option('--sheet <file.png>', 'write each sample beside its first outputs, 3 samples per file')
  .option('--tile-from-name', 'take --tile from a file name such as castle-16.png')
  .option('--notes', 'print the notes of each job')
  .option('--json', 'print a line of JSON for each sample, and one for the mean');
for (const option of createJobOptions({ isSearching: true })) command.addOption(option);
const flags = command.parse().opts<BenchmarkFlags>();

const sheet = flags.sheet ? new ContactSheet() : undefined;
const scores: Fidelity[] = [];
if (!flags.json) {
  printRow('sample', 'solved', 'distance2', 'distance3', 'copied', 'unseen', 'work', 'CPU ms');
}
for (const path of command.args.flatMap(listInputPaths)) {
  try {
    await benchmarkSample(path);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof LimitError)) throw error;
    console.error(
      `${basename(path)} is skipped: ${formatDiagnostic(error.diagnostic, FLAG_FORMATTER)}`,
    );
  }
}
const meanFidelity = getMeanFidelity(scores);
if (flags.json) console.log(JSON.stringify({ name: 'mean', fidelity: meanFidelity }));
else printRow(`mean of ${scores.length}`, '', ...formatScores(meanFidelity));
for (const [path, names] of (flags.sheet && sheet?.write(flags.sheet)) || []) {
  console.error(`Wrote ${path}: ${names.join(', ')}.`);
}

async function benchmarkSample(path: string): Promise<void> {
  const name = basename(path);
  const nameTile = flags.tileFromName ? /-(\d+)\.\w+$/.exec(name)?.[1] : undefined;
  const tile = nameTile ? Number(nameTile) : flags.tile;
  const diagnostics: Diagnostic[] = [];
  const warn = deduplicateWarnings((diagnostic) => void diagnostics.push(diagnostic));
  const { files } = new Disk();
  const startUsage = process.cpuUsage();
  const recipe = await buildRecipe([path], { ...flags, tile, count: flags.seeds }, files);
  const output = { ...recipe.output, file: undefined, animate: undefined, report: undefined };
  const inputs = await loadInputs({ ...recipe, output }, files, warn);
  if (!hasSamples(inputs)) {
    console.error(`${name} is skipped: it has no samples.`);
    return;
  }
  const results: Result[] = await Array.fromAsync(runPlan(await resolvePlan(inputs, warn), warn));
  const { user, system } = process.cpuUsage(startUsage);
  const cpuMs = (user + system) / 1000 / results.length;
  const work = results.reduce((sum, { stats }) => sum + stats.work, 0) / results.length;
  const grids = results.flatMap(({ grid }) => grid ?? []);
  const fidelity = getMeanFidelity(results.map((result) => result.fidelity));
  if (fidelity) scores.push(fidelity);

  if (flags.json) {
    const counts = { seeds: flags.seeds, solved: grids.length };
    console.log(JSON.stringify({ name, ...counts, fidelity, work, cpuMs, diagnostics }));
  } else {
    const costs = [work, cpuMs].map(formatNumber);
    printRow(name, `${grids.length}/${flags.seeds}`, ...formatScores(fidelity), ...costs);
    for (const diagnostic of flags.notes ? diagnostics : []) {
      console.log(`  ${formatDiagnostic(diagnostic, FLAG_FORMATTER)}`);
    }
  }
  if (!sheet) return;
  const images: Art[] = [];
  for (const grid of [getFirstSample(inputs), ...grids.slice(0, MAX_SHEET_OUTPUT_COUNT)]) {
    const art = (await inputs.source.renderGrid?.(grid, warn)) ?? grid.map(getSwatchColor);
    images.push(await renderPreview(art));
  }
  sheet.addRow(name, images[0], images.slice(1));
}

function getFirstSample(inputs: LoadedInputs): Grid<unknown> {
  const { trainingData, model } = inputs;
  if (trainingData) return trainingData.samples[0];
  return flattenCells(
    inputs,
    model.samples[0].map((tile) => model.valueAt(tile)),
  );
}

function formatScores(fidelity: Fidelity | undefined): string[] {
  if (!fidelity) return ['-', '-', '-', '-'];
  const { distance2, distance3, copiedFraction, unseenPairCount } = fidelity;
  const fractions = [distance2, distance3, copiedFraction].map((value) => value.toFixed(3));
  return [...fractions, formatNumber(unseenPairCount)];
}

/** `path`, or the files of a known format in it if it is a directory. */
function listInputPaths(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && entry.name.includes('.') && findFormat(entry.name))
    .map(({ name }) => join(path, name))
    .sort();
}

function parseSeedCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a positive integer.');
}
