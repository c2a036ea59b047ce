import { useEffect } from 'preact/hooks';
import type { ChunkLoader, ChunkSink } from '../state/chunk-loader.ts';
import { useAnimationFrame } from './use-animation-frame.ts';
import { useScene } from './use-scene.ts';

interface WorldView3DProps {
  chunkLoader: ChunkLoader;
  isMoving: boolean;
}

/** The distance from the camera's target within which chunks are loaded. */
const VIEW_RADIUS_CHUNKS = 3;
const SPEED_CHUNKS_PER_SECOND = 0.4;

/** A 3D world under a moving camera. */
export function WorldView3D({ chunkLoader, isMoving }: WorldView3DProps) {
  const { canvas, scene } = useScene();
  const [chunkWidth] = chunkLoader.layout.renderedSize;
  const viewRadius = VIEW_RADIUS_CHUNKS * chunkWidth;
  useEffect(() => scene?.configureWorldCamera(viewRadius), [scene]);
  useAnimationFrame((elapsedSeconds) => {
    if (!scene) return;
    const sink: ChunkSink = {
      addChunk: ({ key, x, y }, { mesh }) => mesh && scene.setMesh(key, mesh, x, y),
      removeChunk: (key) => scene.removeObject(key),
    };
    const speed = isMoving ? chunkLoader.speedFactor * SPEED_CHUNKS_PER_SECOND * chunkWidth : 0;
    const { x, z } = scene.moveCameraForward(speed * elapsedSeconds, viewRadius);
    chunkLoader.updateView(sink, x, z, [viewRadius, viewRadius]);
  });
  return <canvas ref={canvas} class="scene" aria-label="World" tabIndex={0} />;
}
