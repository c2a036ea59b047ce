import { doubleArray } from '../../core/double-array.ts';
import type { Region } from '../../topology/topology.ts';
import {
  DEFICIT_PRIORITY_SHIFT,
  DEFICIT_UPDATE_INTERVAL,
  MAX_LISTED_CELLS,
  MAX_PRIORITY_DOMAIN_SIZE,
  MIN_DEFICIT_WINDOW_LENGTH,
  MIN_FREQUENCY_DEFICIT,
} from '../parameters.ts';
import { SIZE_BITS, SIZE_MASK } from '../propagation/domain-pool.ts';
import { NONE } from '../propagation/trail.ts';
import type { Wave } from '../propagation/wave.ts';
import type { SearchPolicy } from '../search-policy.ts';
import type { CellOrder } from './cell-order.ts';
import type { TileSelector } from './tile-selector.ts';

/** The bits of a key that hold a depth in the stack. */
const DEPTH_BITS = 16;
const MAX_KEY = (SIZE_MASK + 1) << DEPTH_BITS;

export interface OrderContext {
  readonly wave: Wave;
  readonly wholeRegion: Region;
  readonly policy: Pick<SearchPolicy, 'frontBlockSize' | 'listedBlockSize' | 'windowLength'>;
  readonly tileSelector: TileSelector;
}

/**
 * The default order: a front moves outward from the origin, and of the next few cells on it, the
 * one with the smallest domain is decided.
 *
 * A global smallest-domain order encloses holes that have no solution. A scanline order leaves no
 * holes, but biases the output along its direction. This order avoids both, and needs no queue.
 */
export class FrontOrder implements CellOrder {
  readonly #wave: Wave;
  readonly #wholeRegion: Region;
  readonly #policy: OrderContext['policy'];
  readonly #tileSelector: TileSelector;
  /** The blocks that have not been entered, the next one last. */
  #blocks: Region[] = [];
  /** The cells to decide, the next one at `#top`. Some may be assigned. */
  #stack = new Int32Array(0);
  #top = -1;
  /** Whether a cell has left the stack, to which it must return if it becomes unassigned. */
  readonly #isPopped: Uint8Array;
  /** The tile with the largest frequency deficit, or `NONE`. Cells that admit it come sooner. */
  #underrepresentedTile = NONE;
  #decisionsUntilUpdate = 0;

  constructor({ wave, wholeRegion, policy, tileSelector }: OrderContext) {
    this.#policy = policy;
    this.#tileSelector = tileSelector;
    this.#wave = wave;
    this.#wholeRegion = wholeRegion;
    this.#isPopped = new Uint8Array(wave.cellCount);
  }

  selectCell(): number {
    while (!this.#popAssignedCells()) this.#enterNextBlock();
    const nextCell = this.#stack[this.#top];
    if (--this.#decisionsUntilUpdate < 0) this.#updateUnderrepresentedTile(nextCell);
    const minLength = this.#underrepresentedTile === NONE ? 1 : MIN_DEFICIT_WINDOW_LENGTH;
    const windowLength = Math.max(minLength, this.#policy.windowLength);
    return windowLength === 1 ? nextCell : this.#searchWindow(windowLength);
  }

  #searchWindow(windowLength: number): number {
    const { domains, reviser } = this.#wave;
    const stack = this.#stack;
    const top = this.#top;
    const { priorityTiles } = this.#tileSelector;
    const priorityCell = priorityTiles ? this.#findPriorityCell(priorityTiles) : NONE;
    if (priorityCell !== NONE) return priorityCell;
    const { signatures } = reviser.pool;
    const tile = this.#underrepresentedTile;
    const shift = tile === NONE ? 0 : DEFICIT_PRIORITY_SHIFT;
    const depthEnd = Math.min(windowLength, top + 1) | 0;
    this.#wave.work += depthEnd;
    let minKey = MAX_KEY;
    // The loop has no branch. Subtracting 2 wraps the size of an assigned cell to the maximum.
    for (let depth = 0; depth < depthEnd; depth++) {
      const domain = domains[stack[(top - depth) | 0]];
      const mayHaveTile = (signatures[domain >> SIZE_BITS] << ~tile) >> 31;
      const rank = (((domain - 2) & SIZE_MASK) + 1) >> (shift & mayHaveTile);
      const difference = (((rank << DEPTH_BITS) | depth) - minKey) | 0;
      minKey = (minKey + (difference & (difference >> 31))) | 0;
    }
    return stack[top - (minKey & ((1 << DEPTH_BITS) - 1))];
  }

  onDomainsChanged(): void {}

  onDomainsRestored(start: number, end: number): void {
    const { entries, stride } = this.#wave.trail;
    for (let entry = end - stride; entry >= start; entry -= stride)
      this.#reopenCell(entries[entry]);
  }

  onCellsReset(cells: readonly number[]): void {
    for (let index = cells.length - 1; index >= 0; index--) this.#reopenCell(cells[index]);
  }

  /** Returns whether a cell is left on the stack. */
  #popAssignedCells(): boolean {
    const { assignments } = this.#wave;
    const stack = this.#stack;
    const isPopped = this.#isPopped;
    let top = this.#top;
    for (; top >= 0 && assignments[stack[top]] >= 0; top--) isPopped[stack[top]] = 1;
    this.#top = top;
    return top >= 0;
  }

  #reopenCell(cell: number): void {
    if (!this.#isPopped[cell]) return;
    this.#isPopped[cell] = 0;
    if (++this.#top === this.#stack.length) this.#stack = doubleArray(this.#stack);
    this.#stack[this.#top] = cell;
  }

  #enterNextBlock(): void {
    const wholeRegion = this.#wholeRegion;
    if (this.#blocks.length === 0 && wholeRegion.cellCount > MAX_LISTED_CELLS) {
      this.#blocks = wholeRegion.partition(this.#policy.listedBlockSize);
    }
    const cells = (this.#blocks.pop() ?? wholeRegion).listCells(this.#policy.frontBlockSize);
    if (this.#stack.length < cells.length) this.#stack = new Int32Array(cells.length);
    const stack = this.#stack;
    const top = cells.length - 1;
    for (let index = 0; index <= top; index++) stack[top - index] = cells[index];
    this.#top = top;
  }

  /** The first of the next cells whose domain is small and holds one of `tiles`, or `NONE`. */
  #findPriorityCell(tiles: Int32Array): number {
    const wave = this.#wave;
    const end = Math.max(0, this.#top + 1 - this.#policy.windowLength);
    for (let index = this.#top; index >= end; index--) {
      const cell = this.#stack[index];
      const size = wave.domains[cell] & SIZE_MASK;
      if (size > 1 && size <= MAX_PRIORITY_DOMAIN_SIZE && wave.countCandidatesIn(cell, tiles) > 0) {
        return cell;
      }
    }
    return NONE;
  }

  #updateUnderrepresentedTile(cell: number): void {
    const { targetFrequencies, tileUseCounts, assignedCount } = this.#wave.getFrequencies(cell);
    let maxDeficit = MIN_FREQUENCY_DEFICIT * assignedCount;
    this.#underrepresentedTile = NONE;
    for (let tile = 0; tile < tileUseCounts.length; tile++) {
      const deficit = targetFrequencies[tile] * assignedCount - tileUseCounts[tile];
      if (deficit <= maxDeficit) continue;
      maxDeficit = deficit;
      this.#underrepresentedTile = tile;
    }
    this.#decisionsUntilUpdate = DEFICIT_UPDATE_INTERVAL + (tileUseCounts.length >> 3);
  }
}
