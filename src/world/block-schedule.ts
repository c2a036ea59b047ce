import type { Box } from '../grid/box.ts';
import { isWrapped, type Vector } from '../grid/vector.ts';
import type { WorldGeometry } from './world-geometry.ts';

/**
 * The positions of a world's blocks. Along an endless axis, wide spans cover all but thin gaps, and
 * narrow spans (seams) cover the gaps. Each pass takes one combination of the two: the seam
 * crossings, the seams along one axis, those along the other, and the squares. So every cell is
 * solved again, and no block overlaps the halo of another in the same pass. The squares come last
 * because the last pass determines most of the output, and a large block matches the sample's
 * frequencies better than a small one.
 */
export class BlockSchedule {
  readonly passCount: number;
  /** The distance between the blocks of one pass. */
  readonly period: number;
  readonly #seamWidth: number;
  readonly #geometry: WorldGeometry;

  /** `period` is a multiple of 8, so that every block starts at even coordinates. */
  constructor(geometry: WorldGeometry, period: number) {
    this.passCount = 2 ** geometry.endlessAxes.length;
    this.period = period;
    this.#seamWidth = 4 * Math.ceil(Math.max(period / 16, geometry.haloWidth[0]));
    this.#geometry = geometry;
  }

  /** The blocks of `pass` that intersect `box`. A block's `from` is unique across all passes. */
  listBlocks(box: Box, pass: number): Box[] {
    const { period } = this;
    const geometry = this.#geometry;
    const isSeam = (axis: number) => ((pass >> axis) & 1) === 0;
    const size = geometry.createAxisVector((axis) =>
      isSeam(axis) ? this.#seamWidth : period - geometry.haloWidth[axis],
    );
    const [columns, rows] = [0, 1].map((axis) => {
      if (!isWrapped(geometry.endlessAxes, axis)) return [0];
      const offset = isSeam(axis) ? -this.#seamWidth / 2 : 0;
      const firstIndex = Math.floor((box.from[axis] - offset - size[axis]) / period) + 1;
      const end = box.from[axis] + box.size[axis];
      const starts: number[] = [];
      for (let start = offset + period * firstIndex; start < end; start += period) {
        starts.push(start);
      }
      return starts;
    });
    return rows.flatMap((y) => columns.map((x) => ({ from: [x, y, 0] as Vector, size })));
  }
}
