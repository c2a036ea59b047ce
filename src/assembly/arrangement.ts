import { clamp } from '../core/clamp.ts';
import type { Random } from '../core/random.ts';
import { type Assembler, countPartCells } from './assembler.ts';
import { PARAMETERS } from './parameters.ts';
import { canFit, type Part } from './parts.ts';
import type { SceneSample } from './scene.ts';
import { shrinkSample } from './shrink-sample.ts';

/** The position of one copy of a sample in a lattice over the output. */
export interface Slot {
  readonly sample: SceneSample;
  readonly shift: readonly number[];
  /** By axis, whether it has no jitter. One slot at each edge has none, so that objects span the output. */
  readonly isFixed: readonly boolean[];
}

/**
 * Places the parts of copies of the samples, each near its position in a lattice. Parts that fill
 * their sample leave no room for that. They stand on the lattice exactly, with some of its slots
 * vacant for their neighbors to grow into.
 *
 * @returns The full lattice, for `addMissingParts`.
 */
export function arrangeParts(assembler: Assembler): Slot[] {
  const { scene, output } = assembler;
  const samples = scene.samples.filter(({ parts }) => parts.every((it) => canFit(it, output.size)));
  const [nearestCounts, fittingCounts] = [Math.round, Math.floor].map((round) =>
    countSlots(assembler, round),
  );
  const lattice = listSlots(assembler, samples, fittingCounts);
  for (const jitter of PARAMETERS.jitters) {
    const slots = listSlots(assembler, samples, nearestCounts);
    if (fillSlots(assembler, slots, jitter)) {
      scatterParts(assembler, slots, PARAMETERS.grownVolumeFraction);
      return lattice;
    }
    assembler.clearOutput();
  }
  const isSparse = lattice.length < PARAMETERS.minLatticeFraction * assembler.copyCount;
  const slots = (isSparse && listShrunkSlots(assembler, samples, nearestCounts)) || lattice;
  fillSlots(assembler, slots.slice(0, Math.ceil(PARAMETERS.latticeFraction * slots.length)), 0);
  return slots;
}

/**
 * If the output is still too empty, places more parts wherever they fit. If even that is too little
 * and a full lattice holds more, starts again from one.
 */
export function addMissingParts(assembler: Assembler, slots: readonly Slot[]): void {
  const { objective, copyCount } = assembler;
  const { minVolumeFraction } = PARAMETERS;
  scatterParts(assembler, slots, minVolumeFraction);
  if (objective.volumeFraction >= Math.min(minVolumeFraction, slots.length / copyCount)) return;
  assembler.clearOutput();
  fillSlots(assembler, slots, 0);
}

/** Places the parts of `slots` wherever they fit nearby, until the output has `volumeFraction`. */
function scatterParts(assembler: Assembler, slots: readonly Slot[], volumeFraction: number): void {
  for (const slot of slots) {
    if (assembler.objective.volumeFraction >= volumeFraction) return;
    for (const part of slot.sample.parts) placePart(assembler, { ...slot, isFixed: [] }, part, 1);
  }
}

/** Returns whether nearly all the parts were placed. */
function fillSlots(assembler: Assembler, slots: readonly Slot[], jitter: number): boolean {
  const placements = slots
    .flatMap((slot) => slot.sample.parts.map((part) => ({ slot, part })))
    .sort((a, b) => b.part.cells.length - a.part.cells.length);
  const totalCount = slots.reduce((sum, { sample }) => sum + countPartCells(sample), 0);
  let missingCount = 0;
  for (const { slot, part } of placements) {
    if (!placePart(assembler, slot, part, jitter)) missingCount += part.cells.length;
    if (jitter > 0 && missingCount > (1 - PARAMETERS.minPlacedFraction) * totalCount) return false;
  }
  return true;
}

/** Along x and y, the number of samples that span the output, which `round` makes whole. */
function countSlots({ output, margin, sampleSize }: Assembler, round: (count: number) => number) {
  return [0, 1].map((axis) =>
    Math.max(1, round((output.size[axis] + margin[axis]) / sampleSize[axis])),
  );
}

/** A lattice of variants of the samples that are shrunk to fit it, if any can be. */
function listShrunkSlots(
  assembler: Assembler,
  samples: readonly SceneSample[],
  counts: readonly number[],
): Slot[] | undefined {
  const { output, margin } = assembler;
  const maxSize = counts.map((count, axis) =>
    Math.floor((output.size[axis] + margin[axis]) / count),
  );
  const variants = samples.flatMap((it) => shrinkSample(assembler, it, maxSize) ?? []);
  return variants.length > 0 ? listSlots(assembler, variants, counts) : undefined;
}

/** A lattice with `counts` slots along x and y, in random order. */
function listSlots(
  { output, random, margin }: Assembler,
  samples: readonly SceneSample[],
  counts: readonly number[],
): Slot[] {
  const indices = shuffle([...Array(counts[0] * counts[1]).keys()], random);
  const shuffledSamples = shuffle([...samples], random);
  const positions = indices.map((index) => [index % counts[0], Math.floor(index / counts[0])]);
  const edgePositions = counts.map((count, axis) =>
    [0, count - 1].map((step) => positions.find((position) => position[axis] === step)),
  );
  return positions.map((position, order) => {
    const sample = shuffledSamples[order % samples.length];
    const shift = position.map((step, axis) => {
      const slack = output.size[axis] + margin[axis] - sample.size[axis];
      return Math.round(slack * (counts[axis] > 1 ? step / (counts[axis] - 1) : random.next()));
    });
    const isFixed = counts.map(
      (count, axis) => count > 1 && edgePositions[axis].includes(position),
    );
    return { sample, shift, isFixed };
  });
}

/** @param jitter The maximum distance from the slot, in sample sizes. */
function placePart(assembler: Assembler, slot: Slot, part: Part, jitter: number) {
  const { sample, shift, isFixed } = slot;
  const { output, patch, random } = assembler;
  const { from, size } = part.box;
  const selectShift = (axis: number) => {
    const radius = isFixed[axis] ? 0 : Math.round(jitter * sample.size[axis]);
    const [min, max] = [-radius, radius].map((offset) =>
      clamp(shift[axis] + offset, -from[axis], output.size[axis] - size[axis] - from[axis]),
    );
    return min + random.nextInt(max - min + 1);
  };
  for (let trial = 0; trial < (jitter > 0 ? PARAMETERS.placementTrialCount : 1); trial++) {
    const isValid = patch.proposeOverlay(sample, part, selectShift(0), selectShift(1));
    if (isValid && assembler.acceptPatch(Infinity)) return true;
  }
  return false;
}

function shuffle<T>(items: T[], random: Random): T[] {
  for (let index = items.length - 1; index > 0; index--) {
    const other = random.nextInt(index + 1);
    [items[index], items[other]] = [items[other], items[index]];
  }
  return items;
}
