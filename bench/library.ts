// The benchmarks measure the built package, as its users run it.
import { pathToFileURL } from 'node:url';

const path = process.env.TILEWAVE_LIBRARY;
export const LIBRARY_URL = path ? pathToFileURL(path).href : import.meta.resolve('tilewave');

export const { fromTable, Grid, Solver, verify }: typeof import('../src/index.ts') = await import(
  LIBRARY_URL
);

/** Imports `tilewave/recipe` from the same build. */
export function importJobs(): Promise<typeof import('../src/job/index.ts')> {
  return import(LIBRARY_URL.replace(/index\.[jt]s$/, 'job/$&'));
}
