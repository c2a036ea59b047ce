import type { Warn } from '../../core/diagnostic.ts';
import { InputError, LimitError } from '../../core/errors.ts';
import { listSideValues } from '../../grid/boundary-values.ts';
import { SIDES } from '../../grid/side.ts';
import { announceSettings } from './announce-settings.ts';
import { canKeepBorders, inferBorders } from './borders.ts';
import type { InferenceContext, Settings } from './context.ts';
import { scoreModel } from './probe.ts';
import { toWrap } from './wrap.ts';

/** With more values, a map has too many distinct windows for its size, and needs only its pairs. */
const MAX_PLAIN_VALUE_COUNT = 16;
/** Above this ratio of distinct windows to windows, most have one continuation, so outputs copy. */
const MAX_DISTINCT_RATIO = 0.5;
/** How much lower its `distance3` must be for a wrap that invents a seam to be selected. */
const SEAM_PENALTY = 0.25;
/** A window with at most this `distance3` is accepted with no comparison. */
const GOOD_DISTANCE = 0.08;

/**
 * Infers and announces the options that the recipe omits for hexagonal samples: the window
 * whose probes are nearest to the samples, and a wrap only if it is far nearer.
 */
export async function inferHexagonSettings(
  context: InferenceContext,
  warn: Warn,
): Promise<Settings> {
  const { learning, statistics, getModel } = context;
  const base = {
    ground: learning.ground ?? !statistics.is2D,
    wrapSample: learning.wrapSample ?? 'none',
  };
  const windows = listWindows(context).filter((window, index, { length }) => {
    const settings = { ...base, window, borders: [] };
    return index === length - 1 || hasRepeatedWindows(context, settings);
  });
  const isUnstated = !learning.borders && !base.ground && base.wrapSample === 'none';
  const borders = isUnstated ? inferBorders(context) : undefined;
  const framed = borders
    ? windows
        .map((window) => ({ ...base, window, borders }))
        .filter((settings) => canKeepBorders(getModel(settings), statistics))
    : [];
  const candidates =
    framed.length > 0
      ? framed
      : windows.map((window) => ({ ...base, window, borders: learning.borders ?? [] }));
  const settings = await selectByProbes(context, candidates);
  const { wrapSample } = settings;
  announceSettings({ ...context, learning: { ...learning, wrapSample } }, settings, warn);
  const countPairs = (it: Settings) => getModel(it).pairCounts.observed;
  const addedCount = countPairs(settings) - countPairs({ ...settings, ...base });
  if (addedCount > 0) {
    warn({
      code: 'inferred-wrap',
      message:
        `Outputs then follow the sample more closely, so it wraps along ${[...wrapSample].join(' and ')}, ` +
        `which adds ${addedCount} pairs.`,
      suggestion: { option: 'wrapSample', value: 'none' },
    });
  }
  return settings;
}

/** The windows that may be used, in descending order. */
function listWindows({ learning, statistics }: InferenceContext): Settings['window'][] {
  if (learning.window !== undefined) return [learning.window];
  const needsPairs = learning.widen || statistics.valueCounts.length > MAX_PLAIN_VALUE_COUNT;
  return needsPairs ? [1] : [3, 2, 1];
}

function hasRepeatedWindows({ getModel }: InferenceContext, settings: Settings): boolean {
  try {
    // A negative weight marks a position outside a rotated copy.
    const { tileCount, samples, data } = getModel(settings);
    const weights = data.sampleWeights?.flat() ?? samples.flatMap(({ values }) => values);
    return tileCount <= MAX_DISTINCT_RATIO * weights.filter((weight) => weight >= 0).length;
  } catch (error) {
    // The window does not fit in the sample, or gives too many tiles.
    if (error instanceof LimitError) return false;
    if (error instanceof InputError && error.code === 'size-mismatch') return false;
    throw error;
  }
}

async function selectByProbes(context: InferenceContext, candidates: readonly Settings[]) {
  const { learning, statistics, getModel } = context;
  const smallest = candidates[candidates.length - 1];
  const trials = candidates.map((settings) => ({ settings, penalty: 0 }));
  if (!learning.wrapSample && !smallest.ground && smallest.borders.length === 0) {
    const { period } = getModel(smallest).neighborhood;
    const axes = [0, 1].filter((axis) =>
      statistics.samples.every(({ size }) => size[axis] % period[axis] === 0),
    );
    const settings = { ...smallest, wrapSample: toWrap(axes) };
    // Across an empty margin, a wrap only lets shapes end where the sample's edge cuts them.
    if (axes.every((axis) => hasEmptyMargin(context, axis)))
      trials[trials.length - 1].settings = settings;
    else trials.push({ settings, penalty: SEAM_PENALTY });
  }
  if (trials.length === 1 || !statistics.is2D) return trials[0].settings;
  let [best, minCost] = [smallest, Infinity];
  for (const { settings, penalty } of trials) {
    if (minCost <= Math.max(penalty, GOOD_DISTANCE)) break;
    const { distance3 } = await scoreModel(getModel(settings), context.output.wrap);
    if (distance3 + penalty < minCost) [best, minCost] = [settings, distance3 + penalty];
  }
  return best;
}

/** Whether, in every sample, the first or last line along `axis` is empty. */
function hasEmptyMargin({ source }: InferenceContext, axis: number): boolean {
  const sides = SIDES.slice(2 * axis, 2 * axis + 2);
  return source.samples.every((sample) =>
    sides.some((side) => listSideValues(sample, side).every((it) => it === source.empty)),
  );
}
