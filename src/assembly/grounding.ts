import { FloatingFinder } from '../constraints/supported/floating-finder.ts';
import { mixBits } from '../core/random.ts';
import { type Box, expandBox } from '../grid/box.ts';
import { UNIT } from '../grid/vector.ts';
import type { Scene } from './scene.ts';
import type { TileVolume } from './tile-volume.ts';

/** Checks that nothing floats in an output, except intact copies of what floats in a sample. */
export class Grounding {
  readonly #output: TileVolume;
  readonly #finder: FloatingFinder;
  readonly #valueIds: Int32Array;
  /** For each tile, whether its value is not empty. */
  readonly #isSolid: Uint8Array;
  /** For each tile, whether its value must be connected to the ground through such values. */
  readonly #isSupported: Uint8Array | undefined;
  readonly #allowedShapes = new Set<string>();

  /** @param supportedIds The palette ids of a `supported` constraint that must hold too. */
  constructor({ rules, samples }: Scene, output: TileVolume, supportedIds: ReadonlySet<number>) {
    const { valueIds, emptyId } = rules;
    this.#output = output;
    this.#finder = new FloatingFinder(output.size, output.tiles);
    this.#valueIds = valueIds;
    this.#isSolid = Uint8Array.from(valueIds, (id) => Number(id !== emptyId));
    const isSupported = Uint8Array.from(valueIds, (id) => Number(supportedIds.has(id)));
    for (const sample of samples) {
      const finder = new FloatingFinder(sample.size, sample.tiles);
      for (const cells of finder.findComponents(this.#isSolid)) {
        this.#allowedShapes.add(this.#getShapeKey(sample, cells));
      }
    }
    const isImplied =
      this.#allowedShapes.size === 0 && isSupported.every((it, tile) => it === this.#isSolid[tile]);
    this.#isSupported = isImplied || supportedIds.size === 0 ? undefined : isSupported;
  }

  /** Whether the output is grounded, given that it was before its cells in `changedBox` changed. */
  isGrounded(changedBox: Box): boolean {
    const box = expandBox(changedBox, UNIT);
    const isAllowed = (cells: number[]) =>
      this.#allowedShapes.has(this.#getShapeKey(this.#output, cells));
    if (!this.#finder.findComponents(this.#isSolid, box).every(isAllowed)) return false;
    return !this.#isSupported || !this.#finder.findComponents(this.#isSupported, box).next().value;
  }

  /** A key of a component's shape and values that is invariant under translation. */
  #getShapeKey({ size: [width, height], tiles }: TileVolume, cells: readonly number[]): string {
    const getCode = (cell: number) => {
      const row = Math.floor(cell / width);
      return (cell % width) + 1021 * ((row % height) + 1021 * Math.floor(row / height));
    };
    const origin = getCode(cells.reduce((a, b) => Math.min(a, b)));
    let hash = 0;
    for (const cell of cells) {
      hash ^= mixBits(mixBits(getCode(cell) - origin) + this.#valueIds[tiles[cell]]);
    }
    return `${cells.length}:${hash}`;
  }
}
