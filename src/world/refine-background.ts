import { Random, type Seed } from '../core/random.ts';
import { expandBox } from '../grid/box.ts';
import { createVector, ORIGIN } from '../grid/vector.ts';
import type { BlockSolver } from './block-solver.ts';
import { copyOverlap, createPatch, fillPeriodic, type Patch } from './patch.ts';

/** The background's minimum width in blocks, so that blocks lie at many offsets in it. */
const MIN_BACKGROUND_BLOCKS = 1.6;
const MIN_ROUNDS = 4;
const MAX_ROUNDS = 20;
/** After this much work, about half a second, no round beyond `MIN_ROUNDS` starts. */
const MAX_WORK = 200_000_000;

/**
 * Tiles `initialSolution` to at least `1.6 * blockSize`, then re-solves 4 to 20 blocks at random
 * offsets. This removes periodic artifacts and calibrates the tile weights of `solver`.
 */
export function refineBackground(
  initialSolution: Patch,
  solver: BlockSolver,
  blockSize: number,
  seed: Seed,
): Patch {
  const { geometry, calibration } = solver;
  const random = new Random(seed);
  const size = geometry.createAxisVector((axis) => {
    const period = initialSolution.size[axis];
    return Math.ceil((MIN_BACKGROUND_BLOCKS * blockSize) / period) * period;
  });
  const background = createPatch({ from: ORIGIN, size });
  fillPeriodic(initialSolution, background);
  calibration.resetFactors();
  solver.ignoresPositionWeights = true;
  const workLimit = solver.work + MAX_WORK;
  for (let round = 0; round < (solver.work < workLimit ? MAX_ROUNDS : MIN_ROUNDS); round++) {
    const block = {
      from: geometry.createAxisVector((axis) => 2 * random.nextInt(size[axis] / 2), ORIGIN),
      size: geometry.createAxisVector(blockSize - geometry.haloWidth[0]),
    };
    const patch = createPatch(expandBox(block, geometry.haloWidth));
    fillPeriodic(background, patch);
    solver.solveBlock(patch, `${seed} round ${round}`, []);
    calibration.updateFactors(patch.tiles);
    // The part of a block beyond the far edges wraps to the near edges.
    for (const wrapCounts of [ORIGIN, [1, 0, 0], [0, 1, 0], [1, 1, 0]]) {
      const from = createVector((axis) => patch.from[axis] - wrapCounts[axis] * size[axis]);
      copyOverlap({ ...patch, from }, background);
    }
  }
  solver.ignoresPositionWeights = false;
  return background;
}
