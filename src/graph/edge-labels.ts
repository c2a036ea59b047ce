import { InputError } from '../core/errors.ts';
import { Neighborhood } from '../topology/neighborhood.ts';

/**
 * Named directions for the `neighbors` of a model that is solved on a graph. Each key is a label,
 * and its value is the label of the reverse edge, which may be the same.
 *
 * @example
 * const neighbors = createEdgeLabels({ parent: 'child', sibling: 'sibling' });
 * const model = authored({ tiles: ['a', 'b'], neighbors, rules: [['a', 'child', 'b']] });
 */
export function createEdgeLabels(reverseLabels: Readonly<Record<string, string>>): Neighborhood {
  const reverses = new Map<string, string>();
  for (const pair of Object.entries(reverseLabels)) {
    for (const [label, reverse] of [pair, pair.toReversed()]) {
      if (typeof label === 'string' && reverses.getOrInsert(label, reverse) === reverse) continue;
      throw new InputError(
        `Each edge label must be a string with one reverse label; received ${pair.join(': ')}.`,
        { code: 'invalid-graph' },
      );
    }
  }
  const names = [...reverses.keys()];
  const opposites = [...reverses.values()].map((reverse) => names.indexOf(reverse));
  return new Neighborhood(
    names.map((_, direction) => getPlaceholderOffset(direction)),
    undefined,
    { names, opposites },
  );
}

/** A distinct offset for a direction that has none. It is not the offset of any side. */
export function getPlaceholderOffset(direction: number): readonly [number, number] {
  return [direction + 2, 0];
}
