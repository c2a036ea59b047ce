// Usage: npm run --silent bench -- ... --json | node bench/results.ts
// Summarizes the results, as the benchmark does without --json.
import { readFileSync } from 'node:fs';
import { getGeometricMean, getMedian, getSum } from './statistics.ts';
import { formatNumber } from './table.ts';

const WORST_COUNT = 6;
/** The prefix of the names of problems that are tile sets, and not overlapping models. */
const TILE_SET_PREFIX = 'tiles-';

/** A line of the `--json` output. Times are in milliseconds, and `null` means no solution. */
export interface ProblemResult {
  readonly name: string;
  readonly seeds: number;
  readonly solved: number;
  readonly impossible?: boolean;
  readonly ms: number | null;
  readonly slowest: number;
  readonly distance?: number | null;
  /** In a first solve, the time to import the library, which `ms` excludes. */
  readonly importMs?: number;
  readonly peers: Record<string, number | null>;
}

/** Reads lines of JSON from standard input. */
export function readResults(): ProblemResult[] {
  const lines = readFileSync(0, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** The peer with the lowest time, which is infinite if none finished. */
export function findFastestPeer({ peers }: ProblemResult): { name: string; ms: number } {
  return Object.entries(peers).reduce(
    (fastest, [name, ms]) => (ms !== null && ms < fastest.ms ? { name, ms } : fastest),
    { name: '', ms: Infinity },
  );
}

/** The fastest peer's time over Tilewave's, or `null` unless both finished. */
export function getSpeedup(result: ProblemResult): number | null {
  const speedup = findFastestPeer(result).ms / (result.ms ?? 0);
  return Number.isFinite(speedup) ? speedup : null;
}

export function summarizeResults(results: readonly ProblemResult[]): string {
  const possible = results.filter(({ impossible }) => !impossible);
  const isTileSet = ({ name }: ProblemResult) => name.startsWith(TILE_SET_PREFIX);
  const importTimes = results.flatMap(({ importMs }) => importMs ?? []);
  const withImport = results.flatMap(({ ms, importMs, ...rest }) =>
    ms && importMs ? [{ ...rest, ms: ms + importMs }] : [],
  );
  const peerNames = new Set(results.flatMap(({ peers }) => Object.keys(peers)));
  const groups: Record<string, readonly ProblemResult[]> = {
    'the fastest peer': results,
    [`the fastest peer, ${TILE_SET_PREFIX}* only`]: results.filter(isTileSet),
    'the fastest peer, the others only': results.filter((result) => !isTileSet(result)),
    'the fastest peer, counting the import of Tilewave': withImport,
  };
  for (const name of peerNames) {
    groups[name] = results.map((result) => ({ ...result, peers: { [name]: result.peers[name] } }));
  }
  const seedCount = getSum(possible.map(({ seeds }) => seeds));
  const incomplete = possible.filter(({ solved, seeds }) => solved < seeds);
  const lines = [
    ...Object.entries(groups).map(([label, group]) => describeSpeedup(label, group)),
    `Lowest speedups: ${listWorst(results, getSpeedup, 1, 'x')}`,
    `Highest mean times: ${listWorst(results, ({ ms }) => ms, -1, ' ms')}`,
    `Solved ${getSum(possible.map(({ solved }) => solved))} of ${seedCount} seeds.`,
    ...incomplete.map(({ name, solved, seeds }) => `  ${name}: ${solved} of ${seeds}`),
    importTimes.length > 0 && `Median import: ${formatNumber(getMedian(importTimes))} ms`,
  ];
  return lines.filter(Boolean).join('\n');
}

function describeSpeedup(label: string, results: readonly ProblemResult[]): string | undefined {
  const speedups = results.flatMap((result) => getSpeedup(result) ?? []);
  if (speedups.length === 0) return undefined;
  const mean = formatNumber(getGeometricMean(speedups));
  return `${mean}x ${label} (geometric mean of ${speedups.length} problems)`;
}

/** Lists the first results by `getValue`, ascending if `sign` is 1 and descending if it is -1. */
function listWorst(
  results: readonly ProblemResult[],
  getValue: (result: ProblemResult) => number | null,
  sign: 1 | -1,
  unit: string,
): string {
  return results
    .map((result) => ({ name: result.name, value: getValue(result) ?? Number.NaN }))
    .filter(({ value }) => !Number.isNaN(value))
    .sort((a, b) => sign * (a.value - b.value))
    .slice(0, WORST_COUNT)
    .map(({ name, value }) => `${name} ${formatNumber(value)}${unit}`)
    .join(', ');
}

if (import.meta.main) console.log(summarizeResults(readResults()));
