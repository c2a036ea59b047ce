import { getLowestBitIndex } from '../../core/bitset.ts';
import type { CompiledRules } from './compiled-rules.ts';
import { EMPTY_DOMAIN, getSingletonDomain, SIZE_BITS, SIZE_MASK } from './domain-pool.ts';
import type { Reviser } from './reviser.ts';
import { ENTRY_LENGTH, NONE, Trail } from './trail.ts';

/** In `Wave.assignments`: the cell has a trail entry that has not been propagated. */
export const QUEUED = -2;

const MAX_INITIAL_TRAIL_ENTRIES = 20_000;

/** What frequency reweighting compares, over the whole wave or one region of it. */
export interface TileFrequencies {
  /** By tile. They sum to 1. */
  readonly targetFrequencies: Float64Array;
  readonly tileUseCounts: Int32Array;
  readonly assignedCount: number;
  /** Whether another region has more undecided cells. Refinement measures only the largest. */
  readonly isMinor?: boolean;
}

/** The domain of every cell. Each change is queued for `propagate`, and can be undone. */
export class Wave implements TileFrequencies {
  readonly rules: CompiledRules;
  /** The table of `Topology.neighbors`. */
  readonly neighbors: Int32Array;
  readonly cellCount: number;
  /** Its pool holds the domains of this wave. `compactPool` may replace it. */
  reviser: Reviser;
  /** For each cell, a handle of `reviser.pool`. None is empty. */
  readonly domains: Int32Array;
  /**
   * The tile of each *assigned* cell: one whose domain is a singleton and has been propagated to
   * its neighbors. Otherwise `NONE` or `QUEUED`.
   */
  readonly assignments: Int32Array;
  /** For each tile, the number of cells assigned to it. */
  readonly tileUseCounts: Int32Array;
  readonly targetFrequencies: Float64Array;
  readonly #getRegionFrequencies: ((cell: number) => TileFrequencies) | undefined;
  readonly trail: Trail;
  assignedCount = 0;
  /** The cost so far, in units of roughly one inner-loop iteration. Budgets count this. */
  work = 0;

  /** A copy of `source`, or by default a wave in which every domain is full. */
  constructor(
    rules: CompiledRules,
    neighbors: Int32Array,
    source?: Wave,
    getFrequencies?: (cell: number) => TileFrequencies,
  ) {
    const cellCount = (neighbors.length / rules.directionCount) | 0;
    this.rules = rules;
    this.neighbors = neighbors;
    this.cellCount = cellCount;
    this.reviser = rules.reviser;
    this.domains = new Int32Array(cellCount);
    this.assignments = new Int32Array(cellCount);
    this.tileUseCounts = new Int32Array(rules.tileCount);
    this.targetFrequencies = rules.targetFrequencies;
    this.#getRegionFrequencies = getFrequencies;
    this.trail = new Trail(Math.min(3 * cellCount + 512, MAX_INITIAL_TRAIL_ENTRIES));
    this.resetTo(source);
  }

  /** Whether every cell is assigned. */
  get isComplete(): boolean {
    return this.assignedCount === this.cellCount;
  }

  /** Copies the domains of `source`, or makes them all full, and empties the trail. */
  resetTo(source: Wave | undefined): void {
    this.trail.head = this.trail.tail = 0;
    this.assignedCount = source?.assignedCount ?? 0;
    this.reviser = source?.reviser ?? this.rules.reviser;
    if (source) {
      this.domains.set(source.domains);
      this.assignments.set(source.assignments);
      this.tileUseCounts.set(source.tileUseCounts);
    } else {
      this.domains.fill(this.reviser.pool.fullDomain);
      this.assignments.fill(NONE);
      this.tileUseCounts.fill(0);
    }
  }

  resetWork(work = 0): void {
    this.work = work;
  }

  /** The tiles in the domain of `cell`, ascending. */
  listCandidates(cell: number): number[] {
    return this.reviser.pool.listTiles(this.domains[cell]);
  }

  getDomainSize(cell: number): number {
    return this.reviser.pool.getSize(this.domains[cell]);
  }

  /** The lowest tile in the domain of `cell`. */
  getFirstCandidate(cell: number): number {
    const { pool } = this.reviser;
    const start = pool.getStart(this.domains[cell]);
    return 32 * pool.records[start] + getLowestBitIndex(pool.records[start + 1]);
  }

  /** The targets and counts of the region of `cell`. Without regions, those of the whole wave. */
  getFrequencies(cell: number): TileFrequencies {
    return this.#getRegionFrequencies ? this.#getRegionFrequencies(cell) : this;
  }

  hasCandidate(cell: number, tile: number): boolean {
    return this.reviser.pool.hasTile(this.domains[cell], tile);
  }

  /** The number of tiles of the bitset `tiles` in the domain of `cell`. */
  countCandidatesIn(cell: number, tiles: Int32Array): number {
    return this.reviser.pool.countCommonTiles(this.domains[cell], tiles);
  }

  /**
   * Intersects the domain of `cell` with the bitset `tiles`. If the result would be empty, changes
   * nothing and returns false.
   */
  intersectDomain(cell: number, tiles: Int32Array): boolean {
    const domain = this.reviser.pool.intersect(this.domains[cell], tiles);
    if (domain === EMPTY_DOMAIN) return false;
    if (domain !== this.domains[cell]) {
      this.enqueueCell(cell);
      this.domains[cell] = domain;
    }
    return true;
  }

