import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { sliceShared } from '../grid/slice-shared.ts';
import {
  containsPosition,
  createVector,
  type Point,
  toVector,
  type Vector,
} from '../grid/vector.ts';
import type { Fidelity } from '../verify/fidelity.ts';
import { type Violation, verify } from '../verify/verify.ts';
import { isHeightRequired } from '../world/world-geometry.ts';
import { getOutputCodec } from './encode-output.ts';
import type { LoadedInputs } from './inputs.ts';
import { measureOutputFidelity } from './output-fidelity.ts';
import { resolveRequirements } from './requirements.ts';
import { resolveSize } from './resolve-size.ts';
import type { ResolvedPin } from './resolve-values.ts';

export interface Verification {
  readonly violations: Violation[];
  /** The size of the output, in cells. */
  readonly size: Vector;
  /** `undefined` if the job has no samples. */
  readonly fidelity: Fidelity | undefined;
}

/**
 * Checks and scores the output file at `path`. Its size is checked only if the recipe has one.
 *
 * @param from The file's minimum corner, if it is a region of a world.
 */
export async function verifyOutput(
  inputs: LoadedInputs,
  path: string,
  warn: Warn,
  from?: Point,
): Promise<Verification> {
  const { model, trainingData, output, is2D, tileSize, topology } = inputs;
  const { read } = await getOutputCodec(inputs, path);
  if (!read) {
    throw new InputError('This format cannot be read back. Verify a .json output instead.', {
      code: 'unsupported-format',
      path,
    });
  }
  const grid = await read(inputs.files.open(path), warn);
  const cells = tileSize ? sliceShared(grid, tileSize) : grid;
  const size = output.size && (await resolveSize(inputs, warn));
  const requirements = await resolveRequirements(inputs, cells.size, warn);
  const regionOptions = from && {
    pins: clipPinsToRegion(requirements.pins, toVector(from), cells.size),
    endless: is2D && isHeightRequired(model) ? ('x' as const) : ('xy' as const),
  };
  const options = { wrap: output.wrap, size, topology, ...requirements, ...regionOptions };
  // The pairs and tiles that a source or a recipe declares are in the model, and in no sample.
  const violations =
    trainingData && !('extendModel' in inputs.source) && !inputs.hasAdjustedPairs
      ? verify(grid, trainingData.samples, { ...trainingData.options, ...options })
      : verify(cells, model, options);
  const fidelity = await measureOutputFidelity(inputs, cells, requirements.mask);
  return { violations, size: cells.size, fidelity };
}

/** The pins of a world that lie inside a region, relative to its corner `from`. */
function clipPinsToRegion(pins: readonly ResolvedPin[], from: Vector, size: Vector) {
  return pins
    .map((pin) => ({ ...pin, at: createVector((axis) => toVector(pin.at)[axis] - from[axis]) }))
    .filter(({ at }) => containsPosition(size, at));
}
