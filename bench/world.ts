// Measures endless worlds. `workers` requires `npm run build`.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { resolveProjectPath } from '../scripts/project-path.ts';
import { type Extent, Grid, generate, type Model } from '../src/index.ts';
import { Job, type Learning, solverOptionsOf, worldOf } from '../src/job/index.ts';
import { Disk } from '../src/node/index.ts';
import { isHeightRequired } from '../src/world/world-geometry.ts';
import { getTotalVariationDistance } from './statistics.ts';
import { measureAsyncTime, measureTime } from './timing.ts';

const USAGE = `node bench/world.ts fidelity [--samples DIRECTORY] [--side 512]   fallbacks, distance and cost
node bench/world.ts latency --samples DIRECTORY [--chunks 2000]   read times and memory along a line
node bench/world.ts workers                                       one worker against two

--only NAME,NAME selects samples. DIRECTORY is \`samples\` in a clone of mxgmn/WaveFunctionCollapse.`;

const EXAMPLE_NAMES = [
  'coast.png',
  'dungeon.png',
  'town.png',
  'circuit.png',
  'heights.png',
  'flowers.png',
  'rooms.txt',
  'islands.vox',
  'castle.vox',
];
/** The first ten, alphabetically, that mxgmn's samples.xml learns wrapped, at window 3, with all symmetries. */
const SAMPLE_NAMES = [
  'Angular',
  'City',
  'ColoredCity',
  'Disk',
  'Dungeon',
  'Hogs',
  'Knot',
  'Lake',
  'LessRooms',
  'Lines',
];
/** It has 108 patterns. */
const LATENCY_SAMPLE_NAME = 'Qud';
const CHUNK_SIZE = 32;

const {
  positionals: [subcommand],
  values: flags,
} = parseArgs({
  allowPositionals: true,
  options: {
    samples: { type: 'string', default: '' },
    only: { type: 'string' },
    side: { type: 'string', default: '512' },
    chunks: { type: 'string', default: '2000' },
  },
});

/** A name with an extension is in examples/. Any other is a PNG in the `--samples` directory. */
function loadJob(name: string): Promise<Job> {
  const isExample = name.includes('.');
  const path = isExample
    ? resolveProjectPath(`examples/${name}`)
    : join(flags.samples, `${name}.png`);
  const learning: Learning = isExample ? {} : { symmetry: 'all' };
  return Job.load({ version: 1, inputs: [path], learning }, new Disk().files);
}

/** The total variation distance between the patterns of `grid` and those of the model's sample. */
function getPatternDistance(model: Model<unknown>, grid: Grid<unknown>): number {
  const toPaletteIndices = (values: Grid<unknown>) =>
    values.map((value) => model.palette.indexOf(value));
  const tilesByPattern = new Map(
    model.weights.map((_, tile) => [toPaletteIndices(model.tile(tile)).values.join(), tile]),
  );
  const indices = toPaletteIndices(grid);
  const [width, height, depth] = grid.size.map((side, axis) => side - model.window[axis] + 1);
  const tiles = Grid.from([width, height, depth], (...position) => {
    const tile = tilesByPattern.get(indices.crop(position, model.window).values.join());
    if (tile === undefined) throw new Error(`The pattern at ${position} is not in the model.`);
    return tile;
  });
  return getTotalVariationDistance(tiles.values, model);
}

async function benchmarkFidelity(): Promise<void> {
  const side = Number(flags.side);
  const names = flags.only?.split(',') ?? [
    ...EXAMPLE_NAMES,
    ...(flags.samples ? SAMPLE_NAMES : []),
  ];
  console.log(
    '| Sample | Tiles | Startup, ms | Fallbacks | Distance: finite | world | Cost: time | work |',
  );
  for (const name of names) {
    const job = await loadJob(name);
    const { model } = job;
    const { size: defaultSize } = await solverOptionsOf(job);
    const size2D: Extent = isHeightRequired(model) ? [8 * side, defaultSize[1]] : [side, side];
    const size: Extent =
      model.neighborhood.dimensions === 2 ? size2D : [side / 4, side / 4, defaultSize[2]];
    // Warms up the solver.
    generate(model, { size: defaultSize });
    const { result: world, ms: startupMs } = await measureAsyncTime(() => worldOf(job));
    const { result: finite, ms: finiteMs } = measureTime(() => generate(model, { size }));
    const { result: region, ms: worldMs } = measureTime(() => world.read([0, 0], size));
    const { fallbacks, blocks, work } = world.stats;
    const distances = [finite.grid, region].map((grid) =>
      grid ? getPatternDistance(model, grid).toFixed(3) : 'none',
    );
    const costs = [worldMs / finiteMs, work / finite.stats.work].map(
      (ratio) => `${ratio.toFixed(1)}x`,
    );
    const cells = [name, model.tileCount, Math.round(startupMs), `${fallbacks} of ${blocks}`];
    console.log(`| ${[...cells, ...distances, ...costs].join(' | ')} |`);
  }
}

async function benchmarkLatency(): Promise<void> {
  const job = await loadJob(flags.only ?? LATENCY_SAMPLE_NAME);
  const chunkCount = Number(flags.chunks);
  const world = await worldOf(job);
  const latencies = new Float64Array(chunkCount);
  for (let chunk = 0; chunk < chunkCount; chunk++) {
    latencies[chunk] = measureTime(() => world.read([CHUNK_SIZE * chunk, 0], CHUNK_SIZE)).ms;
    if ((chunk + 1) % (chunkCount / 5) !== 0) continue;
    const cacheMb = Math.round(world.stats.cachedBytes / 1e6);
    const processMb = Math.round(process.memoryUsage.rss() / 1e6);
    console.log(`${chunk + 1} chunks: cache ${cacheMb} MB, process ${processMb} MB`);
  }
  latencies.sort();
  const [median, p99, max] = [0.5, 0.99, 1].map(
    (quantile) => `${latencies[Math.floor(quantile * (chunkCount - 1))].toFixed(1)} ms`,
  );
  console.log(`${job.model.tileCount} tiles: median ${median}, 99th percentile ${p99}, max ${max}`);
}

function benchmarkWorkers(): void {
  const cliPath = resolveProjectPath('dist/bin/tilewave.cjs');
  const inputPath = resolveProjectPath('examples/rooms.txt');
  const commands = [
    ['world', inputPath, '--size', '4096x3072', '--pieces', '1024'],
    ['generate', inputPath, '--size', '400', '--count', '100'],
  ];
  for (const command of commands) {
    const [serialMs, parallelMs] = ['1', '2'].map((workerCount) => {
      using directory = mkdtempDisposableSync(join(tmpdir(), 'tilewave-'));
      const outputPath = join(directory.path, 'out.png');
      const args = [cliPath, ...command, '--workers', workerCount, '-o', outputPath];
      const { ms } = measureTime(() => execFileSync(process.execPath, args, { stdio: 'pipe' }));
      return Math.round(ms);
    });
    const speedup = (serialMs / parallelMs).toFixed(2);
    console.log(
      `${command[0]}: ${serialMs} ms on one worker, ${parallelMs} ms on two, ${speedup}x`,
    );
  }
}

if (subcommand === 'fidelity') await benchmarkFidelity();
else if (subcommand === 'latency' && flags.samples) await benchmarkLatency();
else if (subcommand === 'workers') benchmarkWorkers();
else {
  console.error(USAGE);
  process.exitCode = 2;
}
