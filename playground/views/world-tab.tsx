import { useState } from 'preact/hooks';
import { clamp } from '../../src/core/clamp.ts';
import type { ProjectSummary } from '../engine/session.ts';
import { ChunkLoader } from '../state/chunk-loader.ts';
import { player, prefersReducedMotion, randomizeSeed } from '../state/store.ts';
import { toDiagnostic } from '../state/to-diagnostic.ts';
import { Button } from './controls.tsx';
import { DiagnosticText } from './diagnostic-text.tsx';
import { formatCount } from './format-count.ts';
import { useAsyncResult } from './use-async-result.ts';
import { WorldView2D } from './world-view-2d.tsx';
import { WorldView3D } from './world-view-3d.tsx';

const MIN_ZOOM = 0.25;
const MAX_ZOOM = 4;

/** An endless world, generated as it enters the view. */
export function WorldTab({ summary: { isRendered3D } }: { summary: ProjectSummary }) {
  const [isMoving, setMoving] = useState(!prefersReducedMotion);
  const [zoom, setZoom] = useState(1);
  const onZoom = (factor: number) =>
    setZoom((previous) => clamp(previous * factor, MIN_ZOOM, MAX_ZOOM));
  const result = useAsyncResult(
    () =>
      player
        .callWorker((session) => session.openWorld())
        .then((layout) => new ChunkLoader(layout), toDiagnostic),
    [],
  );
  const [chunkLoader, failure] = result instanceof ChunkLoader ? [result] : [undefined, result];
  const WorldView = isRendered3D ? WorldView3D : WorldView2D;
  return (
    <div class="stage world-tab">
      <div class="viewport">
        {chunkLoader && <WorldView {...{ chunkLoader, isMoving, zoom, onZoom }} />}
        {failure && <DiagnosticText class="failure" role="alert" diagnostic={failure} />}
      </div>
      <div class="playback-controls">
        <Button
          icon={isMoving ? 'pause' : 'play'}
          label={isMoving ? 'Stop' : 'Move'}
          isPrimary
          onClick={() => setMoving(!isMoving)}
        />
        <div class="progress">
          {chunkLoader ? (
            <CameraPosition chunkLoader={chunkLoader} />
          ) : (
            <p>{failure ? 'No world' : 'Initializing…'}</p>
          )}
          <p>{`Drag to ${isRendered3D ? 'steer' : 'pan'}, and scroll to zoom.`}</p>
        </div>
        {!isRendered3D && (
          <>
            <Button icon="minus" label="Zoom out" onClick={() => onZoom(Math.SQRT1_2)} />
            <Button icon="plus" label="Zoom in" onClick={() => onZoom(Math.SQRT2)} />
          </>
        )}
        <Button icon="dice" label="New seed" isLabeled onClick={randomizeSeed} />
      </div>
    </div>
  );
}

function CameraPosition({ chunkLoader }: { chunkLoader: ChunkLoader }) {
  const { x, y, loadedCount, pendingCount } = chunkLoader.status.value;
  const isLoaded = loadedCount > 0 && pendingCount === 0;
  return (
    <p data-state={isLoaded ? 'loaded' : 'streaming'} data-chunks={loadedCount}>
      <b>
        {x}, {y}
      </b>
      <span>{formatCount(loadedCount, 'chunk')}</span>
      {pendingCount > 0 && <span>{pendingCount} pending</span>}
    </p>
  );
}
