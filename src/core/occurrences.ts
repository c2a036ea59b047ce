/** Adds the number of occurrences of each of `values` to `counts`, and returns `counts`. */
export function countOccurrences<T>(
  values: Iterable<T>,
  counts = new Map<T, number>(),
): Map<T, number> {
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The first entry of `counts` with the maximum count. `counts` must not be empty. */
export function findMostFrequent<T>(counts: ReadonlyMap<T, number>): [value: T, count: number] {
  return counts.entries().reduce((best, entry) => (entry[1] > best[1] ? entry : best));
}
