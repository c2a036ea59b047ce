import { useEffect, useRef } from 'preact/hooks';
import { useAsyncResult } from './use-async-result.ts';

/** Creates a scene on the element bound to `canvas`. three.js is loaded on first use. */
export function useScene() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useAsyncResult(async () => {
    const { Scene } = await import('./scene.ts');
    return canvas.current ? new Scene(canvas.current) : undefined;
  }, []);
  useEffect(() => () => scene?.dispose(), [scene]);
  return { canvas, scene };
}
