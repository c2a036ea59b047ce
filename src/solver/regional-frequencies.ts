import type { GlobalPropagator } from '../search/hooks.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { TileFrequencies, Wave } from '../search/propagation/wave.ts';

/** Further regions share the last one, which bounds the memory of their counts. */
const MAX_REGION_COUNT = 64;
/** The number of a region's cells from whose domains its targets are estimated. */
const SAMPLED_CELL_COUNT = 200;
/** The golden ratio's fraction. Its multiples spread evenly, and never align with a grid's rows. */
const SAMPLING_STRIDE = 0.618_033_988_749_895;

type RegionState = { -readonly [Key in keyof TileFrequencies]: TileFrequencies[Key] };

/**
 * Keeps separate target frequencies and counts for each *region*: the cells that the same
 * constraints have restricted. With one count for the whole output, reweighting would make the free
 * cells compensate for the restricted ones, so that a half of only floor made the other all wall.
 */
export class RegionalFrequencies implements GlobalPropagator {
  readonly softConflictCell = NONE;
  /** For each cell, its region. Region 0 is unrestricted. */
  readonly #cellRegions: Uint8Array;
  /** For each cell, the tile for which it is counted, or `NONE`. */
  readonly #countedTiles: Int16Array;
  readonly #adjustTargets: (targetFrequencies: Float64Array) => void;
  #regionCount = 1;
  #regions: RegionState[] = [];
  #wave: Wave;

  /** @param adjustTargets Modifies a region's targets in place, at the start of each attempt. */
  constructor(rootWave: Wave, adjustTargets: (targetFrequencies: Float64Array) => void) {
    this.#cellRegions = new Uint8Array(rootWave.cellCount);
    this.#countedTiles = new Int16Array(rootWave.cellCount);
    this.#adjustTargets = adjustTargets;
    this.#wave = rootWave;
  }

  get hasRestrictedRegions(): boolean {
    return this.#regionCount > 1;
  }

  /** Splits each region by whether a cell is on the root's trail, which one constraint has filled. */
  splitRegions(): void {
    const { entries, tail, stride } = this.#wave.trail;
    const successors: number[] = [];
    for (let entry = 0; entry < tail; entry += stride) {
      const region = this.#cellRegions[entries[entry]];
      successors[region] ??= Math.min(this.#regionCount++, MAX_REGION_COUNT - 1);
      this.#cellRegions[entries[entry]] = successors[region];
    }
  }

  getFrequencies(cell: number): TileFrequencies {
    return this.#regions[this.#cellRegions[cell]];
  }

  onAttemptStart(wave: Wave): void {
    this.#wave = wave;
    const regionCount = Math.min(this.#regionCount, MAX_REGION_COUNT);
    const freeCells = Array.from({ length: regionCount }, (): number[] => []);
    this.#cellRegions.forEach((region, cell) => {
      if (wave.getDomainSize(cell) > 1) freeCells[region].push(cell);
    });
    const mainRegion = freeCells.reduce((main, cells) =>
      cells.length > main.length ? cells : main,
    );
    this.#regions = freeCells.map((cells, region) => {
      const targetFrequencies = computeTargets(wave, region === 0 ? [] : cells);
      this.#adjustTargets(targetFrequencies);
      const tileUseCounts = new Int32Array(wave.rules.tileCount);
      return { targetFrequencies, tileUseCounts, assignedCount: 0, isMinor: cells !== mainRegion };
    });
    this.#countedTiles.fill(NONE);
    for (let cell = 0; cell < wave.cellCount; cell++) this.#countCell(cell);
  }

  onDomainsChanged(start: number, end: number): void {
    const { entries, stride } = this.#wave.trail;
    for (let entry = start; entry < end; entry += stride) this.#countCell(entries[entry]);
  }

  propagate(): number {
    return NONE;
  }

  expandRepairRegion(): void {}

  #countCell(cell: number): void {
    const previousTile = this.#countedTiles[cell];
    const tile = Math.max(this.#wave.assignments[cell], NONE);
    if (tile === previousTile) return;
    const region = this.#regions[this.#cellRegions[cell]];
    if (previousTile !== NONE) region.tileUseCounts[previousTile]--;
    if (tile !== NONE) region.tileUseCounts[tile]++;
    region.assignedCount += Number(tile !== NONE) - Number(previousTile !== NONE);
    this.#countedTiles[cell] = tile;
  }
}

/** The model's frequencies, each scaled by the fraction of `cells` that admit the tile. */
function computeTargets(wave: Wave, cells: readonly number[]): Float64Array {
  const { targetFrequencies } = wave.rules;
  const targets = new Float64Array(targetFrequencies.length);
  for (let count = 0; count < Math.min(cells.length, SAMPLED_CELL_COUNT); count++) {
    const cell = cells[Math.floor(((count * SAMPLING_STRIDE) % 1) * cells.length)];
    for (const tile of wave.listCandidates(cell)) targets[tile] += targetFrequencies[tile];
  }
  // A tile that only unsampled cells admit keeps a positive weight.
  const smoothed = targets.map(
    (target, tile) => target + targetFrequencies[tile] / SAMPLED_CELL_COUNT,
  );
  const total = smoothed.reduce((sum, target) => sum + target);
  return smoothed.map((target) => target / total);
}
