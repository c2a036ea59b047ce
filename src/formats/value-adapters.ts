import { isColor, parseColor, TRANSPARENT } from '../render/color.ts';
import { createFalseColorMap } from '../render/false-color.ts';
import { getTextLabel, type SampleSource, type ValueAdapter } from './source.ts';

/** The adapter for pixels and voxels. */
export const COLOR_ADAPTER = {
  kind: 'art',
  empty: TRANSPARENT,
  matchesText: (text, color) => parseColor(text) === color,
  renderGrid: (art) => art,
} satisfies ValueAdapter<string>;

/** The adapter for `values` that have no art, which are rendered in false color. */
export function createPlainAdapter(values: readonly unknown[]) {
  const getColor = createFalseColorMap(values);
  const isNumeric = values.every((value) => typeof value === 'number');
  return {
    kind: 'table',
    matchesText: (text, value) =>
      typeof value === 'number'
        ? Number(text) === value
        : text === getTextLabel({ kind: 'table' }, value),
    renderGrid: (grid) => grid.map(getColor),
    getCoordinates: isNumeric ? (value) => [Number(value)] : undefined,
  } satisfies Omit<SampleSource<unknown>, 'samples'>;
}

/** `COLOR_ADAPTER` if all of `values` are colors, and otherwise a plain adapter. */
export function inferValueAdapter(values: readonly unknown[]): ValueAdapter<unknown> {
  return values.every(isColor) ? COLOR_ADAPTER : createPlainAdapter(values);
}
