import type { Topology } from '../../topology/topology.ts';
import { DETAIL_COST_FACTOR, GROUP_COST_FACTOR, MIN_GROUP_BLOCK_SIZE } from '../parameters.ts';
import { type Exemplar, listStencilCells, type Stencil } from './exemplar.ts';
import { Histogram } from './histogram.ts';
import { getNodeMultiplier, getWindowTables, hashTile, type WindowTable } from './window-table.ts';

/** The states of a window. One that crosses an edge or a mask is `ABSENT`. */
const ABSENT = 0;
const UNCHANGED = 1;
const CHANGED = 2;

/** A change to the output: `cells[index]` gets `tiles[index]`, for each index below `length`. */
export interface Move {
  readonly cells: Int32Array;
  readonly tiles: Int32Array;
  length: number;
}

/**
 * The cost that refinement minimizes: the distance from the samples of the frequencies of two
 * window sizes over the whole output, and of the tile groups within each block. The last term
 * spreads features evenly. A move is evaluated in time proportional to its size.
 *
 * Window `2 * cell + size` is the window of size index `size` that is rooted at `cell`.
 */
export class WindowObjective {
  /** The tile of each cell, after the last committed move. */
  readonly tiles: Int32Array;
  readonly #topology: Topology;
  readonly #exemplar: Exemplar;
  readonly #isIgnored: (cell: number) => boolean;
  readonly #tables: readonly WindowTable[];
  readonly #histograms: readonly Histogram[];
  readonly #groupHistogram: Histogram;
  /** For each cell, the first bin of its block in `#groupHistogram`. */
  readonly #groupBins: Int32Array;
  readonly #hashes: Int32Array;
  readonly #states: Uint8Array;
  /** Node `n` of this, from a cell, is the root of the window that has that cell at node `n`. */
  readonly #reverseWindow: Stencil;
  readonly #stencilCells: Int32Array;
  readonly #multipliers: Int32Array;
  /** The undo log of the evaluated move: a window, its previous hash, previous slot and slot. */
  readonly #log: Int32Array;
  #logLength = 0;

  constructor(
    topology: Topology,
    exemplar: Exemplar,
    tiles: Int32Array,
    maxMoveLength: number,
    isIgnored: (cell: number) => boolean,
  ) {
    const { window, windowNodeCounts, groupFrequencies, heights, diameter } = exemplar;
    const { cellCount, opposites } = topology;
    this.tiles = tiles.slice();
    this.#topology = topology;
    this.#exemplar = exemplar;
    this.#isIgnored = isIgnored;
    this.#tables = getWindowTables(exemplar);
    this.#histograms = this.#tables.map(({ frequencies }) => new Histogram(frequencies.length));
    this.#hashes = new Int32Array(2 * cellCount);
    this.#states = new Uint8Array(2 * cellCount);
    this.#reverseWindow = { ...window, directions: window.directions.map((it) => opposites[it]) };
    this.#stencilCells = new Int32Array(windowNodeCounts[1]);
    this.#multipliers = this.#stencilCells.map((_, node) => getNodeMultiplier(node));
    this.#log = new Int32Array(4 * maxMoveLength * (windowNodeCounts[0] + windowNodeCounts[1]));
    this.#countWindows();

    // Layers differ from one another by design, so a sample that has them gets a single block.
    const whole = topology.getWholeRegion(0);
    const blocks = heights ? [whole] : whole.partition(Math.max(MIN_GROUP_BLOCK_SIZE, diameter));
    this.#groupHistogram = new Histogram(blocks.length * groupFrequencies.length);
    this.#groupBins = new Int32Array(cellCount);
    blocks.forEach((block, index) => {
      this.#countGroups(block.listCells(), index * groupFrequencies.length);
    });
  }

