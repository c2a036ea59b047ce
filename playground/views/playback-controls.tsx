import type { ComponentChildren } from 'preact';
import type { Player } from '../state/player.ts';
import { Button } from './controls.tsx';
import { formatCount } from './format-count.ts';

interface PlaybackControlsProps {
  player: Player;
  /** Additional controls, placed after the progress bar. */
  children?: ComponentChildren;
}

const STATE_LABELS = {
  running: '',
  solved: 'Solved',
  impossible: 'Impossible',
  'gave-up': 'Gave up',
};

export function PlaybackControls({ player, children }: PlaybackControlsProps) {
  const frame = player.frame.value;
  const isPlaying = player.isPlaying.value;
  return (
    <div class="playback-controls">
      <Button icon="restart" label="Restart" onClick={() => player.seekToStart()} />
      <Button
        icon="back"
        label="Step back"
        disabled={!frame?.stepCount}
        onClick={() => player.stepBackward()}
      />
      <Button
        icon={isPlaying ? 'pause' : 'play'}
        label={isPlaying ? 'Pause' : 'Play'}
        isPrimary
        onClick={() => player.togglePlayback()}
      />
      <Button
        icon="step"
        label="Step"
        disabled={frame?.isFinished}
        onClick={() => player.stepForward()}
      />
      <div class="progress">
        <SearchStatus player={player} />
        <progress
          aria-label="Cells assigned"
          max={frame?.cellCount}
          value={frame?.assignedCount ?? 0}
        />
      </div>
      {children}
    </div>
  );
}

function SearchStatus({ player }: { player: Player }) {
  const frame = player.frame.value;
  if (!frame || player.isLoading.value) return <p data-state="loading">Learning…</p>;
  const { state, assignedCount, cellCount, stats, stepCount } = frame;
  const hasStopped = frame.isFinished && !player.isPlaying.value;
  const percent = Math.floor((100 * assignedCount) / cellCount);
  return (
    <p data-state={hasStopped ? state : 'running'} data-steps={stepCount}>
      <b>{hasStopped ? STATE_LABELS[state] : `${percent}%`}</b>
      <span>{formatCount(stats.decisions, 'decision')}</span>
      {stats.conflicts > 0 && (
        <span class="conflict">{formatCount(stats.conflicts, 'conflict')}</span>
      )}
      {stats.repairs > 0 && <span class="repair">{formatCount(stats.repairs, 'repair')}</span>}
    </p>
  );
}
