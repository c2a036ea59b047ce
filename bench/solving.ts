import { Solver } from './library.ts';
import type { Peer } from './peers.ts';
import { findViolation, listFiles, type Problem, readProblem } from './problems.ts';
import { getSpeedup, type ProblemResult, summarizeResults } from './results.ts';
import { getMedian, getSum, getTotalVariationDistance } from './statistics.ts';
import { formatNumber, printRow } from './table.ts';
import { listSeeds, measureTime, warmUp } from './timing.ts';

export interface BenchmarkOptions {
  readonly seedCount: number;
  /** The time that each peer is given for each problem. */
  readonly timeLimitMs: number;
  readonly peers: readonly Peer[];
  /** Whether to print a line of JSON for each problem instead of a table. */
  readonly json: boolean;
}

/** Measures Tilewave and each peer on every problem in `paths`, and prints the results. */
export function benchmarkSolving(
  paths: readonly string[],
  options: BenchmarkOptions,
  measureProblem = measureWarmSolves,
): void {
  const { seedCount, peers, json } = options;
  const results: ProblemResult[] = [];
  const peerNames = peers.map(({ name }) => name.slice(0, 10));
  if (!json) printRow('problem', 'solved', 'ms', 'slowest', 'distance', ...peerNames, 'ratio');
  for (const path of listFiles(paths, '.json')) {
    const result = measureProblem(readProblem(path), options);
    if (json) {
      console.log(JSON.stringify(result));
      continue;
    }
    results.push(result);
    const solved = result.impossible ? 'impossible' : `${result.solved}/${seedCount}`;
    const { ms, slowest, distance = null } = result;
    const numbers = [ms, slowest, distance, ...Object.values(result.peers), getSpeedup(result)];
    printRow(result.name, solved, ...numbers.map(formatNumber));
  }
  if (!json && peers.length > 0) console.log(`\n${summarizeResults(results)}`);
}

function measureWarmSolves(problem: Problem, options: BenchmarkOptions): ProblemResult {
  const { seedCount, timeLimitMs, peers } = options;
  const result = measureTilewave(problem, seedCount);
  const entries = peers.map((peer) => [
    peer.name,
    peer.measure(problem, seedCount, timeLimitMs).ms,
  ]);
  return { ...result, peers: Object.fromEntries(entries) };
}

/** The keys of the result are those of the `--json` output. */
function measureTilewave(problem: Problem, seedCount: number) {
  const { name, model, options } = problem;
  const solveProblem = (seed: number) => {
    const solver = new Solver(model, { ...options, seed });
    return { state: solver.run(), tiles: solver.tiles() };
  };
  warmUp(solveProblem);
  const runs = listSeeds(seedCount).map((seed) => measureTime(() => solveProblem(seed)));
  const grids = runs.flatMap(({ result }) => (result.state === 'solved' ? [result.tiles] : []));
  for (const grid of grids) {
    const violation = findViolation(problem, grid.values);
    if (violation) throw new Error(`${name}: ${violation}`);
  }
  const pooledTiles = grids.values().flatMap((grid) => grid.values);
  const times = runs.map(({ ms }) => ms);
  return {
    name,
    seeds: seedCount,
    solved: grids.length,
    impossible: runs.every(({ result }) => result.state === 'impossible'),
    ms: grids.length > 0 ? getSum(times) / grids.length : null,
    median: getMedian(times),
    slowest: Math.max(...times),
    distance: grids.length > 0 ? getTotalVariationDistance(pooledTiles, model) : null,
    grid: grids[0]?.values ?? null,
  };
}
