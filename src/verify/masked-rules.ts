import {
  containsPosition,
  createVector,
  getVolume,
  isWrapped,
  modulo,
  toIndex,
  toPosition,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import type { ReferenceRules } from './reference-rules.ts';
import { type IdBox, MASKED_ID, type WindowKeys } from './window-keys.ts';

/**
 * The indices in `keys` of the partly masked windows that must match the input. Each included
 * position selects, of the windows that cover it, the one with the fewest masked positions; on a
 * tie, the one that has it at the lowest offset. That is a whole window unless the shape is thin.
 */
export function findCheckedPartialWindows(
  ids: IdBox,
  keys: WindowKeys,
  windowSize: Vector,
  wrap: Wrap,
): Set<number> {
  const checkedWindows = new Set<number>();
  if (!ids.values.includes(MASKED_ID)) return checkedWindows;
  const countsByKey = keys.keys.map((key) => key.split(`${MASKED_ID}`).length - 1);
  const maskedCounts = Int32Array.from(keys.values, (keyIndex) => countsByKey[keyIndex]);
  for (const [index, id] of ids.values.entries()) {
    if (id === MASKED_ID) continue;
    const position = toPosition(ids.size, index);
    let selected = -1;
    for (let offset = 0; offset < getVolume(windowSize) && maskedCounts[selected] !== 0; offset++) {
      const corner = createVector((axis) => {
        const coordinate = position[axis] - toPosition(windowSize, offset)[axis];
        return isWrapped(wrap, axis) ? modulo(coordinate, ids.size[axis]) : coordinate;
      });
      if (!containsPosition(keys.size, corner)) continue;
      const window = toIndex(keys.size, ...corner);
      if (selected < 0 || maskedCounts[window] < maskedCounts[selected]) selected = window;
    }
    if (maskedCounts[selected] > 0) checkedWindows.add(selected);
  }
  return checkedWindows;
}

/** The keys of the known windows that equal `partialKey` wherever it is not masked. */
export function listMatchingKeys(rules: ReferenceRules, partialKey: string): string[] {
  const expectedIds = partialKey.split(',');
  return rules.keys.filter((key) =>
    key
      .split(',')
      .every((id, offset) => expectedIds[offset] === id || expectedIds[offset] === `${MASKED_ID}`),
  );
}
