import { type Transform, transformOffset } from '../../grid/symmetry.ts';
import { areVectorsEqual, type Vector } from '../../grid/vector.ts';
import { matchFaces } from '../../model/face-matching.ts';
import type { ModelData } from '../../model/model.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';

/**
 * Eight color numbers, clockwise from the top edge, so odd indices are corners. Color numbers start
 * at 1.
 */
export type WangId = readonly number[];

/** The color of a corner or an edge that has no terrain. */
export const UNMARKED = 0;

/** For each index of a Wang ID, the offset from the tile's center to that edge or corner. */
const WANG_INDEX_OFFSETS: readonly Vector[] = [
  [0, -1, 0],
  [1, -1, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
  [-1, 1, 0],
  [-1, 0, 0],
  [-1, -1, 0],
];
/** The indices of a Wang ID in an order that opposite faces share. */
const ROW_MAJOR_INDICES = [7, 0, 1, 6, 2, 5, 4, 3];

/** The Wang ID of an empty cell. */
export const UNMARKED_WANG_ID: WangId = WANG_INDEX_OFFSETS.map(() => UNMARKED);

export const isCornerIndex = (index: number) => index % 2 === 1;

/**
 * The colors that a tile shares with the cell at `offset`, which must equal that cell's key for the
 * opposite offset. Empty if the cells do not touch.
 */
export function getFaceKey(wangId: WangId, [x, y]: Vector): string {
  if (Math.max(Math.abs(x), Math.abs(y)) > 1) return '';
  return ROW_MAJOR_INDICES.filter((index) => {
    const [pointX, pointY] = WANG_INDEX_OFFSETS[index];
    return (x === 0 || pointX === x) && (y === 0 || pointY === y);
  })
    .map((index) => wangId[index])
    .join();
}

/** The rules of an orthogonal grid in which tile `i` has `wangIds[i]`. */
export function matchWangIds(
  wangIds: readonly WangId[],
): Pick<ModelData<unknown>, 'neighborhood' | 'observed'> {
  const neighborhood = Neighborhood.of();
  const observed = matchFaces(neighborhood, wangIds.length, (tile, direction) =>
    getFaceKey(wangIds[tile], neighborhood.offsets[direction]),
  );
  return { neighborhood, observed };
}

export function transformWangId(wangId: WangId, transform: Transform): WangId {
  const destinations = WANG_INDEX_OFFSETS.map((offset) => transformOffset(offset, transform));
  return WANG_INDEX_OFFSETS.map(
    (offset) =>
      wangId[destinations.findIndex((destination) => areVectorsEqual(destination, offset))],
  );
}
