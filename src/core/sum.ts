export function sumValues(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The sum of `values[index]` for each of `indices`. */
export function sumValuesAt(values: ArrayLike<number>, indices: readonly number[]): number {
  return indices.reduce((total, index) => total + values[index], 0);
}
