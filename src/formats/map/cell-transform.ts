import { countOccurrences, findMostFrequent } from '../../core/occurrences.ts';
import type { Grid } from '../../grid/grid.ts';
import type { Transform } from '../../grid/symmetry.ts';
import { type CellPart, EMPTY_CELL, formatCell, parseCell } from './cell.ts';
import { transformFlips } from './flips.ts';
import { memoize } from './memoize.ts';

/**
 * Creates the function that maps a cell to its value in a mirrored or rotated copy of `samples`.
 * `checkPart` throws for a tile that the format cannot transform, and `getFlips` gives its new flags.
 *
 * Background tiles are not transformed. A transformed tile is a distinct value, so otherwise the
 * copies would share no value and each output would derive from only one of them.
 */
export function createCellTransformer(
  samples: readonly Grid<string>[],
  checkPart: (part: CellPart, transform: Transform) => void,
  getFlips = (part: CellPart, transform: Transform) => transformFlips(part.flips, transform),
): (cell: string, transform: Transform) => string {
  const getTransformer = memoize((transform: Transform) => {
    const backgroundParts = findBackgroundParts(samples);
    const transformPart = (part: CellPart) => {
      if (part.tileset === undefined) return part;
      checkPart(part, transform);
      if (backgroundParts.includes(formatCell([part]))) return part;
      return { ...part, flips: getFlips(part, transform) };
    };
    return memoize((cell: string) => formatCell(parseCell(cell).map(transformPart)));
  });
  return (cell, transform) => getTransformer(transform)(cell);
}

/** The formatted parts of the cell that most often equals both its east and south neighbors. */
function findBackgroundParts(samples: readonly Grid<string>[]): string[] {
  const counts = new Map([[EMPTY_CELL, 0]]);
  for (const { values, width } of samples) {
    const uniformCells = values.filter((cell, index) => {
      const equalsEast = (index + 1) % width !== 0 && cell === values[index + 1];
      return equalsEast && cell === values[index + width];
    });
    countOccurrences(uniformCells, counts);
  }
  const [background] = findMostFrequent(counts);
  return parseCell(background).map((part) => formatCell([part]));
}
