import type { Box } from '../grid/box.ts';
import { getBoundaryFlags, getSideOffset, SIDES } from '../grid/side.ts';
import { toIndex, toPosition, type Vector } from '../grid/vector.ts';
import type { AssemblyRules } from './assembly-rules.ts';
import type { Patch } from './patch.ts';
import { getBackgroundTile, readTile, type TileVolume } from './tile-volume.ts';

/** A copy of part of `source`, translated by `shift`, into the output. */
export interface Splice {
  readonly source: TileVolume;
  readonly shift: Vector;
  /** The cell of the output at which the copy starts. */
  readonly anchor: number;
  /** In this box, the source's surfaces are copied even where the output could stay. */
  readonly reach: Box;
  /** The splice fails if it must change a cell outside this box. */
  readonly bounds: Box;
}

const DOWN = SIDES.indexOf('down');
const STEPS = Int32Array.from(SIDES.flatMap(getSideOffset));

/**
 * Grows a splice until it ends along a seam on which the source and the output agree: the patch
 * takes in every neighbor that would not fit beside it. This is a graph cut of cost 0.
 */
export class SeamFinder {
  readonly #output: TileVolume;
  readonly #rules: AssemblyRules;
  readonly #patch: Patch;
  readonly #isMember: Uint8Array;
  /** For each side, the difference in index to the neighboring cell. */
  readonly #offsets: Int32Array;

  constructor(output: TileVolume, rules: AssemblyRules, patch: Patch) {
    this.#output = output;
    this.#rules = rules;
    this.#patch = patch;
    this.#isMember = new Uint8Array(output.tiles.length);
    this.#offsets = Int32Array.from(SIDES, (side) => toIndex(output.size, ...getSideOffset(side)));
  }

  /** Fills the patch with `splice`. Returns false if it has no seam. */
  proposeSplice(splice: Splice): boolean {
    const patch = this.#patch;
    const { anchor } = splice;
    patch.length = 0;
    let isValid = this.#addCell(splice, anchor, ...toPosition(this.#output.size, anchor));
    for (let index = 0; isValid && index < patch.length; index++) {
      isValid = this.#visitNeighbors(splice, patch.cells[index], patch.tiles[index]);
    }
    for (let index = 0; index < patch.length; index++) this.#isMember[patch.cells[index]] = 0;
    patch.work += patch.length;
    return isValid;
  }

  #visitNeighbors(splice: Splice, cell: number, tile: number): boolean {
    const rules = this.#rules;
    const { faces } = rules;
    const { size, tiles } = this.#output;
    const row = (cell / size[0]) | 0;
    const z = (row / size[1]) | 0;
    const y = row - z * size[1];
    const x = cell - row * size[0];
    const boundaryFlags = getBoundaryFlags(size, x, y, z);
    for (let side = 0; side < 6; side++) {
      if (boundaryFlags & (1 << side)) {
        if (side === DOWN || rules.fitsBackground(tile, side, z)) continue;
        return false;
      }
      const neighbor = cell + this.#offsets[side];
      if (this.#isMember[neighbor]) continue;
      const face = faces[6 * tile + side];
      const isFitting = face === faces[6 * tiles[neighbor] + (side ^ 1)];
      if (isFitting && face < 0) continue;
      const nextX = x + STEPS[3 * side];
      const nextY = y + STEPS[3 * side + 1];
      const nextZ = z + STEPS[3 * side + 2];
      const isSkipped =
        isFitting &&
        (!isInBox(splice.reach, nextX, nextY, nextZ) || rules.fitsBackground(tile, side, z));
      if (!isSkipped && !this.#addCell(splice, neighbor, nextX, nextY, nextZ)) return false;
    }
    return true;
  }

  #addCell({ source, shift, bounds }: Splice, cell: number, x: number, y: number, z: number) {
    const { background } = this.#rules;
    const tile = readTile(source, background, x - shift[0], y - shift[1], z - shift[2]);
    // Ground at another height would spread to the output's edge, and never fit there.
    const isMisplacedGround =
      shift[2] !== 0 &&
      tile !== this.#output.tiles[cell] &&
      tile === getBackgroundTile(background, z - shift[2]) &&
      this.#output.tiles[cell] === getBackgroundTile(background, z);
    if (isMisplacedGround || !isInBox(bounds, x, y, z)) return false;
    if (!this.#patch.addCell(cell, tile, z)) return false;
    this.#isMember[cell] = 1;
    return true;
  }
}

/** An unsigned comparison tests both ends of a range. */
function isInBox({ from, size }: Box, x: number, y: number, z: number): boolean {
  return (
    (x - from[0]) >>> 0 < size[0] && (y - from[1]) >>> 0 < size[1] && (z - from[2]) >>> 0 < size[2]
  );
}
