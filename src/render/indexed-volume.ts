import type { Vector } from '../grid/vector.ts';
import type { Art } from './art.ts';
import { channelsOf, indexColors, TRANSPARENT } from './color.ts';

/** A volume in indexed color. */
export interface IndexedVolume {
  readonly size: Vector;
  /** An index into `colors` for each position. 0 is the empty voxel. */
  readonly ids: Int32Array;
  /** The red, green, blue and alpha values of each color, from 0 to 255. */
  readonly colors: readonly (readonly number[])[];
}

export function indexVolume(volume: Art): IndexedVolume {
  const { ids, colors } = indexColors(volume, [TRANSPARENT]);
  return { size: volume.size, ids, colors: colors.map(channelsOf) };
}
