import { InputError } from '../../core/errors.ts';
import { buildNeighborTable } from '../../topology/neighbor-table.ts';
import { addVectors } from '../author/footprint.ts';
import type { Model, ModelData } from '../model.ts';
import { editPairs } from './edit-pairs.ts';
import { getTileWindows, mapSampleWeights } from './tile-windows.ts';
import type { ValuePairs } from './value-pairs.ts';

/** The data of `model` without `pairs`. The positions of the samples that have one are not copied. */
export function excludePairs<T>(model: Model<T>, pairs: ValuePairs): ModelData<T> {
  return model.isOverlapping ? excludePatterns(model, pairs) : excludeTilePairs(model, pairs);
}

function excludeTilePairs<T>(model: Model<T>, pairs: ValuePairs): ModelData<T> {
  const { data, patterns, neighborhood, samples } = model;
  const { offsets } = neighborhood;
  const tables = samples.map(({ size }) => buildNeighborTable(size, 'none', neighborhood));
  return {
    ...data,
    // An exclusion also overrides the pairs that widening invents, so those become explicit.
    observed: editPairs(model, model.allowed, pairs, 'remove'),
    widened: undefined,
    sampleWeights: mapSampleWeights(model, (weight, sample, index) => {
      const { values } = samples[sample];
      const hasPair = offsets.some((_, direction) => {
        const neighbor = tables[sample][index * offsets.length + direction];
        const neighborIds = pairs.getNeighbors(patterns[values[index]], direction);
        return neighbor >= 0 && neighborIds?.has(patterns[values[neighbor]]);
      });
      return hasPair ? 0 : weight;
    }),
  };
}

function excludePatterns<T>(model: Model<T>, pairs: ValuePairs): ModelData<T> {
  const { data, neighborhood, samples, palette } = model;
  const { offsets, patterns } = getTileWindows(model);
  const indices = new Map(offsets.map((offset, index) => [String(offset), index]));
  // For each direction, the pairs of positions in a window that are adjacent in it.
  const edges = neighborhood.offsets.map((step, direction) => {
    const found = offsets.flatMap((offset, from) => {
      const to = indices.get(String(addVectors(offset, step)));
      return to === undefined ? [] : { from, to };
    });
    if (found.length > 0 || !palette.values.some((_, id) => pairs.getNeighbors(id, direction))) {
      return found;
    }
    throw new InputError(
      `\`exclude\` has a pair on the ${neighborhood.describeDirection(direction)} side, but the ` +
        '`window` is 1 along that axis.',
      { code: 'conflicting-options', suggestion: { option: 'window', value: 2 } },
    );
  });
  const isExcluded = model.weights.map((_, tile) => {
    const getId = (index: number) => patterns[tile * offsets.length + index];
    return edges.some((list, direction) =>
      list.some(({ from, to }) => pairs.getNeighbors(getId(from), direction)?.has(getId(to))),
    );
  });
  if (!isExcluded.includes(false)) {
    throw new InputError('Every pattern contains a pair in `exclude`. Exclude fewer pairs.', {
      code: 'invalid-rule',
    });
  }
  const { only = {}, confined = [] } = data.borders ?? {};
  const tiles = [...isExcluded.keys()].filter((tile) => isExcluded[tile]);
  return {
    ...data,
    weights: model.weights.map((weight, tile) => (isExcluded[tile] ? 0 : weight)),
    // The samples refer to the patterns by id, so they are kept, and confined to no side.
    borders: { only, confined: [...confined, { tiles, to: [] }] },
    sampleWeights: mapSampleWeights(model, (weight, sample, index) =>
      isExcluded[samples[sample].values[index]] ? 0 : weight,
    ),
  };
}
