// Usage: node bench/scale.ts PROBLEM.json...
// Measures time and memory for large outputs and large models.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { resolveProjectPath } from '../scripts/project-path.ts';
import { Random } from '../src/core/random.ts';
import { Grid, type Model, overlapping, Solver, type Vector } from '../src/index.ts';
import { load } from '../src/node/index.ts';
import { type Problem, readProblem } from './problems.ts';
import { getMedian } from './statistics.ts';
import { formatNumber, printRow } from './table.ts';
import { listSeeds, measureTime } from './timing.ts';

const EMPTY_VOXEL = '#00000000';
/** A shorter run of a problem is repeated, so that JIT compilation does not inflate its time. */
const MIN_SINGLE_RUN_MS = 500;

type Measurement = Awaited<ReturnType<typeof measureSolve>>;

const { values: flags, positionals: sources } = parseArgs({
  allowPositionals: true,
  // Only the child processes receive `--size`.
  options: { size: { type: 'string' } },
});

if (flags.size) {
  console.log(JSON.stringify(await measureSolve(sources[0], JSON.parse(flags.size))));
} else {
  printRow('model', 'tiles', 'size', 'state', 'ms', 'ns/cell', 'peak MB', 'B/cell');
  for (const path of sources) for (const side of [256, 2048]) printMeasurement(path, [side, side]);
  printMeasurement('castle', [48, 48, 16]);
  printMeasurement('noise', [256, 256]);
}

/** Measures in a child process, because peak resident memory is recorded per process. */
function printMeasurement(source: string, size: number[]): void {
  const args = [import.meta.filename, source, '--size', JSON.stringify(size)];
  const { name, tileCount, state, ms, peakBytes, addedBytes }: Measurement = JSON.parse(
    execFileSync(process.execPath, args, { encoding: 'utf8' }),
  );
  const cellCount = size.reduce((product, side) => product * side);
  const numbers = [ms, (1e6 * ms) / cellCount, peakBytes / 1e6, addedBytes / cellCount];
  printRow(name, tileCount, size.join('x'), state, ...numbers.map(formatNumber));
}

async function measureSolve(source: string, size: Vector) {
  const { name = source, model, options } = await loadSource(source);
  const measureSeed = (seed: number) =>
    measureTime(() => new Solver(model, { ...options, size, seed }).run());
  const getPeakBytes = () => 1024 * process.resourceUsage().maxRSS;
  const initialPeakBytes = getPeakBytes();
  const firstRun = measureSeed(1);
  const peakBytes = getPeakBytes();
  const shouldRepeat = options && firstRun.ms < MIN_SINGLE_RUN_MS;
  const runs = shouldRepeat ? listSeeds(9).map(measureSeed) : [firstRun];
  return {
    name,
    tileCount: model.tileCount,
    state: firstRun.result,
    ms: getMedian(runs.map(({ ms }) => ms)),
    peakBytes,
    addedBytes: peakBytes - initialPeakBytes,
  };
}

/** `source` is `castle`, `noise` or the path of a problem file. */
async function loadSource(
  source: string,
): Promise<{ name?: string; model: Model<unknown>; options?: Problem['options'] }> {
  if (source === 'castle') {
    const sample = await load(resolveProjectPath('examples/castle.vox'));
    const paddedSample = Grid.from([sample.width, sample.height, sample.depth + 3], (x, y, z) =>
      z < sample.depth ? sample.get(x, y, z) : EMPTY_VOXEL,
    );
    return { model: overlapping([paddedSample], { ground: true }) };
  }
  if (source === 'noise') {
    const random = new Random(1);
    return { model: overlapping([Grid.from(32, () => random.nextInt(6))], { symmetry: 'all' }) };
  }
  return readProblem(source);
}
