import {
  createVector,
  getVolume,
  modulo,
  toIndex,
  toPosition,
  type Vector,
} from '../../grid/vector.ts';
import type { Board } from '../../solver/board.ts';

/** Which parts of a masked output mirror each other. Without a mask, every cell is paired. */
export interface Pairing {
  /** Whether neither the cell's window nor that of its mirror cell covers a masked position. */
  isPaired(cell: number): boolean;
  /** The pairs of opposite, included positions that paired cells do not determine, by cell. */
  readonly linksByCell: ReadonlyMap<number, readonly (readonly [number, number])[]>;
}

/** The index in a grid of `size` whose coordinate along `axis` is `last` minus that of `index`. */
export function reflectIndex(size: Vector, index: number, axis: number, last: number): number {
  const position = toPosition(size, index);
  const reflected = modulo(last - position[axis], size[axis]);
  return toIndex(size, ...createVector((other) => (other === axis ? reflected : position[other])));
}

export function linkMaskedPositions<T>(
  board: Board<T>,
  axis: number,
  mirrorCells: Int32Array,
): Pairing {
  const { cells, mapping, size } = board;
  const linksByCell = new Map<number, [number, number][]>();
  if (cells.every((_, index) => board.includes(index)))
    return { isPaired: () => true, linksByCell };
  const offsets = Array.from({ length: getVolume(board.model.window) }, (_, offset) => offset);
  const isWhole = mirrorCells.map((_, cell) =>
    Number(
      offsets.every((offset) => {
        const index = mapping.getCoveredIndex(cell, offset);
        return index >= 0 && board.includes(index);
      }),
    ),
  );
  const isPaired = (cell: number) => isWhole[cell] + isWhole[mirrorCells[cell]] === 2;
  cells.forEach((cell, index) => {
    if (isPaired(cell) || !board.includes(index)) return;
    const opposite = reflectIndex(size, index, axis, size[axis] - 1);
    if (!board.includes(opposite) || isPaired(cells[opposite])) return;
    linksByCell.getOrInsert(cell, []).push([index, opposite]);
  });
  return { isPaired, linksByCell };
}
