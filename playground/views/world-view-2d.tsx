import { useMemo, useRef } from 'preact/hooks';
import type { Chunk, ChunkLoader, ChunkSink } from '../state/chunk-loader.ts';
import { ARROW_KEY_OFFSETS } from './grid-view.tsx';
import { useAnimationFrame } from './use-animation-frame.ts';

interface WorldView2DProps {
  chunkLoader: ChunkLoader;
  isMoving: boolean;
  zoom: number;
  onZoom(factor: number): void;
}

/** In CSS pixels, at a zoom of 1. */
const CHUNK_DISPLAY_WIDTH = 256;
/** In CSS pixels per second. */
const AUTO_PAN_SPEED = 70;
/** In CSS pixels per key press. */
const KEY_PAN_DISTANCE = 60;
const FADE_IN_DURATION_MS = 350;

/** A 2D world that can be panned and zoomed. */
export function WorldView2D({ chunkLoader, isMoving, zoom, onZoom }: WorldView2DProps) {
  const { renderedSize, isSideView } = chunkLoader.layout;
  const [chunkWidth, chunkHeight] = renderedSize;
  const canvas = useRef<HTMLCanvasElement>(null);
  /** `x` and `y` are the view's center in world pixels. `scale` is CSS pixels per world pixel. */
  const camera = useRef({ x: 0, y: isSideView ? chunkHeight / 2 : 0, scale: 1 }).current;
  const [loadedChunks, sink] = useMemo(() => {
    const chunks = new Map<string, Chunk & { bitmap: OffscreenCanvas; loadTime: number }>();
    const sink: ChunkSink = {
      addChunk(chunk, { image }) {
        const bitmap = new OffscreenCanvas(chunkWidth, chunkHeight);
        if (image) bitmap.getContext('2d')?.putImageData(image, 0, 0);
        chunks.set(chunk.key, { ...chunk, bitmap, loadTime: performance.now() });
      },
      removeChunk: (key) => chunks.delete(key),
    };
    return [chunks, sink] as const;
  }, []);
  const panCamera = (deltaX: number, deltaY: number) => {
    camera.x += deltaX / camera.scale;
    if (!isSideView) camera.y += deltaY / camera.scale;
  };

  useAnimationFrame((elapsedSeconds) => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const { clientWidth: width, clientHeight: height } = context.canvas;
    camera.scale = zoom * (isSideView ? height / chunkHeight : CHUNK_DISPLAY_WIDTH / chunkWidth);
    const distance = isMoving ? chunkLoader.speedFactor * AUTO_PAN_SPEED * elapsedSeconds : 0;
    panCamera(distance, -0.4 * distance);
    chunkLoader.updateView(sink, camera.x, camera.y, [
      (0.55 * width) / camera.scale,
      (0.55 * height) / camera.scale,
    ]);

    // Setting the size clears the canvas.
    context.canvas.width = width * devicePixelRatio;
    context.canvas.height = height * devicePixelRatio;
    const scale = camera.scale * devicePixelRatio;
    context.imageSmoothingEnabled = scale < 2;
    // Rounding each edge to a device pixel prevents seams between chunks.
    const toCanvasX = (x: number) =>
      Math.round(x * scale) - Math.round(camera.x * scale - context.canvas.width / 2);
    const toCanvasY = (y: number) =>
      Math.round(y * scale) - Math.round(camera.y * scale - context.canvas.height / 2);
    for (const { bitmap, loadTime, x, y } of loadedChunks.values()) {
      context.globalAlpha = Math.min(1, (performance.now() - loadTime) / FADE_IN_DURATION_MS);
      context.drawImage(
        bitmap,
        toCanvasX(x),
        toCanvasY(y),
        toCanvasX(x + chunkWidth) - toCanvasX(x),
        toCanvasY(y + chunkHeight) - toCanvasY(y),
      );
    }
  });

  const lastDragEvent = useRef<PointerEvent | undefined>(undefined);
  return (
    <canvas
      ref={canvas}
      class="world-view-2d"
      aria-label="World"
      tabIndex={0}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        lastDragEvent.current = event;
      }}
      onPointerMove={(event) => {
        const previous = lastDragEvent.current;
        if (previous?.pointerId !== event.pointerId) return;
        panCamera(previous.clientX - event.clientX, previous.clientY - event.clientY);
        lastDragEvent.current = event;
      }}
      onLostPointerCapture={() => (lastDragEvent.current = undefined)}
      onWheel={(event) => {
        event.preventDefault();
        onZoom(2 ** (-event.deltaY / 400));
      }}
      onKeyDown={(event) => {
        const offset = ARROW_KEY_OFFSETS[event.key];
        if (!offset) return;
        event.preventDefault();
        panCamera(KEY_PAN_DISTANCE * offset[0], KEY_PAN_DISTANCE * offset[1]);
      }}
    />
  );
}
