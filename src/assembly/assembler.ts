import type { Random } from '../core/random.ts';
import { getBoundingBox } from '../grid/bounding-box.ts';
import { createVector, type Vector } from '../grid/vector.ts';
import { Grounding } from './grounding.ts';
import { Objective } from './objective.ts';
import { Patch } from './patch.ts';
import type { Scene, SceneSample } from './scene.ts';
import { createBackgroundVolume, type TileVolume } from './tile-volume.ts';

interface AssemblerOptions {
  /** The size of the output, in cells. */
  readonly size: Vector;
  /** Along each axis, how many more voxels than cells the output has. */
  readonly margin: Vector;
  readonly random: Random;
  /** See `Grounding`. `undefined` allows anything to float. */
  readonly supportedIds: ReadonlySet<number> | undefined;
  /** By default, the number of samples whose objects would cover the footprint of the output. */
  readonly copyCount?: number;
}

/** An output under assembly. It starts as the background, and is valid after every step. */
export class Assembler {
  readonly scene: Scene;
  readonly output: TileVolume;
  readonly patch: Patch;
  readonly random: Random;
  readonly margin: Vector;
  /** The mean size of the samples, in cells. */
  readonly sampleSize: Vector;
  /** The target: the output should hold as much as this many samples do. */
  readonly copyCount: number;
  readonly objective: Objective;
  acceptedCount = 0;
  readonly #options: AssemblerOptions;
  readonly #grounding: Grounding | undefined;

  constructor(scene: Scene, options: AssemblerOptions) {
    const { rules, samples } = scene;
    const { size, margin, random, supportedIds, copyCount } = options;
    const getMean = (getValue: (sample: SceneSample) => number) =>
      samples.reduce((sum, sample) => sum + getValue(sample), 0) / samples.length;
    const getUnpaddedArea = ({ size: [width, height] }: SceneSample) =>
      Math.max(1, width - 2 * margin[0]) * Math.max(1, height - 2 * margin[1]);
    const area = (size[0] + margin[0]) * (size[1] + margin[1]);
    this.scene = scene;
    this.output = createBackgroundVolume(size, rules.background);
    this.patch = new Patch(this.output, rules, Math.max(...samples.map(countPartCells)));
    this.random = random;
    this.margin = margin;
    this.sampleSize = createVector((axis) => getMean((sample) => sample.size[axis]));
    this.copyCount = copyCount ?? area / getMean(getUnpaddedArea);
    this.objective = new Objective(rules, samples, this.copyCount);
    this.#options = options;
    this.#grounding = supportedIds && new Grounding(scene, this.output, supportedIds);
  }

  /** Applies the proposed patch, unless it leaves something floating or costs `tolerance` or more. */
  acceptPatch(tolerance: number): boolean {
    const { patch, output } = this;
    const cost = this.objective.evaluatePatch(patch, output);
    if (cost === undefined || cost >= tolerance) return false;
    patch.swapTiles();
    const changedCells = patch.cells.subarray(0, patch.length);
    if (this.#grounding?.isGrounded(getBoundingBox(output.size, changedCells)) === false) {
      patch.swapTiles();
      return false;
    }
    this.objective.commitPatch();
    this.acceptedCount++;
    return true;
  }

  /** An assembler whose output starts as `sample`, to derive a variant of it. */
  createWorkspace(sample: SceneSample): Assembler {
    const workspace = new Assembler(
      { ...this.scene, samples: [sample] },
      { ...this.#options, size: sample.size, copyCount: 1 },
    );
    for (const part of sample.parts) {
      if (workspace.patch.proposeOverlay(sample, part, 0, 0)) workspace.acceptPatch(Infinity);
    }
    return workspace;
  }

  /** Returns the output to the background. */
  clearOutput(): void {
    const { size, tiles } = this.output;
    tiles.set(createBackgroundVolume(size, this.scene.rules.background).tiles);
    this.objective.clearCounts();
  }
}

export function countPartCells({ parts }: SceneSample): number {
  return parts.reduce((sum, { cells }) => sum + cells.length, 0);
}
