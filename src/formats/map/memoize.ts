/** Wraps `compute` so that it runs once per distinct key. Maps repeat a few cells many times. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => cache.getOrInsertComputed(key, compute);
}
