const WARM_UP_MS = 200;

export interface Timed<T> {
  readonly result: T;
  readonly ms: number;
}

/** Calls `operation` once, and returns its result and its duration. */
export function measureTime<T>(operation: () => T): Timed<T> {
  const startMs = performance.now();
  const result = operation();
  return { result, ms: performance.now() - startMs };
}

/** Like `measureTime`, and includes the time until the returned promise resolves. */
export async function measureAsyncTime<T>(operation: () => Promise<T>): Promise<Timed<T>> {
  const startMs = performance.now();
  const result = await operation();
  return { result, ms: performance.now() - startMs };
}

/** Lets the JIT compiler optimize `operation`, using negative seeds, which are never measured. */
export function warmUp(operation: (seed: number) => unknown): void {
  const endMs = performance.now() + WARM_UP_MS;
  for (let seed = -1; performance.now() < endMs; seed--) operation(seed);
}

/** The seeds from 1 to `seedCount`. */
export function listSeeds(seedCount: number): number[] {
  return Array.from({ length: seedCount }, (_, index) => index + 1);
}
