import { clamp } from '../../src/core/clamp.ts';

/** How unassigned cells are rendered. */
export type Shading = 'blend' | 'count' | 'entropy';

/**
 * RGB stops from a nearly assigned cell to a full domain. Lightness decreases monotonically, so
 * the ramp is readable without distinguishing hues.
 */
export const COLOR_RAMP = [
  [255, 226, 122],
  [255, 143, 92],
  [214, 72, 133],
  [112, 58, 170],
  [38, 36, 92],
];

/** The RGB color at `fraction`, which is clamped to [0, 1]. */
export function sampleColorRamp(fraction: number): number[] {
  const position = clamp(fraction, 0, 1) * (COLOR_RAMP.length - 1);
  const stop = Math.min(COLOR_RAMP.length - 2, Math.floor(position));
  return COLOR_RAMP[stop].map(
    (value, channel) => value + (position - stop) * (COLOR_RAMP[stop + 1][channel] - value),
  );
}
