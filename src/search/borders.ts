import { toBitset } from '../core/bitset.ts';
import { type Side, toBoundaryFlags } from '../grid/side.ts';

/** The border rules: which tiles are allowed on which sides of the output. */
export interface Borders {
  /** Cells on these sides hold only these tiles. */
  readonly only: Partial<Record<Side, readonly number[]>>;
  /** These tiles appear only in cells on at least one of these sides. */
  readonly confined: readonly { readonly tiles: readonly number[]; readonly to: readonly Side[] }[];
}

/** The tiles of `fullDomain` that `borders` allows in a cell with `boundaryFlags`. */
export function getBoundaryDomain(
  borders: Borders,
  boundaryFlags: number,
  fullDomain: Int32Array,
): Int32Array {
  const wordCount = fullDomain.length;
  let domain = fullDomain;
  for (const [side, tiles] of Object.entries(borders.only)) {
    if (!(boundaryFlags & toBoundaryFlags([side as Side]))) continue;
    domain = toBitset(tiles, wordCount).map((word, index) => word & domain[index]);
  }
  for (const { tiles, to } of borders.confined) {
    if (boundaryFlags & toBoundaryFlags(to)) continue;
    domain = toBitset(tiles, wordCount).map((word, index) => ~word & domain[index]);
  }
  return domain;
}

/** The boundary flags of every side that `borders` refers to. */
export function getBorderFlags({ only, confined }: Borders): number {
  return toBoundaryFlags([...(Object.keys(only) as Side[]), ...confined.flatMap(({ to }) => to)]);
}
