import { createVector, type Vector, type Wrap } from '../../grid/vector.ts';
import { Model } from '../../model/model.ts';
import { generate, type Outcome } from '../../solver/generate.ts';
import type { SolverOptions } from '../../solver/solver.ts';
import { isHeightRequired } from '../../world/world-geometry.ts';

/** The work after which a probe gives up: a few tens of milliseconds. */
const PROBE_BUDGET = 10_000_000;
/** The side of a scored probe, by number of dimensions. */
const SCORED_SIDE = { 2: 32, 3: 16 };
/** A flood takes some seeds and not others, so one probe would often miss it. */
const SCORED_SEEDS = [1, 2];
/** Divisible by the short periods that rigid rules can have. */
const PERIODIC_SIDE = 12;

/** Solves a small output with a fixed seed and budget, and by default with no synthesis. */
export function solveProbe(
  model: Model<unknown>,
  options: SolverOptions<unknown>,
): Outcome<unknown> {
  return generate(model, { seed: 1, budget: PROBE_BUDGET, coherence: 0, refine: 0, ...options });
}

/**
 * The mean distances of small outputs from the samples. They are infinite if one is not solved, or
 * if there is no periodic output, which worlds and the last resort of the search need.
 */
export async function scoreModel(
  model: Model<unknown>,
  wrap: Wrap | undefined,
): Promise<{ distance2: number; distance3: number }> {
  const failure = { distance2: Infinity, distance3: Infinity };
  if (!hasPeriodicOutput(model)) return failure;
  const { measureFidelity } = await import('../../verify/fidelity.ts');
  const { dimensions } = model.neighborhood;
  const size = getProbeSize(model, SCORED_SIDE[dimensions]);
  const refine = model.windowSide < 3 ? 2 : 0;
  const score = { distance2: 0, distance3: 0 };
  for (const seed of SCORED_SEEDS) {
    const { grid } = solveProbe(model, { size, wrap, seed, coherence: undefined, refine });
    if (!grid) return failure;
    const { distance2, distance3 } = measureFidelity(grid, model);
    score.distance2 += distance2 / SCORED_SEEDS.length;
    score.distance3 += distance3 / SCORED_SEEDS.length;
  }
  return score;
}

/** Whether `model` has an output that wraps along every axis without a ground. */
export function hasPeriodicOutput(model: Model<unknown>): boolean {
  const interior = isHeightRequired(model) ? model : removeEdges(model);
  if (hasBackground(interior)) return true;
  const wrap = isSideView(model) ? 'x' : 'xy';
  return (
    solveProbe(interior, { size: getProbeSize(model, PERIODIC_SIDE), wrap }).state === 'solved'
  );
}

/** The rules of `model` where there is no edge: its confined tiles are allowed nowhere. */
function removeEdges(model: Model<unknown>): Model<unknown> {
  const confined = model.data.borders?.confined.map(({ tiles }) => ({ tiles, to: [] }));
  return confined ? new Model({ ...model.data, borders: { only: {}, confined } }) : model;
}

/** Whether one tile alone fills an output of any size. */
export function hasBackground({ allowed, weights, data }: Model<unknown>): boolean {
  const { only = {}, confined = [] } = data.borders ?? {};
  return weights.some(
    (_, tile) =>
      allowed.every((rows) => rows[tile].includes(tile)) &&
      Object.values(only).every((tiles) => tiles.includes(tile)) &&
      !confined.some(({ tiles }) => tiles.includes(tile)),
  );
}

function isSideView(model: Model<unknown>): boolean {
  return model.neighborhood.dimensions === 2 && isHeightRequired(model);
}

/** `side` along each axis, except the vertical one of a side view or volume, which is the sample's. */
function getProbeSize(model: Model<unknown>, side: number): Vector {
  const verticalAxis = model.neighborhood.dimensions - 1;
  return createVector((axis) => {
    if (axis === verticalAxis && isHeightRequired(model)) {
      return Math.max(...model.samples.map(({ size }) => size[axis])) + model.window[axis] - 1;
    }
    return axis < 2 ? side : 1;
  });
}
