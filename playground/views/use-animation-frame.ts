import { useEffect, useRef } from 'preact/hooks';

/** Caps the time step after a suspension, such as while the tab is hidden. */
const MAX_FRAME_SECONDS = 0.1;

/** Calls `onFrame` before every repaint, with the time since the previous one. */
export function useAnimationFrame(onFrame: (elapsedSeconds: number) => void): void {
  const latestCallback = useRef(onFrame);
  latestCallback.current = onFrame;
  useEffect(() => {
    let previousTime: number | undefined;
    let requestId = requestAnimationFrame(function runFrame(time) {
      latestCallback.current(Math.min(MAX_FRAME_SECONDS, (time - (previousTime ?? time)) / 1000));
      previousTime = time;
      requestId = requestAnimationFrame(runFrame);
    });
    return () => cancelAnimationFrame(requestId);
  }, []);
}
