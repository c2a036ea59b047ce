import type { Transform } from '../../grid/symmetry.ts';

export interface MirrorOptions<T> {
  /** Maps a value to its mirror image. Not needed for cut tiles or socket tiles. */
  transformValue?: (value: T, transform: Transform) => T;
}
