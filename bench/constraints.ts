// Usage: node bench/constraints.ts [DUNGEON.png...]
// Measures the cost of each constraint. In the samples given as arguments, white is floor.
import { basename } from 'node:path';
import { resolveProjectPath } from '../scripts/project-path.ts';
import {
  apart,
  type Constraint,
  connected,
  count,
  type Extent,
  Grid,
  generate,
  longestRun,
  type Model,
  mirrored,
  overlapping,
  supported,
} from '../src/index.ts';
import { load } from '../src/node/index.ts';
import { getMedian, getSum } from './statistics.ts';
import { formatNumber, printRow } from './table.ts';
import { listSeeds, measureTime, warmUp } from './timing.ts';

const SEED_COUNT = 20;
const EMPTY_VOXEL = '#00000000';
const ROCK = '#171425';
const TORCH = '#fbe7b0';

/** Trees whose patterns allow a crown with no trunk, so `supported` has an effect. */
const forest = Grid.from([22, 22, 10], (x, y, z) => {
  if (z === 0) return 'grass';
  for (const [trunkX, trunkY, height] of [
    [4, 4, 3],
    [14, 6, 5],
    [8, 15, 4],
    [17, 16, 3],
  ]) {
    const trunkDistance = Math.abs(x - trunkX) + Math.abs(y - trunkY);
    if (trunkDistance === 0 && z <= height) return 'trunk';
    if (z >= height && trunkDistance + Math.abs(z - height - 1) <= 2) return 'leaf';
  }
  return EMPTY_VOXEL;
});

const sample = await load(resolveProjectPath('examples/dungeon.png'));
const dungeon = overlapping([sample], { symmetry: 'mirror' });
const isNotRock = (color: string) => color !== ROCK;
const corners = [
  [8, 8],
  [247, 247],
] as const;
const cases: [name: string, Model<string>, size: Extent, Constraint<string>][] = [
  ['dungeon, connected', dungeon, 256, connected(isNotRock)],
  ['dungeon, two corners connected', dungeon, 256, connected(isNotRock, { points: corners })],
  ['dungeon, at least 55% rock', dungeon, 128, count(ROCK, { atLeast: '55%' })],
  ['dungeon, runs of at most 20', dungeon, 128, longestRun('#9a7f6b', 20)],
  ['dungeon, torches 5 from water', dungeon, 128, apart(TORCH, 5, { from: '#4fb3c4' })],
  ['dungeon, mirrored', dungeon, 128, mirrored('x')],
  [
    'forest, supported',
    overlapping([forest], { ground: true }),
    [64, 64, 16],
    supported((value) => value !== EMPTY_VOXEL),
  ],
];
for (const path of process.argv.slice(2)) {
  const model = overlapping([await load(path)], { symmetry: 'all' });
  cases.push([`${basename(path)}, connected`, model, 256, connected('#ffffff')]);
}

printRow('case', 'size', 'solved', 'base ms', 'ms', 'median ms', 'ratio');
for (const [name, model, size, constraint] of cases) {
  const [baselineRuns, runs] = [[], [constraint]].map((constraints) => {
    const solveCase = (seed: number) => generate(model, { size, seed, constraints }).state;
    warmUp(solveCase);
    return listSeeds(SEED_COUNT).map((seed) => measureTime(() => solveCase(seed)));
  });
  const times = runs.map(({ ms }) => ms);
  const meanMs = getSum(times) / SEED_COUNT;
  const baselineMs = getSum(baselineRuns.map(({ ms }) => ms)) / SEED_COUNT;
  const solvedCount = runs.filter(({ result }) => result === 'solved').length;
  const cells = [baselineMs, meanMs, getMedian(times), meanMs / baselineMs].map(formatNumber);
  printRow(name, [size].flat().join('x'), `${solvedCount}/${SEED_COUNT}`, ...cells);
}
