import { toBitset, toTiles } from '../core/bitset.ts';
import { listBoxIndices } from '../grid/box-indices.ts';
import { PatternSet } from '../grid/pattern-set.ts';
import { getSideOffset, SIDES, toBoundaryFlags } from '../grid/side.ts';
import { createVector, getVolume, ORIGIN } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { getBoundaryDomain } from '../search/borders.ts';
import { getBackgroundTile, NO_TILE } from './tile-volume.ts';

/** The rules of an overlapping 3D model, in the form that assembly reads. */
export class AssemblyRules {
  readonly tileCount: number;
  /** For each layer, the tile that surrounds the samples. The last one is all empty. */
  readonly background: Int16Array;
  /** The palette id of the value above the samples. */
  readonly emptyId: number;
  /** For each tile, the palette id of its first value, which is the value of its cell. */
  readonly valueIds: Int32Array;
  /**
   * At `6 * tile + side`, an id of the values that the tile shares with its neighbor on that side.
   * Two tiles are compatible if their facing ids are equal. It is negative for a uniform face.
   */
  readonly faces: Int32Array;
  readonly #model: Model<unknown>;
  readonly #patterns: PatternSet;
  readonly #offsets: Int32Array;
  readonly #overlays = new Map<number, number>();

  constructor(model: Model<unknown>, background: Int16Array) {
    const { tileCount, window, patterns } = model;
    const length = getVolume(window);
    this.tileCount = tileCount;
    this.background = background;
    this.valueIds = Int32Array.from({ length: tileCount }, (_, tile) => patterns[tile * length]);
    this.emptyId = this.valueIds[background[background.length - 1]];
    this.faces = computeFaces(model);
    this.#model = model;
    this.#offsets = listBoxIndices(window, { from: ORIGIN, size: window });
    this.#patterns = new PatternSet(length);
    for (let tile = 0; tile < tileCount; tile++) {
      this.#patterns.add(patterns, tile * length, this.#offsets);
    }
  }

  /** For each of `layerCount` layers, 1 for the tiles that the border rules allow in it. */
  listLayerDomains(layerCount: number): Uint8Array[] {
    const { borders = { only: {}, confined: [] } } = this.#model.data;
    const wordCount = (this.tileCount + 31) >> 5;
    const fullDomain = toBitset(this.valueIds.keys(), wordCount);
    const domains = new Map<number, Uint8Array>();
    return Array.from({ length: layerCount }, (_, z) => {
      const flags =
        (z === 0 ? toBoundaryFlags(['down']) : 0) |
        (z === layerCount - 1 ? toBoundaryFlags(['up']) : 0);
      return domains.getOrInsertComputed(flags, () => {
        const isAllowed = new Uint8Array(this.tileCount);
        const domain = getBoundaryDomain(borders, flags, fullDomain);
        for (const tile of toTiles(domain, 0, wordCount)) isAllowed[tile] = 1;
        return isAllowed;
      });
    });
  }

  /** Whether the face of `tile` on `side` fits the background, for a cell in layer `z`. */
  fitsBackground(tile: number, side: number, z: number): boolean {
    const backgroundTile = getBackgroundTile(this.background, z);
    return this.faces[6 * tile + side] === this.faces[6 * backgroundTile + side];
  }

  /**
   * The tile that has the values of `upper` where they differ from the background of layer `z`, and
   * those of `lower` elsewhere. `NO_TILE` if the model lacks it.
   */
  overlayTile(lower: number, upper: number, z: number): number {
    const backgroundTile = getBackgroundTile(this.background, z);
    if (lower === backgroundTile || lower === upper) return upper;
    const key = (backgroundTile * this.tileCount + lower) * this.tileCount + upper;
    return this.#overlays.get(key) ?? this.#computeOverlay(key, lower, upper, backgroundTile);
  }

  #computeOverlay(key: number, lower: number, upper: number, backgroundTile: number): number {
    const { patterns } = this.#model;
    const offsets = this.#offsets;
    const readValue = (tile: number, offset: number) => patterns[tile * offsets.length + offset];
    const pattern = offsets.map((offset) => {
      const isTransparent = readValue(upper, offset) === readValue(backgroundTile, offset);
      return readValue(isTransparent ? lower : upper, offset);
    });
    // A pattern that the model lacks gets an id after those of its tiles.
    const id = this.#patterns.add(pattern, 0, offsets);
    return this.#overlays.getOrInsert(key, id < this.tileCount ? id : NO_TILE);
  }
}

function computeFaces({ tileCount, window, patterns }: Model<unknown>): Int32Array {
  const faces = new Int32Array(6 * tileCount);
  const length = getVolume(window);
  for (let axis = 0; axis < 3; axis++) {
    const size = createVector((other) => window[other] - Number(other === axis));
    const faceSet = new PatternSet(getVolume(size));
    for (const side of [2 * axis, 2 * axis + 1]) {
      const from = createVector((other) => Math.max(0, getSideOffset(SIDES[side])[other]));
      const offsets = listBoxIndices(window, { from, size });
      for (let tile = 0, start = 0; tile < tileCount; tile++, start += length) {
        const id = faceSet.add(patterns, start, offsets);
        const first = patterns[start + offsets[0]];
        const isUniform = offsets.every((offset) => patterns[start + offset] === first);
        faces[6 * tile + side] = isUniform ? ~id : id;
      }
    }
  }
  return faces;
}
