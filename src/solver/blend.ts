import { getVolume } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { OutputMapping } from '../model/output-mapping.ts';
import type { Wave } from '../search/propagation/wave.ts';

/** For each position, the mean of the channels of its candidate values, weighted by frequency. */
export function blendCandidates<T>(
  model: Model<T>,
  mapping: OutputMapping,
  wave: Wave,
  getChannels: (value: T) => ArrayLike<number>,
): Float32Array {
  const channelsByValue = model.palette.values.map((value) =>
    Float64Array.from(getChannels(value)),
  );
  const channelCount = channelsByValue[0].length;
  const patternLength = getVolume(model.window);
  const { targetFrequencies } = model.rules;
  const getTileChannels = (tile: number, offset: number) =>
    channelsByValue[model.patterns[tile * patternLength + offset]];
  const computeMean = (cell: number, offset: number) => {
    const tiles = wave.listCandidates(cell);
    const mean = new Float64Array(channelCount);
    const total = tiles.reduce((sum, tile) => sum + targetFrequencies[tile], 0);
    for (const tile of tiles) {
      const channels = getTileChannels(tile, offset);
      const weight = total > 0 ? targetFrequencies[tile] / total : 1 / tiles.length;
      for (let channel = 0; channel < channelCount; channel++) {
        mean[channel] += weight * channels[channel];
      }
    }
    return mean;
  };

  // Most cells are assigned or have a full domain, and neither kind needs a sum of its own.
  const fullDomainMeans: Float64Array[] = [];
  const getMean = (cell: number, offset: number) => {
    const tile = wave.assignments[cell];
    if (tile >= 0) return getTileChannels(tile, offset);
    if (wave.getDomainSize(cell) < model.tileCount) return computeMean(cell, offset);
    fullDomainMeans[offset] ??= computeMean(cell, offset);
    return fullDomainMeans[offset];
  };
  const blended = new Float32Array(getVolume(mapping.size) * channelCount);
  let index = 0;
  mapping.render((cell, offset) => {
    const mean = getMean(cell, offset);
    for (let channel = 0; channel < channelCount; channel++) blended[index++] = mean[channel];
  });
  return blended;
}
