import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { removeExtension } from '../../src/formats/file.ts';
import { Grid } from '../../src/grid/grid.ts';
import type { Point } from '../../src/index.ts';
import { TRANSPARENT } from '../../src/render/color.ts';
import { toImageData } from '../engine/image-data.ts';
import type { ProjectSummary } from '../engine/session.ts';
import { filterPinStrokes } from '../state/project.ts';
import { currentProject, openProject, player } from '../state/store.ts';
import { GridView } from './grid-view.tsx';

const MAX_SWATCH_COUNT = 32;

/** A pixel editor. Each stroke replaces the sample with a PNG and reopens the project. */
export function SampleEditor({
  path,
  size,
  values,
}: NonNullable<ProjectSummary['editableSample']>) {
  const [grid, setGrid] = useState(() => new Grid(size, values));
  /** Strokes can outpace the worker, whose copy of this editor's own edit must not reset `grid`. */
  const lastEdit = useRef<{ grid?: Grid<string>; bytes?: Uint8Array }>({}).current;
  useEffect(() => {
    if (currentProject.value?.files[path] !== lastEdit.bytes) setGrid(new Grid(size, values));
  }, [values]);
  const image = useMemo(() => toImageData(grid), [grid]);
  const swatches = useMemo(() => [...new Set(grid.values)].slice(0, MAX_SWATCH_COUNT), [grid]);
  const [brushColor, setBrushColor] = useState(swatches[swatches.length >> 1]);

  async function onDraw(positions: Point[]) {
    const editedGrid = grid.map((color) => color);
    for (const [x, y] of positions) editedGrid.set(x, y, 0, brushColor);
    setGrid(editedGrid);
    lastEdit.grid = editedGrid;
    const bytes = await player.callWorker((session) => session.encodePng(size, editedGrid.values));
    if (lastEdit.grid !== editedGrid || !currentProject.value) return;
    lastEdit.bytes = bytes;
    const { recipe, files, strokes } = currentProject.value;
    const pngPath = `${removeExtension(path)}.png`;
    const otherFiles = Object.entries(files).filter(([otherPath]) => otherPath !== path);
    openProject(
      {
        recipe: { ...recipe, inputs: [pngPath] },
        files: Object.fromEntries([...otherFiles, [pngPath, bytes]]),
        strokes: filterPinStrokes(strokes),
      },
      { skipAnimation: true },
    );
  }

  return (
    <>
      <GridView
        label="Sample"
        image={image}
        size={size}
        brush={{ color: toCssColor(brushColor) }}
        onDraw={onDraw}
      />
      <div class="swatches">
        {swatches.map((color) => (
          <button
            key={color}
            type="button"
            class="thumbnail"
            style={{ background: toCssColor(color) }}
            title={color}
            aria-label={color === TRANSPARENT ? 'Transparent' : color}
            aria-pressed={color === brushColor}
            onClick={() => setBrushColor(color)}
          />
        ))}
        <input
          type="color"
          title="Custom color"
          aria-label="Custom color"
          value={toCssColor(brushColor).slice(0, 7)}
          onInput={({ currentTarget }) => setBrushColor(currentTarget.value)}
        />
      </div>
    </>
  );
}

/** Truncates 16-bit channels to 8 bits, the most that a CSS hex color holds. */
function toCssColor(color: string): string {
  return color.length > TRANSPARENT.length ? color.replace(/(\w\w)\w\w/g, '$1') : color;
}
