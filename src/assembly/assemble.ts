import { InputError } from '../core/errors.ts';
import { Random, type Seed } from '../core/random.ts';
import type { Grid } from '../grid/grid.ts';
import { createVector, type Extent, formatSize, parseSize } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import { Selection } from '../model/selection.ts';
import { createStatistics, type Statistics } from '../search/statistics.ts';
import { addMissingParts, arrangeParts } from './arrangement.ts';
import { Assembler } from './assembler.ts';
import { canAssemble, getScene } from './scene.ts';
import { Splicer } from './splicer.ts';

export interface AssemblyOptions<T> {
  /** The size of the output. It must have room for the largest object of a sample. */
  size: Extent;
  /** The same seed gives the same output. Default 1. */
  seed?: Seed;
  /** Whether anything may float. By default only intact copies of what floats in a sample may. */
  floating?: boolean;
  /** Values that must be connected to the ground through each other, as they are in the samples. */
  supported?: readonly T[];
  /** Called periodically, and at the end with equal arguments. */
  onProgress?: (completedCount: number, totalCount: number) => void;
  /** Ends splicing early. The output is still valid. */
  signal?: { readonly aborted: boolean };
}

/**
 * Generates a volume from the objects of a model's samples, with no search: it places them on their
 * background, and then stretches and recombines them. Every window of the output is a pattern of
 * the model, and the output tiles along x and y.
 *
 * @param model Overlapping, with `ground`. Flat ground or empty space must enclose its samples: `window`
 * voxels on top, and `window - 1` on every side.
 * @example
 * const { grid } = assemble(overlapping([temple], { ground: true }), { size: [128, 128, 64] });
 */
export function assemble<T>(
  model: Model<T>,
  options: AssemblyOptions<T>,
): { grid: Grid<T>; stats: Statistics } {
  const { seed = 1, floating, supported = [], onProgress, signal } = options;
  const size = parseSize(options.size, 'size', Number(options.size));
  const scene = getScene(model);
  if (!scene) {
    throw new InputError(
      'Assembly requires volumes that are learned with `ground` and a `window` above 1, and ' +
        'that flat ground or empty space encloses on top and on every side.',
      { code: 'inapplicable-option' },
    );
  }
  if (!canAssemble(model, size)) {
    throw new InputError(
      `Assembly requires a \`size\` with room for a sample's objects; received ${formatSize(size)}.`,
      { code: 'size-mismatch' },
    );
  }
  const mapping = new OutputMapping(size, model.window, 'none');
  const { isSelected } = new Selection(model, supported);
  const supportedIds = new Set(isSelected.keys().filter((id) => isSelected[id]));
  const assembler = new Assembler(scene, {
    size: mapping.waveSize,
    margin: createVector((axis) => model.window[axis] - 1),
    random: new Random(seed),
    supportedIds: floating ? undefined : supportedIds,
  });
  const { patch, output } = assembler;
  const splicer = new Splicer(assembler);
  const cellCount = output.tiles.length;
  const runStage = (stage: Iterable<number>, stageIndex: number) => {
    for (const progress of stage) {
      if (signal?.aborted) return;
      onProgress?.(Math.floor((cellCount * (stageIndex + progress)) / 2), cellCount);
    }
  };
  const lattice = arrangeParts(assembler);
  runStage(splicer.growObjects(), 0);
  addMissingParts(assembler, lattice);
  runStage(splicer.varyObjects(), 1);
  onProgress?.(cellCount, cellCount);
  return {
    grid: mapping.render((cell, offset) => model.valueAt(output.tiles[cell], offset)),
    stats: { ...createStatistics(), decisions: assembler.acceptedCount, work: patch.work },
  };
}
