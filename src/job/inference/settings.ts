import { LimitError } from '../../core/errors.ts';
import { getSideAxis, type Side } from '../../grid/side.ts';
import { getVolume } from '../../grid/vector.ts';

import { canKeepBorders, inferBorders } from './borders.ts';
import type { EdgeRules, InferenceContext, Settings } from './context.ts';
import { hasHeadroom } from './enclosure.ts';
import { canGrowVertically, inferGround } from './ground.ts';
import { hasBackground, scoreModel, solveProbe } from './probe.ts';
import { getDefaultWindow, inferWindow, isWindowFixed } from './window.ts';
import { inferWrap, toWrap } from './wrap.ts';

/** A probe with at most this `distance2` is accepted with no comparison. */
const GOOD_DISTANCE = 0.2;
/** How much lower its `distance2` must be for a wrap that invents a seam to be selected. */
const SEAM_PENALTY = 0.15;
/** How much lower its `distance2` must be for a smaller window to be selected. */
const WINDOW_PENALTY = 0.04;
/** A level with at most this distinct ratio of 3×3 patterns has reliable pattern frequencies. */
const MAX_SATURATED_RATIO = 0.15;
const FEASIBILITY_SIDE = 32;
/** Bounds voxels times patterns in a volume that is searched at its default window. */
const MAX_SAMPLE_CANDIDATES = 2 ** 27;

/**
 * Infers the options that the recipe omits. Structural rules propose them, and small probes are
 * solved only where a proposal could fail.
 */
export async function inferSettings(context: InferenceContext): Promise<Settings> {
  const settings = inferEdgeRules(context);
  const model = context.getModel(settings);
  if (getVolume(model.window) === 1) return wrapIfUnsolvable(context, settings);
  const { wrapSample, borders } = context.learning;
  const canWrap = !wrapSample && settings.wrapSample !== wrapFully(context, settings).wrapSample;
  // A margin thinner than the window admits few patterns beside it.
  const hasThinMargin = !borders && settings.borders === 'margin' && !hasBackground(model);
  return canWrap || hasThinMargin
    ? selectByProbes(context, settings, canWrap)
    : reduceSaturatedWindow(context, settings);
}

/** Of x and y, the axes that have no border to prevent wrapping. */
export function listFreeAxes({ borders, ground }: EdgeRules, is2D: boolean): number[] {
  if (borders === 'all') return [];
  const sides: readonly Side[] = borders === 'margin' ? [] : borders;
  return (ground && is2D ? [0] : [0, 1]).filter((axis) => !sides.map(getSideAxis).includes(axis));
}

function wrapFully({ statistics }: InferenceContext, settings: Settings): Settings {
  return { ...settings, wrapSample: toWrap(listFreeAxes(settings, statistics.is2D)) };
}

/** Settings with the borders or else the ground of the samples, if the model can keep them. */
function inferEdgeRules(context: InferenceContext): Settings {
  const { learning, statistics, getModel } = context;
  const borders = learning.borders || learning.ground ? undefined : inferBorders(context);
  // Borders on every side would silently cancel a stated wrap.
  if (borders === 'margin' || (borders && (learning.wrapSample ?? 'none') === 'none')) {
    const settings = completeSettings(context, false, borders);
    const feasibleSettings = [settings, ...listSmallerWindows(context, settings)].find((it) =>
      canKeepBorders(getModel(it), statistics),
    );
    if (feasibleSettings) return feasibleSettings;
  }
  const statedBorders = learning.borders ?? [];
  if (learning.ground === undefined && inferGround(context)) {
    const settings = completeSettings(context, true, statedBorders);
    if (!statistics.is2D || canGrowVertically(getModel(settings))) return settings;
  }
  return completeSettings(context, learning.ground ?? false, statedBorders);
}

function completeSettings(
  context: InferenceContext,
  ground: boolean,
  borders: Settings['borders'],
): Settings {
  const edgeRules = { ground, borders };
  const window = context.learning.window ?? getDefaultWindow(context);
  if (isWindowFixed(context)) return setWindow(context, edgeRules, window);
  if (context.statistics.is2D)
    return setWindow(context, edgeRules, inferWindow(context, edgeRules));
  const settings = setWindow(context, edgeRules, window);
  const isReduced = Number(window) > 2 && hasTooManyPatterns(context, settings);
  return isReduced ? setWindow(context, edgeRules, 2) : settings;
}

