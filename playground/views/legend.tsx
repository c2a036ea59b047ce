import { COLOR_RAMP } from '../engine/shading.ts';

/** The color ramp of unassigned cells, between two labels. */
export function Legend({ minLabel, maxLabel }: { minLabel: string; maxLabel: string }) {
  const colors = COLOR_RAMP.map((color) => `rgb(${color})`);
  return (
    <p class="legend">
      {minLabel}
      <span style={{ background: `linear-gradient(to right, ${colors})` }} />
      {maxLabel}
    </p>
  );
}
