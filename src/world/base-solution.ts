import { InputError } from '../core/errors.ts';
import type { Seed } from '../core/random.ts';
import { type Box, expandBox } from '../grid/box.ts';
import { createVector, ORIGIN, toPosition } from '../grid/vector.ts';
import type { CellPin } from './block-requirements.ts';
import type { BlockSolver } from './block-solver.ts';
import { copyOverlap, createPatch, fillPeriodic, findCellIndex, type Patch } from './patch.ts';

/** The margins, tried in order, of the box that is solved again around a pin. */
const PIN_MARGINS = [6, 12, 24, 48];
/** The most backgrounds that are tried for one that admits the pins. */
const MAX_BACKGROUNDS = 3;

/**
 * The state of a world before any block is solved: a periodic background, patched around the pins.
 * It satisfies the rules and every pin, so a block that fails can keep its previous tiles.
 */
export class BaseSolution {
  readonly #background: Patch;
  /** Later patches override earlier ones. */
  readonly #pinPatches: Patch[] = [];

  private constructor(background: Patch) {
    this.#background = background;
  }

  /** Uses the first of `backgrounds` that can be patched to satisfy the pins of `solver`. */
  static create(backgrounds: Iterable<Patch>, solver: BlockSolver, seed: Seed): BaseSolution {
    const { pins } = solver.requirements;
    const rejectedPins: CellPin[] = [];
    for (const background of backgrounds) {
      const solution = new BaseSolution(alignToFirstPin(background, solver));
      const rejectedPin = pins.find((_, index) => !solution.#satisfyPin(index, solver, seed));
      if (!rejectedPin) return solution;
      if (rejectedPins.push(rejectedPin) === MAX_BACKGROUNDS) break;
    }
    throw new InputError(
      `The ${rejectedPins[0].name} cannot be satisfied together with the rules and the earlier ` +
        'pins. Move or remove it.',
      { code: 'pin-rejected' },
    );
  }

  readPatch(box: Box): Patch {
    const patch = createPatch(box);
    fillPeriodic(this.#background, patch);
    for (const pinPatch of this.#pinPatches) copyOverlap(pinPatch, patch);
    return patch;
  }

  /** Satisfies the pin at `pinIndex` while preserving the earlier ones. Returns false on failure. */
  #satisfyPin(pinIndex: number, solver: BlockSolver, seed: Seed): boolean {
    const { geometry } = solver;
    const { pins } = solver.requirements;
    const { position } = pins[pinIndex];
    const pinBox = {
      from: geometry.createAxisVector((axis) => 2 * Math.floor(position[axis] / 2), ORIGIN),
      size: geometry.createAxisVector(2),
    };
    const currentTile = this.readPatch(pinBox).tiles[findCellIndex(pinBox, position)];
    if (isTileAllowed(pins[pinIndex], currentTile)) return true;
    const requiredPins = pins.slice(0, pinIndex + 1);
    for (const margin of PIN_MARGINS) {
      const interior = expandBox(pinBox, geometry.createAxisVector(margin, ORIGIN));
      const patch = this.readPatch(expandBox(interior, geometry.haloWidth));
      // Later pins in the same box are included if possible, which saves a patch for each.
      const laterPins = pins
        .slice(pinIndex + 1)
        .filter((pin) => findCellIndex(interior, pin.position) >= 0);
      const solveWith = (subset: readonly CellPin[]) =>
        solver.solvePatch(patch, `${seed} ${pinIndex}`, subset);
      const isSolved =
        (laterPins.length > 0 && solveWith([...requiredPins, ...laterPins])) ||
        solveWith(requiredPins);
      if (!isSolved) continue;
      this.#pinPatches.push(patch);
      return true;
    }
    return false;
  }
}

function isTileAllowed({ tiles }: CellPin, tile: number): boolean {
  return (tiles[tile >> 5] & (1 << tile)) !== 0;
}

/** Translates `background` to satisfy the first pin. Under rigid rules, no patch could. */
function alignToFirstPin(background: Patch, { geometry, requirements }: BlockSolver): Patch {
  const [pin] = requirements.pins;
  if (!pin) return background;
  const getTranslation = (cell: number) => {
    const position = toPosition(background.size, cell);
    return createVector((axis) => pin.position[axis] - position[axis]);
  };
  const isValidShift = (shift: number, axis: number) =>
    axis === geometry.boundedAxis ? shift === 0 : shift % geometry.alignment === 0;
  const cell = background.tiles.findIndex(
    (tile, cell) => isTileAllowed(pin, tile) && getTranslation(cell).every(isValidShift),
  );
  return cell < 0 ? background : { ...background, from: getTranslation(cell) };
}