  /** Narrows an unassigned `cell` to its candidate `tile`, and records that as a decision. */
  decideTile(cell: number, tile: number): void {
    const { trail, domains } = this;
    this.enqueueCell(cell);
    trail.entries[trail.tail - 1] = -domains[cell];
    domains[cell] = getSingletonDomain(tile);
  }

  /** Removes `tile` from the domain of `cell`, which must hold it and at least one other. */
  removeCandidate(cell: number, tile: number): void {
    this.enqueueCell(cell);
    this.domains[cell] = this.reviser.pool.removeTile(this.domains[cell], tile);
  }

  /** Saves the domain of `cell` on the trail. Propagation uses the domain it has when dequeued. */
  enqueueCell(cell: number): void {
    const { trail } = this;
    if (this.assignments[cell] === QUEUED) return;
    trail.reserve(1);
    trail.entries[trail.tail] = cell;
    trail.entries[trail.tail + 1] = this.domains[cell];
    trail.tail += ENTRY_LENGTH;
    this.#unassignCell(cell);
    this.assignments[cell] = QUEUED;
  }

  /** Restores the wave to `checkpoint`, at which nothing may have been pending. */
  undoTo(checkpoint: number): void {
    const { trail } = this;
    const { entries } = trail;
    for (let entry = trail.tail - ENTRY_LENGTH; entry >= checkpoint; entry -= ENTRY_LENGTH) {
      this.setDomain(entries[entry], Math.abs(entries[entry + 1]));
    }
    trail.head = trail.tail = checkpoint;
  }

  /**
   * Restores the domains that `cells` have in `root`, and queues the cells on their boundary.
   * Nothing may be pending.
   */
  resetDomains(cells: readonly number[], root: Wave | undefined): void {
    const { trail, domains, neighbors } = this;
    const { directionCount } = this.rules;
    if (root) this.sharePool(root);
    const { fullDomain } = this.reviser.pool;
    for (const cell of cells) {
      this.enqueueCell(cell);
      this.setDomain(cell, root ? root.domains[cell] : fullDomain);
    }
    // The root is at a fixed point, so only domains that differ from the root's can prune anything.
    trail.head = trail.tail;
    for (const cell of cells) {
      for (let direction = 0; direction < directionCount; direction++) {
        const neighbor = neighbors[cell * directionCount + direction];
        if (neighbor >= 0 && domains[neighbor] !== (root ? root.domains[neighbor] : fullDomain)) {
          this.enqueueCell(neighbor);
        }
      }
    }
    this.work += 1000 + cells.length * (8 + 2 * directionCount);
  }

  /** Replaces the domain of `cell`, without a trail entry. A singleton counts as propagated. */
  setDomain(cell: number, domain: number): void {
    this.#unassignCell(cell);
    this.domains[cell] = domain;
    if ((domain & SIZE_MASK) === 1) this.assignTile(cell, domain >> SIZE_BITS);
  }

  /** Marks `cell`, whose domain is exactly `tile`, as assigned. */
  assignTile(cell: number, tile: number): void {
    this.assignments[cell] = tile;
    this.tileUseCounts[tile]++;
    this.assignedCount++;
  }

  /** Makes the handles of this wave and of `other` interchangeable, until either propagates. */
  sharePool(other: Wave): void {
    if (this.reviser === other.reviser) return;
    this.#moveToCurrentPool();
    other.#moveToCurrentPool();
  }

  /**
   * Collects garbage by copying: if the pool is full, the rules get a new one. Other waves keep
   * the old pool alive until they copy their own domains.
   */
  compactPool(): void {
    const { pool } = this.reviser;
    if (pool.length <= pool.capacity) return;
    if (this.rules.reviser === this.reviser) this.rules.replaceReviser();
    this.#moveToCurrentPool();
  }

  #moveToCurrentPool(): void {
    const { domains, trail } = this;
    const source = this.reviser.pool;
    const { pool } = this.rules.reviser;
    if (pool === source) return;
    const handles = new Map<number, number>();
    const importDomain = (domain: number) => pool.importDomain(source, domain);
    const moveDomain = (domain: number) =>
      (domain & SIZE_MASK) === 1 ? domain : handles.getOrInsertComputed(domain, importDomain);
    for (let cell = 0, previous = EMPTY_DOMAIN; cell < domains.length; cell++) {
      const domain = domains[cell];
      domains[cell] = domain === previous ? domains[cell - 1] : moveDomain(domain);
      previous = domain;
    }
    for (let index = 1; index < trail.tail; index += ENTRY_LENGTH) {
      const previous = trail.entries[index];
      trail.entries[index] = Math.sign(previous) * moveDomain(Math.abs(previous));
    }
    // The pool then takes longer to fill than this copy took.
    pool.capacity = Math.max(pool.capacity, 2 * pool.length + (domains.length >> 2));
    this.reviser = this.rules.reviser;
  }

  #unassignCell(cell: number): void {
    const tile = this.assignments[cell];
    this.assignments[cell] = NONE;
    if (tile < 0) return;
    this.tileUseCounts[tile]--;
    this.assignedCount--;
  }
}
