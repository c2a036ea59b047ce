import { type Box, expandBox } from '../grid/box.ts';
import { createVector, toPosition, UNIT, type Vector } from '../grid/vector.ts';
import type { Assembler } from './assembler.ts';
import { PARAMETERS } from './parameters.ts';
import type { SceneSample } from './scene.ts';
import { SeamFinder } from './seam-finder.ts';
import { type Stretch, SurfaceSampler } from './surface-sampler.ts';

/** Proposes splices at random surface cells of an output, and applies those that are acceptable. */
export class Splicer {
  readonly #assembler: Assembler;
  readonly #seamFinder: SeamFinder;
  readonly #surfaces: SurfaceSampler;
  readonly #minStretchLength: number;
  /** For each sample and each tile on a surface, the cells of the sample that hold it. */
  readonly #occurrences: readonly Map<number, number[]>[];

  constructor(assembler: Assembler) {
    const { output, scene, patch } = assembler;
    const partLengths = scene.samples.map(({ parts }) => parts[0].cells.length);
    this.#assembler = assembler;
    this.#seamFinder = new SeamFinder(output, scene.rules, patch);
    this.#surfaces = new SurfaceSampler(assembler);
    this.#minStretchLength = PARAMETERS.minStretchFraction * Math.max(...partLengths);
    this.#occurrences = scene.samples.map((sample) => this.#indexSurfaces(sample));
  }

  /** Lengthens whole objects into free space until the output is full. Yields its progress. */
  *growObjects(): Generator<number> {
    const { objective, random } = this.#assembler;
    for (const progress of this.#spendBudget(PARAMETERS.growthBudgetFraction)) {
      if (objective.volumeFraction >= PARAMETERS.grownVolumeFraction) return;
      yield progress;
      const side = random.next() < 0.5 ? 1 : -1;
      this.#tryStretch({ axis: random.nextInt(2), side, direction: side, isWhole: true });
    }
  }

  /** Changes the proportions of objects, and grafts pieces of the samples. Yields its progress. */
  *varyObjects(): Generator<number> {
    const assembler = this.#assembler;
    const { random, copyCount } = assembler;
    const maxCount = assembler.acceptedCount + PARAMETERS.splicesPerCopy * copyCount;
    for (const progress of this.#spendBudget(1 - PARAMETERS.growthBudgetFraction)) {
      if (assembler.acceptedCount >= maxCount) return;
      yield progress;
      if (random.next() < PARAMETERS.graftFraction) {
        this.#tryGraft();
        continue;
      }
      const axis = random.nextInt(3);
      const side = axis === 2 || random.next() < 0.5 ? 1 : -1;
      const isLengthening = random.next() < PARAMETERS.lengtheningFractions[axis];
      this.#tryStretch({ axis, side, direction: isLengthening ? side : -side, isWhole: false });
    }
  }

  /** Shortens an object along `axis` by about `distance` at most. Returns whether it could. */
  shortenObject(axis: number, distance: number): boolean {
    const { random } = this.#assembler;
    const maxDistance = distance + PARAMETERS.maxOvershoot;
    return this.#spendBudget(1).some(() => {
      const side = random.next() < 0.5 ? 1 : -1;
      const stretch = { axis, side, direction: -side, isWhole: true, maxDistance };
      return this.#tryStretch(stretch, PARAMETERS.shrinkingTolerance);
    });
  }

  /** Yields once for each proposal that `fraction` of the budget allows, how much of it is spent. */
  *#spendBudget(fraction: number): Generator<number> {
    const { patch, output, copyCount } = this.#assembler;
    const { proposalsPerCopy, workPerCopy, workPerCell } = PARAMETERS;
    const maxWork = Math.min(workPerCopy * copyCount, workPerCell * output.tiles.length);
    const startWork = patch.work;
    for (let proposalCount = 0; ; proposalCount++) {
      const proposalFraction = proposalCount / (proposalsPerCopy * copyCount);
      const progress = Math.max(proposalFraction, (patch.work - startWork) / maxWork) / fraction;
      if (progress >= 1) return;
      yield progress;
    }
  }

  /** Copies the surroundings of another occurrence of an anchor's tile, from a sample. */
  #tryGraft(): void {
    const { scene, output, random, sampleSize } = this.#assembler;
    const anchor = this.#surfaces.selectCell();
    const sampleIndex = random.nextInt(scene.samples.length);
    const source = scene.samples[sampleIndex];
    const cells = this.#occurrences[sampleIndex].get(output.tiles[anchor]);
    if (!cells) return;
    const position = toPosition(output.size, anchor);
    const sourcePosition = toPosition(source.size, cells[random.nextInt(cells.length)]);
    const shift = createVector((axis) => position[axis] - sourcePosition[axis]);
    const scale = random.next() * random.next() * PARAMETERS.maxReach;
    const reach = getBoxAround(position, sampleSize, scale);
    const bounds = getBoxAround(position, sampleSize, 2 * scale + PARAMETERS.seamDepth);
    if (this.#seamFinder.proposeSplice({ source, shift, anchor, reach, bounds })) {
      this.#assembler.acceptPatch(0);
    }
  }

  /**
   * Applies `stretch` at a random anchor, by a distance after which the cross-section recurs. That
   * lengthens or shortens a wall, a beam or a row of arches. Returns whether it was accepted.
   */
  #tryStretch(stretch: Stretch, tolerance: number = PARAMETERS.tolerance): boolean {
    const { axis, side, direction, isWhole } = stretch;
    const { output, patch, random, sampleSize, copyCount } = this.#assembler;
    const anchor = this.#surfaces.selectCell();
    const distance = this.#surfaces.selectPeriod(anchor, stretch);
    if (distance === 0) return false;
    const position = toPosition(output.size, anchor);
    const shift = createVector((it) => (it === axis ? direction * distance : 0));
    // Each box lies on the moving side of the anchor, except for `overhang` cells.
    const getSideBox = (scale: number, overhang: number): Box => {
      const { from, size } = getBoxAround(position, sampleSize, scale);
      const start = position[axis] - (side > 0 ? overhang : size[axis] - 1 - overhang);
      return { from: createVector((it) => (it === axis ? start : from[it])), size };
    };
    const reach = getSideBox(isWhole ? 1 : random.next() * PARAMETERS.maxReach, 0);
    const seamDepth = Math.ceil(PARAMETERS.seamDepth * sampleSize[axis]);
    const bounds = getSideBox(isWhole ? 2 : 1, seamDepth + (direction === side ? 0 : distance));
    const splice = { source: output, shift, anchor, reach, bounds };
    return (
      this.#seamFinder.proposeSplice(splice) &&
      patch.length >= this.#minStretchLength &&
      this.#assembler.acceptPatch((tolerance * random.next()) / copyCount)
    );
  }

  #indexSurfaces({ parts, tiles }: SceneSample): Map<number, number[]> {
    const cells = parts.values().flatMap((part) => part.cells.values());
    return Map.groupBy(
      cells.filter((cell) => this.#surfaces.isSurface[tiles[cell]]),
      (cell) => tiles[cell],
    );
  }
}

/** The box that extends `scale` times `size` from `center` in each direction. */
function getBoxAround(center: Vector, size: Vector, scale: number): Box {
  const radius = createVector((axis) => Math.ceil(scale * size[axis]));
  return expandBox({ from: center, size: UNIT }, radius);
}
