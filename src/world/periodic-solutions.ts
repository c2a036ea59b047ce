import { InputError } from '../core/errors.ts';
import type { Seed } from '../core/random.ts';
import { getVolume, isWrapped, ORIGIN, type Vector } from '../grid/vector.ts';
import { buildNeighborTable } from '../topology/neighbor-table.ts';
import type { BlockSolver } from './block-solver.ts';
import type { Patch } from './patch.ts';
import { refineBackground } from './refine-background.ts';
import type { WorldGeometry } from './world-geometry.ts';

/** The first sides tried are multiples of these, because rigid rules wrap only at their period. */
const PERIOD_FACTORS = [12, 10, 14, 22];
/** Their target length in blocks, and its limit in cells: large wrapped outputs are slow to solve. */
const TARGET_SIDE_BLOCKS = 1.3;
const MAX_TARGET_SIDE = 84;
/** Finally every rectangle up to this side is tried, the largest first. */
const MAX_EXHAUSTIVE_SIDE = 16;

/** Yields refined periodic solutions, the most varied first. Throws if there is none. */
export function* findPeriodicSolutions(
  solver: BlockSolver,
  blockSize: number,
  seed: Seed,
): Generator<Patch> {
  const { geometry } = solver;
  const sample = findPeriodicSample(geometry);
  if (sample) yield refineBackground(sample, solver, blockSize, seed);
  let hasSolution = sample !== undefined;
  let isEverySizeRefuted = true;
  const targetSide = Math.min(TARGET_SIDE_BLOCKS * blockSize, MAX_TARGET_SIDE);
  for (const size of listCandidateSizes(geometry, targetSide)) {
    const outcome = solver.solvePeriodic(size, seed);
    isEverySizeRefuted &&= outcome === 'impossible';
    if (typeof outcome === 'string') continue;
    hasSolution = true;
    yield refineBackground(outcome, solver, blockSize, seed);
  }
  if (!hasSolution) throw createNoBackgroundError(geometry, isEverySizeRefuted);
}

/**
 * The model's only sample, if it is valid when wrapped. It is the best background, because a wrapped
 * search often produces a band around the whole torus, such as a canal, that no block can terminate.
 */
function findPeriodicSample(geometry: WorldGeometry): Patch | undefined {
  const { samples, neighborhood, allowed, data } = geometry.model;
  if (samples.length !== 1 || geometry.boundedAxis || data.borders) return undefined;
  const [{ size, values: tiles }] = samples;
  if (!canWrap(geometry, size)) return undefined;
  const directionCount = allowed.length;
  const isValid = buildNeighborTable(size, 'xy', neighborhood).every((neighbor, edge) => {
    const tile = tiles[Math.floor(edge / directionCount)];
    return allowed[edge % directionCount][tile].includes(tiles[neighbor]);
  });
  return isValid ? { from: ORIGIN, size, tiles: Uint16Array.from(tiles) } : undefined;
}

function listCandidateSizes(geometry: WorldGeometry, targetSide: number): Vector[] {
  const largeSizes = PERIOD_FACTORS.map((factor) =>
    geometry.createAxisVector(factor * Math.ceil(targetSide / factor)),
  );
  const sampleSizes = geometry.model.samples.map(({ size }) =>
    geometry.createAxisVector((axis) => size[axis]),
  );
  const smallSizes: Vector[] = [];
  for (let width = 1; width <= MAX_EXHAUSTIVE_SIDE; width++) {
    for (let height = 1; height <= MAX_EXHAUSTIVE_SIDE; height++) {
      smallSizes.push(geometry.createAxisVector((axis) => [width, height][axis]));
    }
  }
  smallSizes.sort((a, b) => getVolume(b) - getVolume(a));
  const sizes = [...largeSizes, ...sampleSizes, ...smallSizes];
  const distinctSizes = new Map(sizes.map((size) => [String(size), size])).values();
  return distinctSizes.filter((size) => canWrap(geometry, size)).toArray();
}

function canWrap({ model, endlessAxes }: WorldGeometry, size: Vector): boolean {
  return model.neighborhood.period.every(
    (period, axis) => !isWrapped(endlessAxes, axis) || size[axis] % period === 0,
  );
}

function createNoBackgroundError(
  { model, boundedAxis, column }: WorldGeometry,
  isEverySizeRefuted: boolean,
): InputError {
  const isLearned = model.samples.length > 0;
  const finding = isEverySizeRefuted ? 'the rules allow none at any size tried' : 'none was found';
  const sentences = [`A world needs a periodic background, and ${finding}.`];
  if (boundedAxis) sentences.push(`A height other than ${column.size[boundedAxis]} may have one.`);
  if (!isLearned) sentences.push('Add a tile that is allowed adjacent to itself.');
  return new InputError(sentences.join(' '), {
    code: isEverySizeRefuted ? 'impossible' : 'gave-up',
    ...(isLearned && { suggestion: { option: 'wrapSample', value: 'xy' } }),
  });
}
