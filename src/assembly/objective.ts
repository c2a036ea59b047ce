import type { AssemblyRules } from './assembly-rules.ts';
import { PARAMETERS } from './parameters.ts';
import type { Patch } from './patch.ts';
import type { SceneSample } from './scene.ts';
import type { TileVolume } from './tile-volume.ts';

/**
 * How far an output is from `copyCount` copies of the samples: the mean squared error of the count
 * of each tile, plus that of the volume, both in copies. Every tile weighs the same, so a
 * longer wall costs almost nothing, and a lost or smeared ornament costs much.
 */
export class Objective {
  /** For each tile, and last for the volume: the count in the output, in copies. */
  readonly #counts: Float64Array;
  /** What one occurrence adds to `#counts`. 0 for the background. */
  readonly #units: Float64Array;
  /** The change in occurrences of the latest patch. */
  readonly #changes: Int32Array;
  readonly #rules: AssemblyRules;
  readonly #copyCount: number;

  constructor(rules: AssemblyRules, samples: readonly SceneSample[], copyCount: number) {
    const { tileCount } = rules;
    this.#rules = rules;
    this.#copyCount = copyCount;
    this.#counts = new Float64Array(tileCount + 1);
    this.#changes = new Int32Array(tileCount + 1);
    for (const { parts, tiles } of samples) {
      for (const { cells } of parts) for (const cell of cells) this.#changes[tiles[cell]]++;
    }
    this.#countVolumeChange();
    this.#units = Float64Array.from(this.#changes, (count) => count && samples.length / count);
  }

  /** The volume of the output's objects, as a fraction of the target. */
  get volumeFraction(): number {
    return this.#counts[this.#rules.tileCount] / this.#copyCount;
  }

  /** The change in the objective if `patch` were applied, or `undefined` if it changes no count. */
  evaluatePatch({ cells, tiles, length }: Patch, output: TileVolume): number | undefined {
    const changes = this.#changes.fill(0);
    for (let index = 0; index < length; index++) {
      changes[tiles[index]]++;
      changes[output.tiles[cells[index]]]--;
    }
    this.#countVolumeChange();
    const { tileCount } = this.#rules;
    let tileCost: number | undefined;
    for (let tile = 0; tile < tileCount; tile++) {
      if (changes[tile] !== 0) tileCost = (tileCost ?? 0) + this.#getCostChange(tile);
    }
    if (tileCost === undefined) return undefined;
    const volume = this.#counts[tileCount];
    const nextVolume = volume + changes[tileCount] * this.#units[tileCount];
    const volumeCost = this.#getVolumeCost(nextVolume) - this.#getVolumeCost(volume);
    return (tileCost / tileCount + volumeCost) / this.#copyCount;
  }

  /** Counts the patch that was evaluated last as applied. */
  commitPatch(): void {
    for (let index = 0; index < this.#counts.length; index++) {
      this.#counts[index] += this.#changes[index] * this.#units[index];
    }
  }

  clearCounts(): void {
    this.#counts.fill(0);
  }

  /** The cost is 0 near the target, because any pressure toward an exact volume inflates the objects. */
  #getVolumeCost(volume: number): number {
    const { volumeTolerance, volumeWeight } = PARAMETERS;
    const error = Math.abs(volume - this.#copyCount) - volumeTolerance * this.#copyCount;
    return error > 0 ? volumeWeight * error * error : 0;
  }

  #getCostChange(index: number): number {
    const change = this.#changes[index] * this.#units[index];
    return change * (change + 2 * (this.#counts[index] - this.#copyCount));
  }

  /** The volume of the parts: their cells that hold more than empty space or flat ground. */
  #countVolumeChange(): void {
    const { tileCount, background } = this.#rules;
    const changes = this.#changes;
    for (const tile of background) changes[tile] = 0;
    for (let tile = 0; tile < tileCount; tile++) changes[tileCount] += changes[tile];
  }
}
