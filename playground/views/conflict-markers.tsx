import type { Frame } from '../engine/session.ts';

/** An SVG circle for each conflict and repair in layer `z`. All but the current one fade out. */
export function ConflictMarkers({ frame, z = 0 }: { frame: Frame; z?: number }) {
  const { markers, stepCount, size, state } = frame;
  return markers
    .filter(({ position }) => position[2] === z)
    .map(({ position: [x, y], step, isRepair }) => {
      const isResolved = stepCount - step > 1 || state === 'solved';
      return (
        <circle
          key={step}
          class={`${isRepair ? 'repair' : 'conflict'} ${isResolved ? 'resolved' : ''}`}
          cx={x + 0.5}
          cy={y + 0.5}
          r={Math.max(0.6, size[0] / (isRepair ? 24 : 60))}
        />
      );
    });
}
