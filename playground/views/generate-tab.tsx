import { signal } from '@preact/signals';
import type { ProjectSummary } from '../engine/session.ts';
import { player, projectHistory, randomizeSeed, undoChange } from '../state/store.ts';
import { Button, SegmentedControl } from './controls.tsx';
import { formatCount } from './format-count.ts';
import { Legend } from './legend.tsx';
import { OutputView, type Tool } from './output-view.tsx';
import { PlaybackControls } from './playback-controls.tsx';
import { Thumbnails } from './thumbnails.tsx';

// Module-level signals keep their values while another tab is active.
const activeTool = signal<Tool>('inspect');
const paintValueName = signal('');

const TOOLS = [
  { tool: 'inspect', label: 'Inspect', hint: 'Point at a cell to list its candidates.' },
  { tool: 'pin', label: 'Paint', hint: '' },
  { tool: 'erase', label: 'Erase', hint: 'Drag a box to regenerate that region.' },
] as const;
const SHADING_CHOICES = [
  ['blend', 'Blend'],
  ['count', 'Count'],
  ['entropy', 'Entropy'],
] as const;
const SPEED_CHOICES = [
  [0.05, 'Slow'],
  [1, '1×'],
  [4, '4×'],
  [Infinity, 'Max'],
] as const;

/** The output during the search, with the tools that edit it. */
export function GenerateTab({ summary }: { summary: ProjectSummary }) {
  const { isRendered3D, values, defaultValueIndex, tileCount, size } = summary;
  const { shading, layerCount, isTopView } = player.viewOptions.value;
  const isOrbiting = isRendered3D && !isTopView;
  const paintValue =
    values.find(({ name }) => name === paintValueName.value) ??
    values[defaultValueIndex] ??
    values[0];
  const visibleLayerCount = Math.min(layerCount, size[2]);
  const selectTool = (tool: Tool) => {
    activeTool.value = tool;
    if (!isOrbiting) return;
    // The tools work on one layer. The top layer is mostly empty, so the default is the bottom one.
    const toolLayerCount = visibleLayerCount < size[2] ? visibleLayerCount : 1;
    player.updateViewOptions({ isTopView: true, layerCount: toolLayerCount });
  };
  return (
    <div class="stage">
      <div class="toolbar">
        {isRendered3D && (
          <Button
            icon="orbit"
            label="Orbit"
            isLabeled
            isPressed={isOrbiting}
            onClick={() => player.updateViewOptions({ isTopView: false, layerCount: Infinity })}
          />
        )}
        {TOOLS.map(({ tool, label }) => (
          <Button
            key={tool}
            icon={tool}
            label={label}
            isLabeled
            isPressed={activeTool.value === tool && !isOrbiting}
            onClick={() => selectTool(tool)}
          />
        ))}
        {size[2] > 1 && (
          <label class="slider">
            Layer
            <input
              type="range"
              min={1}
              max={size[2]}
              value={visibleLayerCount}
              onInput={({ currentTarget }) =>
                player.updateViewOptions({ layerCount: currentTarget.valueAsNumber })
              }
            />
            <span class="muted">
              {visibleLayerCount}/{size[2]}
            </span>
          </label>
        )}
        <Button
          icon="undo"
          label="Undo"
          disabled={projectHistory.value.length < 2}
          onClick={() => undoChange()}
        />
        <SegmentedControl
          label="Unassigned cells"
          choices={SHADING_CHOICES.slice(isOrbiting ? 1 : 0)}
          value={isOrbiting && shading === 'blend' ? 'count' : shading}
          onChange={(shading) => player.updateViewOptions({ shading })}
        />
      </div>
      <div class="tool-options">
        {isOrbiting ? (
          <p class="muted">Drag to orbit, and scroll or pinch to zoom.</p>
        ) : activeTool.value === 'pin' ? (
          <Thumbnails
            list={{ thumbnails: values, totalCount: values.length }}
            selectedNames={[paintValue.name]}
            onSelect={({ name }) => (paintValueName.value = name)}
          />
        ) : (
          <p class="muted">{TOOLS.find(({ tool }) => tool === activeTool.value)?.hint}</p>
        )}
        {shading === 'entropy' ? (
          <Legend minLabel="0" maxLabel={`${Math.log2(tileCount).toFixed(1)} bits`} />
        ) : (
          (shading === 'count' || isOrbiting) && (
            <Legend minLabel="1" maxLabel={formatCount(tileCount, 'candidate')} />
          )
        )}
      </div>
      <OutputView tool={activeTool.value} paintValue={paintValue} z={visibleLayerCount - 1} />
      <PlaybackControls player={player}>
        <SegmentedControl
          label="Speed"
          choices={SPEED_CHOICES}
          value={player.speed.value}
          onChange={(speed) => (player.speed.value = speed)}
        />
        <Button icon="dice" label="New seed" isLabeled onClick={randomizeSeed} />
      </PlaybackControls>
    </div>
  );
}
