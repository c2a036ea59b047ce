import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { PNG } from 'pngjs';
import OverlappingModel from 'wavefunctioncollapse/overlapping-model.js';
import type { Recipe } from '../src/job/index.ts';
import { importJobs } from './library.ts';
import { measureWithRestarts, NPM_PEER_NAME } from './peers.ts';
import { listFiles } from './problems.ts';
import type { BenchmarkOptions } from './solving.ts';
import { getGeometricMean } from './statistics.ts';
import { formatNumber, printRow } from './table.ts';
import { listSeeds } from './timing.ts';

const OUTPUT_SIZE = 48;
const { Job, memoryFiles, run } = await importJobs();

/** Measures from a sample's bytes to an output's bytes: decode, learn, solve, render and encode. */
export async function benchmarkEndToEnd(paths: readonly string[], options: BenchmarkOptions) {
  const { seedCount, timeLimitMs, json } = options;
  const speedups: number[] = [];
  if (!json) printRow('sample', 'solved', 'ms', NPM_PEER_NAME.slice(0, 10), 'ratio');
  for (const path of listFiles(paths, '.png')) {
    const name = basename(path, '.png');
    const bytes = readFileSync(path);
    await runTilewave(bytes, 0);
    const startMs = performance.now();
    let solved = 0;
    for (const seed of listSeeds(seedCount)) solved += Number(await runTilewave(bytes, seed));
    const ms = (performance.now() - startMs) / solved;
    const peerMs = measureWithRestarts(() => runNpmPeer(bytes), seedCount, timeLimitMs).ms;
    const speedup = peerMs && peerMs / ms;
    if (speedup !== null) speedups.push(speedup);
    const peers = { [NPM_PEER_NAME]: peerMs };
    if (json) console.log(JSON.stringify({ name, seeds: seedCount, solved, ms, peers }));
    else printRow(name, `${solved}/${seedCount}`, ...[ms, peerMs, speedup].map(formatNumber));
  }
  if (json) return;
  console.log(`\n${formatNumber(getGeometricMean(speedups))}x on ${speedups.length} samples.`);
}

async function runTilewave(bytes: Buffer, seed: number): Promise<boolean> {
  const recipe: Recipe = {
    version: 1,
    inputs: ['sample.png'],
    learning: { window: 3, symmetry: 'mirror', ground: false },
    output: { file: 'output.png', size: OUTPUT_SIZE, seed },
  };
  const job = await Job.load(recipe, memoryFiles({ 'sample.png': bytes }));
  const [{ state }] = await Array.fromAsync(run(job));
  return state === 'solved';
}

function runNpmPeer(bytes: Buffer): boolean {
  const { data, width, height } = PNG.sync.read(bytes);
  const size = OUTPUT_SIZE;
  const model = new OverlappingModel(data, width, height, 3, size, size, true, false, 2);
  if (!model.generate(Math.random)) return false;
  const output = new PNG({ width: size, height: size });
  model.graphics(output.data);
  PNG.sync.write(output);
  return true;
}
