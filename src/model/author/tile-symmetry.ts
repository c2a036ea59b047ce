import { InputError, parseEnum } from '../../core/errors.ts';
import type { CellShape } from '../../grid/cell-shape.ts';
import { SYMMETRIES, type Symmetry } from '../../grid/symmetry.ts';
import {
  composeOrientations,
  getOrientation,
  listOrientations,
  type Orientation,
  type Shape,
  STABILIZER_GROUPS,
} from '../variant.ts';

/**
 * Transforms under which something is invariant, each as a number of turns with an optional `m` for
 * a reflection: `[2, '0m']`. Their compositions are implied.
 */
export type Invariants = readonly (string | number)[];

/** A letter whose form has the symmetry of a tile. */
export type SymmetryLetter = Shape | 'E' | 'Y';

/** Which variants to create. A tile's own symmetry means every distinct orientation. */
export type TileSymmetry = Symmetry | SymmetryLetter | Invariants;

/** The generators of each letter's stabilizer group, by the number of sides of the cell. */
const LETTERS: Readonly<Record<number, Partial<Record<SymmetryLetter, readonly Orientation[]>>>> = {
  3: { X: [1, 3], Y: [1, 3], T: [3], F: [] },
  4: { ...STABILIZER_GROUPS, E: [6] },
  6: { X: [1, 6], Y: [2, 6], I: [3, 6], T: [6], E: [9], S: [3], F: [] },
};

/** The names that a tile's `symmetry` may have, on cells of some shape. */
export const TILE_SYMMETRIES = [...SYMMETRIES, ...Object.keys(LETTERS[4]), 'Y'] as readonly (
  | Symmetry
  | SymmetryLetter
)[];

/** The letters that apply to `shape`, the most symmetric first. */
export function listSymmetryLetters(shape: CellShape): SymmetryLetter[] {
  const letters = LETTERS[shape.sides.length];
  const getOrder = (letter: SymmetryLetter) => generateGroup(letters[letter] ?? [], shape).length;
  return (Object.keys(letters) as SymmetryLetter[]).sort((a, b) => getOrder(b) - getOrder(a));
}

/** Parses `2` or `2m`. Returns `undefined` unless `text` is an orientation of `shape`. */
export function parseOrientation(text: string, shape: CellShape): Orientation | undefined {
  const turns = Number.parseInt(text, 10);
  if (!/^\dm?$/.test(text) || turns >= shape.sides.length) return undefined;
  return getOrientation({ turns, mirrored: text.endsWith('m') }, shape);
}

/**
 * The orientations in which a tile is used, and the group of those under which it is invariant.
 *
 * @param owner A noun phrase for what has the symmetry.
 */
export function parseTileSymmetry(
  symmetry: TileSymmetry,
  owner: string,
  shape: CellShape,
): { orientations: Orientation[]; stabilizers: Orientation[] } {
  const createResult = (used: Symmetry, generators: readonly Orientation[]) => ({
    orientations: listOrientations(used, shape),
    stabilizers: generateGroup(generators, shape),
  });
  if (Array.isArray(symmetry)) {
    const generators = symmetry.map((entry) => {
      const orientation = parseOrientation(String(entry), shape);
      if (orientation !== undefined) return orientation;
      throw new InputError(
        `Each transform in the symmetry of ${owner} must be a number of turns from 0 to ` +
          `${shape.sides.length - 1}, with an optional m for a reflection; received "${entry}".`,
        { code: 'invalid-option' },
      );
    });
    return createResult('all', generators);
  }
  const letters = LETTERS[shape.sides.length];
  const names = [...SYMMETRIES, ...Object.keys(letters)];
  const name = parseEnum(`symmetry of ${owner}`, symmetry as string, names);
  const generators = letters[name as SymmetryLetter];
  return generators ? createResult('all', generators) : createResult(name as Symmetry, []);
}

/** The closure of `generators` under composition, in ascending order. */
function generateGroup(generators: readonly Orientation[], shape: CellShape): Orientation[] {
  const group = new Set([0]);
  for (const element of group) {
    for (const generator of generators) group.add(composeOrientations(element, generator, shape));
  }
  return [...group].sort((a, b) => a - b);
}
