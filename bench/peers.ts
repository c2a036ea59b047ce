import { execFileSync } from 'node:child_process';
import NpmModel from 'wavefunctioncollapse/model.js';
import { findViolation, type Problem } from './problems.ts';
import { measureTime, warmUp } from './timing.ts';

export const NPM_PEER_NAME = 'wavefunctioncollapse';
/** The package allocates an array for each tile of each cell. */
const MAX_NPM_PEER_ARRAY_COUNT = 3e6;
/** The order of the package's `propagator` table. */
const NPM_PEER_SIDES = ['west', 'south', 'east', 'north'] as const;

export interface PeerResult {
  readonly solved: number;
  /** The total time divided by `solved`, or `null` if there is no solution. */
  readonly ms: number | null;
  /** In a first solve, the time to load the solver's code, which `ms` excludes. */
  readonly importMs?: number;
  /** The tile ids of each solution, in row-major order. */
  readonly grids?: number[][];
}

/** Another solver, measured on the same problems. */
export interface Peer {
  readonly name: string;
  measure(problem: Problem, seedCount: number, timeLimitMs: number): PeerResult;
  /** Builds the rules and solves one seed, in a new process. */
  measureFirstSolve?(problem: Problem, seed: number, timeLimitMs: number): PeerResult;
}

/** Parses the value of `--peer`: `NAME=COMMAND`, or the name of the built-in peer. */
export function parsePeer(text: string): Peer {
  if (text === NPM_PEER_NAME) return { name: text, measure: measureNpmPeer };
  const [, name, command] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name)
    throw new Error(`--peer must be NAME=COMMAND or ${NPM_PEER_NAME}; received "${text}".`);
  const runPeer = (problem: Problem, ...args: (string | number)[]) =>
    runSolverProcess(name, problem, ['sh', '-c', `${command} "$@"`, name, problem.path, ...args]);
  return {
    name,
    measure: runPeer,
    measureFirstSolve: (problem, seed, timeLimitMs) => runPeer(problem, seed, timeLimitMs, 'first'),
  };
}

/** Runs a command that prints a `PeerResult`. An invalid grid counts as a failed attempt. */
export function runSolverProcess(
  name: string,
  problem: Problem,
  command: readonly (string | number)[],
): PeerResult {
  const [program, ...args] = command.map(String);
  const output = execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const result: PeerResult = JSON.parse(output);
  const violations = (result.grids ?? []).flatMap((tiles) => findViolation(problem, tiles) ?? []);
  if (violations.length === 0) return result;
  console.error(`${name}, ${problem.name}: ${violations.length} invalid. ${violations[0]}`);
  const solved = result.solved - violations.length;
  return { ...result, solved, ms: solved > 0 ? ((result.ms ?? 0) * result.solved) / solved : null };
}

/** Repeats `runAttempt` until it has succeeded `solutionCount` times or `timeLimitMs` has elapsed. */
export function measureWithRestarts(
  runAttempt: () => boolean,
  solutionCount: number,
  timeLimitMs: number,
): PeerResult {
  let solved = 0;
  let totalMs = 0;
  while (solved < solutionCount && totalMs < timeLimitMs) {
    const { result, ms } = measureTime(runAttempt);
    if (result) solved++;
    totalMs += ms;
  }
  return { solved, ms: solved > 0 ? totalMs / solved : null };
}

/** Runs the package's solver on the problem's rule table, bypassing its learning step. */
function measureNpmPeer({ data, model }: Problem, seedCount: number, timeLimitMs: number) {
  const [width, height, depth] = data.size;
  const isTooLarge = width * height * model.tileCount > MAX_NPM_PEER_ARRAY_COUNT;
  // The package supports neither 3D nor borders.
  if (depth > 1 || data.edges || isTooLarge) return { solved: 0, ms: null };
  const propagator = NPM_PEER_SIDES.map((side) =>
    model.weights.map((_, tile) => model.neighborsOf(tile, side)),
  );
  const runAttempt = () => {
    const peer = new NpmModel();
    Object.assign(peer, { FMX: width, FMY: height, FMXxFMY: width * height, T: model.tileCount });
    Object.assign(peer, { weights: data.weights, propagator });
    peer.onBoundary = (x, y) => !data.wrap && (x < 0 || y < 0 || x >= width || y >= height);
    peer.initialize();
    peer.clear();
    if (data.ground !== undefined) applyGround(peer, data.ground);
    return peer.iterate(0, Math.random);
  };
  warmUp(runAttempt);
  return measureWithRestarts(runAttempt, seedCount, timeLimitMs);
}

/** Assigns `groundTile` to the bottom row, and prunes it from every other cell. */
function applyGround(peer: NpmModel, groundTile: number): void {
  for (let cell = 0; cell < peer.FMXxFMY; cell++) {
    const isBottom = cell >= peer.FMXxFMY - peer.FMX;
    for (let tile = 0; tile < peer.T; tile++) {
      if ((tile === groundTile) !== isBottom) peer.ban(cell, tile);
    }
  }
  peer.propagate();
}
