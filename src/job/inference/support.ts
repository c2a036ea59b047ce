import type { Demand } from '../../constraints/registry.ts';
import { FloatingFinder } from '../../constraints/supported/floating-finder.ts';
import type { Warn } from '../../core/diagnostic.ts';
import { getVolume, type Vector } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import type { LoadedInputs } from '../inputs.ts';

/** The default `supported` constraint of a voxel model with ground, or none. */
export function inferSupport(inputs: LoadedInputs, warn: Warn): Demand<unknown>[] {
  const supported = listSupportedValues(inputs);
  if (supported.length === 0) return [];
  const solidValues = inputs.model.palette.values.filter((value) => value !== inputs.source.empty);
  const exception =
    supported.length < solidValues.length ? ', except colors that float in the sample' : '';
  warn({
    code: 'inferred-support',
    message: `Every solid voxel is connected to the ground${exception}.`,
    suggestion: { option: 'floating', value: true },
  });
  return [{ supported }];
}

/** The values of `inferSupport`: every non-empty color except those that float in a sample. */
export function listSupportedValues(inputs: LoadedInputs): unknown[] {
  const { model, source, output, is2D, tileSize } = inputs;
  const isVoxelModel = !is2D && source.kind === 'art' && !tileSize;
  const isOverridden = output.floating || output.constraints?.some((it) => 'supported' in it);
  if (!isVoxelModel || isOverridden || !model.data.borders?.only.down) return [];
  const { values } = model.palette;
  const isSupported = Uint8Array.from(values, (value) => Number(value !== source.empty));
  const samples = decodeSamples(model);
  // An exempt color supports nothing, so exemption propagates upward until a fixed point.
  for (let isChanged = true; isChanged;) {
    const floatingIds = samples.flatMap(({ ids, finder }) =>
      [...finder.findComponents(isSupported)].flat().map((index) => ids[index]),
    );
    for (const id of floatingIds) isSupported[id] = 0;
    isChanged = floatingIds.length > 0;
  }
  return values.filter((_, id) => isSupported[id]);
}

/** The samples as palette ids, read from the model so that a saved model infers the same. */
function decodeSamples({ samples, patterns, window }: Model<unknown>) {
  const length = getVolume(window);
  return samples.map(({ width, height, depth, values: tiles }) => {
    const size: Vector = [width, height, depth + window[2] - 1];
    const area = width * height;
    const ids = new Int32Array(getVolume(size));
    for (let index = 0; index < ids.length; index++) {
      // The last layers are read from the upper layers of the topmost patterns.
      const layer = Math.max(0, Math.floor(index / area) - depth + 1);
      ids[index] = patterns[tiles[index - layer * area] * length + layer * window[0] * window[1]];
    }
    return { ids, finder: new FloatingFinder(size, ids) };
  });
}
