/**
 * A deep copy of `value` as plain data. A queued message must not change when its sender reuses an
 * array, and `postMessage` rejects a Proxy, such as the reactive state of Vue or Svelte.
 */
export function snapshotMessage<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, snapshotMessage) as T;
  const entries = Object.entries(value).map(([key, field]) => [key, snapshotMessage(field)]);
  return Object.fromEntries(entries);
}
