import { clamp } from '../../core/clamp.ts';

/**
 * Counts against targets, by bin. Its cost is the summed excess of the counts over their targets,
 * which is the total variation distance times the number of items.
 */
export class Histogram {
  /** For each bin, its count minus its target. */
  readonly excesses: Float64Array;

  constructor(binCount: number) {
    this.excesses = new Float64Array(binCount);
  }

  /** Moves one item between two bins, and returns the change in cost. */
  moveItem(fromBin: number, toBin: number): number {
    const removed = this.excesses[fromBin]--;
    const added = ++this.excesses[toBin];
    return clamp(added, 0, 1) - clamp(removed, 0, 1);
  }
}
