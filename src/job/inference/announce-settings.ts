import type { Warn } from '../../core/diagnostic.ts';
import { transformsOf } from '../../grid/symmetry.ts';
import { getVolume, isWrapped, type Wrap } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import type { InferenceContext, Settings } from './context.ts';
import { listFreeAxes } from './settings.ts';
import { getDefaultWindow } from './window.ts';
import { hasUnseenPair, inferWrap, toWrap } from './wrap.ts';

/** Announces each inferred option of `settings` that changes the result, with its override. */
export function announceSettings(context: InferenceContext, settings: Settings, warn: Warn): void {
  const { learning, statistics } = context;
  const { window, ground, borders } = settings;
  if (ground && learning.ground === undefined) {
    warn({
      code: 'inferred-ground',
      message: statistics.is2D
        ? "The bottom row is kept as the ground, and the default height is the sample's."
        : 'The bottom layer is kept as the ground.',
      suggestion: { option: 'ground', value: false },
    });
  }
  if (borders.length > 0 && learning.borders === undefined) {
    warn({
      code: 'inferred-borders',
      message:
        borders === 'margin'
          ? 'One value surrounds the sample, so it surrounds a bounded output too.'
          : "The sample's edges differ from its interior, so a bounded output keeps them.",
      suggestion: { option: 'borders', value: [] },
    });
  }
  const defaultWindow = getDefaultWindow(context);
  if (learning.window === undefined && window !== defaultWindow) {
    const reason =
      Number(window) > defaultWindow
        ? "adjacent pairs do not capture the sample's shapes"
        : statistics.is2D
          ? `outputs then vary more, or follow the sample more closely, than at ${defaultWindow}`
          : `the sample has too many patterns at ${defaultWindow}`;
    warn({
      code: 'inferred-window',
      message: `The window is ${window}, because ${reason}.`,
      suggestion: { option: 'window', value: defaultWindow },
    });
  }
  if (learning.wrapSample === undefined) announceWrap(context, settings, warn);
}

function announceWrap(context: InferenceContext, settings: Settings, warn: Warn): void {
  const model = context.getModel(settings);
  const isOverlapping = getVolume(model.window) > 1;
  const freeAxes = listFreeAxes(settings, context.statistics.is2D);
  const wrappedAxes = freeAxes.filter((axis) => isWrapped(settings.wrapSample, axis));
  const cutAxes = isOverlapping ? freeAxes.filter((axis) => !wrappedAxes.includes(axis)) : [];
  const formatAxes = (axes: number[]) => [...toWrap(axes)].join(' and ');
  const sentences: string[] = [];
  if (cutAxes.length > 0) {
    sentences.push(
      `The sample does not wrap along ${formatAxes(cutAxes)}, which would add a seam.`,
    );
  }
  // Wrapping edges that continue is the default, and invents no pair.
  const isForced = settings.wrapSample !== inferWrap(context, settings.window, freeAxes);
  const hasSeam = isForced || wrappedAxes.some((axis) => hasUnseenPair(context.statistics, axis));
  const addedCount = hasSeam ? countAdditions(context, settings) : 0;
  if (addedCount > 0) {
    const subject = isForced ? 'Nothing else fills an output well, so the sample' : 'The sample';
    const noun = `${isOverlapping ? 'pattern' : 'pair'}${addedCount > 1 ? 's' : ''}`;
    sentences.push(
      `${subject} wraps along ${formatAxes(wrappedAxes)}, which adds ${addedCount} ${noun}.`,
    );
  }
  if (sentences.length === 0) return;
  warn({
    code: 'inferred-wrap',
    message: sentences.join(' '),
    suggestion: { option: 'wrapSample', value: cutAxes.length > 0 ? 'xy' : 'none' },
  });
}

/** The number of patterns, or at window 1 of directed pairs, that occur only across a seam. */
function countAdditions(
  { getModel, learning, statistics }: InferenceContext,
  settings: Settings,
): number {
  const model = getModel(settings);
  if (getVolume(model.window) === 1) {
    const unwrapped = getModel({ ...settings, wrapSample: 'none' });
    return model.pairCounts.observed - unwrapped.pairCounts.observed;
  }
  const transforms = transformsOf(learning.symmetry ?? 'none');
  const getWrap = (sampleIndex: number) => {
    const { axes } = transforms[sampleIndex % transforms.length];
    return toWrap(
      listFreeAxes(settings, statistics.is2D).filter((axis) =>
        isWrapped(settings.wrapSample, axes[axis]),
      ),
    );
  };
  return countSeamPatterns(model, getWrap);
}

function countSeamPatterns(model: Model<unknown>, getWrap: (sampleIndex: number) => Wrap): number {
  const isInterior = new Uint8Array(model.tileCount);
  model.samples.forEach(({ size, width, height, values }, sampleIndex) => {
    const [interiorWidth, interiorHeight] = [0, 1].map(
      (axis) => size[axis] - (isWrapped(getWrap(sampleIndex), axis) ? model.window[axis] - 1 : 0),
    );
    for (let start = 0; start < values.length; start += width) {
      if ((start / width) % height >= interiorHeight) continue;
      for (let x = 0; x < interiorWidth; x++) isInterior[values[start + x]] = 1;
    }
  });
  return isInterior.reduce((count, flag) => count + 1 - flag, 0);
}
