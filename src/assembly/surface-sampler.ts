import { getStrides, toPosition, type Vector } from '../grid/vector.ts';
import type { Assembler } from './assembler.ts';
import { PARAMETERS } from './parameters.ts';
import { getBackgroundTile } from './tile-volume.ts';

/** The random cells that are tested to find one on a surface. */
const MAX_ANCHOR_TRIALS = 2000;
/** The random cells of a cross-section that are tested to find those on a surface. */
const PROBE_TRIALS = 300;
/** The probes from which the free space ahead is measured. */
const RAY_COUNT = 8;

/** A move of what lies on one side of an anchor. */
export interface Stretch {
  readonly axis: number;
  /** The side that moves: 1 or -1. */
  readonly side: number;
  /** Equal to `side` to lengthen, and opposite to shorten. */
  readonly direction: number;
  /** Whether all of the object on that side moves, and not a random piece of it. */
  readonly isWhole: boolean;
  readonly maxDistance?: number;
}

/** Samples the surfaces of an output, to find where and how far a splice is likely to succeed. */
export class SurfaceSampler {
  /** For each tile, 1 unless it is background or has only one value. */
  readonly isSurface: Uint8Array;
  readonly #assembler: Assembler;

  constructor(assembler: Assembler) {
    const { tileCount, faces, background } = assembler.scene.rules;
    this.#assembler = assembler;
    this.isSurface = Uint8Array.from({ length: tileCount }, (_, tile) =>
      Number(faces[6 * tile] >= 0 || faces[6 * tile] !== faces[6 * tile + 1]),
    );
    for (const tile of background) this.isSurface[tile] = 0;
  }

  /** A random cell, which is on a surface unless there are almost none. */
  selectCell(): number {
    const { output, random } = this.#assembler;
    for (let trial = 1; ; trial++) {
      const cell = random.nextInt(output.tiles.length);
      if (this.isSurface[output.tiles[cell]] || trial === MAX_ANCHOR_TRIALS) return cell;
    }
  }

  /**
   * A distance for `stretch` at which the cross-section around `anchor` nearly recurs, or 0.
   * This costs a hundredth of a splice that fails, and it finds the period of an ornament.
   */
  selectPeriod(anchor: number, stretch: Stretch): number {
    const { axis, direction } = stretch;
    const needsFreeSpace = stretch.isWhole && direction === stretch.side;
    const { output, random, sampleSize, patch } = this.#assembler;
    const { size, tiles } = output;
    const position = toPosition(size, anchor);
    const probes = [anchor, ...this.#listProbes(position, axis)];
    const stride = direction * getStrides(size)[axis];
    const behindCount = direction > 0 ? position[axis] : size[axis] - 1 - position[axis];
    const freeCounts = probes
      .slice(0, needsFreeSpace ? RAY_COUNT : 0)
      .map((cell) => this.#measureFreeSpace(cell, stride, size[axis] - 1 - behindCount));
    const maxShift = stretch.maxDistance ?? PARAMETERS.maxShift * sampleSize[axis];
    const maxDistance = Math.min(maxShift, behindCount, ...freeCounts);
    let [bestDistance, bestScore] = [0, 0];
    for (let distance = 2; distance <= maxDistance; distance++) {
      const offset = distance * stride;
      if (tiles[anchor - offset] !== tiles[anchor]) continue;
      let matchCount = 0;
      for (const cell of probes) if (tiles[cell - offset] === tiles[cell]) matchCount++;
      const agreement = matchCount / probes.length;
      const score = agreement + (PARAMETERS.distanceBonus * random.next() * distance) / maxShift;
      if (agreement < PARAMETERS.minAgreement || score <= bestScore) continue;
      [bestDistance, bestScore] = [distance, score];
    }
    patch.work += PROBE_TRIALS;
    return bestDistance;
  }

  /** Random surface cells near `position`, in its plane normal to `axis`. */
  #listProbes(position: Vector, axis: number): number[] {
    const { output, random, sampleSize } = this.#assembler;
    const strides = getStrides(output.size);
    const selectOffset = (other: number) => {
      const radius = Math.ceil(PARAMETERS.probeRadius * sampleSize[other]);
      const start = Math.max(0, position[other] - radius);
      const end = Math.min(output.size[other], position[other] + radius + 1);
      return strides[other] * (start + random.nextInt(end - start));
    };
    const probes: number[] = [];
    for (let trial = 0; trial < PROBE_TRIALS; trial++) {
      const offset = selectOffset((axis + 1) % 3) + selectOffset((axis + 2) % 3);
      const cell = position[axis] * strides[axis] + offset;
      if (this.isSurface[output.tiles[cell]]) probes.push(cell);
    }
    return probes;
  }

  /** The longest run of background among `stepCount` horizontal steps from `cell`. */
  #measureFreeSpace(cell: number, stride: number, stepCount: number): number {
    const { output, scene } = this.#assembler;
    const tile = getBackgroundTile(scene.rules.background, toPosition(output.size, cell)[2]);
    let maxLength = 0;
    for (let step = 1, length = 0; step <= stepCount; step++) {
      length = output.tiles[cell + step * stride] === tile ? length + 1 : 0;
      maxLength = Math.max(maxLength, length);
    }
    return maxLength;
  }
}
