import type { AssemblyRules } from './assembly-rules.ts';
import type { Part } from './parts.ts';
import { NO_TILE, type TileVolume } from './tile-volume.ts';

/** A prime step through the cells of a part, which meets a collision early wherever it is. */
const PROBE_STEP = 61;

/** A proposed change of a valid output, after which it is valid again. */
export class Patch {
  readonly cells: Int32Array;
  /** The tile that each of `cells` is to have, or after `swapTiles`, the one that it had. */
  readonly tiles: Int16Array;
  length = 0;
  /** The number of cells visited by all proposals. */
  work = 0;
  readonly #output: TileVolume;
  readonly #rules: AssemblyRules;
  readonly #layerDomains: readonly Uint8Array[];

  /** @param capacity The maximum number of cells in a patch. */
  constructor(output: TileVolume, rules: AssemblyRules, capacity: number) {
    this.cells = new Int32Array(capacity);
    this.tiles = new Int16Array(capacity);
    this.#output = output;
    this.#rules = rules;
    this.#layerDomains = rules.listLayerDomains(output.size[2]);
  }

  /** Applies the patch. A second call undoes it. */
  swapTiles(): void {
    const { cells, tiles } = this;
    const outputTiles = this.#output.tiles;
    for (let index = 0; index < this.length; index++) {
      const tile = outputTiles[cells[index]];
      outputTiles[cells[index]] = tiles[index];
      tiles[index] = tile;
    }
  }

  /**
   * Proposes the union of the output and `part`, translated by a shift that keeps it inside.
   * Returns false if they meet in a pattern that the model lacks.
   */
  proposeOverlay(sample: TileVolume, { cells }: Part, shiftX: number, shiftY: number): boolean {
    const [width, height] = this.#output.size;
    const [sampleWidth, sampleHeight] = sample.size;
    const outputTiles = this.#output.tiles;
    this.length = 0;
    for (let first = 0; first < PROBE_STEP; first++) {
      for (let index = first; index < cells.length; index += PROBE_STEP, this.work++) {
        const row = (cells[index] / sampleWidth) | 0;
        const z = (row / sampleHeight) | 0;
        const [x, y] = [cells[index] - row * sampleWidth, row - z * sampleHeight];
        const cell = x + shiftX + width * (y + shiftY + height * z);
        const tile = this.#rules.overlayTile(outputTiles[cell], sample.tiles[cells[index]], z);
        if (!this.addCell(cell, tile, z)) return false;
      }
    }
    return true;
  }

  /** Appends a cell of layer `z`. Returns false if the patch is full or `tile` is not allowed there. */
  addCell(cell: number, tile: number, z: number): boolean {
    if (tile === NO_TILE || !this.#layerDomains[z][tile]) return false;
    if (this.length === this.cells.length) return false;
    this.cells[this.length] = cell;
    this.tiles[this.length++] = tile;
    return true;
  }
}
