import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { createAnimationEncoder } from '../formats/outputs.ts';
import { Grid } from '../grid/grid.ts';
import { stitch } from '../grid/slice.ts';
import { parseSize, type Vector } from '../grid/vector.ts';
import type { Art } from '../render/art.ts';
import { fromRgba, TRANSPARENT, toRgba } from '../render/color.ts';
import { renderPreview } from '../render/preview.ts';
import { getUpscaledSize, upscaleNearest } from '../render/upscale.ts';
import type { Solver } from '../solver/solver.ts';
import { flattenCells } from './encode-output.ts';
import type { Plan } from './resolve-plan.ts';

const FRAME_COUNT = 48;
/** How often, for each frame, the solver is paused to check whether a frame is due. */
const CHECKS_PER_FRAME = 64;
const FRAME_DELAY_CENTISECONDS = 6;
const LAST_FRAME_DELAY_CENTISECONDS = 200;

export interface AnimationRecorder {
  /** Runs the solver in place of `solver.run()`, with the same result, and captures frames. */
  run(signal?: { readonly aborted: boolean }): Promise<void>;
  /** Captures the last frame and returns the encoded file. */
  finish(): Promise<Uint8Array>;
}

/** Records `solver` in the format that `path` names, with one frame for each 1 / `FRAME_COUNT` of its cells assigned. */
export async function createAnimationRecorder(
  plan: Plan,
  solver: Solver<unknown>,
  path: string,
  warn: Warn,
): Promise<AnimationRecorder> {
  const renderFrame = await createFrameRenderer(plan, solver, warn);
  const { scale = 1 } = plan.inputs.output;
  const { size } = await renderFrame();
  // The preview of a volume grows upward as it fills, so the canvas is sized for a solid volume.
  const canvasSize = (await renderPreview(Grid.from(size, () => '#000000'))).size;
  const frameSize = parseSize(getUpscaledSize(canvasSize, scale), 'animation size');
  const encoder = await createAnimationEncoder(path, frameSize);
  let nextFrame = 0;
  const captureFrame = async (delay: number) => {
    encoder.addFrame(upscaleNearest(await renderPreview(await renderFrame()), scale), delay);
    nextFrame = 1 + Math.floor((solver.decided * FRAME_COUNT) / solver.cellCount);
  };
  return {
    async run(signal) {
      const stepCount = Math.ceil(solver.cellCount / FRAME_COUNT / CHECKS_PER_FRAME);
      while (solver.state === 'running' && !signal?.aborted) {
        const isFrameDue = solver.decided * FRAME_COUNT >= nextFrame * solver.cellCount;
        if (isFrameDue) await captureFrame(FRAME_DELAY_CENTISECONDS);
        solver.run(stepCount);
      }
    },
    async finish() {
      await captureFrame(LAST_FRAME_DELAY_CENTISECONDS);
      return encoder.finish();
    },
  };
}

/**
 * Creates a function that renders the current state of `solver`. An unassigned cell is the blend of
 * its candidates in an image, and empty in a map or a volume.
 */
async function createFrameRenderer(
  { inputs, solverOptions: { mask } }: Plan,
  solver: Solver<unknown>,
  warn: Warn,
): Promise<() => Promise<Art> | Art> {
  const { source, model, is2D } = inputs;
  const { values } = model.palette;
  const { renderGrid } = source;
  if (!renderGrid) {
    throw new InputError('These tiles have no art, so they cannot be animated.', {
      code: 'missing-art',
      suggestion: { option: 'animate', value: null },
    });
  }
  const renderCells = (cells: Grid<unknown>) => renderGrid(flattenCells(inputs, cells), warn);
  if (source.getRenderedSize) {
    const [firstValue] = values;
    const emptyCell =
      firstValue instanceof Grid
        ? firstValue.map((value) => source.empty ?? value)
        : (source.empty ?? (source.kind === 'map' ? firstValue : source.blank));
    return () => renderCells(solver.partial().map((value) => value ?? emptyCell));
  }
  const artByValue = new Map<unknown, Art>();
  for (const value of values) artByValue.set(value, await renderCells(new Grid(1, [value])));
  const [{ size: cellSize }] = artByValue.values();
  if (!is2D || cellSize[2] > 1) {
    const emptyArt = Grid.from(cellSize, () => TRANSPARENT);
    return () => stitch(solver.partial().map((value) => artByValue.get(value) ?? emptyArt));
  }
  const isVisible = Grid.from(solver.size, (x, y) => mask?.([x, y, 0]) !== false);
  const getRgba = (value: unknown) => toRgba(artByValue.get(value) as Art);
  return () => composeImage(solver.blend(getRgba), cellSize, isVisible);
}

/** Reorders RGBA data from cell-major to row-major. Cells that are not visible stay transparent. */
function composeImage(
  cellRgba: Float32Array,
  [cellWidth, cellHeight]: Vector,
  { width: columnCount, height: rowCount, values: isVisible }: Grid<boolean>,
): Art {
  const rgba = new Uint8ClampedArray(cellRgba.length);
  const rowBytes = 4 * cellWidth;
  for (let y = 0, target = 0; y < rowCount * cellHeight; y++) {
    const firstCell = columnCount * Math.floor(y / cellHeight);
    for (let cell = firstCell; cell < firstCell + columnCount; cell++, target += rowBytes) {
      if (!isVisible[cell]) continue;
      const start = rowBytes * (cell * cellHeight + (y % cellHeight));
      for (let byte = 0; byte < rowBytes; byte++) rgba[target + byte] = cellRgba[start + byte];
    }
  }
  return fromRgba([columnCount * cellWidth, rowCount * cellHeight], rgba);
}
