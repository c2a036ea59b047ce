import type { CheckedOutput } from '../constraints/checked-output.ts';
import { getBoundaryFlags, getSideAxis } from '../grid/side.ts';
import { formatPoint, formatSize, getVolume, isWrapped, toPosition } from '../grid/vector.ts';
import { describeValue } from '../model/value-description.ts';
import { getNeighborTable } from '../topology/connected-components.ts';
import { OUTSIDE } from '../topology/neighbor-table.ts';
import { findCheckedPartialWindows, listMatchingKeys } from './masked-rules.ts';
import { PairTable } from './pair-table.ts';
import { listTouchedSides, type ReferenceRules } from './reference-rules.ts';
import type { Violation } from './violation.ts';
import { getWindowKeys, type IdBox, MASKED_ID } from './window-keys.ts';

/** Checks that every window of `output` is known, and obeys the border and adjacency rules. */
export function* checkRules(output: CheckedOutput, rules: ReferenceRules): Generator<Violation> {
  const { wrap, endless, graph } = output;
  const { windowSize, neighborhood } = rules;
  const ids = getPaletteIds(output, rules);
  const windows = getWindowKeys(ids, wrap, windowSize);
  const { size, values: keyIndices, keys } = windows;
  const partialWindows = findCheckedPartialWindows(ids, windows, windowSize, wrap);
  const isPairwise = getVolume(windowSize) === 1;
  const neighbors = isPairwise ? getNeighborTable({ size, wrap, neighborhood, graph }) : [];
  const { opposites } = neighborhood;
  const describeWindow = (index: number) => {
    const value = output.values[index];
    const valueName = typeof value === 'object' ? 'tile' : `value ${describeValue(value)}`;
    const name = isPairwise ? valueName : `${formatSize(windowSize)} window`;
    return `${name} at ${formatPoint(toPosition(size, index))}`;
  };
  const createViolation = (kind: Violation['kind'], index: number, predicate: string) => ({
    kind,
    at: toPosition(size, index),
    message: `The ${describeWindow(index)} ${predicate}.`,
  });
  const isPartial = keys.map((key) => key.includes(`${MASKED_ID}`));
  const isKnown = keys.map((key) => rules.hasWindow(key));
  const matchingKeys: string[][] = [];
  const listKnownKeys = (keyIndex: number) =>
    (matchingKeys[keyIndex] ??= listMatchingKeys(rules, keys[keyIndex]));
  // An output repeats a few distinct queries many times, so their results are memoized.
  const [borderQueries, pairQueries] = [new PairTable(), new PairTable()];
  const borderResults: boolean[] = [];
  const pairResults: boolean[] = [];

  for (let index = 0; index < keyIndices.length; index++) {
    const keyIndex = keyIndices[index];
    if (isPartial[keyIndex] && !partialWindows.has(index)) continue;
    if (isPartial[keyIndex] ? listKnownKeys(keyIndex).length === 0 : !isKnown[keyIndex]) {
      yield createViolation('window', index, 'is not in the input');
      continue;
    }
    const row = Math.floor(index / size[0]);
    const flags =
      graph?.topology.getBoundaryFlags(index) ??
      getBoundaryFlags(size, index - row * size[0], row % size[1], Math.floor(row / size[1]));
    const borderQuery = borderQueries.getId(keyIndex, flags, true);
    if (borderQuery === borderResults.length) {
      const sides = listTouchedSides(size, index, graph?.topology).filter(
        (side) => !isWrapped(endless, getSideAxis(side)),
      );
      const knownKeys = isPartial[keyIndex] ? listKnownKeys(keyIndex) : [keys[keyIndex]];
      borderResults.push(knownKeys.some((key) => rules.isAllowedOnSides(key, sides)));
    }
    if (!borderResults[borderQuery])
      yield createViolation('border', index, 'violates a border rule');

    for (let direction = 0; isPairwise && direction < opposites.length; direction++) {
      const neighbor = neighbors[index * opposites.length + direction];
      if (opposites[direction] < direction || neighbor === OUTSIDE) continue;
      const neighborKeyIndex = keyIndices[neighbor];
      if (!isKnown[neighborKeyIndex]) continue;
      const query = pairQueries.getId(
        keyIndex * opposites.length + direction,
        neighborKeyIndex,
        true,
      );
      pairResults[query] ??= rules.isPairAllowed(keys[keyIndex], direction, keys[neighborKeyIndex]);
      if (pairResults[query]) continue;
      const side = neighborhood.describeDirection(direction);
      const message = `The ${describeWindow(neighbor)} is not allowed ${side} of the ${describeWindow(index)}.`;
      yield { kind: 'pair', at: toPosition(size, index), message };
    }
  }
}

function getPaletteIds(
  { size, values, isIncluded }: CheckedOutput,
  { palette }: ReferenceRules,
): IdBox {
  const ids = new Int32Array(values.length);
  for (let index = 0, id = 0; index < ids.length; index++) {
    if (index === 0 || values[index] !== values[index - 1]) id = palette.indexOf(values[index]);
    ids[index] = isIncluded[index] ? id : MASKED_ID;
  }
  return { size, values: ids };
}
