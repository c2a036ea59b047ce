import { LimitError } from '../core/errors.ts';
import { sumValues } from '../core/sum.ts';
import { Grid } from '../grid/grid.ts';
import { formatSize, getVolume, UNIT, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { flattenCells, getOutputCodec } from './encode-output.ts';
import type { LoadedInputs } from './inputs.ts';

/** A text file is built as one string, and an engine's strings have fewer than 2^29 characters. */
const MAX_TEXT_BYTES = 500e6;
/** A map is also built as a document tree, which takes several times the memory of its text. */
const MAX_MAP_BYTES = 250e6;
/** Smaller outputs are not measured: they would need 4 kB for each value to reach a limit. */
const MIN_MEASURED_VOLUME = 2 ** 16;
const PROBE_SIZE = [64, 4] as const;

/** Throws a `LimitError` if an output of `size` cells at `path` would be too large to encode. */
export async function checkOutputBytes(
  inputs: LoadedInputs,
  path: string,
  size: Vector,
): Promise<void> {
  const { bytes, maxBytes } = await estimateOutputBytes(inputs, path, size);
  if (bytes <= maxBytes) return;
  const maxCellCount = Math.floor((getVolume(size) * maxBytes) / bytes);
  throw new LimitError(
    `An output of ${formatSize(size)} takes about ${Math.ceil(bytes / 1e6)} MB in this format; ` +
      `the limit is ${maxBytes / 1e6} MB, or ${maxCellCount.toLocaleString('en')} cells. ` +
      'Reduce `size`, or write a world in pieces of at most that many.',
    { path },
  );
}

/**
 * The size of a text output, extrapolated from two small grids in the same format, and its limit.
 * The size is 0 where no such limit can apply: for rendered art, for a topology, and for a small output.
 */
export async function estimateOutputBytes(inputs: LoadedInputs, path: string, size: Vector) {
  const volume = getVolume(size);
  const unmeasured = { bytes: 0, maxBytes: MAX_TEXT_BYTES };
  if (volume * getVolume(inputs.tileSize ?? UNIT) < MIN_MEASURED_VOLUME) return unmeasured;
  const codec = await getOutputCodec(inputs, path);
  if (codec.isArt || codec.checkCellCount || inputs.topology) return unmeasured;
  const measureBytes = async (cells: Grid<unknown>) => {
    const files = await codec.write(
      flattenCells(inputs, cells),
      inputs.files.target(path),
      () => {},
    );
    return files.reduce((sum, { data }) => sum + data.length, 0);
  };
  const probe = createProbe(inputs.model);
  const doubledProbe = probe.crop([0, 0], [probe.width, 2 * probe.height]);
  // The difference excludes headers, and the existing levels of a project.
  const probeBytes = (await measureBytes(doubledProbe)) - (await measureBytes(probe));
  const bytes = (probeBytes / probe.values.length) * volume;
  return { bytes, maxBytes: codec.isMap ? MAX_MAP_BYTES : MAX_TEXT_BYTES };
}

/** A grid in which each value of `model` occurs in proportion to its weight. */
function createProbe(model: Model<unknown>): Grid<unknown> {
  const { weights } = model;
  const step = sumValues(weights) / (PROBE_SIZE[0] * PROBE_SIZE[1]);
  let [tile, remainingWeight] = [0, weights[0] + step / 2];
  return Grid.from(PROBE_SIZE, () => {
    remainingWeight -= step;
    while (remainingWeight < 0) remainingWeight += weights[++tile];
    return model.valueAt(tile);
  });
}