  /** Whether the larger window rooted at `cell` is more frequent than in the samples, or absent. */
  isWindowInExcess(cell: number): boolean {
    if (this.#states[2 * cell + 1] === ABSENT) return true;
    return this.#histograms[1].excesses[this.#tables[1].findSlot(this.#hashes[2 * cell + 1])] > 0;
  }

  /** Whether the larger window rooted at `source` has less than `ratio` times its target count. */
  isSourceBelow(source: number, ratio: number): boolean {
    const { sourceSlots, frequencies } = this.#tables[1];
    const target = frequencies[sourceSlots[source]] * this.tiles.length;
    return this.#histograms[1].excesses[sourceSlots[source]] < (ratio - 1) * target;
  }

  /** The count minus the target of `group` in the block of `cell`. */
  getGroupExcess(cell: number, group: number): number {
    return this.#groupHistogram.excesses[this.#groupBins[cell] + group];
  }

  /** Returns the change in cost. Call `commitMove` or `revertMove` next. */
  evaluateMove(move: Move): number {
    const { groups, isDetailGroup } = this.#exemplar;
    const log = this.#log;
    let delta = 0;
    for (let index = 0; index < move.length; index++) {
      const cell = move.cells[index];
      const previous = this.tiles[cell];
      const tile = move.tiles[index];
      const bin = this.#groupBins[cell];
      const fromGroup = groups[previous];
      const toGroup = groups[tile];
      const isDetail = isDetailGroup[fromGroup] || isDetailGroup[toGroup];
      const groupDelta = this.#groupHistogram.moveItem(bin + fromGroup, bin + toGroup);
      delta += groupDelta * (isDetail ? DETAIL_COST_FACTOR : GROUP_COST_FACTOR);
      this.#updateHashes(cell, (hashTile(tile) - hashTile(previous)) | 0);
    }
    for (let entry = 0; entry < this.#logLength; entry += 4) {
      const window = log[entry];
      const table = this.#tables[window & 1];
      log[entry + 2] = table.findSlot(log[entry + 1]);
      log[entry + 3] = table.findSlot(this.#hashes[window]);
      this.#states[window] = UNCHANGED;
      delta += this.#histograms[window & 1].moveItem(log[entry + 2], log[entry + 3]);
    }
    return delta;
  }

  commitMove({ cells, tiles, length }: Move): void {
    for (let index = 0; index < length; index++) this.tiles[cells[index]] = tiles[index];
    this.#logLength = 0;
  }

  revertMove({ cells, tiles, length }: Move): void {
    const { groups } = this.#exemplar;
    const log = this.#log;
    for (let index = 0; index < length; index++) {
      const cell = cells[index];
      const bin = this.#groupBins[cell];
      this.#groupHistogram.moveItem(bin + groups[tiles[index]], bin + groups[this.tiles[cell]]);
    }
    for (let entry = 0; entry < this.#logLength; entry += 4) {
      this.#hashes[log[entry]] = log[entry + 1];
      this.#histograms[log[entry] & 1].moveItem(log[entry + 3], log[entry + 2]);
    }
    this.#logLength = 0;
  }

  /** Updates every window that contains `cell`, and logs each at its first change. */
  #updateHashes(cell: number, tileHashDelta: number): void {
    const { neighbors, directionCount } = this.#topology;
    const smallNodeCount = this.#exemplar.windowNodeCounts[0];
    const roots = this.#stencilCells;
    const hashes = this.#hashes;
    const states = this.#states;
    const log = this.#log;
    listStencilCells(this.#reverseWindow, neighbors, directionCount, cell, roots);
    for (let node = 0; node < roots.length; node++) {
      if (roots[node] < 0) continue;
      const hashDelta = Math.imul(tileHashDelta, this.#multipliers[node]);
      const last = 2 * roots[node] + 1;
      for (let window = node < smallNodeCount ? last - 1 : last; window <= last; window++) {
        if (states[window] === UNCHANGED) {
          states[window] = CHANGED;
          log[this.#logLength] = window;
          log[this.#logLength + 1] = hashes[window];
          this.#logLength += 4;
        }
        hashes[window] += hashDelta;
      }
    }
  }

  #countWindows(): void {
    const { neighbors, directionCount, cellCount } = this.#topology;
    const { window, windowNodeCounts } = this.#exemplar;
    const cells = this.#stencilCells;
    const windowCounts = [0, 0];
    for (let cell = 0; cell < cellCount; cell++) {
      if (this.#isIgnored(cell)) continue;
      listStencilCells(window, neighbors, directionCount, cell, cells);
      let hash = 0;
      for (let node = 0, size = 0; node < cells.length && cells[node] >= 0; node++) {
        hash = (hash + Math.imul(hashTile(this.tiles[cells[node]]), this.#multipliers[node])) | 0;
        if (node + 1 < windowNodeCounts[size] || !this.#tables[size].hasWindows) continue;
        this.#hashes[2 * cell + size] = hash;
        this.#states[2 * cell + size] = UNCHANGED;
        this.#histograms[size].excesses[this.#tables[size].findSlot(hash)]++;
        windowCounts[size++]++;
      }
    }
    this.#tables.forEach(({ frequencies }, size) => {
      const { excesses } = this.#histograms[size];
      for (let slot = 0; slot < excesses.length; slot++) {
        excesses[slot] -= frequencies[slot] * windowCounts[size];
      }
    });
  }

  #countGroups(cells: readonly number[], firstBin: number): void {
    const { groups, groupFrequencies } = this.#exemplar;
    const { excesses } = this.#groupHistogram;
    let cellCount = 0;
    for (const cell of cells) {
      if (this.#isIgnored(cell)) continue;
      this.#groupBins[cell] = firstBin;
      excesses[firstBin + groups[this.tiles[cell]]]++;
      cellCount++;
    }
    groupFrequencies.forEach((frequency, group) => {
      excesses[firstBin + group] -= frequency * cellCount;
    });
  }
}
