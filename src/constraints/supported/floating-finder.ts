import type { Box } from '../../grid/box.ts';
import { ORIGIN, type Vector } from '../../grid/vector.ts';

/**
 * Finds the components of a volume that are not connected to its bottom layer by faces, edges or
 * corners. It traverses vertical runs and stops at the ground, so it needs no neighbor table, and a
 * query about a box costs little more than reading that box.
 */
export class FloatingFinder {
  readonly #size: Vector;
  readonly #ids: ArrayLike<number>;
  /** For each position, the number of the latest traversal that visited it. */
  readonly #stamps: Int32Array;
  #traversal = 0;

  /** @param ids The volume, x fastest. It may change between queries. */
  constructor(size: Vector, ids: ArrayLike<number>) {
    this.#size = size;
    this.#ids = ids;
    this.#stamps = new Int32Array(ids.length);
  }

  /**
   * Yields the positions of each floating component that intersects `box`.
   *
   * @param isSolid For each id, whether components consist of it.
   */
  *findComponents(
    isSolid: Uint8Array,
    { from, size }: Box = { from: ORIGIN, size: this.#size },
  ): Generator<number[]> {
    const [width, height, depth] = this.#size;
    const firstTraversal = this.#traversal + 1;
    const [minX, maxX] = [Math.max(0, from[0]), Math.min(width, from[0] + size[0])];
    for (let z = Math.max(1, from[2]); z < Math.min(depth, from[2] + size[2]); z++) {
      for (let y = Math.max(0, from[1]); y < Math.min(height, from[1] + size[1]); y++) {
        const rowStart = width * (y + height * z);
        const isLowest = z === from[2];
        let root = this.#findRoot(isSolid, rowStart + minX, rowStart + maxX, isLowest);
        for (; root >= 0; root = this.#findRoot(isSolid, root + 1, rowStart + maxX, isLowest)) {
          if (this.#stamps[root] >= firstTraversal) continue;
          const component = this.#traverse(isSolid, root, firstTraversal);
          if (component) yield component;
        }
      }
    }
  }

  /** The first position from `start` to `end` that is the lowest of its run in the box, or -1. */
  #findRoot(isSolid: Uint8Array, start: number, end: number, isLowestLayer: boolean): number {
    const ids = this.#ids;
    const area = this.#size[0] * this.#size[1];
    for (let index = start; index < end; index++) {
      if (isSolid[ids[index]] && (isLowestLayer || !isSolid[ids[index - area]])) return index;
    }
    return -1;
  }

  /**
   * The component of `root`, or `undefined` once it reaches the ground or an earlier traversal. One
   * that it can reach was left incomplete, so it had reached the ground.
   */
  #traverse(isSolid: Uint8Array, root: number, firstTraversal: number): number[] | undefined {
    const [width, height] = this.#size;
    const [ids, stamps, area] = [this.#ids, this.#stamps, width * height];
    const traversal = ++this.#traversal;
    const component: number[] = [];
    const pending = [root];
    for (let bottom = pending.pop(); bottom !== undefined; bottom = pending.pop()) {
      if (stamps[bottom] === traversal) continue;
      if (stamps[bottom] >= firstTraversal) return undefined;
      while (bottom >= area && isSolid[ids[bottom - area]]) bottom -= area;
      let end = bottom;
      for (; end < ids.length && isSolid[ids[end]]; end += area) {
        stamps[end] = traversal;
        component.push(end);
      }
      if (bottom < area) return undefined;
      const [x, y] = [bottom % width, Math.floor((bottom % area) / width)];
      for (let stepY = y > 0 ? -1 : 0; stepY <= (y < height - 1 ? 1 : 0); stepY++) {
        for (let stepX = x > 0 ? -1 : 0; stepX <= (x < width - 1 ? 1 : 0); stepX++) {
          const step = stepX + width * stepY;
          const last = Math.min(end + step, ids.length - 1);
          for (let index = bottom + step - area, wasSolid = 0; index <= last; index += area) {
            if (isSolid[ids[index]] && !wasSolid && stamps[index] !== traversal)
              pending.push(index);
            wasSolid = isSolid[ids[index]];
          }
        }
      }
    }
    return component;
  }
}
