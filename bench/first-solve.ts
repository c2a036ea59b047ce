import { join } from 'node:path';
import { LIBRARY_URL } from './library.ts';
import { type PeerResult, runSolverProcess } from './peers.ts';
import type { Problem } from './problems.ts';
import type { ProblemResult } from './results.ts';
import type { BenchmarkOptions } from './solving.ts';
import { getSum } from './statistics.ts';
import { listSeeds } from './timing.ts';

const SCRIPT_PATH = join(import.meta.dirname, 'first-solve-process.js');

/** Solves each seed in a new process, with Tilewave and with each peer that is a command. */
export function measureFirstSolves(problem: Problem, options: BenchmarkOptions): ProblemResult {
  const { seedCount, timeLimitMs, peers } = options;
  const seeds = listSeeds(seedCount);
  const command = [process.execPath, SCRIPT_PATH, LIBRARY_URL, problem.path];
  const runs = seeds.map((seed) => runSolverProcess('tilewave', problem, [...command, seed]));
  const entries = peers.map((peer) => {
    const peerRuns = seeds.flatMap(
      (seed) => peer.measureFirstSolve?.(problem, seed, timeLimitMs) ?? [],
    );
    return [peer.name, getMeanMs(peerRuns)];
  });
  return {
    name: problem.name,
    seeds: seedCount,
    solved: getSum(runs.map(({ solved }) => solved)),
    ms: getMeanMs(runs),
    slowest: Math.max(...runs.map(({ ms }) => ms ?? 0)),
    importMs: getSum(runs.map(({ importMs = 0 }) => importMs)) / seedCount,
    peers: Object.fromEntries(entries),
  };
}

/** The mean time of the runs that found a solution. */
function getMeanMs(runs: readonly PeerResult[]): number | null {
  const times = runs.flatMap(({ ms }) => ms ?? []);
  return times.length > 0 ? getSum(times) / times.length : null;
}
