import type { BlockHasher } from './block-hasher.ts';

/** Large enough to be specific to one position in a tile, and small enough to recur. */
const PATCH_SIZE = 10;
/** For an image in which too few of the larger patches recur. */
const SMALL_PATCH_SIZE = 6;
/** In a larger image, only a fraction of the patches is followed. */
const MAX_SAMPLED_AREA = 2 ** 17;
/** With fewer recurring patches, an alignment is likely to be a coincidence. */
const MIN_PATCH_COUNT = 8;
/** Patches that recur at the same distances belong to one object, such as a sprite off the grid. */
const MAX_PATCHES_PER_OBJECT = 6;

/**
 * Along one axis, the distribution of the distances at which patches of an image recur. In a tile
 * map nearly all are multiples of the tile size.
 */
export class RepeatDistances {
  readonly #weightsByDistance = new Map<number, number>();
  /** The number of patches that recur at each list of distances. */
  readonly #patchCounts = new Map<string, number>();
  #totalWeight = 0;

  /** Adds the distinct coordinates of one patch. A frequent texture weighs no more than a rare tile. */
  addPatch(coordinates: ReadonlySet<number>): void {
    if (coordinates.size < 2) return;
    const ordered = [...coordinates];
    const distances = ordered.slice(1).map((value, index) => Math.abs(value - ordered[index]));
    const key = distances.join();
    const patchCount = this.#patchCounts.get(key) ?? 0;
    if (patchCount === MAX_PATCHES_PER_OBJECT) return;
    this.#patchCounts.set(key, patchCount + 1);
    this.#totalWeight++;
    for (const distance of distances) {
      const weight = this.#weightsByDistance.get(distance) ?? 0;
      this.#weightsByDistance.set(distance, weight + 1 / distances.length);
    }
  }

  get hasEnoughPatches(): boolean {
    return this.#totalWeight >= MIN_PATCH_COUNT;
  }

  /** The fraction of the distances that are multiples of `period`, or 0 if there are too few. */
  getAlignment(period: number): number {
    if (!this.hasEnoughPatches) return 0;
    let alignedWeight = 0;
    for (const [distance, weight] of this.#weightsByDistance) {
      if (distance % period === 0) alignedWeight += weight;
    }
    return alignedWeight / this.#totalWeight;
  }
}

/** The repeat distances along x and y, pooled over `images`. */
export function measureRepeatDistances(images: readonly BlockHasher[]): RepeatDistances[] {
  const distances = measureWithPatchSize(images, PATCH_SIZE);
  const isConclusive = distances.every((axis) => axis.hasEnoughPatches);
  return isConclusive ? distances : measureWithPatchSize(images, SMALL_PATCH_SIZE);
}

function measureWithPatchSize(images: readonly BlockHasher[], patchSize: number) {
  const distances = [new RepeatDistances(), new RepeatDistances()];
  for (const image of images) {
    for (const [columns, rows] of locatePatches(image, patchSize)) {
      distances[0].addPatch(columns);
      distances[1].addPatch(rows);
    }
  }
  return distances;
}

/**
 * The columns and rows of each distinct patch that is centered on a corner. A flat patch or a
 * straight edge recurs at every distance, so it carries no information.
 */
function locatePatches(
  image: BlockHasher,
  patchSize: number,
): Iterable<[Set<number>, Set<number>]> {
  const { width, height } = image;
  const hashPatch = image.createHash(patchSize, patchSize);
  const hashPixel = image.createHash(1, 1);
  // Sampling by hash selects either every occurrence of a patch or none.
  const maxHash = Math.floor(2 ** 30 * Math.min(1, MAX_SAMPLED_AREA / (width * height)));
  const occurrences = new Map<number, [Set<number>, Set<number>]>();
  for (let y = 0; y + patchSize <= height; y++) {
    for (let x = 0; x + patchSize <= width; x++) {
      const hash = hashPatch(x, y) >>> 2;
      if (hash > maxHash) continue;
      const centerX = x + patchSize / 2;
      const centerY = y + patchSize / 2;
      const center = hashPixel(centerX, centerY);
      if (center === hashPixel(centerX - 1, centerY)) continue;
      if (center === hashPixel(centerX, centerY - 1)) continue;
      const [columns, rows] = occurrences.getOrInsertComputed(hash, () => [new Set(), new Set()]);
      columns.add(x);
      rows.add(y);
    }
  }
  return occurrences.values();
}
