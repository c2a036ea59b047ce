import { isWrapped } from '../../grid/vector.ts';
import type { EdgeRules, InferenceContext } from './context.ts';
import { hasFewValues } from './sample-statistics.ts';

/** A map with fewer cells is a chart of tiles rather than a picture of shapes. */
const MIN_SHAPE_CELL_COUNT = 100;
/** With more values, a level is made of transition tiles, and an image may be noisy. */
const MAX_PLAIN_VALUE_COUNT = 16;
/** The distinct ratio of 2×2 patterns above which a level with many values needs only its pairs. */
const MAX_REPETITIVE_RATIO = 0.25;
/** By window, the distinct ratio above which most patterns have one continuation, so outputs tile the sample. */
const MAX_DISTINCT_RATIOS: Record<number, number> = { 2: 0.8, 3: 0.9 };

/** The window that applies unless one is stated or inferred. */
export function getDefaultWindow({
  source,
  learning,
}: Pick<InferenceContext, 'source' | 'learning'>): number {
  return learning.tile ? 1 : (source.window ?? 3);
}

/** Whether an option or the source has a meaning only at its default window. */
export function isWindowFixed({ source, learning, isStaggered }: InferenceContext): boolean {
  const { window, match, neighbors, widen } = learning;
  return Boolean(
    window !== undefined || match || neighbors || widen || source.extendModel || isStaggered,
  );
}

/**
 * The window of 2D samples: large enough to capture their shapes, and small enough that patterns
 * repeat.
 *
 * A level with a ground or a frame has at most window 2. Coherent selection, which is off above
 * that, keeps its pits as narrow and its floor as low as in the sample.
 */
export function inferWindow(context: InferenceContext, { ground, borders }: EdgeRules): number {
  const hasFrame = borders === 'all';
  const { statistics, isArt } = context;
  const valueCount = statistics.valueCounts.length;
  const getDistinctRatio = (side: number) => statistics.getPatterns([side, side, 1]).distinctRatio;
  const defaultWindow = getDefaultWindow(context);
  if (valueCount > MAX_PLAIN_VALUE_COUNT) {
    // A noisy image is reported, with the remedy of quantizing it.
    if (isArt || (defaultWindow === 1 && !hasFrame)) return defaultWindow;
    return getDistinctRatio(2) <= MAX_REPETITIVE_RATIO ? 2 : 1;
  }
  const hasShapes =
    valueCount > 1 && hasFewValues(statistics) && statistics.cellCount >= MIN_SHAPE_CELL_COUNT;
  if (defaultWindow === 1 && !hasShapes && !hasFrame) return 1;
  let window = (ground || hasFrame) && !isArt ? 2 : hasShapes ? 3 : defaultWindow;
  const { wrapSample = 'xy' } = context.learning;
  for (const axis of [0, 1]) {
    const canWrap = isWrapped(wrapSample, axis) && !(ground && axis === 1);
    if (!canWrap) window = Math.min(window, statistics.getMinLength(axis));
  }
  while (window > 1 && getDistinctRatio(window) > MAX_DISTINCT_RATIOS[window]) window--;
  return window;
}
