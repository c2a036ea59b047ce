import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { type InputFile, withFileContext } from '../formats/file.ts';
import { readArt, readTable } from '../formats/inputs.ts';
import { createOutputCodec } from '../formats/outputs.ts';
import { findFormat, isGridFile, isTableFile } from '../formats/registry.ts';
import { getTextLabel } from '../formats/source.ts';
import { Grid } from '../grid/grid.ts';
import { resampleNearest } from '../grid/resample.ts';
import { slice } from '../grid/slice.ts';
import { sliceShared } from '../grid/slice-shared.ts';
import { locateTiles, packTiles } from '../grid/tile-layout.ts';
import {
  areVectorsEqual,
  createVector,
  formatPoint,
  toPosition,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { TRANSPARENT } from '../render/color.ts';
import { getValueChooser } from './encode-output.ts';
import type { LoadedModel } from './inputs.ts';
import { matchesName } from './resolve-values.ts';

/** Reads the file of `fill` or `extend` as cells, with `undefined` at its gaps. */
export async function readPartialOutput(
  file: InputFile,
  loadedModel: LoadedModel,
  { learning = {}, output: { fill, gap, wrap } = {} }: Recipe,
  warn: Warn,
): Promise<Grid<unknown>> {
  const { source } = loadedModel;
  const isEmpty = (value: unknown) =>
    value instanceof Grid
      ? value.values.every((it) => it === TRANSPARENT)
      : value === (source.empty ?? source.blank);
  const isGap = (value: unknown) =>
    gap === undefined
      ? fill !== undefined && (value === '?' || isEmpty(value))
      : matchesName(source, gap, value);
  const normalizeValue = (value: unknown) => {
    const isNamedEmpty = learning.empty !== undefined && matchesName(source, learning.empty, value);
    const normalized = isNamedEmpty ? (source.empty ?? value) : value;
    return isGap(normalized) ? undefined : normalized;
  };

  const rawGrid = convertLikeSample(
    await readSourceValues(file, loadedModel, fill ? wrap : undefined, warn),
    loadedModel,
  );
  // Matching a name can parse it, so each distinct value is normalized once.
  const normalizedValues = new Map<unknown, unknown>();
  const grid = rawGrid.map((value) => normalizedValues.getOrInsertComputed(value, normalizeValue));
  if (fill !== undefined && !grid.values.includes(undefined)) {
    warn({
      code: 'no-gaps',
      message: 'It has no gaps, so nothing is generated. `gap` names the value that marks them.',
      path: file.path,
    });
  }
  return withFileContext(file, () => convertToCells(grid, loadedModel));
}

/**
 * Crops or downscales a copy of a sample, such as the sample itself with gaps, as the sample was
 * before learning. Any other `grid` is returned unchanged.
 */
function convertLikeSample(grid: Grid<unknown>, loadedModel: LoadedModel): Grid<unknown> {
  const { source, model, trainingData, is2D, tileSize } = loadedModel;
  if (!trainingData || !('samples' in source)) return grid;
  const hasSize = (size: Vector) => (sample: Grid<unknown>) => areVectorsEqual(sample.size, size);
  const { samples, learning } = trainingData;
  if (!tileSize) {
    const index = (source.samples as Grid<unknown>[]).findIndex(hasSize(grid.size));
    if (source.kind !== 'art' || !is2D || index < 0) return grid;
    const { size } = samples[index];
    // An output of the same size as an upscaled sample does not consist of uniform blocks.
    const downscaled = resampleNearest(grid, size);
    const isUpscaled = resampleNearest(downscaled, grid.size).values.every(
      (value, valueIndex) => value === grid.values[valueIndex],
    );
    return isUpscaled ? downscaled : grid;
  }
  const { counts } = locateTiles(grid.size, tileSize, learning);
  if (!samples.some(hasSize(createVector((axis) => counts[axis] * tileSize[axis])))) return grid;
  // An output can have the size of the sample, and its tiles start at 0.
  const isAligned =
    grid.size.every((length, axis) => length % tileSize[axis] === 0) &&
    sliceShared(grid, tileSize).values.every(
      (tile) =>
        model.palette.indexOf(tile) >= 0 || tile.values.every((it) => it === tile.values[0]),
    );
  return isAligned ? grid : packTiles(grid, tileSize, learning);
}

/** Cuts `grid` into the model's cells, and rejects any cell that the model lacks. */
function convertToCells(grid: Grid<unknown>, { source, model, tileSize }: LoadedModel) {
  // A tile with only some gaps is not in the palette, and so is rejected.
  const isAllGaps = (tile: Grid<unknown>) => tile.values.every((value) => value === undefined);
  const cells = tileSize
    ? slice(grid, tileSize).map((tile): unknown => (isAllGaps(tile) ? undefined : tile))
    : grid;
  const unknownIndex = cells.values.findIndex(
    (cell) => cell !== undefined && model.palette.indexOf(cell) < 0,
  );
  if (unknownIndex < 0) return cells;
  const cell = cells.values[unknownIndex];
  const subject = cell instanceof Grid ? 'The tile' : `The value "${getTextLabel(source, cell)}"`;
  const position = formatPoint(toPosition(cells.size, unknownIndex));
  throw new InputError(
    `${subject} at ${position} is not in the input. Replace it, or set \`gap\` to it.`,
    { code: cell instanceof Grid ? 'unknown-tile' : 'unknown-value' },
  );
}

/** Text tables are often typed by hand, so they are read as leniently as samples are. */
async function readSourceValues(
  file: InputFile,
  loadedModel: LoadedModel,
  wrap: Wrap | undefined,
  warn: Warn,
): Promise<Grid<unknown>> {
  const { source, sourceValues, is2D, topology } = loadedModel;
  const { path } = file;
  if (isTableFile(file)) {
    const valuesByLabel = new Map(sourceValues.map((it) => [getTextLabel(source, it), it]));
    const labels = await readTable(file, { blocks: is2D ? 'rows' : 'layers', warn });
    return labels.map((label) => valuesByLabel.get(String(label)) ?? label);
  }
  const isMap = findFormat(path)?.content === 'map';
  if (source.kind === 'art' && !isGridFile(file) && !isMap) return readArt(file, warn);
  const chooseValues = getValueChooser(loadedModel, wrap);
  const description = { values: sourceValues, topology, is2D, chooseValues };
  const { read } = await createOutputCodec(source, path, description);
  if (read) return read(file, warn);
  throw new InputError('This format cannot be read back. Use a .json output instead.', {
    code: 'unsupported-format',
    path,
  });
}
