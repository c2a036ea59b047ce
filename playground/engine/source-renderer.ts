import type { Warn } from '../../src/core/diagnostic.ts';
import type { Art } from '../../src/formats/index.ts';
import { Grid, InputError, stitch } from '../../src/index.ts';
import type { LoadedInputs } from '../../src/job/inputs.ts';
import { getSwatchColor } from '../../src/render/false-color.ts';
import { renderGlyph } from './glyph.ts';

/** Renders a grid of source values at full resolution. */
export type SourceRenderer = (sourceValues: Grid<unknown>) => Art | Promise<Art>;

/** Renders characters as glyphs, and falls back to color swatches for values without art. */
export async function createSourceRenderer(
  { source, sourceValues }: LoadedInputs,
  warn: Warn,
): Promise<SourceRenderer> {
  if (sourceValues.every((value) => typeof value === 'string' && [...value].length === 1)) {
    const glyphs = new Map<string, Art>();
    return (grid) =>
      stitch(grid.map((value) => glyphs.getOrInsertComputed(String(value), renderGlyph)));
  }
  const renderSwatches: SourceRenderer = (grid) => grid.map(getSwatchColor);
  const renderArt: SourceRenderer = (grid) =>
    source.renderGrid?.(grid, warn) ?? renderSwatches(grid);
  try {
    await renderArt(new Grid(1, [sourceValues[0]]));
    return renderArt;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { diagnostic } = error;
    const message = `${diagnostic.message} Values are displayed as color swatches.`;
    warn({ ...diagnostic, code: 'missing-art', message });
    return renderSwatches;
  }
}