/** Whether a volume has more patterns than a model can have, or than a search of its size affords. */
function hasTooManyPatterns(context: InferenceContext, settings: Settings): boolean {
  try {
    const model = context.getModel(settings);
    const isCostly = model.tileCount * context.statistics.cellCount > MAX_SAMPLE_CANDIDATES;
    return isCostly && !hasHeadroom(model, context.source.empty);
  } catch (error) {
    if (error instanceof LimitError) return true;
    throw error;
  }
}

function setWindow(
  context: InferenceContext,
  edgeRules: EdgeRules,
  window: Settings['window'],
): Settings {
  const wrapSample =
    context.learning.wrapSample ??
    inferWrap(context, window, listFreeAxes(edgeRules, context.statistics.is2D));
  return { ...edgeRules, window, wrapSample };
}

/** `settings` with each smaller window that may replace its own, in descending order. */
function listSmallerWindows(context: InferenceContext, settings: Settings): Settings[] {
  if (isWindowFixed(context) || !context.statistics.is2D) return [];
  // Pairs of pixels are too little context to draw anything.
  return (context.isArt ? [2] : [2, 1])
    .filter((window) => window < Number(settings.window))
    .map((window) => setWindow(context, settings, window));
}

/** At window 1, wraps along the fewest axes with which there is an output, if there is none. */
function wrapIfUnsolvable(context: InferenceContext, settings: Settings): Settings {
  const { source, learning, statistics, isStaggered, getModel } = context;
  const { wrapSample, widen, match } = learning;
  const hasOtherPairs = widen || match === 'edges' || source.extendModel;
  const hasBorders = settings.ground || settings.borders.length > 0;
  if (wrapSample || hasOtherPairs || hasBorders || isStaggered || !statistics.is2D) return settings;
  const isSolvable = (candidate: Settings) =>
    hasBackground(getModel(candidate)) ||
    solveProbe(getModel(candidate), { size: FEASIBILITY_SIDE }).state !== 'impossible';
  const wraps = ['none', 'y', 'x', 'xy'] as const;
  return wraps.map((it) => ({ ...settings, wrapSample: it })).find(isSolvable) ?? settings;
}

/**
 * Patterns that end at an edge of the sample can leave too few to fill an output well. A smaller
 * window has more, and invents nothing; wrapping is the last resort.
 */
async function selectByProbes(
  context: InferenceContext,
  settings: Settings,
  canWrap: boolean,
): Promise<Settings> {
  const { getModel, output } = context;
  const candidates = [settings, ...listSmallerWindows(context, settings)].map(
    (candidate, index) => ({ candidate, penalty: index * WINDOW_PENALTY }),
  );
  const fallback = canWrap ? wrapFully(context, settings) : settings;
  if (canWrap) candidates.push({ candidate: fallback, penalty: SEAM_PENALTY });
  if (candidates.length === 1) return settings;
  let [best, minCost] = [fallback, Infinity];
  for (const { candidate, penalty } of candidates) {
    const { distance2 } = await scoreModel(getModel(candidate), output.wrap);
    if (distance2 + penalty < minCost) [best, minCost] = [candidate, distance2 + penalty];
    if (distance2 <= GOOD_DISTANCE) break;
  }
  return best;
}

/**
 * Window 2 is refined toward the frequencies of 3×3 patterns. In a level that repeats them often,
 * such as a cave, that can follow the sample more closely than window 3, which draws streaks.
 */
async function reduceSaturatedWindow(
  context: InferenceContext,
  settings: Settings,
): Promise<Settings> {
  const { statistics, isArt, getModel, output } = context;
  const [smaller] = listSmallerWindows(context, settings);
  if (isArt || smaller?.window !== 2) return settings;
  if (statistics.getPatterns([3, 3, 1]).distinctRatio > MAX_SATURATED_RATIO) return settings;
  const score = await scoreModel(getModel(settings), output.wrap);
  const smallerScore = await scoreModel(getModel(smaller), output.wrap);
  return smallerScore.distance3 < score.distance3 ? smaller : settings;
}
